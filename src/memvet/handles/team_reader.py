"""What a member reads of one project on a team's server.

Each method is an operation of the JSON API: its parameters are the request's fields, and its docstring describes it.
"""

from typing import Any

from memvet.core.decide import inbox
from memvet.core.serve import answer, lookup
from memvet.core.serve import context as contexts
from memvet.frozen import frozen
from memvet.model import limits, values
from memvet.model.cards import Proposal
from memvet.model.record import Record
from memvet.model.reports import Explained
from memvet.model.results import Answer, Context, Event
from memvet.model.scope import View
from memvet.storage.store import Store

# How many of a project's newest records a prompt is matched against.
_KEYWORDS = 2_000


@frozen
class Records:
    records: list[Record]


@frozen
class Cards:
    proposals: list[Proposal]


@frozen
class Events:
    events: list[Event]


@frozen
class Opening:
    records: list[Record]
    current: int
    history: int


class ProjectReader:
    def __init__(self, store: Store) -> None:
        self._store = store

    def recall(
        self,
        query: str,
        limit: int = 10,
        as_of: str = "",
        history: bool = False,
        kind: str = "",
        tag: str = "",
    ) -> Answer:
        """Search what holds. The caller checks that quoted files still hold their quotes."""
        return answer.recall(
            self._store, query, limit=limit, as_of=as_of, history=history, kind=kind, tag=tag
        )

    def context(self, task: str = "", budget: int = 6_000) -> Context:
        """What an agent should know at the start, as text."""
        return contexts.context(self._store, task=task, budget=budget)

    def opening(self, task: str = "", paths: list[str] | None = None, budget: int = 6_000) -> Opening:
        """The records from which a client makes its own context."""
        about = " ".join((task, *(f"./{path}/" for path in paths or () if path not in task)))
        shared = contexts.for_a_member(
            self._store, about[: limits.QUERY], contexts.read_budget(self._store, budget)
        )
        return Opening(list(shared.records), shared.current, shared.history)

    def keywords(self) -> dict[str, list[dict[str, str]]]:
        """The id, subject and search words of the newest records, so that a client need not send its prompts."""
        rows = self._store.ledger.records.newest_words(
            View((self._store.scope,), self._store.today()), _KEYWORDS
        )
        return {
            "records": [dict(zip(("id", "subject", "words", "keywords"), row, strict=True)) for row in rows]
        }

    def get(self, ids: list[str]) -> Records:
        """Records by their ids, whatever their status."""
        return Records([lookup.find_record(self._store, id) for id in values.labels("ids", ids)])

    def triggers(self) -> dict[str, list[list[str]]]:
        """Each record's id with a type and a pattern, so that a client need not send its commands."""
        return {"triggers": list(map(list, self._store.ledger.triggers.of([self._store.scope])))}

    def triggered(self, ids: list[str] | None = None) -> Records:
        """As `get`, but passing over what has been forgotten. With no ids, every record that has triggers."""
        ledger = self._store.ledger
        wanted = values.labels("ids", ids) if ids else {e.id for e in ledger.triggers.of([self._store.scope])}
        return Records(list(filter(None, map(ledger.records.get, wanted))))

    def has(self, id: str) -> dict[str, bool]:
        """Whether a record, card, change or receipt of this project has an id that starts so."""
        ledger, prefix = self._store.ledger, values.text("id", id).lower()
        return {
            "found": any(table.starting(prefix) for table in (ledger.records, ledger.cards, ledger.audit))
        }

    def explain(self, id: str) -> Explained:
        """A record with its history, or what became of a suggestion."""
        return lookup.explain(self._store, id, as_agent=True)

    def browse(
        self, kind: str = "", status: str = "active", tag: str = "", limit: int | None = None
    ) -> Records:
        """Browse, newest first."""
        return Records(answer.browse(self._store, kind=kind, status=status, tag=tag, limit=limit))

    def quoting_files(self) -> Records:
        """The records that hold and can go stale, for a client to check against its worktree."""
        quoting = (
            each.on(self._store.today())
            for each in self._store.ledger.records.perishable([self._store.scope])
        )
        return Records([each for each in quoting if each.status == "active"])

    def export(self) -> Records:
        """Every record with its history, oldest first, as `import` takes them."""
        with self._store.ledger.snapshot():
            return Records(list(self._store.ledger.records.each([self._store.scope])))

    def waiting(self) -> dict[str, Any]:
        """The project's name, how many cards wait, and since when."""
        total, since = self._store.ledger.cards.waiting(self._store.scope)
        return {"project": self._store.project and self._store.project.name, "cards": total, "since": since}

    def inbox(self, max_changes: int | None = None) -> Cards:
        """Every card that waits, each with up to `max_changes` of its changes."""
        return Cards(inbox.cards(self._store, max_changes))

    def card(self, id: str, limit: int | None = None, text: str = "") -> Cards:
        """One card if it waits or, by a change's id, with that change alone, as it would be with `text`."""
        whole = lookup.whole_id(id, self._store.ledger.cards.starting, "inbox")
        card = inbox.read(self._store, whole, limit, values.text("text", text))
        return Cards([card] if card else [])

    def log(self, limit: int = 100) -> Events:
        """The audit log, newest first."""
        return Events(self._store.ledger.audit.events([self._store.scope], limit))

    def last_write(self) -> Events:
        """The member's own latest write that still stands, if there is one."""
        audit = self._store.ledger.audit
        latest = audit.event_of(audit.last_receipt(self._store.scope, self._store.owner) or "")
        return Events([latest] if latest else [])
