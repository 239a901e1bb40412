"""What the JSON API offers. An operation's parameters are its request's fields, and its docstring describes it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypedDict, TypeVar

from memvet.core import kinds
from memvet.core.admit import authority
from memvet.core.decide import decide, inbox, owner, projects, undo
from memvet.core.decide.imports import Place, bring_in
from memvet.core.decide.propose import propose
from memvet.core.serve import answer, lookup
from memvet.core.serve import context as contexts
from memvet.features.forget import erase
from memvet.language.messages import tr
from memvet.model import limits, values
from memvet.model.cards import Proposal
from memvet.model.drafts import read_record
from memvet.model.errors import MemvetError, refuse
from memvet.model.record import Record, Turn
from memvet.model.reports import Explained, Imported
from memvet.model.results import Answer, Context, Event, Outcome, Receipt
from memvet.model.scope import View, read_name
from memvet.storage.store import Member, Store

Function = TypeVar("Function", bound=Callable[..., object])

# How many of a project's newest records a prompt is matched against.
_KEYWORDS = 2_000


class Operation(NamedTuple):
    access: str
    function: Callable[..., object]
    largest: int  # the request, in bytes
    quick: bool  # hooks and agents wait for it
    # The others serve memvet's own client, and are not described. Older clients call them still, so to change
    # one, add another beside it.
    public: bool


OPERATIONS: dict[str, Operation] = {}


def _offer(
    name: str, access: str, largest: int = limits.RECORD_FILE, *, quick: bool = False, public: bool = True
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        OPERATIONS[name] = Operation(access, function, largest, quick, public)
        return function

    return register


class Records(TypedDict):
    records: list[Record]


class Cards(TypedDict):
    proposals: list[Proposal]


class Events(TypedDict):
    events: list[Event]


@dataclass(frozen=True)
class Opening:
    records: list[Record]
    current: int
    history: int


# Reading


@_offer("recall", "agent", quick=True)
def _recall(
    store: Store,
    query: str,
    limit: int = 10,
    as_of: str = "",
    history: bool = False,
    kind: str = "",
    tag: str = "",
) -> Answer:
    """Search what holds. The caller checks that quoted files still hold their quotes."""
    return answer.recall(store, query, limit=limit, as_of=as_of, history=history, kind=kind, tag=tag)


@_offer("context", "agent", quick=True)
def _context(store: Store, task: str = "", budget: int = 6_000) -> Context:
    """What an agent should know at the start, as text."""
    return contexts.context(store, task=task, budget=budget)


@_offer("opening", "agent", quick=True, public=False)
def _opening(store: Store, task: str = "", paths: list[str] | None = None, budget: int = 6_000) -> Opening:
    """The records from which a client makes its own context."""
    about = " ".join((task, *(f"./{path}/" for path in paths or () if path not in task)))
    lent = contexts.to_lend(store, about[: limits.QUERY], contexts.read_budget(store, budget))
    return Opening(list(lent.records), lent.current, lent.history)


@_offer("keywords", "agent", quick=True, public=False)
def _keywords(store: Store) -> dict[str, list[dict[str, str]]]:
    """The id, subject and search words of the newest records, so that a client need not send its prompts."""
    rows = store.ledger.search.keywords(View((store.scope,), store.today()), _KEYWORDS)
    return {"records": [{"id": id, "subject": subject, "words": words} for id, subject, words in rows]}


@_offer("get", "agent", quick=True, public=False)
def _get(store: Store, ids: list[str]) -> Records:
    """Records by their ids, whatever their status."""
    return {"records": [lookup.find_record(store, id) for id in values.labels("ids", ids)]}


@_offer("has", "agent", quick=True, public=False)
def _has(store: Store, id: str) -> dict[str, bool]:
    """Whether a record, card, change or receipt of this project has an id that starts so."""
    ledger, prefix = store.ledger, values.text("id", id).lower()
    return {"found": any(table.starting(prefix) for table in (ledger.records, ledger.cards, ledger.audit))}


@_offer("explain", "agent", quick=True)
def _explain(store: Store, id: str) -> Explained:
    """A record with its history, or what became of a suggestion."""
    return lookup.explain(store, id, as_agent=True)


@_offer("list", "agent")
def _list(
    store: Store, kind: str = "", status: str = "active", tag: str = "", limit: int | None = None
) -> Records:
    """Browse, newest first."""
    return {"records": answer.browse(store, kind=kind, status=status, tag=tag, limit=limit)}


@_offer("quoting-files", "agent", public=False)
def _quoting_files(store: Store) -> Records:
    """The records that hold and can go stale, for a client to check against its worktree."""
    quoting = (each.on(store.today()) for each in store.ledger.records.quoting_files([store.scope]))
    return {"records": [each for each in quoting if each.status == "active"]}


@_offer("export", "agent")
def _export(store: Store) -> Records:
    """Every record with its history, oldest first, as `import` takes them."""
    with store.ledger.snapshot():
        return {"records": list(store.ledger.records.each([store.scope]))}


@_offer("waiting", "agent", quick=True, public=False)
def _waiting(store: Store) -> dict[str, Any]:
    """The project's name, how many cards wait, and since when."""
    total, since = store.ledger.cards.waiting(store.scope)
    return {"project": store.project and store.project.name, "cards": total, "since": since}


# Proposing


def _seen(store: Store, pins: dict[str, str] | None, asked: bool = False) -> Store:
    """With what only a client knows: a handoff's file digests, and whether the member asked, which waives the score."""
    pinned = values.mapping_of(values.label)("pins", pins or {})
    refuse(authority.secrets(*pinned.values()))
    files = {name: pin for name, pin in pinned.items() if name.startswith("file_")}
    return replace(store, member=Member(store.owner, asked, files))


@_offer("propose", "agent")
def propose_as(
    store: Store,
    /,
    agent: str = "agent",
    asked: bool = False,
    pins: dict[str, str] | None = None,
    **fields: Any,
) -> Outcome:
    """File a card; it takes the MCP tool's arguments. Evidence sent as verified is labelled as checked by the
    member's client. A refusal is an Outcome."""
    # What follows the first @ is the member, whom the limit on open cards counts.
    name = f"{read_name(agent).replace('@', '-')}@{store.owner}"
    return propose(_seen(store, pins, asked), name, fields, Turn())


# Deciding


@_offer("inbox", "reviewer")
def _inbox(store: Store, max_changes: int | None = None) -> Cards:
    """Every card that waits, each with up to `max_changes` of its changes."""
    return {"proposals": inbox.cards(store, max_changes)}


@_offer("card", "reviewer", public=False)
def _card(store: Store, id: str, limit: int | None = None, text: str = "") -> Cards:
    """One card if it waits or, by a change's id, with that change alone, as it would be with `text`."""
    whole = lookup.whole_id(id, store.ledger.cards.starting, "inbox")
    card = inbox.read(store, whole, limit, values.text("text", text))
    return {"proposals": [card] if card else []}


@_offer("accept", "reviewer")
def _accept(
    store: Store, ids: list[str], text: str | None = None, unconfirmed: bool = False, replaces: str = ""
) -> Receipt:
    """Accept cards or single changes: all of them, or none."""
    return decide.accept(store, ids, decide.Terms(text, unconfirmed, replaces or None))


@_offer("accept-all", "reviewer")
def _accept_all(store: Store, unconfirmed: bool = False) -> Receipt:
    """Accept all that waits, except conflicts."""
    return decide.accept_all(store, decide.Terms(unconfirmed=unconfirmed))


@_offer("reject", "reviewer")
def _reject(store: Store, ids: list[str], reason: str = "") -> Receipt:
    """Reject cards or single changes."""
    return decide.reject(store, ids, reason)


@_offer("confirm", "reviewer")
def _confirm(store: Store, ids: list[str]) -> Receipt:
    """Vouch for records, or for changes that wait."""
    return decide.confirm(store, ids)


@_offer("remember", "reviewer")
def _remember(
    store: Store, /, replaces: str = "", pins: dict[str, str] | None = None, **fields: Any
) -> Outcome:
    """Save in one step; it takes a record's descriptive fields."""
    return owner.remember(_seen(store, pins), fields, replaces)


@_offer("retire", "reviewer")
def _retire(store: Store, id: str, reason: str = "") -> Receipt:
    """Archive a record that is finished."""
    return owner.end(store, id, "archived", reason)


@_offer("revoke", "reviewer")
def _revoke(store: Store, id: str, reason: str = "") -> Receipt:
    """Revoke a record that was wrong."""
    return owner.end(store, id, "revoked", reason)


@_offer("restore", "reviewer")
def _restore(store: Store, id: str) -> Receipt:
    """Make a record from the history hold again."""
    return owner.restore(store, id)


@_offer("undo", "reviewer")
def _undo(store: Store, receipt: str) -> Receipt:
    """Take back one write."""
    return undo.undo(store, lookup.whole_id(receipt, store.ledger.audit.starting, "log"))


@_offer("log", "reviewer")
def _log(store: Store, limit: int = 100) -> Events:
    """The audit log, newest first."""
    return {"events": store.ledger.audit.events([store.scope], limit)}


@_offer("last-write", "reviewer", public=False)
def _last_write(store: Store) -> Events:
    """The member's own latest write that still stands, if there is one."""
    audit = store.ledger.audit
    latest = audit.event_of(audit.last_receipt(store.scope, store.owner) or "")
    return {"events": [latest] if latest else []}


@_offer("import", "reviewer", limits.IMPORT_FILE)
def _import(
    store: Store, records: list[dict[str, Any]], title: str = "", accept: bool = False, dry_run: bool = False
) -> Imported:
    """Bring records in as one card or, with `accept`, as one receipt. They keep their ids and history."""
    drafts = [kinds.completed(store, _numbered(line, each)) for line, each in enumerate(records, 1)]
    refuse([problem for draft in drafts for problem in authority.for_the_team(store, draft)][:1])
    entries = [(Place("", line), draft) for line, draft in enumerate(drafts, 1)]
    return bring_in(store, entries, title=values.text("title", title), accept=accept, dry_run=dry_run)


def _numbered(line: int, given: dict[str, Any]) -> Record:
    try:
        return read_record(given)
    except MemvetError as error:
        raise MemvetError(error.code, tr(f"Record {line}: {error}", f"第 {line} 条记录：{error}")) from None


# Running the project


@_offer("forget", "admin")
def _forget(store: Store, id: str, dry_run: bool = False) -> erase.Forgotten:
    """Erase a record with its earlier versions. It cannot be undone."""
    return erase.forget(store, id, None, apply=not dry_run)


@_offer("close", "admin")
def _close(store: Store) -> Receipt:
    """Close the project, which archives its records."""
    return projects.close(store, None)


@_offer("reopen", "admin")
def _reopen(store: Store) -> Receipt:
    """Reopen the project."""
    return projects.reopen(store, None)
