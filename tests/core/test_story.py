"""One story, in both languages and through every door."""

from pathlib import Path

import pytest
from doors import DOORS, opened
from support import FAKE_KEY, WORTHY, day, files_holding, relayed

STORIES = {
    "en": {
        "rule": "Standard quotes are valid for {} days",
        "policy": "# Sales policy\n\nStatus: accepted\n\nStandard quotes are valid for {} days.\n",
        "limit": "Quotes for the Borealis tender are valid for 3 days",
        "question": "how long is a quote valid?",
    },
    "zh": {
        "rule": "标准报价的有效期是{}天",
        "policy": "# 销售政策\n\n状态：已采纳\n\n标准报价的有效期是{}天。\n",
        "limit": "北辰投标的报价有效期只有3天",
        "question": "报价有效期是多久？",
    },
}


def served(answer):
    return [hit["text"] for hit in answer["hits"]]


@pytest.mark.sqlite_alone
@pytest.mark.parametrize("language", STORIES)
@pytest.mark.parametrize("name", DOORS)
def test_only_the_accepted_current_rule_is_served_and_the_rest_can_be_traced(name, language):
    story, policy = STORIES[language], Path("policy.md")
    rule, question = story["rule"].format, story["question"]
    with opened("cli" if name == "cli" else "library", "borealis") as borealis:
        limit = borealis.remember(story["limit"], kind="rule")
        borealis.close_project()
        assert served(borealis.recall(question)) == []
        assert served(borealis.recall(question, history=True)) == [story["limit"]]
        assert borealis.explain(limit["record_id"])["status"] == "archived"

    with opened(name, "atlas") as door:
        old = door.remember(rule(14), kind="rule", since=day(-300))
        policy.write_text(story["policy"].format(7), encoding="utf-8")
        source = [{"type": "file", "path": "policy.md", "quote": rule(7)}]
        card = door.propose(
            text=rule(7),
            action="replace",
            target=old["record_id"],
            valid_from=day(-30),
            source=source,
            **WORTHY,
        )
        assert served(door.recall(question)) == [rule(14)]
        door.accept(card["proposal_id"])
        suggestion = door.propose(text=rule(30), kind="rule", source=relayed(rule(30)), **WORTHY)
        assert [other["relation"] for other in suggestion["related"]] == ["conflict"]

        answer = door.recall(question)
        assert served(answer) == [rule(7)]
        assert answer["notices"] == []
        (hit,) = answer["hits"]
        assert hit["scope"] == "project:atlas"
        assert [(e["path"], e["line"], e["verified"]) for e in hit["source"]] == [("policy.md", 5, True)]
        assert served(door.recall(question, as_of=day(-31))) == [rule(14)]
        assert served(door.recall(question, as_of=day(-30))) == [rule(7)]

        door.reject(suggestion["proposal_id"])
        past = door.recall(question, history=True)
        assert {hit["text"]: hit["status"] for hit in past["hits"]} == {
            rule(7): "active",
            rule(14): "superseded",
        }
        traced = door.explain(past["notices"][0]["id"])
        assert (traced["text"], traced["status"]) == (rule(30), "rejected")
        assert [each["text"] for each in door.explain(hit["id"])["history"]] == [rule(14)]

        policy.write_text(story["policy"].format(17), encoding="utf-8")
        withheld = door.recall(question)
        assert withheld["hits"] == []
        assert [(notice["id"], notice["reason"]) for notice in withheld["notices"]] == [(hit["id"], "stale")]
        assert rule(7) not in str(withheld)


@pytest.mark.sqlite_alone
@pytest.mark.parametrize("name", DOORS)
def test_a_secret_is_refused_at_every_door_and_reaches_no_file(name, home):
    with opened(name, "atlas") as door:
        door.remember("The deploy token lives in the vault")
        answers = [
            door.remember(f"The deploy token is {FAKE_KEY}"),
            door.propose(
                text="There is a deploy token", source=relayed(f"use {FAKE_KEY} to deploy"), **WORTHY
            ),
            door.propose(
                text="A note",
                source=[{"type": "file", "path": FAKE_KEY, "quote": "a long quote"}],
                tags=[FAKE_KEY],
            ),
        ]
    for answer in answers:
        assert answer["status"] == "refused"
        assert "secret" in [problem["code"] for problem in answer["problems"]]
        assert FAKE_KEY not in str(answer)
    assert files_holding(home, FAKE_KEY) == []
