"""The card on which an agent's keywords wait: one change for each record."""

from collections.abc import Sequence

from memvet.core.cards.card_type import CardType
from memvet.language.messages import tr
from memvet.model.cards import Change, Proposal
from memvet.model.views import CardView


class KeywordsCard(CardType):
    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(tr("Other words to find records by", "用于查找记录的其他说法"))


TYPE = KeywordsCard()
