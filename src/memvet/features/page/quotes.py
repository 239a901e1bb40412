"""A claim beside its evidence: each quote in its surroundings, and the details in which they differ."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from pathlib import Path

from memvet.core.serve.freshness import Freshness, source_path
from memvet.features.page.sight import Sight
from memvet.frozen import frozen
from memvet.language.differences import Difference
from memvet.language.fold import squeeze
from memvet.language.highlights import Piece, marked
from memvet.language.quotes import find_quote
from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, Record
from memvet.model.side_by_side import is_only_origin, quote_differences
from memvet.sources.reader import SourceFile

_LINES_AROUND = 2
_CHARACTERS_AROUND = 140


@frozen
class Quote:
    evidence: Evidence
    before: str
    words: list[Piece]
    after: str
    gone: bool  # it was verified, and its source no longer holds it
    is_origin: bool  # the entry was read from it, which backs nothing


@frozen
class Backing:
    claim: list[Piece]
    quotes: list[Quote]
    differing: list[str]  # the kinds of detail


class Sources:
    """Reads each file once, for the length of one page."""

    def __init__(self, sight: Sight) -> None:
        self._sight = sight
        self._files: dict[Path | None, list[str]] = {None: []}

    def backing(self, record: Record, root: Path | None, *, compare: bool = True) -> Backing:
        found = quote_differences(record) if compare else []
        return Backing(
            marked(record.text, found, "claim"),
            [self._quote(each, root, found) for each in record.source],
            list(dict.fromkeys(each.kind for each in found)),
        )

    def _quote(self, evidence: Evidence, root: Path | None, found: list[Difference]) -> Quote:
        quote, texts = evidence.quote or "", self._texts(evidence, root)
        placed = next(filter(None, (_surroundings(quote, text) for text in texts)), None)
        before, words, after = placed or ("", quote, "")
        pieces = marked(words, found, "quote") if words else []
        gone = bool(texts) and not placed and not self._holds(evidence, root)
        return Quote(evidence, before, pieces, after, gone, is_only_origin(evidence))

    def _holds(self, evidence: Evidence, root: Path | None) -> bool:
        """A document may hold a quote in a form that its plain words do not show."""
        return evidence.type == "file" and Freshness(self._sight.store).holds(evidence, root)

    def _texts(self, evidence: Evidence, root: Path | None) -> list[str]:
        """Where to look for the quote. Only what memvet itself verified here is opened."""
        if not (evidence.quote and evidence.verified and self._sight.local) or evidence.checked_by:
            return []
        if evidence.type == "message":
            message = self._sight.store.ledger.messages.get(evidence.message_id or "")
            return [message.text] if message else []
        if evidence.type != "file":
            return []
        lines, first = self._lines(source_path(evidence, root)), (evidence.line or 1) - 1
        near = lines[max(first - _LINES_AROUND, 0) : first + evidence.quote.count("\n") + _LINES_AROUND + 1]
        return ["\n".join(near), "\n".join(lines)]

    def _lines(self, path: Path | None) -> list[str]:
        if path and path not in self._files:
            try:
                self._files[path] = SourceFile(path).text.split("\n")
            except MemvetError:
                self._files[path] = []
        return self._files[path]


def _surroundings(quote: str, text: str) -> tuple[str, str, str] | None:
    """What comes before the quote, the quote as it stands in the text, and what follows."""
    squeezed = squeeze(text)
    at = find_quote(quote, squeezed)
    if at is None:
        return None

    def letters_until(end: int) -> int:
        return _letters(text[:end])

    # Squeezing changes only white space and forms of letters, so the letters can be counted off.
    skipped, places = _letters(squeezed[:at]), range(len(text) + 1)
    start = bisect_right(places, skipped, key=letters_until) - 1
    end = bisect_left(places, skipped + _letters(quote), key=letters_until)
    before, after = (re.sub("\n\n+", "\n", each) for each in (text[:start].lstrip(), text[end:].rstrip()))
    if len(before) > _CHARACTERS_AROUND:
        before = "…" + re.sub(r"^[A-Za-z]+", "", before[-_CHARACTERS_AROUND:])
    if len(after) > _CHARACTERS_AROUND:
        after = re.sub(r"[A-Za-z]+$", "", after[:_CHARACTERS_AROUND]) + "…"
    return before, text[start:end], after


def _letters(text: str) -> int:
    return len("".join(unicodedata.normalize("NFKC", text).split()))
