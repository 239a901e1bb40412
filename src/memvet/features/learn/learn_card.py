"""The card of rules that were learned from past conversations."""

from collections.abc import Sequence

from memvet.core.cards.card_type import CardType
from memvet.frozen import frozen
from memvet.language.messages import tr
from memvet.model.cards import Change, Payload, Proposal
from memvet.model.views import CardView, RowView


@frozen
class Repeated(Payload):
    times: int = 0
    days: Sequence[str] = ()  # of its quotes, in their order


def times_said(times: int) -> str:
    english = {1: "once", 2: "twice"}.get(times, f"{times:,} times")
    return tr(f"You said this {english}", f"你说过 {times:,} 次")


class LearnCard(CardType):
    settled_by_a_save = True
    row_by_row = True

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(tr("Learned from what you said", "从你说过的话中学到的"))

    def row(self, change: Change) -> RowView:
        row, said = super().row(change), Repeated.of(change)
        return (
            row._replace(facts=[(times_said(said.times), ", ".join(dict.fromkeys(said.days)))])
            if said.times
            else row
        )


TYPE = LearnCard()
