"""The index with what was accepted, in its own language. What was not accepted stays as it was."""

import codecs
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from memvet.features.tidy.card.news import is_said
from memvet.features.tidy.card.rows import section_of
from memvet.features.tidy.check.findings import accepted_by
from memvet.features.tidy.payloads import TidyRow, TidyTable
from memvet.features.tidy.read.index import Entry, Index
from memvet.features.transfer.tidied import BEFORE_NOTE, OURS, SECTIONS
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.language.messages import label, speaking, tr
from memvet.model.cards import Change, Proposal
from memvet.model.record import Record
from memvet.model.tidying import HISTORY
from memvet.model.time import day_of
from memvet.storage.folder.markdown import inline
from memvet.storage.store import Store

_HISTORY_LINES = 15
_SHORT = 100
# Another file's words must not become a link, markup or a host's import here.
_ACTIVE = re.compile(r"[<@]|\]\(|^[#>+|*-]|^\d+[.)] ")

# Each section's lines, by the heading that they stood under.
Sections = dict[str, dict[str, list[str]]]


def encoded(text: str, original: Index) -> bytes:
    """In UTF-8, which hosts read, with the original's line ends and byte-order mark."""
    is_windows = b"\r\n" in original.data.replace(b"\0", b"")
    mark = codecs.BOM_UTF8 if original.data.startswith(codecs.BOM_UTF8) else b""
    return mark + (text.replace("\n", "\r\n") if is_windows else text).encode()


def rewritten(store: Store, card: Proposal, original: Index, changes: Sequence[Change]) -> str:
    table = TidyTable.of(card)
    accepted = {tuple(TidyRow.of(each).place): each for each in changes if each.state == "accepted"}
    sections: Sections = {name: defaultdict(list) for name in SECTIONS}
    listed: set[str] = set()
    places = {TidyRow.of(each).place[0] for each in changes}
    moved, kept = set(original.own_lines), defaultdict[int, list[str]](list)
    with speaking(original.language):
        for entry in _rows(original, table, places):
            parts = table.parts.get(str(entry.line), [(entry.text, entry.body)])
            rows = [accepted.get((entry.line, at)) for at in range(len(parts))]
            if not places.isdisjoint(inner := range(entry.line + 1, entry.written.last + 1)):
                # A card from an older version has several rows for what is now one entry: none of its lines go.
                _leave(sections, entry)
                rows = [each for (line, _), each in accepted.items() if line == entry.line or line in inner]
                parts = [("", "")] * len(rows)
            elif any(rows) or (entry.record_id and entry.section):
                moved.update(range(entry.written.first, entry.written.last + 1))
            if rows and not any(rows):
                _leave(sections, entry)
                continue
            for change, (text, body) in zip(rows, parts, strict=True):
                if change is None:
                    _put(sections, "left", entry, _bullet(text, body))
                    kept[entry.line].append(_bullet(text, body))
                for section, record, line in _lines(store, card, change, entry) if change else ():
                    if record.id not in listed:
                        # Under "Never do", a source's words would say their opposite.
                        is_turned = entry.is_forbidden and not is_said(entry, record)
                        _put(sections, section, replace(entry, headings=()) if is_turned else entry, line)
                        listed.add(record.id)
        if table.sources or sections["current"]:
            _still_current(sections)
            blocks = [*original.opening(Path(table.path).stem), *_sections(sections, card)]
        else:
            # Nothing was checked, so what has no fault is not set apart as unreviewed: it stays where it is.
            found = {name: sections[name] for name in ("history", "confirm") if sections[name]}
            blocks = [
                _without(original.lines, moved, kept) or f"# {Path(table.path).stem}",
                *_sections(found, card),
            ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _rows(original: Index, table: TidyTable, places: set[int]) -> Iterator[Entry]:
    """The entries as the card has them: a list is one row, or one for each item."""
    for entry in original.entries:
        lines = range(entry.written.first, entry.written.last + 1)
        steps = (
            original.steps(entry) if entry.line not in table.whole and not places.isdisjoint(lines) else []
        )
        yield from steps or [entry]


def _without(lines: list[str], moved: set[int], kept: dict[int, list[str]]) -> str:
    """`kept` is what was not accepted of an entry that moved, by its first line."""
    left: list[str] = []
    for number, line in enumerate(lines, 1):
        if number in moved:
            left += kept.get(number, ())
        elif line or number - 1 not in moved or (left and left[-1]):
            left.append(line)
    return "\n".join(left).strip("\n")


def _put(sections: Sections, section: str, entry: Entry, line: str) -> None:
    heading = " / ".join(entry.headings) if section == "left" else entry.topic.replace("*", "")
    sections[section]["" if section == "history" else heading].append(line)


def _leave(sections: Sections, entry: Entry) -> None:
    raw = "\n".join(entry.written.raw)
    if entry.record_id and entry.section:
        _put(sections, entry.section, entry, raw)
        return
    if entry.section == "current":
        entry = replace(entry, headings=(tr(*SECTIONS["current"]), *entry.headings))
    _put(sections, "left", entry, raw if entry.written.form == "bullet" else f"\n{raw}\n")


def _still_current(sections: Sections) -> None:
    """A line that stood under "Current rules", and was not decided, stays there."""
    for heading in list(sections["left"]):
        top, _, below = heading.partition(" / ")
        if top in SECTIONS["current"]:
            sections["current"][below] += sections["left"].pop(heading)


def _lines(store: Store, card: Proposal, change: Change, entry: Entry) -> Iterator[tuple[str, Record, str]]:
    """The row's record, and the one that it replaced."""
    records, row = store.ledger.records, TidyRow.of(change)
    record = records.get(change.record_id or "")
    replaced = records.get(record.supersedes or "") if record and row.action == "replace" else None
    for each in filter(None, (record, replaced)):
        section = section_of(each.status_on(store.today()))
        if section == "history" and row.finding == "duplicate":
            continue
        text, body = _words(each, change, entry)
        if section == "history":
            is_short = len(text) <= _SHORT and "~" not in text
            text, body = f"~~{text if is_short else inline(text.replace('~~', ''), _SHORT)}~~", ""
        note = _note(each, section, change, Path(TidyTable.of(card).path).parent).replace(BEFORE_NOTE, ", ")
        yield (
            section,
            each,
            _bullet(f"{entry.number}{text}{BEFORE_NOTE}{note} <!-- memvet:{each.id} -->", body),
        )


def _words(record: Record, change: Change, entry: Entry) -> tuple[str, str]:
    """The entry's own, to the letter, unless the record says something else. Its headings stand above it."""
    row = TidyRow.of(change)
    if row.text == entry.text and (is_said(entry, record) or (row.old and record.text == row.old["text"])):
        return entry.text, entry.body
    if row.old and record.text == row.old["text"]:
        return row.text, record.body or ""
    return inline(record.text) if _ACTIVE.search(record.text) else one_line(record.text), record.body or ""


def _bullet(text: str, body: str) -> str:
    return f"- {text}" + (f"\n{textwrap.indent(body, '  ')}" if body else "")


def _note(record: Record, section: str, change: Change, folder: Path) -> str:
    row, ended = TidyRow.of(change), record.ended_at and day_of(record.ended_at)
    if section == "history" and record.status == "superseded":
        return tr(f"replaced on {ended}", f"{ended} 起已被替代")
    if section != "current":
        if row.finding == "no_source":
            return tr("no source", "没有来源")
        is_its_own = row.action in ("history", "confirm")
        return (
            inline(tr(*(row.causes or row.reasons)), 400)
            if is_its_own
            else tr("left unconfirmed", "尚未确认")
        )
    if ended:
        return tr(f"holds only before {ended}", f"仅在 {ended} 之前有效")
    cited = next((each for each in record.source if each.quote), None)
    if cited is None and row.finding == "backed":
        return inline(tr(*(row.causes or row.reasons)), 400)
    if cited is None:
        return inline(tr(f"vouched for by {record.accepted_by}", f"由 {record.accepted_by} 确认"))
    # The index may be shared, so it does not spell out where its own folder is.
    path, bases = Path(cited.path or ""), (Path(row.root or folder), folder)
    path = next((path.relative_to(base) for base in bases if path.is_relative_to(base)), path)
    place = replace(cited, path=path.as_posix()).where() if cited.path else label(cited.type)
    return inline(
        tr(f"source: {place}; ", f"来源：{place}；") + accepted_by(record.accepted_by, record.valid_from)
    )


def _sections(sections: Sections, card: Proposal) -> Iterator[str]:
    table = TidyTable.of(card)
    original, review = (f"{HISTORY}/{quote(Path(each).name)}" for each in (table.original, table.review))
    past = sections["history"][""] if "history" in sections else []
    more = len(past) - _HISTORY_LINES
    # A replaced rule is what an agent is most likely to be asked about.
    past.sort(
        key=lambda line: not re.search("replaced on|已被替代| closed|结束", line.rpartition(BEFORE_NOTE)[2])
    )
    del past[_HISTORY_LINES:]
    leads = {
        "history": tr(
            f"These no longer hold{f' ({more:,} more are not listed)' if more > 0 else ''}. "
            f"See the [review table]({review}), the [original]({original}) or `memvet recall --history`.",
            f"以下内容已不再适用{f'（另有 {more:,} 条未列出）' if more > 0 else ''}。"
            f"详见[审阅表]({review})、[原文件]({original})或 `memvet recall --history`。",
        ),
        "confirm": tr(
            "Nobody has accepted these: ask before acting on them.", "以下内容尚未确认，执行之前请先询问。"
        ),
    }
    unchanged = tr(
        "What is under “Left as it was” is unchanged, and holds as it did before.",
        "“保持原样”下的内容未作改动，效力与之前相同。",
    )
    for name, groups in sections.items():
        if name == "left" and not groups:
            continue
        yield f"## {tr(*SECTIONS[name])}"
        goes_on = name == "current" and sections["left"]
        if name == "history" or (groups and name in leads):
            yield f"{leads[name]} {OURS}"
        elif not groups and not goes_on:
            yield f"{tr('None.', '无。')} {OURS}"
        for title, lines in sorted(groups.items(), key=lambda group: bool(group[0])):
            heading = (
                f"### {title}\n\n" if name == "left" else f"**{title}**{':' if len(title) > 60 else ''}\n"
            )
            if lines:
                yield (heading if title else "") + re.sub(
                    r"\n{3,}(?!\s)", "\n\n", "\n".join(lines).strip("\n")
                )
        if goes_on:
            yield f"{unchanged} {OURS}"
