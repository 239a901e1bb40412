"""The page does only what its reader meant: nothing moves, one gesture is one action, and text stays text."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import texts
from tabs import FACTS, aim, answered, button, outcome, press, row, time_held, toast, twice, type_out, waiting


@pytest.fixture
def cards(propose):
    return [propose(text) for text in FACTS[:3]]


def said(tab, words):
    return tab.locator("#toast", has_text=words)


def states(memory, ids):
    return [memory.show(id).status for id in ids]


@pytest.mark.parametrize(("key", "field"), [("e", "text"), ("Shift+R", "reason")])
def test_typing_goes_on_in_its_box_when_the_card_is_decided_elsewhere(tab, memory, cards, key, field):
    tab.goto("/")
    press(tab, key)
    tab.keyboard.type(" we ")
    memory.reject(cards[0], reason="never agreed")
    outcome(tab, FACTS[0]).to_have_text("Rejected by ada: never agreed")
    toast(tab).to_contain_text("decided elsewhere")
    tab.keyboard.type("are care\nra")
    assert row(tab, FACTS[0]).locator(f"[name={field}]").input_value().endswith(" we are carera")
    press(tab, "Escape a r e")
    answered(tab)
    assert states(memory, cards) == ["rejected", "pending", "pending"]


@pytest.mark.parametrize(
    ("keys", "kept"), [("j a", "ja"), ("k a", "ka"), ("e a", f"{FACTS[1]}a"), ("a", "a")]
)
def test_letters_are_text_until_escape_on_a_card_decided_elsewhere_before_its_box_opened(
    tab, memory, cards, keys, kept
):
    tab.goto("/")
    press(tab, "x j")
    memory.reject(cards[1])
    toast(tab).to_contain_text("decided elsewhere")
    press(tab, keys)
    expect(row(tab, FACTS[1]).locator("[data-panel] [name]:visible")).to_have_value(kept)
    assert states(memory, cards) == ["pending", "rejected", "pending"]
    press(tab, "Escape Escape j a")
    outcome(tab, FACTS[2]).to_contain_text("Accepted")
    assert states(memory, cards) == ["pending", "rejected", "active"]


def test_a_composition_outlasts_a_decision_elsewhere_and_its_enter_decides_nothing(tab, memory, cards):
    tab.goto("/")
    press(tab, "j e")
    method, field = tab.devtools, row(tab, FACTS[1]).locator("textarea")
    method.send("Input.imeSetComposition", {"text": "cai wu", "selectionStart": 6, "selectionEnd": 6})
    memory.accept(cards[0])
    outcome(tab, FACTS[0]).to_contain_text("Accepted")
    method.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    method.send("Input.insertText", {"text": "财务"})
    expect(field).to_have_value(f"{FACTS[1]}财务")
    assert states(memory, cards) == ["active", "pending", "pending"]


def test_letters_after_a_stray_click_still_go_into_the_open_box(tab, memory, cards):
    tab.goto("/")
    press(tab, "e")
    tab.locator("h1").click()
    tab.keyboard.type("ar\n")
    outcome(tab, FACTS[0]).to_contain_text("Accepted")
    assert texts(memory.records()) == [f"{FACTS[0]}ar"]


@pytest.mark.parametrize("finger", [False, True])
def test_a_double_click_or_tap_decides_one_card(tab, memory, cards, finger):
    tab.goto("/")
    twice(tab, button(row(tab, FACTS[0]), "Accept"), 120, said(tab, "Accepted"), finger=finger)
    twice(tab, button(row(tab, FACTS[1]), "Reject"), 400, said(tab, "Rejected"), finger=finger)
    twice(tab, button(row(tab, FACTS[0]), "Undo"), 250, said(tab, "Undone"), finger=finger)
    answered(tab)
    assert states(memory, cards) == ["pending", "rejected", "pending"]
    assert [each.action for each in memory.log(4)] == ["undo", "reject", "accept", "propose"]


def test_the_second_click_does_not_press_the_button_that_took_the_place_of_the_first(tab, cards):
    tab.goto("/")
    twice(tab, button(row(tab, FACTS[0]), "Edit"), 120, tab.locator("textarea:visible"))
    tab.keyboard.type(" area")
    expect(row(tab, FACTS[0]).locator("textarea:visible")).to_have_value(f"{FACTS[0]} area")


def test_a_card_that_has_just_arrived_takes_no_click(tab, propose):
    tab.goto("/")
    tab.evaluate("""() => new MutationObserver(() => {
        const { x, y } = document.querySelector(".row .primary").getBoundingClientRect();
        window.hit = document.elementFromPoint(x + 9, y + 9).tagName;
    }).observe(document.querySelector("#cards"), { childList: true })""")
    propose(FACTS[0])
    waiting(tab, 1)
    assert tab.evaluate("hit") == "DIV"


def test_nothing_moves_under_the_pointer_when_others_decide_and_propose(tab, memory, cards, propose):
    tab.goto("/")
    point = aim(button(row(tab, FACTS[1]), "Accept"))
    places = [row(tab, text).bounding_box() for text in FACTS[:3]]
    memory.reject(cards[0], reason="It was never agreed with anyone at all. " * 20)
    propose(FACTS[3])
    expect(row(tab, FACTS[3])).to_be_visible()
    assert [row(tab, text).bounding_box() for text in FACTS[:3]] == places
    tab.mouse.click(*point)
    outcome(tab, FACTS[1]).to_have_text("Accepted by ada")
    assert [row(tab, text).bounding_box() for text in FACTS[:3]] == places
    assert states(memory, cards) == ["rejected", "active", "pending"]


def test_a_double_click_on_retire_or_on_undo_acts_once(tab, memory):
    id, _ = (memory.remember(text).record_id for text in FACTS[:2])
    tab.goto(f"/records/{id}")
    twice(tab, button(tab, "Retire"), 250, said(tab, f"Retired: {FACTS[0]}"))
    twice(tab, button(tab.locator("#toast"), "Undo"), 250, said(tab, "Undone, and active again"))
    tab.goto("/log")
    undone = said(tab, f"Undone, and no longer served: {FACTS[1]}")
    twice(tab, button(tab.locator("li", has_text=FACTS[1]), "Undo"), 250, undone)
    answered(tab)
    assert [each.action for each in memory.log()] == ["undo", "undo", "retire", "remember", "remember"]


def test_words_typed_outside_a_box_do_nothing(tab, memory, cards):
    tab.goto("/")
    press(tab, "a")
    outcome(tab, FACTS[0]).to_contain_text("Accepted")
    for text, apart in (
        ("are", 60),
        ("run", 450),
        ("error\n", 150),
        ("a car", 300),
        ("quota", 900),
        ("ni", 90),
    ):
        type_out(tab, text, apart)
    toast(tab).to_contain_text("looked like typing")
    button(row(tab, FACTS[1]), "Accept").focus()
    type_out(tab, "so what\n", 100)
    expect(tab.locator(".later, [data-panel]:visible")).to_have_count(0)
    tab.goto("/write")
    tab.get_by_label("What to remember").fill(FACTS[3])
    button(tab, "Save").click()
    toast(tab).to_contain_text("Saved")
    type_out(tab, "undo", 100)
    tab.goto("/records")
    type_out(tab, "quota", 100)
    assert [each.action for each in memory.log(3)] == ["remember", "accept", "propose"]


def test_a_key_is_for_the_row_on_which_it_was_pressed(tab, memory, cards):
    tab.goto("/")
    with time_held(tab):
        tab.keyboard.press("a")
        row(tab, FACTS[1]).focus()
    tab.keyboard.press("r")
    outcome(tab, FACTS[1]).to_contain_text("Rejected")
    assert states(memory, cards) == ["pending", "rejected", "pending"]


def test_a_key_does_not_decide_a_row_that_was_scrolled_out_of_sight(tab, memory, cards):
    tab.set_viewport_size({"width": 1000, "height": 300})
    tab.goto("/")
    tab.evaluate("scrollTo(0, 9999)")
    press(tab, "a")
    expect(row(tab, FACTS[0])).to_be_in_viewport()
    waiting(tab, 3)


def test_an_undo_that_failed_takes_back_the_same_decision_the_next_time(tab, memory, cards):
    tab.goto("/")
    press(tab, "a r")
    expect(tab.locator("#undo-last")).to_contain_text(f"Rejected: {FACTS[1]}")
    tab.route("**/undo", lambda route: route.abort(), times=1)
    press(tab, "u")
    toast(tab).to_contain_text("Not undone")
    tab.reload()
    press(tab, "u")
    toast(tab).to_contain_text(f"Undone, and back in the inbox: {FACTS[1]}")
    expect(tab.locator("#undo-last")).to_contain_text(f"Accepted: {FACTS[0]}")
    expect(tab.locator(".row.current")).to_contain_text(FACTS[1])
    assert states(memory, cards) == ["active", "pending", "pending"]


def test_undo_just_after_a_decision_that_fails_leaves_the_one_before(tab, memory, cards):
    tab.goto("/")
    press(tab, "a")
    outcome(tab, FACTS[0]).to_contain_text("Accepted")
    held = []
    tab.route("**/decide", lambda route: held.append(route))
    with tab.expect_request("**/decide"):
        press(tab, "r u")
    outcome(tab, FACTS[1]).to_contain_text("Not saved yet")
    held[0].abort()
    expect(row(tab, FACTS[1]).locator(".unsaved")).to_have_text("Not saved. memvet cannot be reached.")
    tab.unroute("**/decide")
    press(tab, "a")
    outcome(tab, FACTS[2]).to_contain_text("Accepted")
    expect(row(tab, FACTS[1]).locator(".unsaved")).to_be_visible()
    assert states(memory, cards) == ["active", "pending", "active"]


def test_the_large_button_under_a_reason_rejects_and_each_box_has_cancel(tab, memory, cards):
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.goto("/")
    first = row(tab, FACTS[0])
    button(first, "Edit").tap()
    button(first, "Cancel").tap()
    button(first, "with a reason").tap()
    tab.keyboard.type("never agreed")
    expect(first.locator("button:visible")).to_contain_text(["Reject", "Cancel"])
    expect(button(first, "Accept")).to_have_count(0)
    first.locator("button:visible").first.tap()
    outcome(tab, FACTS[0]).to_have_text("Rejected by ada: never agreed")


def test_arrowing_through_the_kinds_leaves_the_project(tab, memory):
    memory.remember(FACTS[0])
    tab.goto("/write?scope=project:atlas")
    tab.get_by_label("Kind").focus()
    press(tab, "ArrowUp ArrowUp")
    expect(tab.locator("[name=scope]")).to_have_value("global")
    press(tab, "ArrowDown")
    expect(tab.locator("[name=scope]")).to_have_value("project:atlas")


def test_an_edit_outlasts_not_now_a_reload_and_an_undo_and_blocks_nothing(tab, memory, cards):
    tab.goto("/")
    press(tab, "e")
    tab.keyboard.type(" on Fridays")
    row(tab, FACTS[0]).get_by_role("button", name="Not now").click()
    press(tab, "j * r")
    toast(tab).to_contain_text("Rejected 2")
    tab.reload()
    press(tab, "j e Enter")
    outcome(tab, FACTS[0]).to_have_text(f"Accepted by ada: {FACTS[0]} on Fridays")
    button(row(tab, FACTS[0]), "Undo").click()
    waiting(tab, 1)
    tab.reload()
    press(tab, "j")
    expect(tab.locator("textarea")).to_be_visible()
    expect(tab.locator("textarea")).to_have_value(f"{FACTS[0]} on Fridays")


def test_a_filter_is_counted_and_ticks_last_from_page_to_page(tab, memory):
    lines = (
        {"text": f"Shelf {n} holds {'paint' if n % 2 else 'nails'}", "subject": f"shelf {n}"}
        for n in range(60)
    )
    Path("shelves.jsonl").write_text("\n".join(map(json.dumps, lines)))
    tab.goto(f"/cards/{memory.import_file('shelves.jsonl').proposal_id}?q=paint")
    expect(tab.locator(".found")).to_have_text("30 of 60 match")
    press(tab, "x ]")
    tab.wait_for_url("**page=2**")
    press(tab, "x")
    expect(tab.locator("#selection p")).to_contain_text("2 selected (1 on other pages)")
    press(tab, "a")
    expect(tab.locator(".found")).to_have_text("28 of 58 match")
    assert sorted(texts(memory.records())) == ["Shelf 1 holds paint", "Shelf 51 holds paint"]
