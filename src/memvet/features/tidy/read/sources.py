"""The files given as sources, read into statements that each know whether they were accepted."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from memvet.features.tidy.read import pieces
from memvet.features.tidy.read.acceptance import (
    UNKNOWN,
    Acceptance,
    merged,
    of_field,
    of_fields,
    of_name,
    of_sentence,
    status_in,
)
from memvet.features.tidy.read.prose import plain, row_text, sentences, trimmed
from memvet.language.fold import squeeze
from memvet.language.messages import tr
from memvet.language.quotes import means_something
from memvet.language.secrets import mask
from memvet.model import limits
from memvet.model.record import Evidence
from memvet.model.tidying import HISTORY
from memvet.sources.blocks import STOPS, unwrap
from memvet.sources.header import header_lines, read_header
from memvet.sources.reader import SourceFile

_WRAPPED = 20  # lines that one sentence may take
_OPENING = 3  # statements that may be a document's title, or a banner across it
_THIS_DOCUMENT = re.compile(r"This (?:policy|document|version)\b|本(?:政策|制度|规定|办法|通知|文件|手册)")
_NOT_THE_RULE = re.compile(r"(?i)^\W{0,2}(?:decision|决定|决议)\W{0,2}[:：]\**|~~[^~]{1,200}~~ ?")
_SECTION = re.compile(r"(?i)^(?:(?:sub)?section|chapter|article) [\dIVX.]+\W*|^第.{1,5}[章节] ?")
_CAPTION = re.compile(r"[^\d:：,，.。!?！？]{2,50}")
_ABOUT_ITSELF = re.compile(r"(?i)(?:\d+\W+)?(?:status|状态)")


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
    line: int | None
    quote: str  # as the file has it
    text: str  # without markup, and without what it says of its own acceptance, or what it strikes out
    headings: tuple[str, ...]
    acceptance: Acceptance
    place: str | None = None  # in a document
    lead: str = ""  # the words above its list
    is_item: bool = False  # of a list or a table
    label: str = ""  # the last short line above it, which may be a heading that is not marked as one
    caption: str = ""  # the same, unless that is an item or a sentence
    before: str = ""  # the sentence before it in its paragraph

    def evidence(self, path: str) -> Evidence:
        return Evidence(
            "file", self.quote, "document", path, self.line, True, self.source.digest, place=self.place
        )

    @property
    def where(self) -> str:
        return self.evidence(self.source.name).where()

    @property
    def is_accepted(self) -> bool:
        return self.acceptance.status == "accepted"

    @property
    def above(self) -> str:
        """What is closest above it, which may name what it leaves unsaid."""
        return self.lead.rstrip(":：.。") or "".join(self.headings[-1:]) or self.source.title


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
        for path in (
            Path(folder, name) for name in sorted(names + linked) if not name.startswith((".", "~$"))
        ):
            real = Path(os.path.realpath(path))
            if not real.is_relative_to(given):
                skipped(
                    path, tr("It is a link to a place outside the given folder.", "它链接到所给文件夹之外。")
                )
            elif not real.is_dir():
                yield real


def read_source(path: Path, name: str, counts: Callable[[SourceFile], bool] = lambda _: False) -> Source:
    """`counts` says whether the owner has vouched for it."""
    file = SourceFile(path)
    header = {} if file.is_document else read_header(file.text)
    read = list(pieces.of_document(file.passages) if file.is_document else pieces.of_markdown(file.text))
    title = header.get("title") or header.get("name") or "".join(read[0].headings[:1] if read else ())
    source = Source(path, name, file.digest, mask(str(title)))
    statements = [
        *(_front_matter(source, file.text) if header else ()),
        *_laid_out(source, read),
    ]
    _hand_down(source, statements, of_fields(header), counts(file))
    source.statements = [each for each in statements if _can_be_cited(each.quote)]
    return source


def _laid_out(source: Source, read: Sequence[pieces.Piece]) -> Iterator[Statement]:
    """Each statement, with the short lines above it that may be titles."""
    label = caption = ""
    headings: tuple[str, ...] = ()
    for piece in read:
        if piece.headings != headings:
            label, caption, headings = "", "", piece.headings
        before = ""
        for each in _statements(source, piece):
            if not (before or piece.row):
                label = mask(each.text) if _may_be_a_title(each.text) else label
                if not piece.is_item and _CAPTION.fullmatch(each.quote):
                    caption = mask(each.text) if label == each.text and not status_in(label) else ""
            each.label, each.caption, each.before, before = label, caption, before, each.text
            yield each


def _may_be_a_title(text: str) -> bool:
    """A few words with no figure. In English they have capitals, since a title may end in a full stop there."""
    words = _SECTION.sub("", text)
    if not words.isascii():
        return bool(re.fullmatch(r"[^\d，。；：,;:]{2,8}", words))
    return (
        bool(re.fullmatch(r"[^\d,;:]{2,50}", words))
        and not re.search(r"(?<![\w'])[a-z]{5}|^[a-z]", words)
        and len(words.split()) <= 6
    )


def _can_be_cited(quote: str) -> bool:
    return len(quote) <= limits.TEXT and means_something(quote) and mask(quote) == quote


def _front_matter(source: Source, text: str) -> Iterator[Statement]:
    """Its status line is the evidence that a project has closed; a topic file's description is its summary."""
    for at, line in enumerate(text.split("\n")[: header_lines(text)], 1):
        name, _, value = line.partition(":")
        if name in ("status", "状态"):
            yield Statement(source, at, line.strip(), "", (), of_field(name, value) or UNKNOWN)
        elif name == "description":
            yield Statement(source, at, value.strip(), value.strip(" \"'"), (), UNKNOWN)


def _statements(source: Source, piece: pieces.Piece) -> list[Statement]:
    def statement(at: int, quote: str, text: str, said: Acceptance) -> Statement:
        line, lead = piece.line and piece.line + at, piece.lead if piece.is_item else ""
        return Statement(
            source,
            line,
            quote,
            text,
            piece.headings,
            said,
            piece.place,
            lead and mask(lead),
            piece.is_item or bool(piece.row),
        )

    if piece.row:
        return [statement(0, piece.lines[0], *_row(piece.row))]
    found, at = [], 0
    words = pieces.NUMBERING.sub("", unwrap(piece.lines))
    # What follows a semicolon may qualify a rule, so only a line about the document is cut there.
    is_about_it = of_sentence("".join(sentences(words[:300])[:1]))[0] != UNKNOWN
    for sentence in map(str.strip, sentences(words, at_semicolons=is_about_it)):
        at, quote = _locate(sentence, piece.lines, at) if len(piece.lines) > 1 else (0, sentence)
        said, rest = of_sentence(sentence)
        found.append(statement(at, quote, trimmed(plain(_NOT_THE_RULE.sub("", rest))), said))
    # An acceptance beside a rule is about that rule.
    rules, beside = [each for each in found if each.text], merged(e.acceptance for e in found if not e.text)
    for each in rules:
        each.acceptance = beside | each.acceptance
    return rules if rules and piece.is_item else found


def _locate(sentence: str, lines: Sequence[str], start: int) -> tuple[int, str]:
    """Where a sentence of wrapped text begins. If markup interrupts it, its first line is the quote."""
    near = [line[: limits.TEXT] for line in lines[start : start + _WRAPPED]]
    opening = (
        n for n, line in enumerate(near) if sentence[:4] in line and sentence[:24] in unwrap(near[n : n + 2])
    )
    at = next(opening, 0)
    return start + at, sentence if squeeze(sentence) in squeeze("\n".join(near[at:])) else near[at].strip()


def _row(row: Sequence[tuple[str, str]]) -> tuple[str, Acceptance]:
    if len(row) == 2 and (said := of_field(row[0][1].rstrip(":："), row[1][1])) is not None:
        return "", said
    read = [(pair, of_field(*pair)) for pair in row]
    said = merged(each for _, each in read if each)
    return row_text([pair for pair, each in read if each is None or each.project]), said


def _sections(source: Source, read: Sequence[Statement]) -> dict[tuple[str, ...], Acceptance]:
    """A line on acceptance speaks for its section; for the whole file if it opens, closes or stands apart in it."""
    with_rules = {
        each.headings[:size] for each in read if each.text for size in range(len(each.headings) + 1)
    }
    sections: dict[tuple[str, ...], Acceptance] = defaultdict(Acceptance)
    for at, each in enumerate(read):
        if at < _OPENING and len(each.quote) <= 80:
            sections[()] |= _banner(each, is_first=not at)
        if each.headings and _ABOUT_ITSELF.fullmatch(each.headings[-1]):
            sections[()] |= of_field("status", each.quote) or UNKNOWN
        elif not each.text or _THIS_DOCUMENT.match(each.quote):
            is_own = each.headings in with_rules and each.headings not in ((), (source.title,))
            is_own = is_own and not _THIS_DOCUMENT.match(each.quote)
            sections[each.headings if is_own else ()] |= each.acceptance
    if (
        read
        and not read[-1].text
        and [name for name, said in sections.items() if said != UNKNOWN] == [read[-1].headings]
    ):
        sections[()] = sections.pop(read[-1].headings)
    return sections


def _banner(opening: Statement, is_first: bool) -> Acceptance:
    """A title that is no heading can call its document a draft or void: 《收费办法》已作废."""
    is_title = not opening.quote.endswith(STOPS) and not opening.is_item
    said = UNKNOWN if opening.acceptance.until else of_name(opening.quote)  # it names its own last day
    if said.status == "ended" and (is_first or is_title) and not re.match("[原旧]|.*同时", opening.quote):
        return Acceptance("ended") if is_title or not opening.text else UNKNOWN
    if is_title and is_first and opening.acceptance.acceptor and not re.search(r"\d", opening.text):
        return opening.acceptance
    return Acceptance("draft") if is_title and opening.text and said.status == "draft" else UNKNOWN


def _hand_down(source: Source, statements: Sequence[Statement], header: Acceptance, counts: bool) -> None:
    """Each statement takes on what its file and its sections say of themselves."""

    def settled(said: Acceptance) -> Acceptance:
        return (
            replace(said, status="accepted" if counts else None) if said.status in (None, "other") else said
        )

    sections = _sections(source, statements)
    stated = header | sections.pop((), UNKNOWN)
    whole = of_name("/".join(Path(source.name).with_suffix("").parts[-2:])) | of_name(source.title) | stated
    # A file that was approved may still be in a folder of drafts.
    if stated.status == "accepted" and of_name(source.title).status is None and whole.status == "draft":
        whole = replace(whole, status="accepted")
    source.acceptance = settled(whole)
    under: dict[tuple[str, ...], Acceptance] = {(): whole, (source.title,): whole}
    for each in statements:
        for size in range(1, len(each.headings) + 1):
            if (path := each.headings[:size]) not in under:
                under[path] = under[path[:-1]] | of_name(path[-1]) | sections.get(path, UNKNOWN)
        each.acceptance = settled(under[each.headings] | each.acceptance)
