"""Going through the inbox a card at a time, in the terminal or in a chat's form."""

from memvet.backends import backend_for
from memvet.core.cards import type_named
from memvet.core.decide import inbox, sync
from memvet.handle import store_of
from memvet.memory import Memory
from memvet.model.cards import Change, Proposal
from memvet.model.views import Choice, RowView


class Review:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def card(self, id: str, limit: int | None = None, text: str | None = None) -> Proposal | None:
        """A card that waits or, by a change's id, its card with that change alone, as it would be with `text`."""
        with store_of(self._memory) as store:
            return backend_for(store).card(id, limit, text)

    def own_cards(self, limit: int) -> tuple[list[Proposal], str]:
        """This machine's alone, for an agent's process, which never uses a reviewer's token; and its scope."""
        with store_of(self._memory) as store:
            sync.sync_quietly(store)
            return inbox.cards(store, limit), store.scope

    def still_waiting(self) -> tuple[int, list[str]]:
        """How many cards wait on this machine, and what there is to say of the team's."""
        with store_of(self._memory) as store:
            return store.ledger.cards.waiting()[0], backend_for(store).team_news()


class CardDisplay:
    """How cards of one type are shown, and what the owner is offered."""

    def __init__(self, type: str) -> None:
        self._type = type_named(type)
        self.in_bulk = self._type.in_bulk
        self.is_asked_whole = self.in_bulk and not self._type.row_by_row

    def row(self, change: Change) -> RowView:
        return self._type.row(change)

    def choices(self, change: Change) -> list[Choice]:
        return self._type.choices(change)

    def is_unjudged(self, change: Change) -> bool:
        return self._type.is_unjudged(change)

    def bulk_choices(self, card: Proposal) -> list[Choice]:
        return self._type.bulk_choices(card) if self.in_bulk else []
