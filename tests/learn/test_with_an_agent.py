import subprocess
import sys

import pytest
from mcp.types import ElicitResult
from support import FAKE_KEY, codes, day, files_holding, mcp_session, texts

from memvet import MemvetError

RULE = {"text": "Install packages with pnpm, never npm.", "quotes": ["we use pnpm, not npm"]}


@pytest.fixture
def agent(memory, past):
    past.conversation(past.answer(f"I ran npm install with {FAKE_KEY}."), "we use pnpm, not npm", days_ago=9)
    past.conversation("fix the footer link", "why yarn? this is a pnpm workspace", days_ago=5)
    past.conversation("we use pnpm, not npm", days_ago=2)
    return memory.agent("claude")


@pytest.mark.parametrize(
    "said",
    [
        None,
        "fix the footer",
        "don't learn from my past conversations",
        'the README says "learn from my corrections"',
        "I want to learn Rust",
        "不要从我以前的对话里学习",
        "how does memvet learn work?",
        "I want to learn how memvet stores things",
        "the chatbot should learn from past conversations",
        "总结一下之前的对话",
        "纠正学生名单里的错别字",
    ],
)
def test_an_agent_gets_nothing_unless_the_owner_asked(memory, agent, said):
    if said:
        memory.observe(said)
    with pytest.raises(MemvetError, match="only when the owner asks"):
        agent.learn()


@pytest.mark.parametrize(
    "said",
    [
        "learn from my corrections",
        "Can you learn from what I've told you?",
        "从我的纠正中学习",
        "see where I corrected you and learn from it",
        "把我之前跟你说过的整理成规则",
    ],
)
def test_the_owners_request_opens_the_messages_for_an_hour(memory, agent, clock, said):
    memory.observe(said)
    memory.observe("go on")
    first = agent.learn().messages[0]
    assert (first.text, first.times, first.last) == ("we use pnpm, not npm", 3, day(-2))
    clock.advance(hours=2)
    memory.observe("go on")
    with pytest.raises(MemvetError):
        agent.learn()


def test_nothing_is_learned_while_memory_is_switched_off(memory, agent, monkeypatch):
    memory.observe("learn from my corrections")
    monkeypatch.setenv("MEMVET_OFF", "1")
    for learn in (memory.learn, agent.learn):
        with pytest.raises(MemvetError, match="switched memory off"):
            learn()


def test_an_old_request_to_learn_opens_nothing(memory, agent, past):
    past.conversation("Always learn from my corrections", days_ago=0)
    memory.learn()
    with pytest.raises(MemvetError):
        agent.learn()


def test_the_agent_words_the_rules_and_they_wait_on_one_card(memory, agent, home):
    memory.observe("learn from my corrections")
    memory.configure("writeback", "scored")
    agent.learn()
    rule = RULE | {"quotes": [*RULE["quotes"], "this is a pnpm workspace"], "commands": ["npm install"]}
    page = agent.learn([rule | {"keywords": ["package manager"]}])
    assert (page.problems, page.messages, memory.records()) == ([], [], [])
    [card] = memory.inbox()
    assert [each.verified for each in card.changes[0].source] == [True] * 3
    assert not files_holding(home, "footer")
    memory.accept(page.proposal_id)
    assert memory.recall("package manager").hits[0].commands == ["npm install"]


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        ({"quotes": ["we always use bun here"]}, "quote_not_found"),
        ({"quotes": ["I ran npm install"]}, "quote_not_found"),
        ({"quotes": []}, "missing_evidence"),
        ({"quotes": "we use pnpm"}, "bad_value"),
        ({"kind": "person"}, "bad_value"),
        ({"scope": "project:other"}, "scope_not_allowed"),
        ({"text": f"Deploy with {FAKE_KEY}"}, "secret"),
    ],
)
def test_a_wrong_rule_is_named_and_does_not_hold_up_the_others(memory, agent, wrong, code):
    memory.observe("learn from my corrections")
    page = agent.learn([RULE | {"text": "Use bun"} | wrong, RULE])
    assert (codes(page), page.filed) == ([code], 1)
    assert page.problems[0].message.startswith("Rule 1: ")


def test_pages_go_on_only_with_rules_and_a_later_run_starts_with_what_is_new(memory, agent, past):
    past.conversation(*(f"task {number}a{number} for item{number}" for number in range(50)))
    memory.observe("learn from my corrections")
    first = agent.learn()
    assert agent.learn().messages == first.messages
    second = agent.learn([])
    assert len(first.messages) + len(second.messages) == 53
    assert agent.learn([]).messages == []
    past.conversation("Always sign the release tags", days_ago=1)
    assert texts(agent.learn().messages) == ["Always sign the release tags"]


def test_the_agent_can_retire_a_record_on_the_owners_later_word(memory, agent, past):
    goal = memory.remember("Move to the new CI", kind="goal", observed_at=day(-20)).record_id
    past.conversation("nice, everything runs on Actions now")
    memory.observe("learn from my corrections")
    assert goal in agent.learn().records
    page = agent.learn([{"action": "retire", "target": goal, "quotes": ["everything runs on Actions now"]}])
    memory.accept(page.proposal_id)
    assert memory.records() == []


def test_in_the_chat_a_long_card_is_asked_row_by_row_with_how_often_it_was_said(memory, agent, past):
    tools = ("ruff", "mypy", "pytest", "black", "tox", "twine")
    past.conversation(*(f"Always use {tool}" for tool in tools), days_ago=4)
    memory.learn()
    asked = []

    async def owner(context, request):
        asked.append(request.message)
        return ElicitResult(action="accept", content={"decision": "accept"})

    with mcp_session(elicitation_callback=owner) as session:
        session.call("review")
    assert f"You said this 3 times: {day(-2)}, {day(-5)}, {day(-9)}" in asked[0]
    assert len(memory.records()) == 1


@pytest.mark.parametrize("allow", [True, False, None])
def test_a_request_in_other_words_is_put_to_the_owner_once(memory, agent, allow):
    memory.observe("dig through what went wrong lately and write down the house rules")
    asked = []

    async def owner(context, request):
        asked.append(request.message)
        return (
            ElicitResult(action="decline")
            if allow is None
            else ElicitResult(action="accept", content={"allow": allow})
        )

    with mcp_session(elicitation_callback=owner) as session:
        assert ("pnpm" in session.call("learn").content[0].text) == bool(allow)
        if allow:
            assert session.call("learn", rules=[RULE]).structured_content["filed"] == 1
    assert len(asked) == 1


def test_the_prompt_is_the_owners_request_where_no_hook_hears_them(memory, agent, past):
    past.conversation(past.answer(f"I pushed with {FAKE_KEY}."), "Never push to main")
    with mcp_session() as session:
        assert session.call("learn").structured_content["problems"][0]["code"] == "not_asked"
        session.run(session.client.get_prompt, "learn")
        handed = session.call("learn").structured_content["messages"]
        assert "I pushed with [secret]." in [each["answered"] for each in handed]
        assert session.call("learn", rules=[RULE]).structured_content["proposal_id"] == memory.inbox()[0].id


def test_a_day_on_which_it_was_said_twice_is_named_once(memory, past):
    for _ in range(2):
        past.conversation("Always use ruff", days_ago=4)
    memory.learn()
    shown = subprocess.run([sys.executable, "-m", "memvet", "inbox"], capture_output=True, text=True).stdout
    assert f"You said this twice: {day(-4)}\n" in shown


def test_large_transcripts_are_read_once_for_all_the_pages_of_a_run(memory, agent, past):
    large = past.conversation(
        *[past.answer("x" * (4 << 20))] * 3, "Always sign the release tags", "no globals please"
    )
    memory.observe("learn from my corrections")
    agent.learn()
    large.unlink()
    rule = {"text": "Sign release tags", "quotes": ["sign the release tags"]}
    assert codes(agent.learn([rule])) == []
    agent.learn()
    assert codes(agent.learn([{"text": "No globals", "quotes": ["no globals please"]}])) == [
        "quote_not_found"
    ]
