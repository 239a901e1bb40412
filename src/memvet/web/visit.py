"""Who is looking, what they asked for, and what a page gives back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from starlette.datastructures import FormData
from starlette.requests import Request

from memvet.frozen import frozen
from memvet.handles.page import PAGE_SIZE, Desk, Done
from memvet.memory import Memory
from memvet.model import values


class Member(NamedTuple):
    """Who is signed in to a team's server."""

    name: str
    is_admin: bool


@frozen
class Visitor:
    """`csrf` is a secret of their session, which every form sends back. No `scopes` means all of them."""

    memory: Memory
    csrf: str
    scopes: tuple[str, ...] | None
    may_decide: bool
    # The store is on their own machine, so a page may read its files and captured messages.
    local: bool = False
    member: Member | None = None

    @property
    def name(self) -> str:
        """What a tab remembers is kept under it."""
        return self.member.name if self.member else ""

    @property
    def may_forget(self) -> bool:
        return self.local or bool(self.member and self.member.is_admin)


@frozen
class Shown:
    template: str
    values: dict[str, Any]


class Moved(NamedTuple):
    """Done, and the visitor goes on to another page."""

    done: Done
    to: str


@frozen
class Visit:
    request: Request
    visitor: Visitor
    desk: Desk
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
    def scope(self) -> str:
        """The one that the page is narrowed to, if any."""
        return self.desk.narrowed(self.asked("scope") if "scope" in self.request.query_params else None)

    def outcomes(self) -> dict[str, dict[str, Any]]:
        """What became of the rows that the page says it shows."""
        ids = self.all_posted("shown") or self.request.query_params.getlist("shown")
        fates = self.desk.fates([values.text("shown", id) for id in ids])
        return {id: fate._asdict() for id, fate in fates.items()}


class Page(NamedTuple):
    path: str
    handle: Callable[[Visit], Shown | Done | Moved | dict[str, Any]]
    method: str = "GET"
