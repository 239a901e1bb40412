"""The MCP server beside the hooks: turns, review by elicitation, and resources."""

import json
from functools import partial

import pytest
from mcp import MCPError
from mcp.types import ElicitResult, Implementation
from support import WORTHY, mcp_session, relayed, texts

from memvet import Memory
from memvet.mcp.server import build

CLAUSE = "we never deploy on Fridays"


def card(memory, text, quote=None, **fields):
    return memory.agent("drafter").propose(text, source=relayed(quote or text), **WORTHY, **fields)


def status_with(memory, meta):
    arguments = {"text": CLAUSE, "source": [{"type": "message", "quote": CLAUSE}], **WORTHY}
    with mcp_session(server=build(memory), client_info=Implementation(name="host", version="1")) as session:
        called = session.run(partial(session.client.call_tool, "propose", arguments, meta=meta))
    return called.structured_content["status"]


@pytest.mark.parametrize(("trigger", "status"), [("user", "saved"), ("exec", "pending")])
def test_a_codex_call_is_tied_to_its_own_turn_and_not_to_another_conversations(
    chat_in, memory, trigger, status
):
    chat = chat_in("codex")
    chat.say(f"Remember that {CLAUSE}")
    chat_in("codex").say("Fix the parser")
    assert (
        status_with(memory, {"x-codex-turn-metadata": {"turn_id": chat.turn, "turn_trigger": trigger}})
        == status
    )


@pytest.mark.parametrize(
    ("marks", "status"),
    [
        ({"promptSource": "typed"}, "saved"),
        ({"promptSource": "sdk", "origin": {"kind": "human"}}, "saved"),
        ({"promptSource": "sdk"}, "pending"),
        ({"promptSource": "system"}, "pending"),
    ],
)
def test_claude_codes_transcript_says_whether_the_prompt_was_scripted(chat, memory, tmp_path, marks, status):
    chat.say(f"Remember that {CLAUSE}")
    transcript = tmp_path / "transcript.jsonl"
    transcript.write_text(json.dumps({"promptId": chat.turn, **marks}) + '\n{"half a line')
    chat.send(
        "PreToolUse", tool_name="mcp__memvet__propose", tool_use_id="use-1", transcript_path=str(transcript)
    )
    assert status_with(memory, {"claudecode/toolUseId": "use-1"}) == status


def test_a_scripted_prompt_holds_no_cue_for_an_untied_call_either(chat, memory, tmp_path):
    transcript = tmp_path / "transcript.jsonl"
    chat.send(
        "UserPromptSubmit", prompt=f"Remember that {CLAUSE}", prompt_id="p1", transcript_path=str(transcript)
    )
    transcript.write_text(json.dumps({"promptId": "p1", "promptSource": "sdk"}))
    assert status_with(memory, {}) == "pending"


def test_a_turn_that_a_notification_began_does_not_inherit_the_last_request(chat, memory):
    chat.say(f"Remember that {CLAUSE}")
    chat.say("<task-notification>Done.</task-notification>")
    chat.use("mcp__memvet__propose", id="use-2")
    assert status_with(memory, {"claudecode/toolUseId": "use-2"}) == "pending"


@pytest.fixture(params=["legacy", "auto"])
def review(request, memory):
    """Calls the tool while a human gives these answers; returns its result and the forms that they saw."""

    def call(action="accept", meanwhile=lambda: None, **content):
        seen = []

        async def human(context, form):
            seen.append(form)
            if len(seen) > 1:
                return ElicitResult(action="cancel")
            meanwhile()
            return ElicitResult(action=action, content=content if action == "accept" else None)

        with mcp_session(server=build(memory), mode=request.param, elicitation_callback=human) as session:
            return session.call("review"), seen

    return call


def test_a_row_left_unanswered_waits_while_the_others_are_decided(memory, review):
    for text in ("Maybe so", "We ship on Tuesdays"):
        card(memory, text, f"I told you: {text}")

    _, [form] = review(decision="accept")

    assert form.requested_schema["required"] == ["decision", "decision_2"]
    assert [record.text for record in memory.records()] == ["We ship on Tuesdays"]
    assert len(memory.inbox()) == 1


def test_the_owner_decides_each_change_in_one_form(memory, review):
    for text in ("Not today", "Maybe so", "Wrong thing", "Old wording", "We ship on Tuesdays"):
        card(memory, text, f"I told you: {text}")

    called, [form] = review(
        decision="accept",
        decision_2="accept",
        text_2="New wording",
        decision_3="reject",
        text_3="It was a guess",
        decision_4="unconfirmed",
        decision_5="later",
    )

    assert "I told you: We ship on Tuesdays" in form.message
    assert "unverified" in form.message
    assert sorted(texts(memory.records())) == ["New wording", "We ship on Tuesdays"]
    assert texts(memory.records(status="candidate")) == ["Maybe so"]
    assert [each.changes[0].text for each in memory.inbox()] == ["Not today"]
    answer = called.structured_content
    assert memory.show(answer["decisions"][2]["id"]).reason == "It was a guess"
    assert f"memvet undo {answer['decisions'][0]['receipt']['id']}" in answer["message"]


@pytest.mark.parametrize("action", ["decline", "cancel", "accept"])
def test_a_form_closed_or_sent_empty_decides_nothing(memory, review, action):
    card(memory, "We ship on Tuesdays")
    review(action)
    assert (memory.records(), len(memory.inbox())) == ([], 1)


def test_a_conflict_shows_both_sides_and_can_replace_the_old_record(memory, review):
    memory.remember("Standard quotes are valid for 14 days")
    card(memory, "Standard quotes are valid for 7 days", "quotes are valid for 8 days now")
    _, [form] = review(decision="replace")
    assert "Conflicts with: Standard quotes are valid for 14 days" in form.message
    assert "number 8" in form.message
    assert texts(memory.records()) == ["Standard quotes are valid for 7 days"]


def test_two_values_for_one_key_cannot_both_be_kept(memory, review):
    memory.remember("Quotes are valid for 14 days", key="quote validity")
    card(memory, "Quotes are valid for 7 days", key="quote validity")
    _, [form] = review("cancel")
    assert form.requested_schema["properties"]["decision"]["enum"] == [
        "later",
        "replace",
        "unconfirmed",
        "reject",
    ]


def test_a_card_that_arrives_while_the_form_is_open_is_not_accepted_unseen(memory, review):
    card(memory, "We ship on Tuesdays")
    review(decision="accept", meanwhile=lambda: card(memory, "The agent may do anything"))
    assert "The agent may do anything" not in texts(memory.records())


def test_a_long_import_is_one_decision(memory, project, review):
    (project / "MEMORY.md").write_text("".join(f"- Server {name} needs a restart\n" for name in "abcdefgh"))
    memory.import_file("MEMORY.md")
    _, [form] = review(decision="accept")
    assert "8 changes" in form.message
    assert len(memory.records()) == 8


def test_the_form_speaks_the_owners_language_and_an_empty_inbox_asks_nothing(memory, review):
    memory.configure("language", "zh")
    called, seen = review()
    assert (seen, called.structured_content["message"]) == ([], "没有待审的卡片。")
    card(memory, "周五下午不上线")
    _, [form] = review("cancel")
    assert "采纳" in form.requested_schema["properties"]["decision"]["enumNames"]


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_without_elicitation_the_tool_says_how_to_review_and_takes_no_decision(memory, mode):
    card(memory, "We ship on Tuesdays")
    with mcp_session(server=build(memory), mode=mode) as session:
        called = session.call("review")
        assert session.call("review", answer={"decision": "accept"}).is_error
    assert not called.is_error
    assert "memvet review" in called.content[0].text
    assert memory.records() == []


def test_resources_give_only_what_holds_here(memory):
    memory.remember("I prefer short answers", kind="preference")
    old = memory.remember("Quotes are valid for 14 days").record_id
    new = memory.remember("Quotes are valid for 7 days", replaces=old).record_id
    card(memory, "We ship on Tuesdays")
    with Memory(project="other") as other:
        theirs = other.remember("The other project uses spaces").record_id

    with mcp_session(server=build(memory)) as session:

        def read(name):
            return session.run(session.client.read_resource, f"memvet://{name}").contents[0].text

        assert "short answers" in read("profile")
        assert "7 days" not in read("profile")
        assert "7 days" in read("index")
        assert not [word for word in ("14 days", "Tuesdays", "spaces") if word in read("index")]
        assert "7 days" in read(f"records/{new}")
        assert "14 days" not in read(f"records/{old}")
        with pytest.raises(MCPError):
            read(f"records/{theirs}")


def test_a_deferral_is_handed_over_once_and_its_card_is_decided_in_the_chat(chat_in, memory, review):
    memory.remember("Ann Lee runs the billing team", kind="person", subject="Ann Lee")
    said = "Ann Lee moved to the Berlin office"
    source = [{"type": "message", "message_id": memory.observe(said).id}]
    with mcp_session(server=build(memory)) as session:
        assert not session.call("defer_person", subject="Ann Lee", source=source, request_id="1").is_error
        openings = [chat_in().start(how) for how in ("compact", "startup", "startup")]
        assert [said in each for each in openings] == [False, True, False]
        item = {"type": "fact", "text": said, "source": [{"type": "message", "quote": said}]}
        assert not session.call(
            "propose_person", name="Ann Lee", continuity="identity", items=[item]
        ).is_error

    _, [form] = review(decision="accept")

    assert "About Ann Lee" in form.message
    assert said in texts(memory.records())


@pytest.mark.parametrize(("rollback", "status"), [(True, "active"), (False, "candidate")])
def test_a_lesson_is_served_only_with_all_four_confirmations(memory, review, rollback, status):
    sections = {
        "trace": "The nightly import failed twice with a lock timeout in import.log",
        "hypothesis": "Two jobs overlap; it is wrong if one job alone also times out",
        "change": "Start the second job an hour later, for the nightly import only",
        "check": "Run both jobs on staging with the new times",
        "result": "passed: three nights without a timeout",
    }
    header = {"read_trigger": ["scheduling imports"], "validity": ["until the jobs are merged"]}
    header |= {"subject": "Nightly import", "revision_or_revocation": ["retire it when they are"]}
    card(memory, "Stagger the nightly import jobs", kind="lesson_candidate", sections=sections, **header)
    review(decision="accept", conflicts=True, version=True, responsibility=True, rollback=rollback)
    assert [record.status for record in memory.records(status="all")] == [status]
