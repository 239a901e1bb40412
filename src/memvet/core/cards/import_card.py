"""An import's card: one change for each entry of the files that were read."""

from memvet.core.cards.card_type import CardType
from memvet.language.messages import tr
from memvet.model.views import Choice


class ImportCard(CardType):
    amends = True
    settled_by_a_save = True

    def other_bulk_choices(self) -> list[Choice]:
        return [Choice("unconfirmed", "c", tr("Leave all unconfirmed", "全部留待确认"))]


TYPE = ImportCard()
