import pytest
from formats.reading import drafts, gather, texts

from memvet import MemvetError

NOTES = """\
# Project memory

## Billing

- Invoices go out on the first
  working day of the month.
  - Except in January
- Refunds need:

  ```sh
  # not a heading
  - not a bullet
  ```
-

**Ports:**
1. 8080 is the gateway

| Plan | Seats |
|---|---|
| Team | 5 |

---

## Empty
"""
CHINESE = "# 记忆\n\n## 报价\n\n- 标准报价的有效期\n  是七天。\n- （2026-07-01）合同需要法务审核\n"


def test_entries_keep_their_headings_and_what_is_nested_in_them(tmp_path):
    read = gather(tmp_path, {"MEMORY.md": NOTES})
    assert read.format == "markdown"
    assert texts(read) == [
        "Billing: Invoices go out on the first working day of the month.\n- Except in January",
        "Billing: Refunds need:\n\n```sh\n# not a heading\n- not a bullet\n```",
        "Billing › Ports: 8080 is the gateway\n\n| Plan | Seats |\n|---|---|\n| Team | 5 |",
    ]
    assert [(each.source[0].path, each.source[0].line) for each in drafts(read)] == [
        ("MEMORY.md", line) for line in (5, 8, 17)
    ]
    assert [each.line for each in read.skipped] == [14, 23, 25]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, end):
    read = gather(tmp_path, {"MEMORY.md": CHINESE.rstrip().replace("\n", end).encode(encoding)})
    assert texts(read) == ["报价：标准报价的有效期是七天。", "报价：合同需要法务审核"]


@pytest.mark.parametrize("bullet", ["* ", "+ ", "• ", "1. ", "1) ", "1、", "-", "－", "  - ", "-\t"])
@pytest.mark.parametrize("day", ["(2026-07-01) ", "（2026/7/1）", "（2026年7月1日）", "(1 July 2026) "])
def test_other_bullets_and_date_spellings_give_the_same_entries(tmp_path, bullet, day):
    read = gather(tmp_path, {"MEMORY.md": f"{bullet}报价七天有效\n{bullet}{day}合同需要审核\n"})
    found = [(each.text, each.observed_at) for each in drafts(read)]
    assert found == [("报价七天有效", None), ("合同需要审核", "2026-07-01")]


def test_plain_lines_are_statements_and_wrapped_prose_is_one(tmp_path):
    content = "Mei leads billing\nTom leads search\n\nWe deploy on Tuesdays, after the\nBerlin stand-up.\n"
    read = gather(tmp_path, {"notes.txt": content})
    assert texts(read) == [
        "Mei leads billing",
        "Tom leads search",
        "We deploy on Tuesdays, after the Berlin stand-up.",
    ]


def test_history_stays_history_and_open_questions_stay_open(tmp_path):
    content = (
        "## Current rules\n- Quotes last 7 days\n- [x] Move the wiki\n- ~~Deploy on Fridays~~\n"
        "## History\n- (2026-07-01 updated) Quotes last 14 days\n## To confirm\n- Quotes last 30 days\n"
    )
    assert [
        (each.text, each.status, each.ended_at) for each in drafts(gather(tmp_path, {"MEMORY.md": content}))
    ] == [
        ("Quotes last 7 days", "active", None),
        ("Move the wiki", "archived", None),
        ("Deploy on Fridays", "archived", None),
        ("Quotes last 14 days", "superseded", "2026-07-01"),
        ("Quotes last 30 days", "candidate", None),
    ]


def test_a_diary_dates_its_entries_but_a_day_to_come_does_not(tmp_path):
    content = "## 2026-03-04\n- Fixed the importer\n## Launch on 2027-01-15\n- Freeze a week before\n"
    assert [each.observed_at for each in drafts(gather(tmp_path, {"MEMORY.md": content}))] == [
        "2026-03-04",
        None,
    ]


def test_preferences_in_a_projects_file_stay_in_that_project(tmp_path):
    (draft,) = drafts(gather(tmp_path, {"CLAUDE.md": "## Preferences\n- Tabs\n"}))
    assert (draft.kind, draft.scope) == ("preference", "project:atlas")


def test_an_index_brings_its_topic_files_and_nothing_outside_its_folder(tmp_path):
    index = "- [Testing](testing.md) — use a real database\n- [Gone](gone.md) — dangles\n- [Out](../out.md)\n"
    topic = "---\nname: Testing\ndescription: Rule: no mocks\ntype: feedback\n---\nUse Postgres.\n\n**Why:** a bad week.\n"
    read = gather(tmp_path, {"memory/MEMORY.md": index, "memory/testing.md": topic, "out.md": "- Private\n"})
    assert texts(read) == [
        "Testing: use a real database (testing.md)",
        "Gone: dangles (gone.md)",
        "Out (../out.md)",
        "Rule: no mocks\n\nUse Postgres.\n\n**Why:** a bad week.",
    ]
    assert (drafts(read)[-1].kind, drafts(read)[-1].source[0].path) == ("rule", "memory/testing.md")
    assert "outside" in read.skipped[0].reason


def test_a_long_entry_keeps_the_rest_in_its_body_with_its_fence_whole(tmp_path):
    fence = "```\n" + "make all\n" * 400 + "```"
    prose, code = drafts(
        gather(tmp_path, {"MEMORY.md": f"- {'Some words here. ' * 200}\n- Build:\n{fence}\n"})
    )
    assert len(prose.text) <= 2000
    assert f"{prose.text} {prose.body}" == ("Some words here. " * 200).strip()
    assert (code.text, code.body) == ("Build:", fence)


def test_one_bad_file_in_a_folder_is_named_and_the_rest_are_read(tmp_path):
    files = {"a.md": "- Kept\n", "b.md": b"\x00\x01\x00\x00\x02", "c.png": b"x", ".git/d.md": "- Hidden\n"}
    read = gather(tmp_path, files, ".")
    assert (texts(read), [each.path for each in read.skipped]) == (["Kept"], ["b.md", "c.png"])


@pytest.mark.parametrize(
    ("path", "code"),
    [("missing.md", "unreadable_file"), ("art", "nothing_to_import"), ("art/a.csv", "unknown_format")],
)
def test_a_path_with_nothing_to_read_is_refused(tmp_path, path, code):
    with pytest.raises(MemvetError) as refusal:
        gather(tmp_path, {"art/a.csv": "a,b\n"}, path)
    assert refusal.value.code == code


@pytest.mark.parametrize("text", ["The budget for hosting is €200", "Write charset=gb18030 为默认值"])
def test_utf_8_is_not_taken_for_another_encoding(tmp_path, text):
    assert texts(gather(tmp_path, {"notes.md": f"- {text}\n"})) == [text]


@pytest.mark.parametrize("encoding", ["big5", "GBK", "utf-8-sig", "UTF-16LE"])
def test_an_encoding_can_be_named(tmp_path, encoding):
    read = gather(tmp_path, {"notes.md": "- 每天喝茶\n".encode(encoding)}, encoding=encoding)
    assert texts(read) == ["每天喝茶"]


def test_an_unknown_encoding_is_refused_as_such(tmp_path):
    with pytest.raises(MemvetError, match="encoding must be"):
        gather(tmp_path, {"notes.md": "- Tea\n"}, encoding="chinese-ish")
