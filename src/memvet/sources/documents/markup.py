"""HTML and CSV: text files whose words are not as they are written."""

import csv
import io
from collections.abc import Iterator
from html.parser import HTMLParser

from memvet.sources.documents.passage import Passage, table

_UNSEEN = {"script", "style", "template", "nav", "del", "s", "strike", "svg", "noscript"}
_INLINE = {"a", "abbr", "b", "code", "em", "font", "i", "ins", "kbd", "mark", "small", "span", "strong"}
_INLINE |= {"sub", "sup", "time", "u", "q", "cite", "wbr", "img", "label"}


def csv_passages(text: str) -> Iterator[Passage]:
    lines = text.split("\n")
    delimiter = max(",\t;", key=text[:4096].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter)
    rows, done = [], 0
    for cells in reader:
        rows.append(Passage("\n".join(lines[done : reader.line_num]), line=done + 1, cells=cells))
        done = reader.line_num
    for row in table(rows):
        yield row if row.cells else row._replace(text=row.text.strip(f'{delimiter}" '))


def html_passages(text: str) -> list[Passage]:
    page = _Page()
    page.feed(text)
    page.close()
    page.end_table()
    page.end_passage()
    return page.passages


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.passages: list[Passage] = []
        self._words: list[str] = []
        self._rows: list[
            tuple[int, list[list[str]]]
        ] = []  # of the open table: the line, and each cell's words
        self._unseen: list[str] = []
        self._line = self._level = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen.append(tag)
        elif tag == "tr":
            self.end_passage()
            self._rows.append((self.getpos()[0], [[]]))
        elif tag in ("td", "th") and self._rows:
            self._rows[-1][1].append([])
        elif tag not in _INLINE:
            self._break(tag)
            self._level = (
                1 if tag == "title" else int(tag[1]) + 1 if tag[0] == "h" and tag[1:2].isdecimal() else 0
            )

    def handle_endtag(self, tag: str) -> None:
        if tag in self._unseen[-1:]:
            self._unseen.pop()
        elif tag not in _INLINE:
            self._break(tag)
            self._level = 0

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._rows:
            self._rows[-1][1][-1].append(data)
        elif self._words or data.strip():
            if not self._words:
                self._line = self.getpos()[0] + data[: len(data) - len(data.lstrip())].count("\n")
            self._words.append(data)

    def _break(self, tag: str) -> None:
        if tag == "table":
            self.end_table()
        if self._rows:
            self.handle_data(" ")
        else:
            self.end_passage()

    def end_passage(self) -> None:
        if text := " ".join("".join(self._words).split()):
            self.passages.append(Passage(text, line=self._line, level=self._level))
        self._words = []

    def end_table(self) -> None:
        rows = (Passage("", line=line, cells=["".join(each) for each in cells]) for line, cells in self._rows)
        self.passages += table(row._replace(cells=row.cells[1:] or row.cells) for row in rows)
        self._rows = []
