"""Finding a record in other words: its keywords, several wordings, and either form of Chinese."""

import json
from pathlib import Path

import pytest
from support import FAKE_KEY, command, command_json, files_holding, mcp_session, texts

from memvet.mcp.server import build

RATE, OTHER_WORDS = "My day rate is 800 euros", ["charge", "fee", "price", "收费"]


def test_a_record_is_found_by_its_keywords_which_an_agent_is_never_served(memory):
    memory.remember(RATE, keywords=OTHER_WORDS)
    assert texts(memory.recall("what do I charge?")) == texts(memory.recall("怎么收费")) == [RATE]
    with mcp_session(server=build(memory)) as agent:
        answer = agent.call("recall", query="what do I charge?")
    assert RATE in answer.content[0].text
    assert "收费" not in answer.content[0].text + str(answer.structured_content) + memory.context().text


def test_the_command_takes_keywords_and_a_rebuild_keeps_them(memory, home):
    command_json("remember", RATE, "--keyword", "charge", "--keyword", "fee", "--project", "atlas")
    for path in home.glob("ledger.db*"):
        path.unlink()
    memory.rebuild()
    assert [each.keywords for each in memory.recall("fee").hits] == [["charge", "fee"]]


def test_keywords_leave_a_request_one_step_and_pass_the_secret_check(memory):
    memory.observe(f"Remember that {RATE}")
    agent, source = memory.agent("drafter"), [{"type": "message", "quote": RATE}]
    assert agent.propose(RATE, source=source, keywords=[FAKE_KEY]).status == "refused"
    assert agent.propose(RATE, source=source, keywords=OTHER_WORDS).status == "saved"


def test_keywords_make_a_neighbour_and_never_a_duplicate_or_a_conflict(memory):
    rate = memory.remember(RATE, keywords=OTHER_WORDS).record_id
    outcome = memory.remember("Workshops are billed by the head", keywords=OTHER_WORDS)
    assert (outcome.status, [(each.id, each.relation) for each in outcome.related]) == (
        "saved",
        [(rate, "similar")],
    )
    assert memory.remember(RATE, keywords=["tariff"]).status == "duplicate"


def test_an_agent_adds_keywords_in_bulk_as_one_card_one_undo_and_no_new_version(memory):
    ids = [memory.remember(f"Widget {number} is blue").record_id for number in range(45)]
    memory.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    memory.remember("Tenders close at noon", scope="project:borealis")
    before = memory.records(status="all")
    with mcp_session(server=build(memory)) as agent:
        page, pages = agent.call("keywords").structured_content, 0
        assert page["left"] == 45
        while page["lacking"]:
            page = agent.call("keywords", add={id: ["gadget"] for id in page["lacking"]}).structured_content
            pages += 1
    (card,) = memory.inbox()
    assert (pages, card.id, card.pending) == (2, page["proposal_id"], 45) and not memory.recall("gadget").hits

    receipt = memory.accept(card.id)
    assert {each.id for each in memory.recall("gadget", 100).hits} == set(ids)
    assert len(memory.records(status="all")) == len(before) and memory.sync().changes == []
    memory.undo(receipt)
    assert memory.records(status="all") == before and not memory.recall("gadget").hits


def test_a_bad_row_is_named_and_the_others_are_filed(memory, home):
    good, leaky, ended = (memory.remember(f"Widget {number} is blue").record_id for number in range(3))
    other = memory.remember("Tenders close at noon", scope="project:borealis").record_id
    memory.retire(ended)
    added = memory.agent("drafter").add_keywords(
        {good: ["gadget"], leaky: [FAKE_KEY], ended: ["gizmo"], other: ["bid"]}
    )
    assert [each.code for each in added.problems] == ["secret", "target_changed", "unknown_id"]
    assert [each.target for each in memory.inbox()[0].changes] == [good] and list(added.lacking) == [leaky]
    assert files_holding(home, FAKE_KEY) == []


def test_keywords_written_into_a_file_make_no_new_version(memory, home):
    id = memory.remember(RATE).record_id
    (path,) = home.rglob(f"*{id}.md")
    path.write_text(path.read_text().replace("status:", "keywords: [charge]\nstatus:"))
    memory.sync(accept=True)
    assert [each.id for each in memory.recall("charge").hits] == [id]


def test_an_agents_keywords_put_no_known_persons_name_on_a_record_unseen(memory):
    memory.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    memory.observe(f"Remember that {RATE}")
    agent, source = memory.agent("drafter"), [{"type": "message", "quote": RATE}]
    assert agent.propose(RATE, source=source, keywords=["Ann Lee"]).status == "pending"
    id = memory.remember("Check-ups are in May").record_id
    memory.accept(agent.add_keywords({id: ["Ann Lee", "teeth"]}).proposal_id)
    assert memory.show(id).keywords == ["teeth"]


def test_forgetting_a_person_takes_their_name_out_of_keywords(memory, home):
    memory.remember("Ann Lee is my dentist", kind="person", subject="Ann Lee")
    memory.remember("Check-ups are in May", keywords=["Ann Lee", "teeth"])
    memory.forget(person="Ann Lee")
    assert texts(memory.recall("teeth")) and files_holding(home, "Ann Lee") == []


def test_an_agent_that_finds_nothing_is_told_to_try_other_words_and_may_give_several(memory):
    memory.remember(RATE)
    with mcp_session(server=build(memory)) as agent:
        assert "synonyms" in agent.call("recall", query="what do I charge?").structured_content["message"]
        found = agent.call("recall", query="what do I charge?", also=["fee", "daily rate"]).structured_content
    assert [each["text"] for each in found["hits"]] == [RATE] and found["weak"] == []


@pytest.mark.parametrize(
    ("text", "query", "weak"),
    [
        ("Acme's budget is 5,000 euros", "what was the Globex marketing budget?", True),
        ("Acme's budget is 5,000 euros", "what is the Acme marketing budget?", False),
        ("Acme's budget is 5,000 euros", "budget", False),
        ("鼎丰的预算是五万元", "星河零售市场部的预算是多少", True),
        ("鼎丰的预算是五万元", "鼎丰市场部的预算是多少", False),
    ],
)
def test_a_hit_that_shares_one_word_of_many_is_marked_as_weak(memory, text, query, weak):
    id = memory.remember(text).record_id
    answer = memory.recall(query)
    assert (texts(answer), answer.weak) == ([text], [id] * weak)


@pytest.mark.parametrize(
    ("text", "query"), [("專案檔案每週備份", "备份"), ("后端每周备份", "後端"), ("后端每周备份", "備份")]
)
def test_simplified_and_traditional_characters_match(memory, text, query):
    memory.remember(text)
    assert texts(memory.recall(query)) == [text]


@pytest.mark.parametrize(
    ("prompt", "given"),
    [
        ("draft the quote for the five-day workshop", True),
        ("how much do I bill a day at this rate?", True),
        ("who first used the word quote?", False),
        ("still blank after a reload", False),
    ],
)
def test_the_prompt_hook_gives_a_record_to_a_task_that_holds_its_keyword(prompt, given):
    command_json("remember", RATE, "--keyword", "quote", "--keyword", "bill")
    event = {
        "hook_event_name": "UserPromptSubmit",
        "session_id": "chat",
        "cwd": str(Path.cwd()),
        "prompt": prompt,
    }
    assert (RATE in command("hook", "claude-code", input=json.dumps(event)).stdout) == given
