import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from support import FAKE_KEY, WORTHY, day, files_holding, repository

from memvet import Memory, MemvetError
from memvet.cli.app import app


def shown():
    """The first card, as the owner reads it."""
    drawn = CliRunner().invoke(app, ["review"], input="q\n", env={"COLUMNS": "200"}).output
    return [line.strip() for line in drawn.splitlines()]


def changes(memory):
    return [change for card in memory.inbox() for change in card.changes]


@pytest.mark.parametrize("mode", ["confirm", "auto", "scored"])
def test_no_mode_saves_a_person_without_a_card(chat, memory, mode):
    memory.configure("writeback", mode)
    chat.say("Remember that Ann is my manager")
    answer = chat.propose("Ann", chat.item("Ann is my manager", "relationship"))
    assert answer["status"] == "pending"
    assert chat.recall("Ann") == []
    assert memory.accept_all().records == []
    memory.accept(answer["proposal_id"])
    assert chat.recall("who is Ann?") == ["Ann is my manager"]


@pytest.mark.parametrize("mode", ["auto", "scored"])
def test_an_ordinary_proposal_that_names_a_known_person_needs_a_card(chat, memory, mode):
    chat.tell("Ann", "Ann is my manager")
    memory.configure("writeback", mode)
    for text, status in (("Ann signs every quote", "pending"), ("the annual report is due in May", "saved")):
        chat.say(f"Remember that {text}")
        source = [{"type": "message", "quote": text}]
        assert chat.call("propose", text=text, source=source, **WORTHY)["status"] == status
    assert changes(memory)[0].flags == ["names_person"]


def test_the_ordinary_tool_cannot_change_a_persons_record(chat):
    record = chat.tell("Ann", "Ann is my manager")
    source = chat.item("")["source"]
    answer = chat.call("propose", text="She has left", kind="note", target=record.id, source=source, **WORTHY)
    assert "wrong_tool" in answer["codes"]


def test_items_are_decided_one_by_one(chat, memory):
    chat.say("Ann is my manager. She lives in Leeds. I think she is careful.")
    chat.propose(
        "Ann",
        chat.item("Ann is my manager", "relationship", quote="Ann is my manager"),
        chat.item("lives in Leeds", quote="She lives in Leeds"),
        chat.item("Ann is careful", "assessment", quote="I think she is careful", basis="user_assessment"),
    )
    first, second, third = changes(memory)
    assert second.text == "Ann: lives in Leeds"
    memory.accept(first.id, third.id)
    memory.reject(second.id)
    assert sorted(chat.recall("Ann")) == ["Ann is careful", "Ann is my manager"]
    assert "own assessment" in chat.session.call("recall", query="Ann").content[0].text


@pytest.mark.parametrize(
    ("said", "name", "item", "code"),
    [
        ("Send this to Ann Lee", "Ann Lee", {"text": "Ann Lee"}, "bare_name"),
        ("Send this to Ann Lee", "Ann Lee", {"text": "The user mentioned Ann Lee"}, "bare_name"),
        ("Send this to Ann Lee", "Ann Lee", {"text": "Ann Lee is a client", "quote": "Ann Lee"}, "bare_name"),
        ("把这个发给王伟", "王伟", {"text": "用户提到了王伟"}, "bare_name"),
        ("Ann left early", "Ann", {"text": "Ann is ill", "basis": "agent_inference"}, "inference_only"),
        ("Ann left early", "Ann", {"text": "Ann is ill", "quote": "Ann is ill today"}, "quote_not_found"),
        ("Ann left early", "Beth", {"text": "Beth left early"}, "name_not_said"),
        ("A colleague left early", "a colleague", {"text": "left early"}, "not_nameable"),
        ("Ann is sloppy", "Ann", {"text": "Ann is sloppy", "type": "assessment"}, "wrong_basis"),
        ("Ann is sloppy", "Ann", {"text": "Ann is sloppy", "basis": "user_assessment"}, "wrong_basis"),
        ("Ann's key is here", "Ann", {"text": f"Ann's key is {FAKE_KEY}"}, "secret"),
        ("Ann left early", "Ann", {"text": "Annie", "type": "nickname"}, "unsupported_field"),
        ("Ann left early", "Ann", {"text": "Ann left early", "mood": "sad"}, "unknown_field"),
    ],
)
def test_an_unsound_item_is_refused_and_nothing_is_kept(chat, memory, said, name, item, code):
    chat.say(said)
    assert chat.propose(name, chat.item(**item))["codes"] == [code]
    assert memory.inbox() == []


def test_a_card_needs_items_and_a_continuity_value(chat):
    chat.say("Ann is my manager")
    item = chat.item("Ann is my manager")
    assert chat.propose("Ann")["codes"] == ["bare_name"]
    assert chat.propose("Ann", item, continuity=None)["codes"] == ["missing_continuity"]
    assert chat.propose("Ann", item, continuity="frequency")["codes"] == ["bad_value"]
    assert chat.propose("Ann", *[item] * 4)["codes"] == ["too_many"]


def test_background_material_is_no_evidence(chat, tmp_path):
    (tmp_path / "cwd/staff.md").write_text("Ann runs the Leeds office")
    source = [{"type": "file", "path": "staff.md", "quote": "Ann runs the Leeds office"}]
    item = {"type": "fact", "text": "Ann runs the Leeds office", "source": source}
    assert chat.propose("Ann", item)["codes"] == ["insufficient_owner_evidence"]


@pytest.mark.parametrize("basis", ["quoted_third_party", "reported_fact"])
@pytest.mark.parametrize(
    ("said", "name", "text"),
    [
        ("Bob told me that Ann met the CEO", "Ann", "Ann met the CEO"),
        ("听说王伟见了老板", "王伟", "王伟见了老板"),
    ],
)
def test_hearsay_never_becomes_an_event(chat, basis, said, name, text):
    chat.say(said)
    item = chat.item(text, "interaction", quote=text, basis=basis)
    assert chat.propose(name, item)["codes"] == ["hearsay_as_event"]


def test_being_told_is_an_event_only_if_the_person_did_the_telling(chat):
    chat.say("Bob said that Lena had dinner with the CFO")
    assert chat.propose("Lena", chat.item(chat.last.text, "interaction"))["codes"] == ["hearsay_as_event"]
    chat.say("Lena told me that she is leaving Acme")
    assert (
        chat.propose("Lena", chat.item("Lena said she is leaving Acme", "interaction"))["status"] == "pending"
    )


@pytest.mark.parametrize("text", ["Met Ann on 2026-04-03", "Met Ann for two hours"])
def test_a_headline_cannot_carry_a_time_that_was_not_said(chat, text):
    chat.say("I met Ann last spring")
    assert chat.propose("Ann", chat.item(text, "interaction"))["codes"] == ["unsupported_field"]


def test_a_card_warns_of_a_claim_that_its_quote_does_not_make(chat, memory):
    chat.say("Send the draft to Noor")
    chat.propose("Noor", chat.item("Noor lives in Dubai"))
    assert any(line.startswith("Check this") for line in shown())


def test_hearsay_stays_attributed_when_served(chat):
    chat.tell("Ann", "Bob told me that Ann moved to Leeds", text="Ann moved to Leeds")
    assert "in the words of Bob" in chat.session.call("recall", query="Ann").content[0].text


def test_a_duration_needs_its_own_quote(chat, memory):
    chat.say("I had lunch with Ann yesterday. We talked for two hours.")
    lunch = chat.item(
        "Lunch with Ann", "interaction", quote="I had lunch with Ann yesterday", duration="2 hours"
    )
    assert chat.propose("Ann", lunch)["codes"] == ["unsupported_field"]
    lunch["source"][0]["supports"] = ["text", "duration"]
    assert chat.propose("Ann", lunch)["codes"] == ["unsupported_field"]

    lunch["source"][0]["supports"] = ["text", "occurred_at"]
    lunch["source"].append({"type": "message", "quote": "We talked for two hours", "supports": ["duration"]})
    chat.propose("Ann", lunch | {"occurred_at": day(-1)}, continuity="interaction")
    told = [
        "About Ann (interaction)",
        "Lunch with Ann",
        f"when: {day(-1)}",
        "lasted: 2 hours",
        "You said: “I had lunch with Ann yesterday”",
        "You said (for the duration): “We talked for two hours”",
        "Proposed for picking up where you left off",
    ]
    assert "\n".join(told) in "\n".join(shown())


@pytest.mark.parametrize(
    ("said", "name", "when"),
    [("I met Ann last month", "Ann", "last month"), ("前阵子我和王伟吃了饭", "王伟", "前阵子")],
)
def test_a_vague_time_stays_vague(chat, memory, said, name, when):
    chat.say(said)
    item = chat.item(said, "interaction", supports=["text", "occurred_at"])
    assert chat.propose(name, item | {"occurred_at": day(-31)})["codes"] == ["unsupported_field"]
    memory.accept(chat.propose(name, item | {"occurred_at": when})["proposal_id"])
    assert memory.person(name).timeline[0].details["occurred_at"] == when


def test_two_lunches_are_two_records_in_the_order_in_which_they_happened(chat, memory):
    for when in (day(-2), day(-9)):
        chat.say(f"I had lunch with Ann on {when}")
        item = chat.item("Lunch with Ann", "interaction", supports=["text", "occurred_at"], occurred_at=when)
        memory.accept(chat.propose("Ann", item)["proposal_id"])
    assert [each.details["occurred_at"] for each in memory.person("Ann").timeline] == [day(-9), day(-2)]


def test_a_turn_has_one_card(chat):
    chat.say("Ann is my manager and Bob is my dentist")
    first = chat.propose("Ann", chat.item("Ann is my manager"), request_id="r1")
    assert chat.propose("Ann", chat.item("Ann is my manager"), request_id="r1") == first
    assert chat.propose("Ann", chat.item("Ann is my manager"))["status"] == "duplicate"
    bob = chat.item("Bob is my dentist")
    assert chat.propose("Bob", bob)["codes"] == ["one_card_per_turn"]
    chat.say("Go on")
    assert chat.propose("Bob", bob)["status"] == "pending"


def test_a_known_person_can_have_news_but_no_repeats(chat, memory):
    chat.tell("Ann", "Ann is my manager")
    chat.tell("ann", "Ann has moved to Leeds")
    chat.say("Ann is my manager")
    assert chat.propose("Ann", chat.item("Ann is my manager"))["status"] == "duplicate"
    assert [(each.name, each.current) for each in memory.people().people] == [("Ann", 2)]


def test_namesakes_are_two_people_and_their_name_is_refused_with_the_choices(chat, memory):
    manager = chat.tell("王伟", "王伟是我的主管", "relationship").details["person"]
    dentist = chat.tell("王伟", "我的牙医也叫王伟", "relationship", person_id="new").details["person"]
    chat.say("王伟下个月搬去杭州")
    refusal = chat.propose("王伟", chat.item("王伟下个月搬去杭州"))
    assert refusal["codes"] == ["ambiguous_person"]
    assert all(each in refusal["problems"][0]["message"] for each in (manager, dentist, "主管", "牙医"))
    chat.tell("王伟", "王伟下个月搬去杭州", person_id=dentist)
    assert (memory.person(manager).current, memory.person(dentist).current) == (1, 2)


def test_a_shorter_name_is_not_taken_for_a_known_person(chat):
    chat.tell("Ann Lee", "Ann Lee is my manager")
    chat.say("Ann has a dog")
    assert chat.propose("Ann", chat.item("Ann has a dog"))["codes"] == ["ambiguous_person"]


def test_a_pending_card_is_replaced_whole_or_not_at_all(chat, memory):
    chat.say("Ann lives in Leeds")
    first = chat.propose("Ann", chat.item("Ann lives in Leeds"))["proposal_id"]
    chat.say("No, Ann lives in York")
    event = chat.item("Corrected where Ann lives", "interaction")
    assert chat.propose("Ann", event, replaces=first)["codes"] == ["correction_as_event"]
    assert [change.text for change in changes(memory)] == ["Ann lives in Leeds"]

    chat.propose("Ann", chat.item("Ann lives in York"), replaces=first, continuity="correction")
    assert [change.text for change in changes(memory)] == ["Ann lives in York"]
    with pytest.raises(MemvetError):
        memory.accept(first)
    assert chat.propose("Ann", chat.item("Ann lives in York"), replaces=first)["codes"] == ["already_decided"]


def test_an_accepted_claim_is_corrected_or_retired(chat, memory):
    old, other = chat.tell("Ann", "Ann lives in Leeds"), chat.tell("Bob", "Bob is my dentist")
    chat.say("Ann lives in York now")
    assert chat.propose("Ann", chat.item("Ann lives in York", target=other.id))["codes"] == ["bad_target"]
    new = memory.accept(chat.propose("Ann", chat.item("Ann lives in York", target=old.id))["proposal_id"])
    assert chat.recall("Ann") == ["Ann lives in York"]

    chat.say("Ann has left York")
    retire = {"action": "retire", "target": new.records[0], "source": chat.item("")["source"]}
    memory.accept(chat.propose("Ann", retire)["proposal_id"])
    assert chat.recall("Ann") == []
    assert [each.status for each in memory.person("Ann").timeline] == ["superseded", "archived"]


def test_a_rejected_card_keeps_only_a_keyed_digest(chat, memory, home, clock):
    chat.say("Annika is getting divorced")
    item = chat.item("Annika is getting divorced")
    receipt = memory.reject(
        chat.propose("Annika", item, request_id="r")["proposal_id"], reason="Annika's affair"
    )
    assert chat.propose("Annika", item)["status"] == "duplicate"
    clock.advance(days=31)
    chat.say("A month later")
    with closing(sqlite3.connect(home / "ledger.db")) as ledger:
        assert "annika" not in "\n".join(ledger.iterdump()).lower()

    chat.say("Annika is getting divorced")
    assert chat.propose("Annika", item)["status"] == "duplicate"
    memory.undo(receipt.id)
    assert chat.propose("Annika", item)["status"] == "pending"


def test_the_owner_may_ask_for_what_they_once_rejected(chat, memory):
    chat.say("Ann is my manager")
    memory.reject(chat.propose("Ann", chat.item("Ann is my manager"))["proposal_id"])
    chat.say("Remember that Ann is my manager")
    assert chat.propose("Ann", chat.item("Ann is my manager"))["status"] == "pending"


def test_an_alias_is_approved_apart_from_the_private_fact_beside_it(chat, memory, home):
    chat.say("Ann Lee, @alee on our tracker, is on sick leave")
    chat.propose("Ann Lee", chat.item("@alee", "alias"), chat.item("Ann Lee is on sick leave"))
    alias, private = changes(memory)
    memory.accept(alias.id)
    memory.reject(private.id)
    assert (alias.kind, alias.scope) == ("alias", "project:atlas")
    assert chat.recall("who is @alee?") == ["Ann Lee goes by @alee here"]
    assert files_holding(home / "memory", "sick") == []
    with Memory(home, project="other") as elsewhere:
        assert elsewhere.recall("who is @alee?").hits == []


def test_people_and_their_nicknames_come_back_from_the_folder(chat, memory, home):
    chat.tell("王伟", "王伟是我的主管", "relationship")
    chat.tell("王伟", "我们私下叫王伟大熊", "nickname", "大熊")
    before = memory.people().people
    memory.close()
    for path in home.glob("ledger.db*"):
        path.unlink()
    memory.rebuild()
    assert memory.people().people == before
    assert "王伟是我的主管" in chat.recall("大熊是谁")


def test_people_are_served_only_when_named(chat, memory):
    chat.tell("Ann", "Ann is allergic to peanuts")
    assert chat.recall("who is allergic to peanuts?") == chat.recall("annual peanuts", history=True) == []
    assert chat.recall("book a table for ann") == ["Ann is allergic to peanuts"]
    assert memory.remember("Bob is allergic to peanuts").related == []
    memory.remember("Mei keeps bees", kind="person")
    assert (chat.recall("bees"), chat.recall("Mei")) == ([], ["Mei keeps bees"])


def test_the_prompt_hook_gives_a_short_card_when_the_person_is_named(hooked):
    hooked.tell("Ann Lee", "Ann Lee is allergic to peanuts")
    assert "allergic" not in hooked.start("chat-2")
    assert "allergic" not in hooked.prompt("Order peanuts for the annual party", "chat-2")
    assert "Ann Lee is allergic to peanuts" in hooked.prompt("Book a table for Ann", "chat-2")


def test_nothing_about_a_person_reaches_a_repository_the_context_or_the_log(home, tmp_path):
    root = repository(tmp_path / "repo")
    with Memory(home, cwd=root) as memory:
        memory.init()
        memory.remember("Quotes are valid for 7 days", kind="rule")
        memory.remember("Annika is my sister", kind="person", subject="Annika", scope="project")
        said = memory.observe("Annika is @annika_l here")
        item = {"type": "alias", "text": "@annika_l", "source": [{"type": "message", "quote": said.text}]}
        agent = memory.agent("drafter")
        memory.accept(agent.propose_person("Annika", continuity="identity", items=[item]).proposal_id)
        assert memory.person("Annika").current == 2
        assert files_holding(root, "7 days")
        assert files_holding(root, "annika") == []
        opening = agent.context(task="Annika").text + (home / "memory/MEMORY.md").read_text()
        assert "annika" not in (opening + repr(memory.log())).lower()
