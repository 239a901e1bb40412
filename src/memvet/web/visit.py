"""Who is looking, and what one request may see. Every page reads the store through a `Visit`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from starlette.datastructures import FormData
from starlette.requests import Request

from memvet.language.messages import tr
from memvet.memory import Memory
from memvet.model import values
from memvet.model.cards import Proposal
from memvet.model.errors import MemvetError, shown
from memvet.model.record import Record
from memvet.model.results import Receipt
from memvet.model.scope import GLOBAL
from memvet.storage.ledger.listings import Listings
from memvet.storage.store import Store

PAGE_SIZE = 25


@dataclass(frozen=True)
class Visitor:
    """`csrf` is a secret of their session, which every form sends back. No `scopes` means all of them."""

    memory: Memory
    csrf: str
    scopes: tuple[str, ...] | None
    may_decide: bool
    # The store is on their own machine, so a page may read its files and captured messages.
    local: bool = False
    sign_out: str | None = None  # where a form posts to end the session

    def sees(self, scope: str) -> bool:
        return self.scopes is None or scope in self.scopes


@dataclass(frozen=True)
class Shown:
    template: str
    values: dict[str, Any]


@dataclass(frozen=True)
class Done:
    """What an action did, and the page to `go` to if the visitor should not stay."""

    message: str
    receipt: Receipt | None = None
    go: str | None = None
    notes: list[str] = field(default_factory=list)
    details: str | None = None  # a page that tells more
    other_receipts: list[Receipt] = field(default_factory=list)  # undone together with `receipt`


@dataclass(frozen=True)
class Visit:
    request: Request
    visitor: Visitor
    store: Store
    form: FormData
    agents_language: str  # the owner's setting, whatever language the page is in

    def asked(self, name: str) -> str:
        return values.text(name, self.request.query_params.get(name, ""))

    def posted(self, name: str) -> str:
        return str(self.form.get(name, ""))

    def all_posted(self, name: str) -> list[str]:
        return [str(value) for value in self.form.getlist(name)]

    @property
    def id(self) -> str:
        return str(self.request.path_params["id"])

    @property
    def page(self) -> int:
        return int(values.number("page", self.asked("page") or 1, 1, 10**6))

    @property
    def offset(self) -> int:
        return (self.page - 1) * PAGE_SIZE

    @property
    def listings(self) -> Listings:
        return Listings(self.store.ledger.db)

    @cached_property
    def scopes(self) -> list[str]:
        """Those to choose from."""
        if self.visitor.scopes is not None:
            return sorted(self.visitor.scopes)
        projects = (project.scope for project in self.store.ledger.projects.all())
        return sorted({GLOBAL, self.store.scope, *projects, *self.listings.scopes()})

    @property
    def scope(self) -> str:
        """The one that the page is narrowed to, if any. `memvet ui --project` starts with that project."""
        named = self.store.scope if self.store.named and self.visitor.local else ""
        chosen = self.asked("scope") if "scope" in self.request.query_params else named
        return chosen and self.checked_scope(chosen)

    @property
    def own_scope(self) -> str:
        return self.store.scope if self.store.scope in self.scopes else next(iter(self.scopes), "")

    def checked_scope(self, scope: str) -> str:
        if scope not in self.scopes:
            raise not_found(scope)
        return scope

    @cached_property
    def cards(self) -> list[Proposal]:
        """Those that wait, without their changes."""
        return [card for card in self.store.ledger.cards.open() if self._sees_card(card)]

    @cached_property
    def stamp(self) -> str:
        """Changes whenever a page may have."""
        return f"{self.listings.last_event(self.visitor.scopes)}-{sum(card.pending for card in self.cards)}"

    def _sees_card(self, card: Proposal) -> bool:
        scopes = self.visitor.scopes
        return scopes is None or (card.scope in scopes and not self.listings.reaches_beyond(card.id, scopes))

    def card(self, id: str) -> Proposal:
        """By its own id, or that of one of its changes."""
        change = self.store.ledger.cards.change(values.text("id", id))
        card = self.store.ledger.cards.get(change.proposal_id if change else id)
        if card is None or not self._sees_card(card):
            raise not_found(id)
        return card

    def seen(self, id: str | None) -> Record | None:
        record = self.store.ledger.records.get(values.text("id", id or ""))
        return record if record and self.visitor.sees(record.scope) else None

    def record(self, id: str) -> Record:
        """A record in another scope looks the same as none."""
        if record := self.seen(id):
            return record
        raise not_found(id)


class Page(NamedTuple):
    path: str
    handle: Callable[[Visit], Shown | Done | dict[str, Any]]
    method: str = "GET"


def within(store: Store, scope: str) -> Store:
    """The store as a caller who works in that scope has it."""
    if scope == store.scope:
        return store
    project = store.project_in(scope)
    return replace(confined(store, scope), project=project, root=store.root_of(scope), named=bool(project))


def confined(store: Store, scope: str) -> Store:
    """On a team's server, no link can be followed from one project into another."""
    return replace(store, ledger=store.ledger.within(scope)) if store.member else store


def not_found(given: str) -> MemvetError:
    message = tr(
        f"There is no {shown(given)} here. Check the address, or search for it.",
        f"这里没有 {shown(given)}。请检查地址，或搜索一下。",
    )
    return MemvetError("unknown_id", message)
