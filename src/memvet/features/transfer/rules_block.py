"""`export --into`: the project's current rules in an instruction file, for agents and teammates with no memvet."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from memvet.core.admit import authority
from memvet.core.admit.privacy import personal_flags
from memvet.core.serve.freshness import Freshness
from memvet.core.serve.loaded import Loaded
from memvet.features.transfer.transfer import Exported
from memvet.language.fold import one_line, printable, unix_lines
from memvet.language.messages import language_of, speaking, tr
from memvet.language.terms import search_terms
from memvet.model import values
from memvet.model.errors import MemvetError
from memvet.model.kinds.person import is_discreet
from memvet.model.record import Record
from memvet.sources.block import BEGIN, END, find_block, marks, without_block
from memvet.sources.rewriting import rewritten
from memvet.sources.text import read_text
from memvet.storage.atomic import write_file
from memvet.storage.store import Store

_KINDS = ("rule", "decision", "lesson_candidate", "project_fact", "note")
_TEXT = ("", ".md", ".mdc", ".mdx", ".markdown", ".txt")
# Outside code, a comment could end the block, and `@path` would have a host load a file.
_ACTIVE = re.compile(r"(`[^`\n]+`)|(<(?=!--)|(?<![\w\\])@(?=[\w./~]))")


def export_into(store: Store, path: Path, records: Sequence[Record]) -> Exported:
    """`records` are those that hold here, newest first."""
    if not store.project:
        message = tr(
            "This is not inside a project. Run it in the project's repository.",
            "当前不在任何项目中。请在项目的仓库里运行。",
        )
        raise MemvetError("unknown_project", message)
    if path.suffix.lower() not in _TEXT:
        raise values.bad_value("into", "an instruction file, such as AGENTS.md", "指令文件，例如 AGENTS.md")
    path = path.resolve()
    rules, left_out = _rules(store, path, records)
    block = _render(rules)
    data = (
        rewritten(path, lambda text: _with_block(text, block, path))
        if path.exists()
        else f"{block}\n".encode()
    )
    if not path.exists() or data != path.read_bytes():
        write_file(path, data, private=False, keep_mode=True)
    return Exported("markdown", len(rules), left_out, [str(path)], None)


def line_behind(store: Store, path: Path, records: Sequence[Record]) -> int | None:
    """The line of the file's block, if this home has the project's records and would write it otherwise."""
    text = read_text(path)
    block = find_block(text)
    if not block or not (
        store.ledger.search.total([store.scope]) or any(each.scope == store.scope for each in records)
    ):
        return None
    return (
        None
        if text[block] == _render(_rules(store, path, records)[0])
        else text.count("\n", 0, block.start) + 1
    )


def _rules(store: Store, path: Path, records: Sequence[Record]) -> tuple[list[Record], int]:
    """Oldest first, so that a new rule adds a line, and how many are left out as private."""
    own = [
        each
        for each in reversed(records)
        if each.scope == store.scope and each.kind in _KINDS and not each.task
    ]
    in_the_file, freshness, today = Loaded([path], store.root, without_block), Freshness(store), store.today()
    wanted = [
        each for each in own if each.holds(today) and not (in_the_file.says(each) or freshness.is_stale(each))
    ]
    shown = [each for each in wanted if not _is_private(store, each)]
    return sorted(shown, key=lambda each: (each.paths, _KINDS.index(each.kind))), len(wanted) - len(shown)


def _is_private(store: Store, record: Record) -> bool:
    said = Record(text=record.text, body=record.body, subject=record.subject, key=record.key)
    return is_discreet(record) or bool(authority.flags(said) or personal_flags(store, said, by_agent=True))


def _render(rules: Sequence[Record]) -> str:
    # In the rules' own language, so that it is the same for whoever writes or checks it.
    with speaking(language_of(" ".join(each.text for each in rules))):
        return "\n".join((BEGIN, *_lines(rules), "", END))


def _lines(rules: Sequence[Record]) -> Iterator[str]:
    yield from ("", tr("## Project rules", "## 项目规则"))
    for paths, group in groupby(rules, key=lambda each: each.paths):
        listed = ", ".join(f"`{one_line(each).replace('`', '')}`" for each in paths)
        yield from ("", tr(f"### For {listed}", f"### 适用于 {listed}"), "") if paths else ("",)
        yield from map(_bullet, group)


def _bullet(record: Record) -> str:
    until = tr(f" (until {record.valid_until})", f"（至 {record.valid_until}）") if record.valid_until else ""
    # "7 days" says nothing without what it is about.
    about = " ".join(each for each in (record.subject, record.key) if each and not _says(record, each))
    lead = about and one_line(about) + tr(": ", "：")
    text = "\n".join(filter(None, (lead + record.text + until, record.body)))
    plain = _ACTIVE.sub(lambda found: found[1] or f"\\{found[2]}", printable(text))
    return "- " + re.sub(r"\n(?=[^\n])", "\n  ", plain)


def _says(record: Record, words: str) -> bool:
    return not set(search_terms(words)).isdisjoint(search_terms(record.text))


def _with_block(text: str, block: str, path: Path) -> str:
    end = "\r\n" if "\r\n" in text else "\n"
    block = block.replace("\n", end)
    if found := find_block(text):
        return text[: found.start] + block + text[found.stop :]
    if any(marks(text)):
        message = tr(
            f"{path} has a memvet:begin or memvet:end mark too many or too few. Leave one of each, or none.",
            f"{path} 中的 memvet:begin 或 memvet:end 标记缺失或重复。请各留一个，或全部删除。",
        )
        raise MemvetError("bad_block", message)
    line_ends = unix_lines(text[len(text.rstrip()) :]).count("\n")
    return text + end * (max(2 - line_ends, 0) if text.strip() else 0) + block + end
