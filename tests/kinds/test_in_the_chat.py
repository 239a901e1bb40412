"""What a consultant does from a chat and a folder of notes that is no repository."""

import shlex
from pathlib import Path

import pytest
from support import codes, command, mcp_session

from memvet import Memory
from memvet.mcp.server import build


@pytest.fixture
def notes(home):
    with Memory(home) as memory, mcp_session(server=build(memory)) as chat:
        yield memory, chat


def test_a_topic_that_the_agent_proposes_is_opened_once_the_owner_accepts(notes):
    memory, chat = notes
    asked = {"action": "open_topic", "text": "定价", "subject": "工作"}
    card = chat.call("propose", **asked).structured_content["proposal_id"]
    assert chat.call("propose", **asked).structured_content["status"] == "duplicate"
    assert "topic.md" in "".join(command("inbox").stdout.split()) and list(Path().iterdir()) == []
    receipt = memory.accept(card)
    (made,) = Path().glob("工作/*-定价/topic.md")
    assert (made.read_text(encoding="utf-8").startswith("# 定价"), memory.records(status="all")) == (True, [])
    memory.undo(receipt)
    assert not made.exists()


@pytest.mark.parametrize(
    ("asked", "code"),
    [({"text": "../up"}, "bad_name"), ({"text": "pricing", "paths": [".."]}, "path_not_allowed")],
)
def test_an_agent_opens_no_topic_outside_the_notes(notes, asked, code):
    assert codes(notes[0].agent("drafter").propose(action="open_topic", **asked)) == [code]


def test_the_one_command_that_a_refused_reflection_names_mends_it_for_good(notes):
    _, chat = notes
    Path("我的 日记").mkdir()
    for name in ("一", "二"):
        Path(f"我的 日记/{name}.md").write_text(f"第{name}天谈了定价", encoding="utf-8")
    (problem,) = chat.call("reflect", source=["我的 日记/一.md"]).structured_content["problems"]
    command(*shlex.split(problem["message"].split("`")[1])[1:])
    assert "第二天谈了定价" in chat.call("reflect", source=["我的 日记"]).structured_content["text"]


@pytest.mark.parametrize(
    "wish", ["团队希望构建在五分钟内完成", "客户期望每周发一次版", "Management hopes to halve the build"]
)
def test_a_wish_is_no_fact_whoever_has_it(propose, wish):
    assert codes(propose("project_fact", text=wish)) == ["not_a_fact"]


@pytest.mark.parametrize("fact", ["建议零售价是 99 元", "延迟的期望值是 20 毫秒", "希望小学项目使用 MySQL"])
def test_a_fact_may_have_such_a_word_in_a_name(propose, fact):
    assert propose("project_fact", text=fact).status == "pending"


def test_a_draft_may_give_its_scope_and_source_as_people_write_them(memory):
    sections = "".join(
        f"## {key} <!-- section: {key} -->\n\nSee the price list\n\n"
        for key in ("applies", "check", "refresh")
    )
    header = "subject: quotes\nread_trigger: quoting\nscope: 仅标准报价\nsource:\n  - docs/terms.md 第 3 节\n"
    Path("fact.md").write_text(f"---\n{header}---\nQuotes last 14 days\n\n{sections}", encoding="utf-8")
    assert command("new", "project_fact", "--file", "fact.md", "--project", "atlas").returncode == 0
    (record,) = memory.records()
    assert record.scope == "project:atlas" and "仅标准报价" in record.body and "docs/terms.md" in record.body


def test_the_clerks_card_asks_for_the_wording(memory):
    memory.remember("陈力群是我的师兄", kind="person", subject="陈力群")
    message = memory.observe("对了陈力群已经升副总了，回头再说。")
    memory.agent("drafter").defer_person(
        "陈力群", source=[{"type": "message", "message_id": message.id}], request_id="1"
    )
    assert "How should the fact read?" in command("clerk", "--project", "atlas").stdout
    (card,) = memory.inbox()
    (id,) = memory.accept(card.id, text="陈力群已经升副总了").records
    assert memory.show(id).source[0].quote == message.text
