"""Which entries of an import are known already, on record or on a card."""

from dataclasses import dataclass, field
from typing import NamedTuple

from memvet.core.cards import type_of
from memvet.language.fold import fold
from memvet.language.messages import label, tr
from memvet.model.cards import Change
from memvet.model.record import UNDONE, Record
from memvet.storage.store import Store


class Repeat(NamedTuple):
    reason: str
    of: str  # the id of what it repeats, if that has one


@dataclass
class Repeats:
    store: Store
    # An entry that is saved at once settles the cards that hold it, where otherwise it would repeat them.
    saving: bool
    settled: dict[str, dict[str, Change]] = field(default_factory=dict)  # by digest, then by id
    # What the file says was replaced. A later version with the same text, as for a new trigger, is no repeat of it.
    replaced: set[str] = field(default_factory=set)

    def known(self, draft: Record) -> Repeat | None:
        records = self.store.ledger.records
        if draft.id and records.forgotten(draft.id):
            return Repeat(tr("It was forgotten.", "这条记录已被抹除。"), "")
        if record := self._named_by(draft) or self._on_record(draft):
            id, status = record.id, label(record.status_on(self.store.today()))
            return Repeat(tr(f"It is on record as {id} ({status}).", f"已有相同记录 {id}（{status}）。"), id)
        return self._on_a_card(draft)

    def _named_by(self, draft: Record) -> Record | None:
        """A tidied line names its record, but gives neither its scope nor its subject, and may be cut short."""
        named = self.store.ledger.records.get(draft.id) if draft.id and not draft.created_at else None
        if not named or named.reason == UNDONE or named.scope not in self.store.visible():
            return None
        said, shown = fold(named.text), fold(draft.text).replace("\\", "").removesuffix("…")
        return named if said.startswith(shown) or shown.endswith(said) else None

    def _on_record(self, draft: Record) -> Record | None:
        undone, records = draft.reason == UNDONE, self.store.ledger.records
        alike = [each for each in records.with_digest(draft.digest) if (each.reason == UNDONE) == undone]
        if draft.id and draft.created_at:
            # From another store, where 14 days, then 7, then 14 again are three records.
            same = [each for each in alike if each.created_at == draft.created_at]
            alike = same or [
                each
                for each in alike
                if each.status == draft.status == "active"
                and each.overlaps(draft)
                and each.id not in self.replaced
            ]
        return alike[-1] if alike else None

    def _on_a_card(self, draft: Record) -> Repeat | None:
        cards = self.store.ledger.cards
        for other in cards.with_digest(draft.digest):
            if not self.saving and other.state in ("pending", "rejected"):
                card, state = other.proposal_id, label(other.state)
                reason = tr(f"It is {state} on card {card}.", f"已在卡片 {card} 上（{state}）。")
                return Repeat(reason, other.draft.id)
            holder = cards.get(other.proposal_id) if other.state == "pending" and not other.target else None
            if holder and type_of(holder).settled_by_a_save:
                self.settled.setdefault(draft.digest, {})[other.id] = other
        return None
