"""An agent's ordinary card: one change or, where several concern one record, those rivals."""

from collections.abc import Sequence

from memvet.core import kinds
from memvet.core.admit import timing
from memvet.core.cards.card_type import CardType
from memvet.core.decide import lifecycle
from memvet.core.decide.write import Write
from memvet.frozen import frozen, replace
from memvet.language.messages import tr
from memvet.model.cards import Change, Payload, Proposal
from memvet.model.errors import refuse
from memvet.model.kinds import kind_named
from memvet.model.record import Record
from memvet.model.views import CardView, Choice, RowView
from memvet.storage.store import Store


@frozen
class Proposed(Payload):
    root: str | None = None  # the agent's worktree: a quote may be on a branch that only it has
    asked: bool = False  # the agent said that the owner asked for it


class ProposalCard(CardType):
    is_suggestion = True
    settled_by_a_save = True

    def worktree(self, change: Change) -> str | None:
        return Proposed.of(change).root

    def add(self, write: Write, card: Proposal, change: Change, target: Record | None) -> Record:
        store, draft = write.store, change.draft
        # What it follows without naming it may have been saved while this card waited.
        if not target:
            target = kinds.predecessor(store, draft)
            if (
                target
                and kind_named(target.kind).is_a_report
                and _written_at(store, target) > card.created_at
            ):
                past = replace(draft, status="superseded", superseded_by=target.id, ended_at=write.at)
                return lifecycle.add(write, past)
        if target:
            refuse(timing.in_time(store, draft))
        return lifecycle.add(write, draft, target)

    def bulk_choices(self, card: Proposal) -> list[Choice]:
        return []

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        title = tr("Several changes to one record", "针对同一条记录的多项变更")
        return CardView(title, is_bare=card.pending <= 1)

    def row(self, change: Change) -> RowView:
        usual = super().row(change)
        asked = (
            tr("The agent says that you asked for this.", "智能体说这是你要求的。")
            if Proposed.of(change).asked
            else ""
        )
        return usual._replace(place=change.draft.proposed_by or "", reason=f"{asked} {usual.reason}".strip())


def _written_at(store: Store, record: Record) -> str:
    """When its card was filed, if it came on one."""
    cards = store.ledger.cards
    rows = (each for each in cards.with_digest(record.digest) if each.record_id == record.id)
    card = next((cards.get(each.proposal_id) for each in rows), None)
    return card.created_at if card else record.created_at or ""


TYPE = ProposalCard()
