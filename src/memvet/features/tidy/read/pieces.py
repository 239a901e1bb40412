"""A source's paragraphs, items and rows, each with what stands above it, from Markdown or from a document."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from memvet.features.tidy.read.acceptance import of_sentence
from memvet.features.tidy.read.prose import outside_fences, plain, sentences, table_rows
from memvet.sources.blocks import BULLET, STOPS, indent, is_label
from memvet.sources.documents.passage import Passage
from memvet.sources.outline import Entry, outline

NUMBERING = re.compile(
    r"^\s*(?:[-*+>]\s+|[•●○▪■◦]\s*|\d{1,3}(?:\.\d{1,3})+\.?\s+(?=[A-Z\u4e00-\u9fff])|\d{1,3}(?:[.)]\s+|[.、](?!\d))"
    r"|第.{1,7}条\s*|[一二三四五六七八九十]{1,3}、|[(（][一二三四五六七八九十a-z\d]{1,2}[)）]\s*)+"
)
_CLAUSE = re.compile(r"第.{1,7}条|\d{1,3}(?:\.\d{1,3})+(?=\.?\s)")
_NUMBER = re.compile(r"[一二三四五六七八九十a-z\d]+")


class Piece(NamedTuple):
    lines: Sequence[str]
    line: int | None  # the first, in a file that has lines
    place: str | None
    headings: tuple[str, ...]
    lead: str = ""  # of the list that it is in
    is_item: bool = False
    row: Sequence[tuple[str, str]] = ()  # its cells, with their columns' names


def of_markdown(text: str) -> Iterator[Piece]:
    for number, entry in enumerate(outline(text).entries):
        rows, above = dict(table_rows(list(entry.raw))), [(-1, entry.lead)]
        for at, lines in _runs(entry, rows, is_first=not number):
            margin, is_item = indent(entry.raw[at]), bool(BULLET.match(lines[0]))
            # Prose leads the items below it, and an item those that are indented under it.
            above = [each for each in above if each[0] < margin] if is_item else above[:1]
            lead = " ".join(words for _, words in above).strip()
            yield Piece(lines, entry.first + at, None, entry.headings, lead, is_item, rows.get(at, ()))
            above.append((margin if is_item else -1, plain(NUMBERING.sub("", " ".join(lines)))[-300:]))


def _runs(
    entry: Entry, rows: dict[int, list[tuple[str, str]]], is_first: bool
) -> list[tuple[int, list[str]]]:
    """Lines that are one text. A title, a header's field or a numbered clause is no part of its neighbour."""
    runs: list[tuple[int, list[str]]] = []
    is_open = False
    for at, written in outside_fences(list(entry.raw)):
        line = written.strip().lstrip("> ")
        if not line or (line.startswith("|") and at not in rows):
            is_open = False
            continue
        is_apart = at in rows or (len(entry.raw) > 1 and not of_sentence(NUMBERING.sub("", line))[1])
        if (line[0].islower() and is_open) or (is_open and not is_apart and not NUMBERING.match(line)):
            runs[-1][1].append(line)
        else:
            runs.append((at, [line]))
        is_title = (
            is_first and not at and not entry.headings and entry.form == "paragraph" and len(line) <= 40
        )
        is_open = not is_apart and not (is_title and not "".join(entry.raw[1:2])[:1].islower())
    return runs


def of_document(passages: Sequence[Passage]) -> Iterator[Piece]:
    above: list[Passage] = []
    lead, depth = "", 0
    styles: set[str] = set()  # of the numbers under the lead-in
    for at, each in enumerate(passages):
        if each.level:
            above, lead = [*(it for it in above if it.level < each.level), each], ""
        elif (clause := _CLAUSE.match(each.text)) and clause[0].count(".") <= depth:
            lead = ""  # the next article is no item of the one before
        elif not clause and (mark := NUMBERING.match(each.text)) and (number := _NUMBER.search(mark[0])):
            style = _NUMBER.sub("", mark[0]).strip() + ("1" if number[0].isascii() else "一")
            if number[0] in ("1", "一", "a", "i") or is_label(passages[at - 1].text):
                styles.add(style)
            elif style not in styles:
                lead = ""  # it goes on with a list that began before the lead-in
        # A list in Word or HTML has no marks, so what follows a lead-in is its item until the next one.
        is_item = bool(NUMBERING.match(each.text)) or (bool(lead) and not each.text.endswith(STOPS))
        names = each.columns or [""] * len(each.cells)
        row = [pair for pair in zip(names, each.cells, strict=False) if pair[1]]
        headings = tuple(it.text for it in above)
        yield Piece([each.text], each.line or None, each.place, headings, lead, is_item, row)
        if is_label(each.text):
            lead = " ".join(sentences(each.text)[-2:])[-300:]
            styles = set()
            depth = clause[0].count(".") if (clause := _CLAUSE.match(each.text)) else 0
        elif not is_item and len(each.text) > 120:
            lead = ""
