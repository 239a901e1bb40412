import sqlite3
from contextlib import closing

import pytest
from support import command_json

from memvet import Memory, MemvetError
from memvet.core.decide import inbox
from memvet.features.people import clerk
from memvet.handle import store_of

NEWS = "Prod is down! Ann has left the team. She joins Acme in May. Page Bob now."


@pytest.fixture
def deferred(chat):
    chat.tell("Ann", "Ann is my manager")
    chat.say(NEWS)
    return chat.defer("Ann")["deferral_id"]


def handed_over(memory):
    with store_of(memory) as store:
        return clerk.hand_over(store)


def table(home, name):
    with closing(sqlite3.connect(home / "ledger.db")) as ledger:
        return ledger.execute(f"SELECT * FROM {name}").fetchall()


def test_a_deferral_holds_no_content_and_is_idempotent(chat, deferred, home):
    chat.say("Ann is back")
    assert chat.defer("Ann")["deferral_id"] == deferred
    (row,) = table(home, "deferrals")
    assert "Ann" not in row[2]
    assert chat.memory.inbox() == []


def test_a_deferral_needs_a_known_person_and_a_captured_message(chat, deferred):
    assert chat.defer("Bob", request_id="r2")["codes"] == ["unknown_person"]
    assert chat.defer("Ann", "a" * 12, request_id="r2")["codes"] == ["unknown_message"]
    assert chat.defer("Ann", request_id=None)["codes"] == ["missing_field"]
    source = [{"type": "message", "message_id": chat.last.id, "quote": "Ann has left"}]
    assert chat.call("defer_person", subject="Ann", source=source, request_id="r2")["codes"] == [
        "unknown_field"
    ]


def test_the_clerk_makes_a_card_from_exactly_the_deferred_words_however_old(chat, deferred, memory, clock):
    chat.say("Ann has a dog")
    clock.advance(days=40)
    chat.say("Hello again")
    (card,) = memory.clerk()
    assert [change.text for change in card.changes] == ["Ann has left the team. She joins Acme in May."]
    assert memory.clerk() == memory.people().deferrals == []
    memory.accept(card.id)
    assert memory.person("Ann").current == 2


def test_the_clerk_hands_over_once_a_day_until_there_is_a_card(chat, deferred, memory, clock):
    chat.say("Ann has a dog")
    brief = handed_over(memory)
    assert deferred in brief and "joins Acme" in brief and "dog" not in brief
    assert handed_over(memory) == ""
    clock.advance(days=1)
    with store_of(memory) as store:
        assert "memvet clerk" in clerk.reminder(store)
    assert deferred in handed_over(memory)

    assert chat.propose("Ann", chat.item("Ann has a dog"), deferral=deferred)["codes"] == ["outside_deferral"]
    item = chat.item("Ann has left the team", quote="Ann has left the team")
    assert chat.propose("Ann", item, deferral=deferred)["status"] == "pending"
    clock.advance(days=1)
    assert handed_over(memory) == ""


def test_a_conversation_starts_with_what_was_deferred(hooked):
    hooked.tell("Ann", "Ann is my manager")
    hooked.say(NEWS)
    deferral = hooked.defer("Ann")["deferral_id"]
    assert deferral in hooked.start("chat-2")
    assert deferral not in hooked.start("chat-3")


def test_a_clerk_that_crashes_loses_nothing(deferred, memory, monkeypatch):
    def crash(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(inbox, "file_changes", crash)
        memory.clerk()
    assert memory.inbox() == []
    assert len(memory.clerk()) == 1


def test_a_withdrawn_deferral_lets_its_message_expire(chat, deferred, memory, clock, home):
    assert chat.call("defer_person", withdraw=deferred)["status"] == "withdrawn"
    assert memory.clerk() == []
    clock.advance(days=31)
    chat.say("Hello again")
    assert "Acme" not in repr(table(home, "messages"))


def test_a_deferral_that_has_become_a_card_cannot_be_withdrawn(chat, deferred, memory):
    memory.clerk()
    assert chat.call("defer_person", withdraw=deferred)["codes"] == ["already_a_card"]
    assert len(memory.inbox()) == 1


@pytest.mark.parametrize("type", ["attachment", "transcription"])
def test_a_deferral_on_an_attachment_waits_for_an_explicit_confirmation(chat, memory, type):
    chat.tell("王伟", "王伟是我的主管")
    chat.say("王伟下个月调去杭州")
    answer, item = chat.defer("王伟", type=type), chat.item("王伟下个月调去杭州")
    assert answer["status"] == "awaiting_confirmation"
    chat.say("对，没错")
    assert (handed_over(memory), memory.clerk(), memory.accept_all().records) == ("", [], [])
    assert chat.propose("王伟", item, deferral=answer["deferral_id"])["codes"] == ["awaiting_confirmation"]
    memory.confirm(answer["deferral_id"])
    assert len(memory.clerk()) == 1
    with pytest.raises(MemvetError):
        memory.confirm(answer["deferral_id"])


def test_an_abstention_is_a_count_and_nothing_more(chat, memory, home):
    for code in ("bad_timing", "bad_timing", "privacy_boundary"):
        assert chat.call("abstain", reason_code=code)["status"] == "abstained"
    assert sorted(table(home, "abstentions")) == [("bad_timing", 2), ("privacy_boundary", 1)]
    assert memory.people().abstentions["bad_timing"] == 2
    assert memory.log() == []


@pytest.mark.parametrize(
    "extra", [{"text": "Ann is ill"}, {"message_id": "a1"}, {"note": None}, {"reason_code": "x"}]
)
def test_an_abstention_with_anything_else_is_refused(chat, home, extra):
    assert chat.call("abstain", **{"reason_code": "bad_timing"} | extra)["status"] == "refused"
    assert chat.memory.agent("drafter").abstain(**{"reason_code": "bad_timing"} | extra).status == "refused"
    assert not any(chat.memory.people().abstentions.values())


@pytest.mark.parametrize(
    ("name", "prompts"),
    [
        ("Priya", ["Ask Priya about it", "Priya likes the plan", "Is Priya in today?"]),
        ("小美", ["让小美订会议室", "小美说可以", "问问小美吧"]),
        ("张敏", ["去问张敏吧", "张敏说可以", "约张敏明天聊"]),
    ],
)
def test_the_nudge_needs_three_messages_in_two_conversations_and_comes_once(hooked, name, prompts):
    assert not any(name in hooked.prompt(text) for text in prompts)
    assert f"{name} has come up in 4 messages in 2 conversations" in hooked.prompt(prompts[0], "chat-2")
    assert name not in hooked.prompt(prompts[1], "chat-2")
    assert hooked.memory.inbox() == []


def test_the_nudge_counts_seven_days(hooked, home, clock):
    clock.advance(days=-8)
    with Memory(home, clock=clock) as earlier:
        earlier.observe("Ask Priya about it", thread="a")
    told = ["Priya" in hooked.prompt("Ask Priya about it", conversation) for conversation in "bcc"]
    assert told == [False, False, True]


@pytest.mark.parametrize("decision", ["pending", "accept", "reject"])
def test_the_nudge_never_comes_for_a_name_that_has_had_a_card(hooked, decision):
    hooked.say("Priya Nair is my mentor")
    card = hooked.propose("Priya Nair", hooked.item("Priya Nair is my mentor"))["proposal_id"]
    if decision != "pending":
        getattr(hooked.memory, decision)(card)
    assert not any("has come up" in hooked.prompt("Ask Priya about it", f"chat-{n}") for n in range(4))


def test_a_deferral_follows_its_project_to_a_new_name(chat, memory):
    memory.remember("Releases go out on Tuesdays")
    chat.tell("Ann", "Ann is my manager")
    chat.say("Ann has moved to Leeds")
    chat.defer("Ann")
    memory.rename_project("borealis")
    assert len(command_json("clerk", "--project", "borealis")["proposals"]) == 1
