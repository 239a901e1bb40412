"""What one visitor may see of the store. Whatever lies outside it looks the same as nothing."""

from functools import cached_property

from memvet.frozen import frozen, replace
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.cards import Proposal
from memvet.model.errors import MemvetError, shown
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.storage.ledger.listings import Listings
from memvet.storage.store import Store

PAGE_SIZE = 25


@frozen
class Sight:
    store: Store
    allowed: tuple[str, ...] | None  # None means every scope
    local: bool  # the store is on their own machine, so its files and captured messages may be read

    def sees(self, scope: str) -> bool:
        return self.allowed is None or scope in self.allowed

    @property
    def listings(self) -> Listings:
        return Listings(self.store.ledger.db)

    @cached_property
    def scopes(self) -> list[str]:
        """Those to choose from."""
        if self.allowed is not None:
            return sorted(self.allowed)
        projects = (project.scope for project in self.store.ledger.projects.all())
        return sorted({GLOBAL, self.store.scope, *projects, *self.listings.scopes()})

    @cached_property
    def closed(self) -> set[str]:
        return {each.scope for each in self.store.ledger.projects.all() if each.closed_at}

    def checked_scope(self, scope: str) -> str:
        if scope not in self.scopes:
            raise not_found(scope)
        return scope

    @cached_property
    def cards(self) -> list[Proposal]:
        """Those that wait, without their changes."""
        return [card for card in self.store.ledger.cards.open() if self.sees_card(card)]

    @cached_property
    def stamp(self) -> str:
        """Changes whenever a page may have."""
        return f"{self.listings.last_event(self.allowed)}-{sum(card.pending for card in self.cards)}"

    def sees_card(self, card: Proposal) -> bool:
        scopes = self.allowed
        return scopes is None or (card.scope in scopes and not self.listings.reaches_beyond(card.id, scopes))

    def card(self, id: str) -> Proposal:
        """By its own id, or that of one of its changes."""
        change = self.store.ledger.cards.change(values.text("id", id))
        card = self.store.ledger.cards.get(change.proposal_id if change else id)
        if card is None or not self.sees_card(card):
            raise not_found(id)
        return card

    def seen(self, id: str | None) -> Record | None:
        record = self.store.ledger.records.get(values.text("id", id or ""))
        return record if record and self.sees(record.scope) else None

    def record(self, id: str) -> Record:
        if record := self.seen(id):
            return record
        raise not_found(id)


def within(store: Store, scope: str) -> Store:
    """The store as a caller who works in that scope has it."""
    if scope == store.scope:
        return store
    project = store.project_in(scope)
    return replace(confined(store, scope), project=project, root=store.root_of(scope), named=bool(project))


def confined(store: Store, scope: str) -> Store:
    """On a team's server, no link can be followed from one project into another."""
    return replace(store, ledger=store.ledger.within(scope)) if store.shared else store


def not_found(given: str) -> MemvetError:
    message = tr(
        f"There is no {shown(given)} here. Check the address, or search for it.",
        f"这里没有 {shown(given)}。请检查地址，或搜索一下。",
    )
    return MemvetError("unknown_id", message)
