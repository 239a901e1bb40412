import json
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from formats.reading import drafts, texts, write
from hypothesis import given, settings
from hypothesis import strategies as st

from memvet import Memory, MemvetError
from memvet.sources.outline import outline

quick = settings(max_examples=80)
FORMATS = ("jsonl", "markdown", "topmind", "promptx", "adr", "record", "mcp", "basic-memory", "mem0")

PIECES = [
    *("\n", "\n", "\n\n", " ", "  ", "\t", "- ", "1. ", "# ", "## ", "---", "===", "```", "`", "|", "|---|", "> "),
    *("<!--", "-->", "<!-- memvet ", "&#10;", "$1", "\\1", "\\", "**", "~~", "[x] ", "[a](b.md)", "[[a]]", ":"),
    *("(2026-07-01)", "（0001-01-01 归档）", "- 2026/06/24 15:04 ", "START", "- END", "--tags", " #tag", " #有效期:短期"),
    *("## Decision\n", "## Status\n", "Superseded by 1", "kind: rule\n", "tags:", "name: a\ndescription:"),
    *("word", "a\xa0b", "报价", "。"),
    *("<memory>", "<item>", "</item>", "</memory>", "{", "}", "[", "]", '"text"', '"results":'),
]  # fmt: skip
markdown = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join)
KEYS = (
    "text body memory results type name observations from to relationType source metadata created_at tags id"
)
documents = st.recursive(
    st.none() | st.integers() | st.floats() | st.sampled_from(["entity", "a", "", "9999-12-31", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
    max_leaves=10,
)


@quick
@given(markdown)
def test_every_line_is_in_one_entry_or_is_loose(text):
    text = text.replace("\r", "")
    entries, loose = outline(text)
    placed = [line for each in entries for line in range(each.first, each.last + 1)] + [e.line for e in loose]
    assert len(placed) == len(set(placed))
    assert {number for number, line in enumerate(text.split("\n"), 1) if line.strip()} <= set(placed)


@pytest.mark.parametrize("format", [None, *FORMATS])
@quick
@given(
    markdown | markdown.map("---\n{}\n---\ntext".format) | documents.map(json.dumps) | st.binary(max_size=20)
)
def test_any_file_gives_entries_or_a_clear_refusal(memory, format, content):
    with suppress(MemvetError):
        write(Path(), {"MEMORY.md": content})
        read = memory.import_file("MEMORY.md", format=format, dry_run=True)
        assert all(0 < len(each.text) <= 2000 and each.source for each in drafts(read))
        assert all(each.line > 0 and each.reason for each in read.skipped)


@pytest.mark.parametrize("format", ["markdown", "promptx", "topmind"])
@quick
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_comes_back_from_an_export_as_it_was(home, format, text):
    text = "\n".join(line.rstrip() for line in text.split("\n")).strip() or "a"
    with TemporaryDirectory() as name, Memory(home) as memory:
        receipt = _saved(memory, name, text, "Below")
        memory.export(format=format, to=Path(name, "exported"))
        memory.undo(receipt.id)
        read = memory.import_file(Path(name, "exported"), dry_run=True)
    assert sorted(texts(read)) == sorted([text, "Below"])


def _saved(memory, folder, *said):
    """To the letter: `remember` would read a #tag out of the text."""
    lines = (json.dumps({"text": each, "kind": "preference", "observed_at": "2026-05-01"}) for each in said)
    write(Path(folder), {"a.jsonl": "\n".join(lines)})
    return memory.import_file(Path(folder, "a.jsonl"), accept=True).receipt
