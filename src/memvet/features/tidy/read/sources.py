"""The files given as sources, read into statements that each know whether they were accepted."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from memvet.features.tidy.read.acceptance import (
    UNKNOWN,
    Acceptance,
    merged,
    of_field,
    of_fields,
    of_name,
    of_sentence,
)
from memvet.features.tidy.read.prose import outside_fences, plain, row_text, sentences, table_rows, trimmed
from memvet.features.transfer.drafting import File, titled
from memvet.features.transfer.tidied import HISTORY
from memvet.language.fold import squeeze
from memvet.language.messages import tr
from memvet.language.quotes import means_something
from memvet.language.secrets import mask
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.sources import blocks, outline
from memvet.sources.header import header_lines
from memvet.sources.text import decode, file_digest, read_bytes

_WRAPPED = 20  # lines that one sentence may take
# How documents and pictures begin. Some of them would decode, though their words cannot be read.
_NOT_TEXT = (b"%PDF", b"{\\rtf", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_NUMBERING = re.compile(
    r"^\s*(?:[-*+•>]\s+|\d{1,3}(?:\.\d{1,3})+\.?\s+(?=[A-Z\u4e00-\u9fff])"
    r"|\d{1,3}[.)、]\s+|第.{1,4}条\s*|[一二三四五六七八九十]{1,3}、)+"
)
_THIS_DOCUMENT = re.compile(
    r"This (?:policy|document|version|memo|notice|handbook)\b|本(?:政策|制度|规定|办法|通知|文件|手册)"
)
# A plain-text file has no heading, so its first line may give both its title and who accepted it.
_A_TITLE = re.compile(
    r"[^.。:：]{0,40}(?:policy|process|procedure|guidelines|handbook|terms|rules|办法|制度|规定|政策|规范|流程|手册)"
    r"(?: ?v[\d.]+)?[ -]*",
    re.IGNORECASE,
)
_BANNER = re.compile(r"\W*(?:draft|草案|草稿|征求意见稿)[\W_]+\D*", re.IGNORECASE)
_NOT_THE_RULE = re.compile(
    r"^\W{0,2}(?:decision|new rule|决定|决议|新规[则定]?)\W{0,2}[:：]\**|~~[^~]{1,200}~~ ?", re.IGNORECASE
)
_ABOUT_ITSELF = re.compile(r"(?:\d+\W+)?(?:status|状态)", re.IGNORECASE)


@dataclass(eq=False)
class Source:
    path: Path
    name: str  # as it is shown
    digest: str
    title: str = ""
    acceptance: Acceptance = UNKNOWN
    statements: list["Statement"] = field(default_factory=list)


@dataclass(eq=False)
class Statement:
    source: Source
    line: int
    quote: str  # as the file has it
    text: str  # without markup, and without what it says of its own acceptance, or what it strikes out
    headings: tuple[str, ...]
    acceptance: Acceptance

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.line}"

    @property
    def is_accepted(self) -> bool:
        return self.acceptance.status == "accepted"

    @property
    def context(self) -> str:
        """The headings, which may name what it leaves unsaid."""
        return ". ".join(dict.fromkeys((self.source.title, *self.headings[-2:])))[:300]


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
        message = tr(f"{path} is not plain text. Save it as text.", f"{path} 不是纯文本。请另存为文本。")
        raise MemvetError("not_text", message)
    file = File(path, name, decode(data, path), "", "")
    entries = outline.outline(file.text).entries
    title = file.field("title", "name") or "".join(entries[0].headings[:1] if entries else ())
    source = Source(path, name, file_digest(data), mask(title))
    statements = [
        *_front_matter(source, file),
        *(each for entry in entries for each in _statements(source, entry)),
    ]
    _hand_down(source, statements, of_fields(file.header))
    source.statements = [each for each in statements if _can_be_cited(each.quote)]
    return source


def _can_be_cited(quote: str) -> bool:
    return len(quote) <= limits.TEXT and means_something(quote) and mask(quote) == quote


def _front_matter(source: Source, file: File) -> Iterator[Statement]:
    """Its status line is the evidence that a project has closed; a topic file's description is its summary."""
    for at, line in enumerate(file.text.split("\n")[: header_lines(file.text)], 1):
        name, _, value = line.partition(":")
        if name in ("status", "状态"):
            yield Statement(source, at, line.strip(), "", (), of_field(name, value) or UNKNOWN)
        elif name == "description":
            yield Statement(source, at, value.strip(), value.strip(" \"'"), (), UNKNOWN)


def _statements(source: Source, entry: outline.Entry) -> list[Statement]:
    raw, is_block = list(entry.raw), entry.form == "block"
    own = len(raw) - (entry.nested.count("\n") + 1 if entry.nested else 0)
    is_label = not is_block and len(entry.text) < 40 and not entry.text.endswith(blocks.STOPS)
    label = plain(entry.text).rstrip(":：") if is_label else ""
    passages = [] if is_block else _passages(entry.text, raw[:own])
    passages += [(at, line) for at, line in outside_fences(raw) if at >= own and "|" not in line]
    found = [
        Statement(
            source, entry.first + at, quote, text and titled(label * (at >= own), text), entry.headings, said
        )
        for start, passage in passages
        for at, quote, text, said in _sentences(raw, start, passage)
    ]
    # An acceptance beside a rule is about that rule.
    rules, beside = (
        [each for each in found if each.text],
        merged(each.acceptance for each in found if not each.text),
    )
    for each in rules:
        each.acceptance = beside | each.acceptance
    rows = [
        Statement(source, entry.first + at, raw[at].strip(), text, entry.headings, said)
        for at, row in table_rows(raw)
        for text, said in [_row(row)]
    ]
    return (rules if rules and entry.form == "bullet" else found) + rows


def _passages(text: str, lines: list[str]) -> list[tuple[int, str]]:
    """A paragraph as one text, unless some of its lines are a header's fields."""
    lines = [line.strip("> ") for line in lines]
    is_field = [len(lines) > 1 and not of_sentence(line)[1] for line in lines]
    if not any(is_field):
        return [(0, text)]
    starts = [at for at in range(len(lines)) if not at or is_field[at] or is_field[at - 1]]
    return [(start, blocks.unwrap(lines[start:end])) for start, end in pairwise([*starts, len(lines)])]


def _sentences(raw: list[str], start: int, passage: str) -> Iterator[tuple[int, str, str, Acceptance]]:
    """Each one's line, quote, text and acceptance."""
    at, is_one_line = start, passage in raw[start]
    for sentence in map(str.strip, sentences(_NUMBERING.sub("", passage))):
        at, quote = (at, sentence) if is_one_line else _locate(sentence, raw, at)
        said, rest = of_sentence(sentence)
        yield at, quote, trimmed(plain(_NOT_THE_RULE.sub("", rest))), said


def _locate(sentence: str, raw: list[str], start: int) -> tuple[int, str]:
    """Where a sentence of wrapped text begins. If markup interrupts it, its first line is the quote."""
    near = [line[: limits.TEXT] for line in raw[start : start + _WRAPPED]]
    opening = (
        n
        for n, line in enumerate(near)
        if sentence[:4] in line and sentence[:24] in blocks.unwrap(near[n : n + 2])
    )
    at = next(opening, 0)
    return start + at, sentence if squeeze(sentence) in squeeze("\n".join(near[at:])) else near[at].strip()


def _row(row: list[tuple[str, str]]) -> tuple[str, Acceptance]:
    if len(row) == 2 and (said := of_field(row[0][1], row[1][1])) is not None:
        return "", said
    read = [(pair, of_field(*pair)) for pair in row]
    said = merged(each for _, each in read if each)
    return row_text([pair for pair, each in read if each is None or each.project]), said


def _is_a_caption(first: Statement) -> bool:
    return bool(_BANNER.fullmatch(first.quote) or (not first.headings and _A_TITLE.fullmatch(first.text)))


def _sections(source: Source, read: Sequence[Statement]) -> dict[tuple[str, ...], Acceptance]:
    """A line on acceptance speaks for its section; for the whole file if it opens, closes or stands apart in it."""
    with_rules = {
        each.headings[:size] for each in read if each.text for size in range(len(each.headings) + 1)
    }
    sections: dict[tuple[str, ...], Acceptance] = defaultdict(Acceptance)
    for each in read:
        if each.headings and _ABOUT_ITSELF.fullmatch(each.headings[-1]):
            sections[()] |= of_field("status", each.quote) or UNKNOWN
        elif each is read[0] and _is_a_caption(each):
            sections[()] |= each.acceptance
        elif not each.text or _THIS_DOCUMENT.match(each.quote):
            is_own = each.headings in with_rules and each.headings not in ((), (source.title,))
            sections[each.headings if is_own and not _THIS_DOCUMENT.match(each.quote) else ()] |= (
                each.acceptance
            )
    if read and not read[-1].text and list(sections) == [read[-1].headings]:
        sections[()] = sections.pop(read[-1].headings)
    return sections


def _hand_down(source: Source, statements: Sequence[Statement], header: Acceptance) -> None:
    """Each statement takes on what its file and its sections say of themselves."""
    sections = _sections(source, statements)
    stated = header | sections.pop((), UNKNOWN)
    whole = of_name("/".join(Path(source.name).with_suffix("").parts[-2:])) | of_name(source.title) | stated
    # A file that was approved may still be called a proposal.
    if stated.status == "accepted":
        whole = replace(whole, status="accepted")
    source.acceptance = whole.settled()
    under: dict[tuple[str, ...], Acceptance] = {(): whole, (source.title,): whole}
    for each in statements:
        for size in range(1, len(each.headings) + 1):
            if (path := each.headings[:size]) not in under:
                under[path] = under[path[:-1]] | of_name(path[-1]) | sections.get(path, UNKNOWN)
        each.acceptance = (under[each.headings] | each.acceptance).settled()
