"""Which checked entries get a row. A line that is on record already gets one only if there is news of it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from memvet.features.tidy.card import drafts
from memvet.features.tidy.card.rows import section_of
from memvet.features.tidy.check.findings import Checked, Finding
from memvet.features.tidy.payloads import TidyTable
from memvet.features.tidy.read.index import Entry, Index
from memvet.language.fold import fold, one_line
from memvet.model.cards import Change
from memvet.model.record import UNDONE, Record
from memvet.model.tidying import HISTORY
from memvet.storage.store import Store

# These are worth raising although the owner has accepted the text.
_NEWS = ("backed", "changed", "adopted", "closed", "disagree", "secret")
_OPEN = ("active", "candidate")


class News:
    def __init__(self, store: Store, index: Index) -> None:
        self._store, self._index, self._today = store, index, store.today()
        self._decided = _decided_sources(store, index)
        self._by_text: dict[str, Record] = {}
        self._imported: dict[str, list[Record]] = {}
        saved = f"{HISTORY}/{index.path.stem}."
        marked = {entry.record_id for entry in index.entries}
        for record in store.ledger.records.newest(store.visible(), self._today):
            # What an earlier tidy ended is known too, though its rewrite was cut off or is in another worktree.
            was_tidied = record.reason != UNDONE and any(saved in (each.path or "") for each in record.source)
            if (was_tidied or record.status_on(self._today) in _OPEN) and record.id not in marked:
                self._by_text.setdefault(_letters(record.text), record)
                # An import puts what governs an entry before it.
                if was_tidied or any((each.path or "").endswith(index.path.name) for each in record.source):
                    for ending in _endings(record.text):
                        self._imported.setdefault(ending, []).append(record)

    def changes(self, checked: Sequence[Checked]) -> Iterator[Change]:
        for _, parts in groupby(checked, lambda each: each.entry.written.first):
            yield from filter(None, (self._change(each, part) for part, each in enumerate(parts)))

    def _change(self, checked: Checked, part: int) -> Change | None:
        entry, _, finding = checked
        if finding.stays and (finding.code == "gap" or not entry.record_id):
            return None if entry.section else drafts.proposed(self._store, self._index, checked, part, None)
        record = self._record(entry) if entry.record_id or finding.code != "duplicate" else None
        is_edited = entry.record_id and not (record and is_said(entry, record))
        if is_edited and entry.section == "history":
            return None
        is_open = record and record.status in _OPEN and not record.superseded_by
        if record and not is_edited and not (is_open and self._is_news(entry, finding, record)):
            is_in_place = entry.record_id and entry.section == section_of(record.status)
            return None if is_in_place else drafts.on_record(self._store, checked, part, record)
        return drafts.proposed(
            self._store, self._index, checked, part, record if is_open and not finding.stays else None
        )

    def _record(self, entry: Entry) -> Record | None:
        found = self._store.ledger.records.get(entry.record_id) if entry.record_id else None
        if not found or found.reason == UNDONE or found.scope not in self._store.visible():
            words = _letters(entry.text + entry.body)
            bare = (
                None
                if entry.is_forbidden
                else self._by_text.pop(words, None) or self._by_text.pop(_letters(entry.text), None)
            )
            above = _letters(entry.topic.rpartition(" / ")[2])
            found = next(
                (each for each in self._imported.get(words, ()) if above in _letters(each.text)), bare
            )
        return found.on(self._today) if found else None

    def _is_news(self, entry: Entry, finding: Finding, record: Record) -> bool:
        cited = {each.quote for each in record.source}
        if finding.action == "keep" and any(each.quote in cited for each in finding.evidence):
            return False
        if not entry.record_id:
            return finding.code in _NEWS or finding.action == "history" or record.status == "candidate"
        is_decided = finding.evidence and all(
            each.source.digest in self._decided for each in finding.evidence
        )
        return finding.code in _NEWS and not is_decided


def _decided_sources(store: Store, index: Index) -> set[str]:
    """The digests of the sources behind this index's fully decided cards."""
    cards = (each for each in store.ledger.cards.made_in(store.scope, "tidy") if not each.pending)
    return {
        digest
        for card in cards
        if TidyTable.of(card).path == str(index.path)
        for digest in TidyTable.of(card).sources
    }


def is_said(entry: Entry, record: Record) -> bool:
    """Whether a tidied line still says what its record does, which may have its headings before it."""
    lines = {_letters(entry.text), _letters(entry.text + entry.body)}
    lines |= {re.sub(r"^\d+\.", "", each) for each in lines}
    return not lines.isdisjoint(
        (_letters(record.text), *_endings(record.text), *_endings(record.text + (record.body or "")))
    )


def _endings(text: str) -> list[str]:
    """What may be left of it without the headings before it."""
    starts = [0, *(mark.end() for mark in re.finditer(r": |：| › |\n", text[:600]))]
    return [_letters(text[start:]) for start in starts[:12]]


def _letters(text: str) -> str:
    """What stays of a text however it is wrapped or escaped."""
    return "".join(fold(one_line(text)).replace("\\", "").split())
