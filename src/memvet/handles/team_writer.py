"""What a member changes in one project on a team's server. Each method is an operation of the JSON API."""

from typing import Any

from memvet.backends.team.witness import MembersClient
from memvet.core import kinds
from memvet.core.admit import authority
from memvet.core.decide import decide, owner, projects, undo
from memvet.core.decide.imports import Place, bring_in
from memvet.core.decide.propose import propose
from memvet.core.serve import lookup
from memvet.features.forget import erase
from memvet.features.keywords.adding import add_keywords
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.drafts import read_record
from memvet.model.errors import MemvetError, refuse
from memvet.model.keywords import KeywordsAdded
from memvet.model.record import Record, Turn
from memvet.model.reports import Forgotten, Imported
from memvet.model.results import Outcome, Receipt
from memvet.model.scope import read_name
from memvet.storage.store import Store


class ProjectWriter:
    def __init__(self, store: Store) -> None:
        self._store = store

    def propose(
        self,
        /,
        agent: str = "agent",
        asked: bool = False,
        pins: dict[str, str] | None = None,
        **fields: Any,
    ) -> Outcome:
        """File a card; it takes the MCP tool's arguments. Evidence sent as verified is labelled as checked by the
        member's client. A refusal is an Outcome."""
        return propose(_seen(self._store, pins, asked), self._named(agent), fields | {"asked": asked}, Turn())

    def add_keywords(self, agent: str, keywords: dict[str, list[str]]) -> KeywordsAdded:
        """Put keywords for records, by id, on one card."""
        return add_keywords(self._store, self._named(agent), keywords)

    def _named(self, agent: str) -> str:
        # What follows the first @ is the member, whom the limit on open cards counts.
        return f"{read_name(agent).replace('@', '-')}@{self._store.owner}"

    def fired(self, ids: list[str]) -> dict[str, bool]:
        """Count that these records' triggers matched in a member's conversation."""
        ledger = self._store.ledger
        with ledger.transaction(durable=False):
            for id in values.labels("ids", ids):
                ledger.triggers.count_firing(lookup.find_record(self._store, id), self._store.now())
        return {"counted": True}

    def accept(
        self, ids: list[str], text: str | None = None, unconfirmed: bool = False, replaces: str = ""
    ) -> Receipt:
        """Accept cards or single changes: all of them, or none."""
        return decide.accept(self._store, ids, decide.Terms(text, unconfirmed, replaces or None))

    def accept_all(self, unconfirmed: bool = False) -> Receipt:
        """Accept all that waits, except conflicts."""
        return decide.accept_all(self._store, decide.Terms(unconfirmed=unconfirmed))

    def reject(self, ids: list[str], reason: str = "") -> Receipt:
        """Reject cards or single changes."""
        return decide.reject(self._store, ids, reason)

    def confirm(self, ids: list[str]) -> Receipt:
        """Vouch for records, or for changes that wait."""
        return decide.confirm(self._store, ids)

    def remember(self, /, replaces: str = "", pins: dict[str, str] | None = None, **fields: Any) -> Outcome:
        """Save in one step; it takes a record's descriptive fields."""
        return owner.remember(_seen(self._store, pins), fields, replaces)

    def retire(self, id: str, reason: str = "") -> Receipt:
        """Archive a record that is finished."""
        return owner.end(self._store, id, "archived", reason)

    def revoke(self, id: str, reason: str = "") -> Receipt:
        """Revoke a record that was wrong."""
        return owner.end(self._store, id, "revoked", reason)

    def restore(self, id: str) -> Receipt:
        """Make a record from the history hold again."""
        return owner.restore(self._store, id)

    def undo(self, receipt: str) -> Receipt:
        """Take back one write."""
        return undo.undo(self._store, lookup.whole_id(receipt, self._store.ledger.audit.starting, "log"))

    def import_records(
        self, records: list[dict[str, Any]], title: str = "", accept: bool = False, dry_run: bool = False
    ) -> Imported:
        """Bring records in as one card or, with `accept`, as one receipt. They keep their ids and history."""
        drafts = [kinds.completed(self._store, _numbered(line, each)) for line, each in enumerate(records, 1)]
        refuse([problem for draft in drafts for problem in authority.for_the_team(self._store, draft)][:1])
        entries = [(Place("", line), draft) for line, draft in enumerate(drafts, 1)]
        return bring_in(
            self._store, entries, title=values.text("title", title), accept=accept, dry_run=dry_run
        )

    def forget(self, id: str, dry_run: bool = False) -> Forgotten:
        """Erase a record with its earlier versions. It cannot be undone."""
        return erase.forget(self._store, id, None, apply=not dry_run)

    def close(self) -> Receipt:
        """Close the project, which archives its records."""
        return projects.close(self._store, None)

    def reopen(self) -> Receipt:
        """Reopen the project."""
        return projects.reopen(self._store, None)


def _seen(store: Store, pins: dict[str, str] | None, asked: bool = False) -> Store:
    """With what only a client knows: a handoff's file digests, and whether the member asked, which waives the score."""
    pinned = values.mapping_of(values.label)("pins", pins or {})
    refuse(authority.secrets(*pinned.values()))
    files = {name: pin for name, pin in pinned.items() if name.startswith("file_")}
    return replace(store, witness=MembersClient(store.owner, heard_a_request=asked, pins=files))


def _numbered(line: int, given: dict[str, Any]) -> Record:
    try:
        return read_record(given)
    except MemvetError as error:
        raise MemvetError(error.code, tr(f"Record {line}: {error}", f"第 {line} 条记录：{error}")) from None
