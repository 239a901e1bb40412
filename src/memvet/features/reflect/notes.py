"""The owner's notes from a period."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from pathlib import Path

from memvet.core.admit.evidence import readable_path
from memvet.frozen import frozen
from memvet.language.dates import Span, find_dates
from memvet.language.messages import tr
from memvet.language.patterns import regex
from memvet.language.secrets import mask
from memvet.model.errors import MemvetError, refuse
from memvet.model.period import Period
from memvet.sources.text import read_text, split_front_matter
from memvet.storage.store import Store

_EACH, _IN_ALL = 6_000, 18_000
_SUFFIXES = (".md", ".markdown", ".txt")
_A_DAY_OF_A_MONTH = r"月.+[日号]|^[a-z]+\.? \d|\d\w* (?:of )?[a-z]+$"
_A_REFLECTION = r"(?m)^(?:kind|type|memory_layer): *[\"']?(?:reflection|periodic)\b"


@frozen
class Note:
    path: str
    text: str
    cut: bool  # there is more in the file


def read_notes(
    store: Store, sources: Sequence[str], period: Period, by_owner: bool
) -> tuple[list[Note], list[str]]:
    """The notes, and what was passed over and why. A file that is named counts whatever its date."""
    notes: dict[Path, Note] = {}
    gaps, room = [], _IN_ALL
    for source in sources:
        given = readable_path(store, source, by_owner=by_owner)
        for path in _files(given) if given.is_dir() else [given]:
            try:
                text = _of_period(readable_path(store, path, by_owner=by_owner), period, path == given)
            except MemvetError as error:
                refuse(error.problems if path == given and error.code != "a_reflection" else [])
                gaps.append(str(error))
                continue
            if text and path not in notes:
                shown = mask(text)[: min(_EACH, room)]
                notes[path], room = Note(str(path), shown, len(shown) < len(text)), room - len(shown)
    return list(notes.values()), gaps


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in _SUFFIXES and not hidden:
            yield path


def _falls_in(words: str, period: Period) -> bool | None:
    """None if the words name no date. A day with no year, as journals have it, takes the period's."""
    words = words[:200]
    week_or_month = Period.named_in(words)
    named: Sequence[Span | Period] = [week_or_month] if week_or_month else find_dates(words)[:1]
    if not named:
        spans = (span for day in (period.first, period.last) for span in find_dates(words, day))
        named = [span for span in spans if regex(_A_DAY_OF_A_MONTH).search(words[span.start : span.end])]
    return any(each.first <= period.last and period.first <= each.last for each in named) if named else None


def _of_period(path: Path, period: Period, named: bool) -> str:
    """A journal's dated sections; else the whole note, if its name or its last change is in the period."""
    dated = _falls_in(path.stem, period)
    if dated is False and not named:
        return ""
    header, text = split_front_matter(read_text(path))
    if regex(_A_REFLECTION).search(header or ""):
        message = tr(f"{path} is a reflection, so it is no material.", f"{path} 本身是回顾，不作为材料。")
        raise MemvetError("a_reflection", message)
    if (entries := _journal(text, period)) is not None and not dated:
        return entries
    return text.strip() if named or dated or period.first <= _changed_on(path) <= period.last else ""


def _changed_on(path: Path) -> date:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).astimezone().date()


def _journal(text: str, period: Period) -> str | None:
    """What stands under headings with a date in the period; None if no heading has a date."""
    kept, inside, level = [], None, 0
    for line in text.split("\n"):
        if heading := regex("(#{1,6}) ").match(line):
            falls = _falls_in(line, period)
            if falls is not None or len(heading[1]) <= level:
                inside, level = bool(falls), len(heading[1])
        if inside:
            kept.append(line)
    return None if inside is None else "\n".join(kept).strip()
