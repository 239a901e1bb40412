"""The card that asks which of two machines' versions holds. Its draft is a candidate that is on record."""

from collections.abc import Sequence

from memvet.core.admit import timing
from memvet.core.cards.card_type import CardType
from memvet.core.decide import lifecycle
from memvet.core.decide.write import Write
from memvet.core.serve.lookup import find_record
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.cards import Change, Proposal
from memvet.model.errors import refuse
from memvet.model.record import Record
from memvet.model.views import CardView, Choice, RowView


class RivalCard(CardType):
    in_bulk = False

    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        candidate = find_record(write.store, change.draft.id)
        target = find_record(write.store, change.target) if change.target else None
        if change.text != candidate.text:
            raise values.bad_value(
                "text", "left as it is: choose one, then replace it", "原文：请先选定一条，再替换它"
            )
        refuse(timing.changeable(target, "replace") if target else [])
        return lifecycle.stand_in(write, candidate, target) if change.draft.status == "active" else candidate

    def reject(self, write: Write, card: Proposal, change: Change) -> Change:
        candidate = write.ledger.records.get(change.draft.id)
        if candidate and candidate.status == "candidate":
            lifecycle.end(write, candidate, "archived", change.reason)
        return change

    def choices(self, change: Change) -> list[Choice]:
        keep = Choice("reject", "r", tr("Keep the other", "保留另一条"))
        return [keep] if change.blocked else [Choice("accept", "a", tr("Use this one", "改用这一条")), keep]

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(tr("Two of your machines changed the same thing", "你的两台机器改了同一件事"))

    def row(self, change: Change) -> RowView:
        row = super().row(change)
        why = tr(
            "Two of your machines changed this before they synced. The other version holds until you choose.",
            "你的两台机器在同步之前都改了这件事。在你选定之前，以另一条为准。",
        )
        return row._replace(facts=[(tr("Why it waits", "为何待审"), why), *row.facts])


TYPE = RivalCard()
