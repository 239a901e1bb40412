import os
import pty
import select
import subprocess
import termios
import time

import pytest
from support import MEMVET, WORTHY, command, command_json, day, files_holding, texts

PNPM = "we use pnpm in this repo, not npm"
FIXTURES = "Never edit the generated fixtures."


@pytest.fixture
def corrections(past):
    past.conversation("fix the footer", PNPM, "go on", days_ago=9)
    past.conversation("again: use pnpm in this repo, not npm!", "go on", days_ago=5)
    past.conversation(f"Add a row to the pricing table. {FIXTURES}", "go on", days_ago=2)


def test_the_likeliest_become_one_card_with_each_time_that_they_were_said(corrections, memory):
    learned = memory.learn()
    assert [len(each.said) for each in learned.candidates] == [2, 1]
    [card] = memory.inbox()
    pnpm, fixtures = card.changes
    assert (card.id, fixtures.text, memory.records()) == (learned.proposal_id, FIXTURES, [])
    assert PNPM in [each.quote for each in pnpm.source if each.verified]
    memory.accept(card.id)
    assert memory.recall("fixtures").hits[0].observed_at.startswith(day(-2))


def test_chinese_repeats_are_grouped_too(past, memory):
    past.conversation("以后提交信息都用中文写", "按钮还是点不动")
    past.conversation("跟你说过了，提交信息用中文写")
    [candidate] = memory.learn().candidates
    assert len(candidate.said) == 2


@pytest.mark.parametrize(
    ("first", "second", "times"),
    [
        (PNPM, "why yarn again? this repo is on pnpm", [2]),
        ("leave the fixtures alone!!", "don't touch the fixtures", [2]),
        ("装包走 uv", "说了多少次了，用 uv 不要用 pip", [2]),
        ("Always squash commits before merging", "Never squash commits before merging", [1, 1]),
        ("use pnpm, not npm", "use npm, not pnpm", [1, 1]),
        (PNPM, "always pass --frozen-lockfile to pnpm in CI", [1, 1]),
        ("Always run the tests before committing", "Always run the linter before committing", [1, 1]),
        ("不要修改 config 目录的文件", "不要修改 vendor 目录的文件", [1, 1]),
    ],
)
def test_one_rule_in_other_words_is_a_repeat_and_another_rule_in_like_words_is_not(
    past, memory, first, second, times
):
    past.conversation(first, days_ago=4)
    past.conversation(second, days_ago=3)
    assert [len(each.said) for each in memory.learn().candidates] == times


def test_an_instruction_in_like_words_does_not_hide_another_rule(past, memory, project):
    (project / "AGENTS.md").write_text("- Always run the tests before committing.\n")
    past.conversation("Always run the linter before committing")
    assert len(memory.learn().candidates) == 1


def test_a_row_says_what_must_not_happen_again(past, memory):
    past.conversation(said := "You force-pushed over my branch. Never do that again.")
    assert texts(memory.learn().candidates) == [said]


def test_only_cited_messages_are_kept_and_a_dry_run_keeps_nothing(corrections, memory, home):
    assert len(memory.learn(dry_run=True).candidates) == 2
    assert memory.inbox() == files_holding(home, "pnpm") == []
    memory.learn()
    assert files_holding(home, "pnpm")
    assert not files_holding(home, "footer")


def test_an_old_request_saves_nothing_by_itself(past, memory):
    past.conversation("Remember that we deploy from the release branch", days_ago=0)
    memory.reject(memory.learn().proposal_id)
    said = [{"type": "message", "quote": "we deploy from the release branch"}]
    outcome = memory.agent("claude").propose("we deploy from the release branch", source=said, asked=True)
    assert outcome.status != "saved"
    assert memory.records() == []


@pytest.mark.parametrize("decision", ["accept", "reject", None])
def test_a_second_run_offers_only_what_is_new(corrections, past, memory, decision):
    card = memory.learn().proposal_id
    if decision:
        getattr(memory, decision)(card)
    assert memory.learn().proposal_id is None
    past.conversation("I told you, pnpm in this repo, not npm", "Always sign the release tags", days_ago=1)
    assert texts(memory.learn().candidates) == ["Always sign the release tags"]
    assert len(memory.inbox()) == 1


def test_what_is_on_record_in_an_instruction_file_or_was_rejected_is_not_offered(
    corrections, past, memory, project
):
    (project / "CLAUDE.md").write_text("# Rules\n\n@docs/rules.md\n")
    (project / "docs").mkdir()
    (project / "docs/rules.md").write_text("- Use `pnpm`, not `npm`, in this repo.\n")
    memory.remember("Never edit generated fixtures")
    past.conversation("Always sign the release tags")
    source = [{"type": "relayed", "quote": "sign the tags"}]
    memory.reject(
        memory.agent("a").propose("Release tags must be signed", source=source, **WORTHY).proposal_id
    )
    assert memory.learn().candidates == []


def test_no_card_is_about_a_person(past, memory):
    memory.remember("Ann Lee runs billing", kind="person", subject="Ann Lee")
    past.conversation(
        "Never trust an estimate from Ann Lee", "Remember that my colleague Marco is on sick leave"
    )
    assert memory.learn().candidates == []


def test_a_tools_name_is_no_persons(past, memory):
    past.conversation("Always validate input with Zod")
    assert len(memory.learn().candidates) == 1


def test_forget_reaches_what_was_kept_and_it_is_not_offered_again(corrections, memory, home):
    memory.accept(memory.learn().proposal_id)
    memory.forget(memory.recall("pnpm").hits[0].id)
    assert files_holding(home, "pnpm") == []
    assert memory.learn().candidates == []


def test_leaving_a_thing_alone_corrects_no_rule_about_it(past, memory):
    memory.remember("The schema is the source of truth for the client", kind="rule", observed_at=day(-20))
    past.conversation("Do not change schema.")
    assert [each.target for each in memory.learn().candidates if each.target] == []


def test_it_offers_to_organise_what_is_on_record_and_changes_nothing(past, memory):
    def on_record(text, kind="rule"):
        return memory.remember(text, kind=kind, observed_at=day(-20)).record_id

    port, goal = on_record("The dev server runs on port 3000"), on_record("Migrate billing to Stripe", "goal")
    twins = {
        on_record("Run the linter before every commit"),
        on_record("Before every commit, run the linter."),
    }
    on_record("Answers are in English")
    past.conversation(
        "The dev server runs on port 8080", "The Stripe billing migration is done", "is the linter done?"
    )
    rows = {each.target: each for each in memory.learn().candidates}
    assert (rows.pop(port).action, rows.pop(goal).action) == ("replace", "retire")
    assert len(rows) == len(twins & rows.keys()) == 1
    assert len(memory.records()) == 5
    memory.accept(memory.inbox()[0].id)
    assert texts(memory.recall("dev server port")) == ["The dev server runs on port 8080"]
    assert len(memory.records()) == 3


def test_a_message_older_than_the_record_that_it_contradicts_is_not_offered(past, memory):
    past.conversation("Always squash commits before merging")
    memory.remember("Never squash commits before merging")
    assert memory.learn().candidates == []


def test_the_command_lists_candidates_as_json(corrections):
    found = command_json("learn", "--dry-run")
    assert found["proposal_id"] is None
    assert set(found["candidates"][0]["said"][0]) == {"quote", "at", "conversation"}
    assert command("learn", "--since", "soon").returncode == 1


def test_at_a_terminal_each_row_takes_one_key(corrections, memory):
    ours, theirs = pty.openpty()
    with subprocess.Popen([*MEMVET, "learn"], stdin=theirs, stdout=theirs, stderr=theirs):
        shown = b""
        for asked, key in enumerate((b"a", b"r", b"q"), 1):
            while shown.count(b"Quit") < asked:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)
            # A key that is pressed before the terminal is raw would be dropped.
            while termios.tcgetattr(theirs)[3] & termios.ICANON:
                time.sleep(0.01)
            os.write(ours, key)
    assert f"You said this twice  {day(-5)}, {day(-9)}" in shown.decode().replace("\x1b[0m", "")
    assert len(memory.records()) == 1
    assert memory.inbox() == []


def test_weak_signs_do_not_fill_the_card(past, memory):
    rules = [
        f"Never {each}" for each in ("edit the lockfile", "push to main", "log tokens", "mock the queue")
    ]
    past.conversation(
        *rules, "try it again", "the avatar should be rounder", "Can you fix this one? It must fit here"
    )
    assert sorted(texts(memory.learn().candidates)) == sorted(rules)


def test_a_rule_that_stands_alone_comes_before_a_remark_on_the_screen(past, memory):
    past.conversation("Never use default exports", "I need this one gone, it should not be there")
    past.conversation("时间一律存成 UTC", "帮我把这个挪到右边，不要挡住，应该对齐")
    assert set(texts(memory.learn().candidates)[:2]) == {"Never use default exports", "时间一律存成 UTC"}


@pytest.mark.parametrize(
    ("said", "row"),
    [
        ("Fix the footer. Oh and also, never log tokens", "never log tokens"),
        ("1. 把页脚改小\n2. 另外，时间一律存成 UTC", "时间一律存成 UTC"),
        ("Remember these:\n- tabs for indents\n- one class a file", None),
        ("You rebased the shared branch. Make sure you never do that to a release again.", None),
        ("Always follow @code-style.md", None),
        ("不要使用 @mixin，样式写在模板里", None),
    ],
)
def test_a_row_holds_the_part_that_lasts_and_what_it_needs(past, memory, said, row):
    past.conversation(said)
    assert texts(memory.learn().candidates) == [row or said]
