"""The one reader of a file that is cited or checked against, whether it is text or a document."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from memvet.language.fold import squeeze
from memvet.language.messages import tr
from memvet.language.quotes import find_quote, line_of_quote
from memvet.model import limits
from memvet.model.errors import MemvetError, shown
from memvet.sources.text import decode, file_digest, read_bytes

if TYPE_CHECKING:
    from memvet.sources.documents.passage import Passage

_PDF, _OFFICE = b"%PDF-", (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MARKUP = (".html", ".htm", ".xhtml", ".csv", ".tsv")
_PACKED = (".pdf", ".docx", ".xlsx")


class Found(NamedTuple):
    """Where a quote is: a text file has lines, and a document has places."""

    line: int | None
    place: str | None = None


class SourceFile:
    """It is parsed only when its words are asked for."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = read_bytes(path, limits.SOURCE_FILE)
        self.digest = file_digest(self.data)
        self.is_packed = self.data.startswith((_PDF, *_OFFICE)) or path.suffix.lower() in _PACKED
        self.is_document = self.is_packed or path.suffix.lower() in _MARKUP

    @cached_property
    def text(self) -> str:
        """A document's passages, one to a line; any other file as it is written."""
        if self.is_document:
            return "\n".join(each.text.replace("\n", " ") for each in self.passages)
        return self._written

    @cached_property
    def passages(self) -> list["Passage"]:
        """A document's."""
        from memvet.sources.documents.passage import Unreadable

        try:
            return self._parsed()
        except MemvetError:
            raise
        except Unreadable as error:
            cause = str(error)
        except Exception as error:  # each library fails on a damaged file in its own ways
            detail = shown(str(error) or type(error).__name__)
            cause = tr(
                f"it is damaged ({detail}). Open it and save it again.",
                f"文件已损坏（{detail}）。请打开后重新保存。",
            )
        raise MemvetError(
            "not_text", tr(f"Cannot read {self.path}: {cause}", f"无法读取 {self.path}：{cause}")
        )

    def holds(self, quote: str) -> bool:
        is_there = find_quote(self._plain(quote), self._squeezed) is not None
        return is_there or (self.is_document and self._as_written(quote) is not None)

    def find(self, quote: str) -> Found | None:
        if not self.is_document:
            return self._as_written(quote)
        at = find_quote(self._plain(quote), self._squeezed)
        if at is None:
            return self._as_written(quote)
        # Squeezing changes only white space, so the characters before the quote can be counted off.
        ends = list(accumulate(len(self._plain(each.text).replace(" ", "")) for each in self.passages))
        passage = self.passages[min(bisect_right(ends, at - self._squeezed.count(" ", 0, at)), len(ends) - 1)]
        return Found(passage.line or None, passage.place)

    def _as_written(self, quote: str) -> Found | None:
        """A quote from a page's source, tags and all, is as good as one from its words."""
        line = None if self.is_packed else line_of_quote(quote, self._written)
        return Found(line) if line else None

    def _plain(self, text: str) -> str:
        """Whoever quotes a table's row puts bars between its cells."""
        return squeeze(text.replace("|", " ") if self.is_document else text)

    @cached_property
    def _squeezed(self) -> str:
        return self._plain(self.text)

    @cached_property
    def _written(self) -> str:
        return decode(self.data, self.path)

    def _parsed(self) -> list["Passage"]:
        suffix = self.path.suffix.lower()
        if self.data.startswith(_PDF) or suffix == ".pdf":
            from memvet.sources.documents import pdf

            return list(pdf.passages(self.data))
        if self.is_packed:
            from memvet.sources.documents import office

            return list(office.passages(self.data))
        from memvet.sources.documents import markup

        return list(
            markup.csv_passages(self._written)
            if suffix.endswith("sv")
            else markup.html_passages(self._written)
        )
