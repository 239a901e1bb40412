"""The page in a real Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import FAKE_KEY, files_holding, relayed, texts
from tabs import FACTS, button, cleared, look_at, press, row, toast, waiting

HOSTILE = (
    '<script>alert(1)</script><img src="/static/planted.png" onerror="alert(2)"></textarea>'
    '{{ 7 * 7 }} " autofocus onfocus="alert(3)'
)


def test_twenty_cards_are_accepted_as_fast_as_the_key_is_pressed(tab, memory, propose):
    for number in range(20):
        propose(f"Warehouse {number} is open", subject=f"warehouse {number}")
    tab.goto("/")
    tab.keyboard.type("a" * 20)
    cleared(tab)
    assert len(memory.records()) == 20


def test_each_key_makes_its_decision(tab, memory, propose):
    ids = [propose(text) for text in (*FACTS, "Lunch is at noon")]
    tab.goto("/")
    press(tab, "n e")
    tab.keyboard.type(" on Fridays")
    press(tab, "Enter c Shift+R")
    tab.keyboard.type("never agreed")
    press(tab, "Enter a")
    expect(tab.locator("#waiting")).to_have_text("1")
    assert texts(memory.records()) == ["Lunch is at noon", "Invoices go to accounting on Fridays"]
    assert texts(memory.records(status="candidate")) == ["Backups run nightly"]
    assert (memory.show(ids[3]).status, memory.show(ids[3]).reason) == ("rejected", "never agreed")
    assert memory.show(ids[0]).status == "pending"


def test_a_quote_is_marked_in_its_surroundings_beside_a_word_diff(tab, memory, propose):
    old = memory.remember("Quotes are valid for 14 days").record_id
    Path("terms.md").write_text("Agreed in May. Quotes are valid\nfor 10 days. Contracts differ.\n")
    source = [{"type": "file", "path": "terms.md", "quote": "Quotes are valid for 10 days"}]
    propose("Quotes are valid for 7 days", action="replace", target=old, source=source)
    look_at(tab, "/")
    expect(tab.locator("blockquote")).to_have_text(
        "Agreed in May. Quotes are valid for 10 days. Contracts differ."
    )
    expect(tab.locator("mark")).to_have_text("Quotes are valid for 10 days")
    expect(tab.locator("figcaption .chip")).to_have_text("verified")
    expect(tab.locator(".differs")).to_have_text(["7 days", "10 days"])
    expect(tab.locator(".diff :is(del, ins)")).to_have_text(["14", "7"])


@pytest.mark.parametrize(("key", "held"), [("p", 1), ("b", 2)])
def test_a_conflict_shows_both_sides_and_takes_a_choice(tab, memory, propose, key, held):
    memory.remember("Quotes are valid for 14 days")
    propose("Quotes are valid for 7 days")
    tab.goto("/")
    for words in ("14 days", "atlas", "owner", "ada"):
        expect(tab.locator(".sides > div").last).to_contain_text(words)
    press(tab, "a")
    toast(tab).to_contain_text("needs a choice")
    press(tab, key)
    cleared(tab)
    assert texts(memory.records()) == ["Quotes are valid for 7 days", "Quotes are valid for 14 days"][:held]


def test_a_conflict_made_by_the_card_before_is_not_accepted_unseen(tab, memory, propose):
    propose("Quotes are valid for 7 days")
    propose("Quotes are valid for 10 days")
    tab.goto("/")
    press(tab, "a a")
    expect(tab.locator(".sides")).to_contain_text("7 days")
    assert texts(memory.records()) == ["Quotes are valid for 7 days"]


def test_a_conflict_that_came_later_is_shown_far_down_the_page_too(tab, memory, propose):
    for text in (*FACTS, "Quotes are valid for 10 days"):
        propose(text)
    memory.remember("Quotes are valid for 7 days")
    tab.goto("/")
    press(tab, "j j j j a")
    expect(tab.locator(".sides")).to_contain_text("7 days")
    row(tab, "10 days").focus()
    press(tab, "p")
    toast(tab).to_contain_text("Accepted as a replacement")
    assert texts(memory.records()) == ["Quotes are valid for 10 days"]


def test_undo_goes_back_one_decision_at_a_time(tab, memory, propose):
    for text in FACTS[:3]:
        propose(text)
    tab.goto("/")
    press(tab, "a r a")
    cleared(tab)
    press(tab, "u u")
    waiting(tab, 2)
    expect(tab.locator(".row.current")).to_contain_text(FACTS[1])
    assert texts(memory.records()) == FACTS[:1]


def test_a_selection_is_decided_together_and_undone_together(tab, memory, propose):
    for text in FACTS:
        propose(text)
    tab.goto("/")
    press(tab, "x j j x a")
    toast(tab).to_contain_text("Accepted 2")
    assert texts(memory.records()) == [FACTS[2], FACTS[0]]
    button(row(tab, FACTS[0]), "Undo all 2").click()
    toast(tab).to_contain_text("Undone, and back in the inbox 2")
    waiting(tab, 4)
    press(tab, "x * r")
    cleared(tab)
    assert not memory.records()


def test_a_tidy_is_decided_row_by_row_and_can_be_undone(tab, memory):
    index = Path("MEMORY.md")
    index.write_text("- Invoices are due within 45 days\n- Maybe we should switch to pnpm\n")
    Path("billing.md").write_text("Status: accepted\nApproved by: Lena\n\nInvoices are due within 30 days.\n")
    memory.tidy(index, ["billing.md"])
    tab.goto("/")
    expect(tab.locator(".chip.action")).to_have_text(["replace", "confirm"])
    press(tab, "a v")
    cleared(tab)
    assert "- Invoices are due within 30 days" in index.read_text()
    assert len(memory.records()) == 2
    press(tab, "u u")
    waiting(tab, 2)
    assert index.read_text().startswith("- Invoices are due within 45 days")


def test_a_tidy_shows_its_trace_checks(tab, memory):
    Path("MEMORY.md").write_text("- Invoices are due within 45 days\n")
    Path("billing.md").write_text("Status: accepted\nApproved by: Lena\n\nInvoices are due within 30 days.\n")
    memory.tidy("MEMORY.md", ["billing.md"])
    tab.goto("/")
    press(tab, "a")
    toast(tab).to_contain_text("Rewrote MEMORY.md")
    tab.get_by_role("link", name="Details").click()
    for words in ("30 days", "billing.md", ".review.md"):
        expect(tab.locator(".checks")).to_contain_text(words)
    tab.wait_for_load_state()
    press(tab, "u")
    expect(tab.locator(".checks")).to_have_count(0)


def test_a_tidy_lists_its_gaps(tab, memory):
    Path("MEMORY.md").write_text(
        "- Maybe we should switch to pnpm\n- Refunds take five days, see [terms](terms.md)\n"
    )
    card = memory.tidy("MEMORY.md", ["terms.md"]).proposal_id
    for path in ("/", f"/cards/{card}"):
        look_at(tab, path)
        expect(tab.locator(".gaps:visible")).to_contain_text("terms.md")
        expect(tab.locator(".gaps")).to_contain_text("Left alone: line 2")


def test_a_selection_is_rejected_with_one_reason(tab, memory, propose):
    ids = [propose(text) for text in FACTS[:2]]
    tab.goto("/")
    press(tab, "* Shift+R")
    tab.keyboard.type("never agreed")
    press(tab, "Enter")
    cleared(tab)
    assert [memory.show(id).reason for id in ids] == ["never agreed"] * 2


def test_accepting_a_selection_does_not_drop_an_open_edit(tab, memory, propose):
    propose(FACTS[0])
    tab.goto("/")
    press(tab, "x e")
    tab.keyboard.type(" on Fridays")
    button(tab.locator("#selection"), "Accept").click()
    toast(tab).to_contain_text("An edit is still open")
    press(tab, "Enter")
    cleared(tab)
    assert texts(memory.records()) == ["The office opens at nine on Fridays"]


def test_a_conflict_that_a_long_card_shows_is_not_accepted_with_the_rest(tab, memory):
    lines = ("Quotes are valid for 7 days", *(f"Shelf {n} is full" for n in range(30)))
    Path("list.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in lines))
    memory.import_file("list.jsonl")
    memory.remember("Quotes are valid for 14 days")
    tab.goto("/")
    tab.get_by_role("button", name="Accept all 31").click()
    toast(tab).to_contain_text("1 still to decide")
    assert len(memory.records()) == 31 and lines[0] not in texts(memory.records())


def test_a_refusal_is_not_wiped_out_by_the_next_answer(tab, propose):
    Path("terms.md").write_text(FACTS[0])
    propose(FACTS[0], source=[{"type": "file", "path": "terms.md", "quote": FACTS[0]}])
    propose(FACTS[1])
    Path("terms.md").write_text("Moved")
    tab.goto("/")
    tab.evaluate(
        "for (const key of 'aa') document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
    )
    toast(tab).to_contain_text(f"Accepted: {FACTS[1]}")
    toast(tab).to_contain_text("terms.md")


def test_the_address_works_as_a_link_on_another_site(tab, served):
    tab.context.clear_cookies()
    tab.goto(f'data:text/html,<a href="{served.url}">open</a>')
    tab.get_by_role("link").click()
    expect(tab.locator("h1")).to_have_text("Inbox")
    assert "token" not in tab.url


def test_the_page_says_when_memvet_has_stopped(tab, served):
    tab.goto("/")
    served.server.should_exit = True
    expect(tab.locator("#trouble p:visible")).to_contain_text("memvet cannot be reached")


def test_a_person_card_is_decided_item_by_item(tab, memory):
    said = ["Omar Haddad runs our security reviews", "Omar Haddad lives in Leeds"]
    memory.observe(". ".join(said))
    items = [{"type": "fact", "text": text, "source": [{"type": "message", "quote": text}]} for text in said]
    memory.agent("drafter").propose_person("Omar Haddad", continuity="identity", items=items)
    tab.goto("/")
    press(tab, "* a")
    toast(tab).to_contain_text("2 still to decide one by one")
    expect(tab.locator(".row.current")).to_contain_text(said[0])
    press(tab, "a r")
    cleared(tab)
    assert texts(memory.records()) == said[:1]


def test_a_large_import_is_paged_and_accepted_by_filter(tab, memory):
    lines = ({"text": f"Shelf {n} holds {'paint' if n % 2 else 'nails'}"} for n in range(70))
    Path("shelves.jsonl").write_text("\n".join(map(json.dumps, lines)))
    memory.import_file("shelves.jsonl")
    tab.goto("/")
    tab.get_by_role("link", name="See and filter all 70").click()
    tab.get_by_label("Words").fill("PAINT")
    press(tab, "Enter")
    tab.wait_for_url("**q=PAINT**")
    tab.get_by_role("link", name="Next").click()
    expect(tab.locator(".row")).to_have_count(10)
    expect(tab.get_by_role("button", name="(matching)")).to_have_count(3)
    button(tab, "Accept all 35 (matching)").click()
    toast(tab).to_contain_text("Accepted 35")
    assert {text.split()[-1] for text in texts(memory.records())} == {"paint"}


def test_a_new_card_appears_without_disturbing_an_edit(tab, memory, propose):
    propose(FACTS[0])
    tab.goto("/")
    press(tab, "e")
    tab.keyboard.type(" on week")
    propose(FACTS[1])
    expect(tab.locator(".row")).to_have_count(2)
    tab.keyboard.type("days")
    press(tab, "Enter")
    toast(tab).to_contain_text("Accepted")
    assert texts(memory.records()) == ["The office opens at nine on weekdays"]


def test_a_hostile_record_stays_text_on_every_page(tab, memory, propose):
    body = f"{HOSTILE}\n\n![](/static/planted.png) [go](javascript:alert(4)) <http://127.0.0.1/>\n\n|a|\n|-:|\n|b|"
    fields = {"body": body, "tags": ['"><b>'], "subject": HOSTILE, "kind": "preference"}
    id = memory.remember(f"Old {HOSTILE}", **fields).record_id
    source = [*relayed(HOSTILE), {"type": "url", "url": "javascript:alert(5)"}]
    propose(f"New \u202e {HOSTILE}", action="replace", target=id, source=source, **fields)
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    pages = [
        "/records",
        f"/records/{id}",
        f"/write?replaces={id}",
        f"/forget?record={id}",
        "/profile",
        "/log",
    ]
    for path in (*pages, "/context", "/"):
        look_at(tab, path)
        expect(tab.locator("main")).to_contain_text("<script>alert(1)")
        expect(tab.locator("main :is(script, img, b, [onfocus], [style], a:not([href^='/']))")).to_have_count(
            0
        )
    tab.goto("/")
    expect(tab.locator(".statement")).to_have_text(rf"New \u202e {HOSTILE}")
    press(tab, "a")
    toast(tab).to_contain_text("<script>")
    assert not [url for url in asked if "planted" in url]


def test_a_record_is_added_replaced_retired_restored_and_forgotten(tab, memory, home):
    tab.goto("/write")
    tab.get_by_label("What to remember").fill(f"The token is {FAKE_KEY}")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator("#toast.failed")).to_be_visible()
    expect(tab.get_by_label("What to remember")).to_have_value(f"The token is {FAKE_KEY}")
    tab.get_by_label("What to remember").fill("The zeppelin leaves at 9")
    tab.get_by_role("button", name="Save").click()
    tab.get_by_role("link", name="Replace").click()
    tab.wait_for_url("**/write?replaces=*")
    tab.get_by_label("What to remember").fill("The zeppelin leaves at 10")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator(".timeline .chip")).to_have_text(["superseded", "active"])
    tab.get_by_role("button", name="Retire").click()
    tab.get_by_role("button", name="Restore").click()
    toast(tab).to_contain_text("Restored")
    assert texts(memory.records()) == ["The zeppelin leaves at 10"]
    tab.get_by_role("link", name="Forget").click()
    tab.wait_for_url("**/forget?*")
    tab.get_by_label("I understand").check()
    tab.get_by_role("button", name="Erase for good").click()
    toast(tab).to_contain_text("Forgotten")
    assert not files_holding(home, "zeppelin")


def test_nothing_can_be_pressed_before_the_pages_scripts_have_come(tab, memory):
    id, held = memory.remember("The zeppelin leaves at 9").record_id, []
    tab.route("**/keys.js", lambda route: held.append(route))
    with tab.expect_request("**/keys.js"):
        tab.goto(f"/records/{id}", wait_until="commit")
    with pytest.raises(Exception, match="Timeout"):
        tab.get_by_role("button", name="Retire").click(timeout=700)
    held[0].continue_()
    tab.unroute_all()
    tab.get_by_role("button", name="Retire").click()
    expect(tab.get_by_role("button", name="Restore")).to_be_visible()


def test_every_page_fits_a_phone_in_chinese_and_labels_its_controls(tab, memory, propose):
    id = memory.remember("报价的有效期是 14 天，见 " + "x" * 200).record_id
    propose("报价的有效期是 7 天")
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.goto("/")
    tab.get_by_role("button", name="中文").click()
    expect(tab.locator("h1")).to_have_text("收件箱")
    assert tab.get_attribute("html", "lang") == "zh-Hans"
    tab.wait_for_load_state()
    unnamed = """[...document.querySelectorAll('input:not([type=hidden]), select, textarea, button:not([hidden])')]
        .filter(each => !each.labels.length && !each.ariaLabel && !each.textContent.trim()).length"""
    for path in (
        "/",
        "/records",
        f"/records/{id}",
        "/write",
        "/context",
        "/profile",
        "/people",
        "/health",
        "/log",
    ):
        look_at(tab, path)
        expect(tab.locator("nav").first).to_contain_text("收件箱")
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert not tab.evaluate(unnamed), path
