import json
from datetime import datetime

import pytest
from formats.reading import drafts, gather, line_numbers, texts

from memvet import MemvetError

PROFILE = """\
---
memory_layer: global
---
# 我的情况

> 在这里写下长期有效的信息。

## 偏好

- （例如：回复风格）
喜欢简短的回答
不喝咖啡 <!-- fid:a1 src:chat -->

## 历史记录

- (2026-07-01 archived) 准备马拉松
* （2026-08-01 更新）住在上海

## 健康

+ （2026-06-01）对花生过敏
"""

PROMPTX = """\
# 陈述性记忆

## 高价值记忆（评分 ≥ 7）

- 周报周五交 #流程 #评分:8 #有效期:短期 #时间:2026-03-20 15:30
- 2026/05/22 10:15 发布步骤：
1. 打标签

- 运行 git push --tags origin
完成 --tags 发布 ##流程 #评分:8 #有效期:长期

- 2026/06/24 15:04 START
## 缓存
- 2026/01/01 09:00 首次启用 --tags 缓存
--tags #其他 #评分:8 #有效期:长期

- END
- 2026/06/25 08:00 START
没有结尾
"""


def lines(*objects):
    return "\n".join(json.dumps(each) for each in objects)


def test_a_topmind_workspace_is_read_from_the_place_that_it_names(tmp_path):
    files = {
        "topmind.yaml": "memory:\n  dir: 记忆\n  layers:\n    global:\n      file: me.md\n",
        "记忆/me.md": PROFILE,
        "记忆/todo.md": "---\nmemory_layer: global\n---\n- [ ] 买菜\n",
        "记忆/periodic/2026-W30.md": "## 关注焦点\n- 睡眠\n",
        "记忆/topics/rent.md": "---\ntitle: 房租\n---\n# 房租\n每月三号交\n",
        "notes/diary.md": "- 不是记忆\n",
    }
    read = gather(tmp_path, files, ".")
    assert read.format == "topmind"
    assert [(each.text, each.kind, each.status, each.ended_at) for each in drafts(read)] == [
        ("喜欢简短的回答", "preference", "active", None),
        ("不喝咖啡", "preference", "active", None),
        ("准备马拉松", "ongoing", "archived", "2026-07-01"),
        ("住在上海", "ongoing", "superseded", "2026-08-01"),
        ("健康：对花生过敏", "note", "active", None),
        ("2026-W30 › 关注焦点：睡眠", "reflection", "active", None),
        ("房租：每月三号交", "topic", "active", None),
    ]
    assert {("记忆/me.md", 6), ("记忆/me.md", 10), ("记忆/todo.md", 1)} <= {
        (s.path, s.line) for s in read.skipped
    }


def test_a_topmind_workspace_with_no_settings_has_the_old_profile_name_too(tmp_path):
    read = gather(tmp_path, {"topmind.yaml": "memory:\n", "memory/我的情况.md": "## 当前目标\n- 学日语\n"})
    assert [(each.text, each.kind) for each in drafts(read)] == [("学日语", "goal")]


def test_promptx_forms_may_share_a_file(tmp_path):
    read = gather(tmp_path, {"notes.md": PROMPTX})
    found = sorted(read.entries, key=lambda each: each.source[0].line)
    assert (read.format, read.skipped) == ("promptx", [])
    assert [(each.source[0].line, each.text, each.draft.tags) for each in found] == [
        (5, "周报周五交", ["流程"]),
        (6, "发布步骤：\n1. 打标签\n\n- 运行 git push --tags origin\n完成", ["发布", "流程"]),
        (12, "## 缓存\n- 2026/01/01 09:00 首次启用", ["缓存", "其他"]),
        (18, "没有结尾", []),
    ]
    first = found[0].draft
    day = datetime.fromisoformat(first.observed_at).astimezone().date()
    assert (str(day), first.valid_until, first.score) == ("2026-03-20", "2026-04-19", None)


def test_promptx_xml_belongs_to_the_role_whose_folder_holds_it(tmp_path):
    xml = (
        '<?xml version="1.0" encoding="GBK"?>\n<memory>\n<item id="m1" time="2026/07/06 15:45">\n'
        "<content>\n    Keep it &lt;100 ms\n    - always\n</content><tags>#speed</tags></item></memory>"
    )
    (found,) = gather(tmp_path, {".promptx/memory/writer/declarative.dpml": xml}, ".").entries
    assert (found.source[0].line, found.draft.text) == (3, "Keep it <100 ms\n- always")
    assert (found.draft.scope, found.draft.tags) == ("role:writer", ["speed"])


@pytest.mark.parametrize(
    "xml", ['<!DOCTYPE m [<!ENTITY a "b">]><memory>&a;</memory>', "<memory><item>", "<html/>"]
)
def test_xml_that_is_broken_or_has_entities_is_refused(tmp_path, xml):
    with pytest.raises(MemvetError, match=r"declarative\.dpml:1") as refusal:
        gather(tmp_path, {"declarative.dpml": xml})
    assert refusal.value.code == "bad_xml"


def decision(status, choice="Use Postgres.", day="2026-01-05"):
    return f"# 1. Database\n\nDate: {day}\n\n## Status\n\n{status}\n\n## Context\n\nGrowth.\n\n## Decision\n\n{choice}\n"


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("Accepted", "active"),
        ("Accepted\n\nAmended by [Deprecated flags](0009-flags.md)", "active"),
        ("Accepted\n\nSupersedes [Old](0000-old.md)", "active"),
        ("Superseded by ADR-0007", "superseded"),
        ("Deprecated", "archived"),
        ("Not accepted yet", "candidate"),
        ("on hold", "candidate"),
        ("已采纳，2026-07-26。", "active"),
        ("提议", "candidate"),
        ("被替代", "superseded"),
        ("已废弃", "archived"),
    ],
)
def test_a_decision_keeps_its_status(tmp_path, said, status):
    (draft,) = drafts(gather(tmp_path, {"0001-database.md": decision(said)}))
    assert (draft.text, draft.kind, draft.status) == ("Database: Use Postgres.", "decision", status)
    assert (draft.sections, draft.observed_at) == ({"context": "Growth."}, "2026-01-05")


def test_a_status_in_example_code_is_not_the_decisions(tmp_path):
    content = (
        "# Headers\n## Context and Problem Statement\n```\n## Status\nstatus: rejected\n```\n"
        "## Considered Options\n* YAML\n* None\n## Decision Outcome\nYAML.\n### Consequences\n* Tools\n"
    )
    (draft,) = drafts(gather(tmp_path, {"0002.md": content}))
    assert (draft.text, draft.status) == ("Headers: YAML.", "active")
    assert (draft.sections["options"], draft.sections["consequences"]) == ("* YAML\n* None", "* Tools")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Superseded by [2](0002-b.md)", "Accepted"),
        ("Superseded by ADR-0002", "Accepted"),
        ("Accepted", "Accepted\n\nSupersedes [1](./0001-a.md)"),
        ("被 [2](0002-b.md) 替代", "已采纳"),
    ],
)
def test_a_replaced_decision_is_linked_to_its_successor(tmp_path, old, new):
    files = {"0001-a.md": decision(old), "0002-b.md": decision(new, "Use SQLite.", "2026-06-01")}
    first, second = drafts(gather(tmp_path, files, "."))
    assert (first.status, first.ended_at, second.status) == ("superseded", "2026-06-01", "active")
    assert first.id and (first.superseded_by, second.supersedes) == (second.id, first.id)


def test_a_file_with_memvets_header_may_supersede_a_path(tmp_path):
    header = "---\nkind: project_fact\nscope: the billing service\nwrite_reason: asked often\n"
    files = {
        "a.md": f"{header}---\n# Port\n\nIt is 80.\n",
        "b.md": f"{header}valid_from: 2026/6/1\nsupersedes: facts/a.md\n---\nThe port is 443.\n\nSee the proxy.\n",
    }
    old, new = drafts(gather(tmp_path, files, "."))
    assert (old.text, old.status, old.ended_at) == ("Port: It is 80.", "superseded", "2026-06-01")
    assert (new.text, new.supersedes, new.write_reason) == ("The port is 443.", old.id, "asked often")
    assert new.body == "See the proxy.\n\nscope: the billing service"


def test_the_mcp_servers_graph_becomes_one_statement_for_each_observation_and_relation(tmp_path):
    content = lines(
        {"type": "entity", "name": "Mei", "entityType": "person", "observations": ["Runs", 4], "extra": 1},
        {"type": "entity", "name": "Acme", "entityType": "company", "observations": []},
        {"type": "relation", "from": "Mei", "to": "Nobody", "relationType": "works_with"},
        {"type": "relation", "from": "Mei"},
    )
    read = gather(tmp_path, {"memory.json": content})
    assert (read.format, texts(read)) == ("mcp", ["Mei: Runs", "Acme: company", "Mei works with Nobody"])
    assert [each.line for each in read.skipped] == [1, 4]


def test_another_tools_memory_jsonl_is_refused_with_its_fields(tmp_path):
    with pytest.raises(MemvetError, match="type, content") as refusal:
        gather(tmp_path, {"memory.jsonl": lines({"type": "workflow", "content": "Use the watcher"})})
    assert refusal.value.code == "unknown_format"


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrapped", [False, True])
def test_mem0_is_read_as_a_list_or_as_results(tmp_path, indent, wrapped):
    memories = [
        {
            "memory": "Is vegan",
            "user_id": "mei",
            "created_at": "2026-05-01T10:00:00-07:00",
            "metadata": {"a": 1},
        },
        {"memory": "Lives in Lyon", "created_at": None, "metadata": None},
    ]
    content = json.dumps({"results": memories} if wrapped else memories, indent=indent)
    read = gather(tmp_path, {"all.json": content})
    vegan = drafts(read)[0]
    assert (read.format, texts(read)) == ("mem0", ["Is vegan", "Lives in Lyon"])
    assert (vegan.subject, vegan.observed_at) == ("mei", "2026-05-01T17:00:00.000000Z")
    assert '"a": 1' in vegan.body
    assert "Lives in Lyon" in content.split("\n")[line_numbers(read)[1] if indent else 0]


def test_a_basic_memory_note_gives_its_observations_relations_and_prose(tmp_path):
    note = (
        "---\ntitle: Tea\npermalink: tea\ntags: [drinks]\n---\n# Tea\nGoes with [[Cake]].\n## Observations\n"
        "- [method] Steep for 3 minutes #brewing (green only)\n## Relations\n- bought_at [[Market]]\n"
    )
    read = gather(tmp_path, {"tea.md": note})
    assert texts(read) == [
        "Tea: Goes with Cake.",
        "Tea: Steep for 3 minutes (green only)",
        "Tea bought at Market",
    ]
    assert (read.format, drafts(read)[1].tags) == ("basic-memory", ["method", "brewing", "drinks"])


def test_bad_json_lines_are_named_and_the_rest_are_read(tmp_path):
    content = (
        '{"text": "One"}\n\n{"text": "cut\n[1]\n{"text": "Two", "observed_at": "soon"}\n{"text": "A\u2028B"}'
    )
    read = gather(tmp_path, {"records.jsonl": content})
    assert list(zip(line_numbers(read), texts(read), strict=True)) == [(1, "One"), (6, "A\u2028B")]
    assert [each.line for each in read.skipped] == [3, 4, 5]
    assert "observed_at" in read.skipped[2].reason


@pytest.mark.parametrize(
    ("content", "places"),
    [
        ('{"results": [{"memory": "Tea"},\n{"memory": "Cake"}]}', [1, 2]),
        ('{\n  "text": "Tea"\n}\n{\n  "text": "Cake"\n}\n', [1, 4]),
        ('[\n{"text": "Tea"},\n{"text": "Cake"},\n{"text": ""}\n]', [2, 3]),
        ('```json\n{"results": [{"memory": "Tea"}], "memories": [{"memory": "Cake"}]}\n```', [2, 2]),
    ],
)
def test_json_is_read_however_it_is_spread_over_lines(tmp_path, content, places):
    read = gather(tmp_path, {"all.json": content})
    assert (texts(read), line_numbers(read)) == (["Tea", "Cake"], places)
