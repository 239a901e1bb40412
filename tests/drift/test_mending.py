"""Tidy of an instruction file changes the lines that have an exact mend, and no other byte."""

import codecs
from pathlib import Path

import pytest
from support import command, mcp_session

from memvet import MemvetError

SOUND = """\
## Allowed on staging
- Restart the database
## Forbidden in production
- Restart the database
- React with ✅ when you agree
## 正确做法
- ✅ 金额用整数分存储
## Check before every merge
- Are the tests green?
- Scratch work is in `TEMP.md`. You may delete it without asking.
1. Build docs: `make docs` (local development)
2. If it fails, go back to step 1
"""
TEXT = "# 商店的规则\r\n\r\n-  价格的计算都在 `lib/a.py` 里。 \n* 见 `lib/gone.py`\r\n\t- 金额用整数分存储"


@pytest.fixture
def moved(repo):
    def moved(content="- See `lib/a.py`\n- And `lib/gone.py`\n"):
        repo.commit({"CLAUDE.md": content, "lib/a.py": "RATE = 3\n", "lib/gone.py": "pass\n"})
        repo.write({"lib/gone.py": None})
        repo.move("lib/a.py", "lib/b.py")
        return Path("CLAUDE.md")

    return moved


@pytest.mark.parametrize("sources", [[], ["docs"]])
def test_a_file_with_nothing_wrong_is_left_as_it_is(repo, memory, sources):
    repo.commit({"CLAUDE.md": SOUND, "docs/a.md": "For local development you may need a service account.\n"})
    tidied = memory.tidy("CLAUDE.md", sources, apply=True)
    assert (tidied.entries, tidied.proposal_id, memory.inbox()) == ([], None, [])
    assert Path("CLAUDE.md").read_text() == SOUND


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"", "gbk"), (codecs.BOM_UTF16_LE, "utf-16-le")],
)
def test_every_other_byte_stays_and_undo_brings_the_file_back(memory, moved, mark, encoding):
    file = moved(mark + TEXT.encode(encoding))
    file.chmod(0o664)
    memory.tidy(apply=True)
    assert file.read_bytes() == mark + TEXT.replace("lib/a.py", "lib/b.py").encode(encoding)
    assert (file.stat().st_mode & 0o777, memory.records(), memory.inbox()) == (0o664, [], [])
    assert sorted(each.name for each in Path().iterdir()) == [".git", "CLAUDE.md", "lib"]
    memory.undo()
    assert file.read_bytes() == mark + TEXT.encode(encoding)


def test_a_file_that_an_instruction_file_imports_is_mended_and_not_rewritten(repo, memory, moved):
    moved("@docs/style.md\n")
    repo.write({"docs/style.md": "Style\n\n1. See `lib/a.py`\n"})
    memory.tidy("docs/style.md", apply=True)
    assert Path("docs/style.md").read_text() == "Style\n\n1. See `lib/b.py`\n"


def test_the_card_is_decided_line_by_line_and_a_rejected_mend_is_not_offered_again(memory, moved):
    file = moved("One `lib/a.py`\nTwo `lib/a.py`\n")
    first, second = memory.tidy().entries
    assert memory.tidy().entries == [first, second]
    file.write_text("A new line\n" + file.read_text())
    memory.accept(second.id)
    memory.reject(first.id)
    assert memory.tidy(apply=True).proposal_id is None
    assert file.read_text() == "A new line\nOne `lib/a.py`\nTwo `lib/b.py`\n"


def test_a_line_that_was_edited_since_is_not_overwritten(memory, moved):
    file = moved()
    card = memory.tidy().proposal_id
    file.write_text("- Mine now: `lib/a.py`\n")
    with pytest.raises(MemvetError, match="has changed"):
        memory.accept(card)
    assert file.read_text() == "- Mine now: `lib/a.py`\n"


def test_an_accepted_source_mends_a_number_and_nothing_else(repo, memory):
    policy = "Approved by Dana Wu, effective 2026-03-01.\n\nQuotes are valid for 7 days.\n"
    repo.commit(
        {"CLAUDE.md": "# Sales\n*  Quotes are valid for 14 days.\n*  Be brief\n", "docs/a.md": policy}
    )
    memory.tidy("CLAUDE.md", ["docs"], apply=True)
    assert Path("CLAUDE.md").read_text() == "# Sales\n*  Quotes are valid for 7 days.\n*  Be brief\n"


def test_the_command_says_what_it_mended_and_what_is_left(moved):
    moved()
    assert "Mended 1; 1 left for you to edit" in command("tidy", "--apply").stdout
    assert command("tidy", "--check").stdout.startswith("CLAUDE.md:2: `lib/gone.py` was removed")


def test_an_agent_only_files_the_card(memory, moved):
    file = moved()
    with mcp_session() as session:
        answer = session.call("tidy").structured_content
    assert [(row["finding"], bool(row["id"])) for row in answer["entries"]] == [
        ("drift", True),
        ("drift", False),
    ]
    assert "lib/a.py" in file.read_text()
    memory.accept(answer["proposal_id"])
    assert "lib/b.py" in file.read_text()


def test_an_agent_is_told_nothing_of_a_repository_that_it_may_not_read(memory, tmp_path):
    (tmp_path / "user" / "CLAUDE.md").write_text("`lib/a.py`")
    with pytest.raises(MemvetError):
        memory.agent("drafter").tidy(str(tmp_path / "user" / "CLAUDE.md"))
