"""A claim beside its evidence: each quote in its surroundings, and the details in which they differ."""

from dataclasses import dataclass
from pathlib import Path

from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, Record
from memvet.recall.freshness import source_path
from memvet.store.reading import read_text
from memvet.text.differences import Difference, differences
from memvet.web.marking import Piece, marked, surroundings
from memvet.web.visit import Visit

_LINES_AROUND = 2


@dataclass(frozen=True)
class Quote:
    evidence: Evidence
    before: str
    words: list[Piece]
    after: str
    gone: bool  # it was verified, and its source no longer holds it


@dataclass(frozen=True)
class Backing:
    claim: list[Piece]
    quotes: list[Quote]
    differing: list[str]  # the kinds of detail


class Sources:
    """Reads each file once, for the length of one page."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._files: dict[Path | None, list[str]] = {None: []}

    def backing(self, record: Record, root: Path | None, *, compare: bool = True) -> Backing:
        for_text = (each for each in record.source if not each.supports or "text" in each.supports)
        # What a command printed is a result, and no wording of the claim.
        quoted = "\n".join(each.quote for each in for_text if each.quote and each.type != "command")
        found = differences(record.text, quoted) if quoted and compare and quoted != record.text else []
        return Backing(
            marked(record.text, (each.text for each in found if each.side == "claim")),
            [self._quote(each, root, found) for each in record.source],
            list(dict.fromkeys(each.kind for each in found)),
        )

    def _quote(self, evidence: Evidence, root: Path | None, found: list[Difference]) -> Quote:
        quote, texts = evidence.quote or "", self._texts(evidence, root)
        placed = next(filter(None, (surroundings(quote, text) for text in texts)), None)
        before, words, after = placed or ("", quote, "")
        pieces = marked(words, (each.text for each in found if each.side == "quote")) if words else []
        return Quote(evidence, before, pieces, after, bool(texts) and not placed)

    def _texts(self, evidence: Evidence, root: Path | None) -> list[str]:
        """Where to look for the quote. Only what memvet itself verified here is opened."""
        visit = self._visit
        if not (evidence.quote and evidence.verified and visit.visitor.local) or evidence.checked_by:
            return []
        if evidence.type == "message":
            message = visit.store.ledger.messages.get(evidence.message_id or "")
            return [message.text] if message else []
        if evidence.type != "file":
            return []
        lines, first = self._lines(source_path(evidence, root)), (evidence.line or 1) - 1
        near = lines[max(first - _LINES_AROUND, 0) : first + evidence.quote.count("\n") + _LINES_AROUND + 1]
        return ["\n".join(near), "\n".join(lines)]

    def _lines(self, path: Path | None) -> list[str]:
        if path and path not in self._files:
            try:
                self._files[path] = read_text(path).split("\n")
            except MemvetError:
                self._files[path] = []
        return self._files[path]
