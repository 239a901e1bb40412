"""The files given as sources, read into statements that each know their standing."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from memvet.folder.record_file import file_digest
from memvet.formats.drafting import File, titled
from memvet.formats.markdown import Entry, header_lines, split, unwrap
from memvet.formats.tidied import HISTORY
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.store.reading import decode, read_bytes
from memvet.text.fold import squeeze
from memvet.text.language import tr
from memvet.text.quotes import means_something
from memvet.text.secrets import mask
from memvet.tidy import standing
from memvet.tidy.sentences import outside_fences, plain, row_text, sentences, table_rows, trimmed
from memvet.tidy.standing import IN_FORCE, OTHER, UNKNOWN, Standing

_WRAPPED = 20
_NOT_TEXT = (
    b"%PDF",
    b"PK\3\4",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"\xd0\xcf\x11\xe0",
    b"\x1f\x8b",
    b"{\\rtf",
)
_NUMBERING = re.compile(
    r"^\s*(?:[-*+•>]\s+|\d{1,3}(?:\.\d{1,3})+\.?\s+(?=[A-Z\u4e00-\u9fff])"
    r"|\d{1,3}[.)、]\s+|第.{1,4}条\s*|[一二三四五六七八九十]{1,3}、)+"
)
_THIS_DOCUMENT = re.compile(
    r"This (?:policy|document|version|memo|notice|handbook)\b|本(?:政策|制度|规定|办法|通知|文件|手册)"
)
# A plain-text file has no heading, so its first line may give both its title and its standing.
_A_TITLE = re.compile(
    r"[^.。:：]{0,40}(?:policy|process|procedure|guidelines|handbook|terms|rules|办法|制度|规定|政策|规范|流程|手册)"
    r"(?: ?v[\d.]+)?[ -]*",
    re.IGNORECASE,
)
_BANNER = re.compile(r"\W*(?:draft|草案|草稿|征求意见稿)[\W_]+\D*", re.IGNORECASE)
_DECISION = re.compile(r"^(?:decision|决定|决议) ?[:：] ?", re.IGNORECASE)
_ABOUT_ITSELF = re.compile(r"(?:\d+\W+)?(?:status|状态)", re.IGNORECASE)


@dataclass(eq=False)
class Source:
    path: Path
    name: str  # as it is shown
    digest: str
    title: str = ""
    standing: Standing = UNKNOWN
    statements: list["Statement"] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Statement:
    source: Source
    line: int
    quote: str  # as the file has it
    text: str  # without markup, and without what it says of its own standing
    headings: tuple[str, ...]
    standing: Standing

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.line}"


def files_under(given: Path, skipped: Callable[[Path, str], None]) -> Iterator[Path]:
    """The file, or the folder's files in order. A link that leads out of the folder was not given."""
    if not given.is_dir():
        yield given
        return

    def failed(error: OSError) -> None:
        skipped(Path(error.filename), error.strerror or "")

    for folder, folders, names in os.walk(given, onerror=failed):
        folders[:] = sorted(
            each for each in folders if each[0] != "." and each not in (HISTORY, "node_modules")
        )
        linked = [each for each in folders if Path(folder, each).is_symlink()]
        for path in (Path(folder, name) for name in sorted(names + linked) if name[0] != "."):
            real = Path(os.path.realpath(path))
            if not real.is_relative_to(given):
                skipped(
                    path, tr("It is a link to a place outside the given folder.", "它链接到所给文件夹之外。")
                )
            elif not real.is_dir():
                yield real


def read_source(path: Path, name: str) -> Source:
    data = read_bytes(path, limits.SOURCE_FILE)
    if data.startswith(_NOT_TEXT):
        raise MemvetError(
            "not_text",
            tr(f"{path} is not plain text. Save it as text.", f"{path} 不是纯文本。请另存为文本。"),
        )
    file = File(path, name, decode(data, path), "", "")
    entries = split(file.text).entries
    title = file.field("title", "name") or next(
        (each.headings[0] for each in entries[:1] if each.headings), ""
    )
    source = Source(path, name, file_digest(data), mask(title))
    read = [each for entry in entries for each in _statements(source, entry)]
    _settle(source, [*_front_matter(source, file), *read], standing.of_fields(file.header))
    return source


def _front_matter(source: Source, file: File) -> Iterator[Statement]:
    """Its status line is the evidence that a project has closed; a topic file's description is its summary."""
    for at, line in enumerate(file.text.split("\n")[: header_lines(file.text)], 1):
        name, _, value = line.partition(":")
        if name in ("status", "状态"):
            yield Statement(source, at, line.strip(), "", (), standing.field(name, value) or UNKNOWN)
        elif name == "description":
            yield Statement(source, at, value.strip(), value.strip(" \"'"), (), UNKNOWN)


def _statements(source: Source, entry: Entry) -> Iterator[Statement]:
    raw = list(entry.raw)
    own = len(raw) - (entry.nested.count("\n") + 1 if entry.nested else 0)
    found: list[tuple[int, str, str, Standing]] = []
    if entry.form != "block":
        found += [each for at, text in _passages(entry, raw[:own]) for each in _prose(raw, at, text)]
    rows = dict(table_rows(raw))
    label = plain(entry.text).rstrip(":：") if entry.form != "block" and len(entry.text) < 40 else ""
    for at, line in outside_fences(raw):
        if at >= own and "|" not in line:
            nested = _prose(raw, at, line)
            found += [(n, quote, text and titled(label, text), said) for n, quote, text, said in nested]
    # An acceptance beside a rule is about that rule.
    beside = standing.merged(said for _, _, text, said in found if not text)
    has_rule = any(text for _, _, text, _ in found)
    for at, quote, text, said in found:
        if text or not has_rule or entry.form != "bullet":
            yield Statement(
                source, entry.first + at, quote, text, entry.headings, beside | said if text else said
            )
    for at, row in rows.items():
        text, said = _row(row)
        yield Statement(source, entry.first + at, raw[at].strip(), text, entry.headings, said)


def _passages(entry: Entry, lines: list[str]) -> list[tuple[int, str]]:
    """A paragraph as one text, unless some of its lines are a header's fields."""
    lines = [line.strip("> ") for line in lines]
    is_field = [len(lines) > 1 and not standing.read(line)[1] for line in lines]
    if not any(is_field):
        return [(0, entry.text)]
    starts = [at for at in range(len(lines)) if not at or is_field[at] or is_field[at - 1]]
    return [(start, unwrap(lines[start:end])) for start, end in pairwise([*starts, len(lines)])]


def _prose(raw: list[str], start: int, text: str) -> Iterator[tuple[int, str, str, Standing]]:
    """Each sentence's line, quote, text and standing."""
    at, is_one_line = start, text in raw[start]
    for sentence in map(str.strip, sentences(_NUMBERING.sub("", text))):
        at, quote = (at, sentence) if is_one_line else _locate(sentence, raw, at)
        said, rest = standing.read(sentence)
        yield at, quote, trimmed(_DECISION.sub("", plain(rest))), said


def _locate(sentence: str, raw: list[str], start: int) -> tuple[int, str]:
    """Where a sentence of wrapped text begins. If markup interrupts it, its first line is the quote."""
    near = [line[: limits.TEXT] for line in raw[start : start + _WRAPPED]]
    opening = (
        n for n, line in enumerate(near) if sentence[:4] in line and sentence[:24] in unwrap(near[n : n + 2])
    )
    at = next(opening, 0)
    return start + at, sentence if squeeze(sentence) in squeeze("\n".join(near[at:])) else near[at].strip()


def _row(row: list[tuple[str, str]]) -> tuple[str, Standing]:
    if len(row) == 2 and (said := standing.field(row[0][1], row[1][1])) is not None:
        return "", said
    read = [(pair, standing.field(*pair)) for pair in row]
    said = standing.merged(each for _, each in read if each)
    return row_text([pair for pair, each in read if each is None or each.project]), said


def _is_a_caption(first: Statement) -> bool:
    return bool(_BANNER.fullmatch(first.quote) or (not first.headings and _A_TITLE.fullmatch(first.text)))


def _sections(source: Source, read: Sequence[Statement]) -> dict[tuple[str, ...], Standing]:
    """A line on standing speaks for its section; for the whole file if it opens, closes or stands apart in it."""
    with_rules = {
        each.headings[:size] for each in read if each.text for size in range(len(each.headings) + 1)
    }
    sections: dict[tuple[str, ...], Standing] = defaultdict(Standing)
    for each in read:
        if each.headings and _ABOUT_ITSELF.fullmatch(each.headings[-1]):
            sections[()] |= standing.field("status", each.quote) or UNKNOWN
        elif each is read[0] and _is_a_caption(each):
            sections[()] |= each.standing
        elif not each.text or _THIS_DOCUMENT.match(each.quote):
            is_own = each.headings in with_rules and each.headings not in ((), (source.title,))
            sections[each.headings if is_own and not _THIS_DOCUMENT.match(each.quote) else ()] |= (
                each.standing
            )
    if read and not read[-1].text and list(sections) == [read[-1].headings]:
        sections[()] = sections.pop(read[-1].headings)
    return sections


def _settle(source: Source, read: Sequence[Statement], header: Standing) -> None:
    sections = _sections(source, read)
    path_words = "/".join(Path(source.name).with_suffix("").parts[-2:])
    named = standing.of_name(path_words) | standing.of_name(source.title)
    stated = header | sections.pop((), UNKNOWN)
    # A file that was approved may still be called a proposal.
    whole = named | stated if stated.status != "accepted" else replace(named | stated, status="accepted")
    source.standing = _settled(whole)
    under: dict[tuple[str, ...], Standing] = {(): whole, (source.title,): whole}
    for each in read:
        for size in range(1, len(each.headings) + 1):
            if (path := each.headings[:size]) not in under:
                under[path] = under[path[:-1]] | standing.of_name(path[-1]) | sections.get(path, UNKNOWN)
        if means_something(each.quote) and len(each.quote) <= limits.TEXT and mask(each.quote) == each.quote:
            source.statements.append(replace(each, standing=_settled(under[each.headings] | each.standing)))


def _settled(said: Standing) -> Standing:
    meant = {IN_FORCE: "accepted", OTHER: None}
    return replace(said, status=meant[said.status]) if said.status in meant else said
