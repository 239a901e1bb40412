"""What the pages show and do, asked for over HTTP."""

import html
import re
from pathlib import Path

import pytest
from support import day, texts

from memvet import Memory
from memvet.handle import store_of
from memvet.model.kinds import confirmations


def listed(client, **query):
    return re.findall(
        r'<a class="text" href="/records/\w+">(.+?)</a>', client.get("/records", params=query).text
    )


def test_one_inbox_serves_all_projects_and_can_be_narrowed(client, home, propose):
    propose("Backups run nightly")
    with Memory(home, "borealis") as other:
        propose("Logos are blue", by=other)
    assert all(text in client.get("/").text for text in ("Backups run nightly", "Logos are blue"))
    assert "Backups" not in client.get("/?scope=project:borealis").text


def test_a_card_decided_elsewhere_is_refused_in_plain_words(post, memory, propose):
    id = propose("Backups run nightly")
    memory.reject(id)
    answer = post("/decide", change=id, do="accept")
    assert answer.status_code == 409 and "Rejected by ada" in answer.json()["notes"][0]


def test_accepting_many_leaves_the_conflicts(post, memory, propose):
    memory.remember("Quotes are valid for 14 days")
    ids = [propose("Quotes are valid for 7 days"), propose("Backups run nightly")]
    answer = post("/decide-many", change=ids, do="accept").json()
    assert answer["message"] == "Accepted: Backups run nightly" and "1 still to decide" in answer["notes"][0]
    assert memory.show(ids[0]).status == "pending"


def test_an_edit_that_makes_a_conflict_says_so(post, memory, propose):
    memory.remember("Quotes are valid for 14 days")
    answer = post("/decide", change=propose("Backups run nightly"), text="Quotes are valid for 7 days").json()
    assert "14 days" in answer["notes"][0]


@pytest.mark.parametrize(
    ("said", "quote", "shown"),
    [
        (
            "先说一句，报价（含税）\n有效期７天。别的以后再说",
            "报价(含税)有效期7天",
            "先说一句，<mark>报价（含税）\n有效期７天</mark>。别的",
        ),
        ("Not 17 days late but 7 days late, then", "7 days late", "but <mark>7 days late</mark>, then"),
    ],
)
def test_a_quote_is_shown_as_it_was_written(client, memory, propose, said, quote, shown):
    memory.observe(said)
    propose(quote, source=[{"type": "message", "quote": quote}])
    assert shown in client.get("/").text


def test_a_quote_that_has_left_its_file_is_not_called_verified(client, propose):
    Path("terms.md").write_text("Backups run nightly")
    propose(
        "Backups run nightly", source=[{"type": "file", "path": "terms.md", "quote": "Backups run nightly"}]
    )
    Path("terms.md").unlink()
    assert "no longer there" in client.get("/").text


def test_a_lesson_is_served_only_with_all_four_confirmations(client, post, memory, propose):
    sections = {
        "trace": "Seeding failed in CI with a missing table.",
        "hypothesis": "The schema was missing; a run on an empty database would refute it.",
        "change": "Call make migrate first.",
        "check": "Run make test from a clean checkout.",
        "result": "passed: exit status 0",
    }
    header = {
        "subject": "test database",
        "read_trigger": ["seeding"],
        "validity": ["The seed script migrates by itself"],
        "revision_or_revocation": ["Retire this lesson"],
    }
    id = propose("Migrate before seeding", kind="lesson_candidate", sections=sections, **header)
    assert "None of its evidence could be checked" in client.get("/").text
    assert post("/decide", change=id, do="vouch", confirmed=["version"]).status_code == 400
    post("/decide", change=id, do="vouch", confirmed=list(confirmations()))
    assert texts(memory.records()) == ["Migrate before seeding"]


def test_a_hand_edit_becomes_a_card_while_the_page_is_open(client, memory):
    path = Path(memory.remember("Backups run nightly").receipt.files[0])
    path.write_text(path.read_text().replace("nightly", "hourly"))
    # Each request waits a moment for the look through the folder.
    assert any("<ins>hourly</ins>" in client.get("/").text for _ in range(30))
    assert texts(memory.records()) == ["Backups run nightly"]


def test_records_are_filtered_searched_and_seen_as_of_a_day(client, memory):
    old = memory.remember("Quotes hold 14 days", kind="rule", tags=["sales"], valid_from=day(-30)).record_id
    memory.remember("Quotes hold 7 days", replaces=old, valid_from=day(-5))
    memory.remember("I like short answers", kind="preference")
    new = ["Quotes hold 7 days"]
    for query in ({"kind": "rule"}, {"tag": "Sales"}, {"scope": "project:atlas"}, {"q": "quote"}):
        assert listed(client, **query) == new
    past = ({"status": "superseded"}, {"as_of": day(-10)}, {"as_of": day(-10), "q": "quote"}, {"q": old})
    for query in (*past, {"status": "superseded", "q": "quote"}):
        assert listed(client, **query) == ["Quotes hold 14 days"]
    assert listed(client, as_of=day(-40)) == []


@pytest.mark.parametrize("query", [{}, {"q": "shelf"}, {"as_of": day()}])
def test_paging_shows_each_record_once(client, memory, query):
    Path("list.jsonl").write_text("".join(f'{{"text": "Shelf {n} is full"}}\n' for n in range(60)))
    memory.import_file("list.jsonl", accept=True)
    pages = [text for page in (1, 2, 3) for text in listed(client, page=page, **query)]
    assert sorted(pages) == sorted(texts(memory.records()))


def test_the_context_is_the_agents_word_for_word_in_any_language_of_the_page(client, memory, propose):
    memory.remember("Check migrations first", kind="rule", scope="role:reviewer")
    memory.remember("Staging is reset nightly", read_trigger=["staging"])
    memory.accept(propose("Logos are blue"), unconfirmed=True)
    client.cookies.set("memvet-language", "zh")
    page = client.get("/context?scope=project:atlas&role=reviewer").text
    served, withheld = re.search("<pre>(.*)</pre>(.*)", page, re.DOTALL).groups()
    assert html.unescape(served) == memory.context(role="reviewer").text
    assert all(words in withheld for words in ("Logos are blue", "尚未确认", "Staging is reset", "：staging"))


def test_health_lists_what_is_stale_and_resumes_a_paused_agent(client, post, memory, propose):
    Path("api.md").write_text("The API listens on 8080")
    memory.remember("The API is on 8080", source="api.md", quote="The API listens on 8080")
    Path("api.md").write_text("Moved")
    with store_of(memory) as store, store.ledger.transaction():
        store.ledger.audit.pause(store.scope, "drafter", store.now())
    assert "The API is on 8080" in client.get("/health/check").text
    assert "Paused agents" in client.get("/health").text
    post("/health", scope="project:atlas", agent="drafter")
    assert propose("Backups run nightly")


def test_a_person_has_a_page_and_is_forgotten_only_once_confirmed(client, post, memory):
    memory.remember("Mei Lin leads the design team", kind="person", subject="Mei Lin")
    id = re.search(r'href="/people/(\w+)"', client.get("/people").text)[1]
    assert "leads the design team" in client.get(f"/people/{id}").text
    assert 'value="Mei Lin"' in client.get(f"/write?kind=person&person={id}").text
    assert "git history" in client.get(f"/forget?person={id}").text
    assert post("/forget", person=id).status_code == 400 and memory.records()
    post("/forget", person=id, sure="on")
    assert not memory.records(status="all") and "Mei" not in client.get("/log").text


def test_the_language_follows_the_browser_until_the_owner_sets_one(client, memory):
    chinese = {"Accept-Language": "zh-CN,zh;q=0.9"}
    assert "还没有需要审阅的内容" in client.get("/", headers=chinese).text
    memory.configure("language", "en")
    assert "Nothing to review yet" in client.get("/", headers=chinese).text


def test_a_line_removed_from_the_profile_is_a_card_that_retires_it(client, post, memory, home):
    memory.remember("I like short answers", kind="preference")
    profile = home / "memory" / "profile.md"
    profile.write_text(re.sub(".*short answers.*\n", "", profile.read_text()))
    pages = (client.get("/").text for _ in range(30))
    page = next(each for each in pages if "short answers" in each)
    post("/decide", change=re.search(r'name="change" value="(\w+)"', page)[1])
    assert texts(memory.records(status="archived")) == ["I like short answers"]


def test_a_deferral_is_confirmed_and_made_into_a_card(client, post, memory):
    memory.remember("Mei Lin leads the design team", kind="person", subject="Mei Lin")
    source = [{"type": "transcription", "message_id": memory.observe("Mei Lin has moved to Leeds").id}]
    id = memory.agent("drafter").defer_person("Mei Lin", source=source, request_id="1").deferral_id
    assert "This is accurate" in client.get("/people").text
    post("/people", id=id, do="confirm")
    post("/people", id=id, do="draft")
    assert "About Mei Lin" in client.get("/").text


@pytest.mark.parametrize("query", [{}, {"q": "shelf"}])
def test_a_page_of_an_import_that_was_emptied_gives_way_to_the_one_before(client, memory, query):
    Path("list.jsonl").write_text("".join(f'{{"text": "Shelf {n} is full"}}\n' for n in range(30)))
    memory.import_file("list.jsonl")
    page = client.get(f"/cards/{memory.inbox()[0].id}", params={"page": 3, **query}).text
    assert page.count('class="row"') == 5 and "Page 2" in page


def test_a_whole_card_is_not_accepted_once_an_agent_has_changed_a_row(client, post, memory):
    Path("MEMORY.md").write_text("- Maybe backups should run nightly\n- Maybe logos should be blue\n")
    agent = memory.agent("drafter")
    row = agent.tidy("MEMORY.md").entries[0]
    form = dict(re.findall(r'name="(card|last)" value="(\w+)"', client.get("/").text))
    agent.tidy("MEMORY.md", rows=[{"id": row.id, "action": "history", "reason": "It is finished"}])
    assert post("/decide-many", do="accept", **form).status_code == 409
    assert not memory.records(status="all")


def test_a_row_that_is_saved_as_a_candidate_is_not_called_accepted(post, memory):
    Path("MEMORY.md").write_text("- Maybe we should switch to pnpm\n")
    answer = post("/decide", change=memory.tidy("MEMORY.md").entries[0].id, do="accept").json()
    assert answer["message"].startswith("Left unconfirmed")


def test_what_a_command_printed_is_not_compared_with_the_claim(client, propose):
    propose("Migrate before seeding", source=[{"type": "command", "command": "make", "quote": "42 passed"}])
    page = client.get("/").text
    assert "42 passed" in page and "Differs from its quote" not in page


def test_a_third_partys_words_are_shown_as_theirs(client, propose):
    said = {
        "type": "relayed",
        "quote": "Invoices go out by post",
        "basis": "quoted_third_party",
        "speaker": "Omar",
    }
    propose(said["quote"], source=[said])
    assert "quoted third party Omar" in client.get("/").text


def test_a_field_that_the_owner_empties_is_dropped(post, memory):
    old = memory.remember("Logos are blue", tags=["brand"], key="colour", subject="logo").record_id
    post("/write", text="Logos are red", replaces=old, scope="project:atlas", subject="logo")
    [new] = memory.records()
    assert (new.tags, new.key, new.subject) == ([], None, "logo")


def test_each_visitor_reads_a_card_in_their_own_language(client, memory, propose):
    memory.remember("Quotes are valid for 14 days")
    propose("Quotes are valid for 7 days")
    for language, word in (("en", "conflict"), ("zh", "冲突"), ("en", "conflict")):
        assert f'class="chip bad">{word}<' in client.get("/", headers={"Accept-Language": language}).text


@pytest.mark.parametrize("body", ["|a|\n|-|\n|b|{}|", "```sh {}\nmake\n```", ">" * 30 + " {}"])
def test_no_words_of_a_body_are_lost_in_rendering(client, propose, body):
    propose("Backups run nightly", body=body.format("Skip <the> tests"))
    assert "Skip &lt;the&gt; tests" in client.get("/").text


def test_an_ordinary_body_is_rendered(client, propose):
    propose("Backups run nightly", body="1. **Run** it\n\n```sh\nmake\n```\n\n|a|\n|-|\n|b|")
    assert all(tag in client.get("/").text for tag in ("<strong>Run</strong>", "<td>b</td>"))


def test_invisible_letters_are_shown(client, propose):
    propose("Logos are blue\U000e0073\U000e006b")
    assert r"blue\U000e0073\U000e006b" in client.get("/").text
