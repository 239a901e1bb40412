"""The audit log, what each receipt touched, and which agents are paused."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from memvet.model.results import Event
from memvet.model.serial import dump
from memvet.storage.ledger.database import Table, marks


class Touch(NamedTuple):
    scope: str
    type: str  # record, change, project or file
    id: str
    was: str | None  # as it was stored before; None for a new thing
    became: str  # a digest of how it was left


class Audit(Table):
    def log(self, event: Event) -> None:
        (seq,) = self.new_numbers("events", 1)
        self.db.rows(
            "INSERT INTO events VALUES (?, ?, ?, ?, NULL, ?, ?)",
            (seq, event.scope, event.action, event.receipt, dump(event), event.actor),
        )

    def _events(self, condition: str, parameters: Sequence[Any]) -> list[Event]:
        docs = self.column(f"SELECT doc FROM events WHERE {condition}", parameters)
        return [Event(**json.loads(doc)) for doc in docs]

    def events(self, scopes: Sequence[str] | None, limit: int, offset: int = 0) -> list[Event]:
        """Newest first."""
        condition = "1 = 1" if scopes is None else f"scope IN ({marks(scopes)})"
        return self._events(
            f"{condition} ORDER BY seq DESC LIMIT ? OFFSET ?", (*(scopes or ()), limit, offset)
        )

    def writes_in(self, scope: str, limit: int) -> list[Event]:
        """Newest first, and so in the order of their commits. A token's events are logged outside the project's lock."""
        condition = "scope = ? AND action NOT IN ('token_created', 'token_revoked')"
        return self._events(f"{condition} ORDER BY seq DESC LIMIT ?", (scope, limit))

    def about(self, id: str) -> list[Event]:
        """The writes that touched one thing, oldest first."""
        return self._events("receipt IN (SELECT receipt FROM touches WHERE id = ?) ORDER BY seq", (id,))

    def event_of(self, receipt: str) -> Event | None:
        return next(iter(self._events("receipt = ?", (receipt,))), None)

    def starting(self, prefix: str) -> list[str]:
        return self.ids_starting("events", prefix, "receipt")

    def last_receipt(self, project_scope: str | None = None, actor: str | None = None) -> str | None:
        """The latest write that still stands, outside other projects if one is given. A rebuild or a pull must be named."""
        sql = (
            "SELECT receipt FROM events WHERE receipt IS NOT NULL AND undone_by IS NULL "
            "AND action NOT IN ('undo', 'rebuild', 'pull') "
            "AND (substr(scope, 1, 8) <> 'project:' OR scope = coalesce(?, scope)) "
            "AND actor = coalesce(?, actor) ORDER BY seq DESC LIMIT 1"
        )
        receipt: str | None = self.value(sql, (project_scope, actor))
        return receipt

    def newest_receipt(self) -> str | None:
        """Another after every write."""
        # The concatenation keeps the planner on the primary key.
        sql = "SELECT receipt FROM events WHERE receipt || '' IS NOT NULL ORDER BY seq DESC LIMIT 1"
        receipt: str | None = self.value(sql)
        return receipt

    def undone_by(self, receipt: str) -> str | None:
        undo: str | None = self.value("SELECT undone_by FROM events WHERE receipt = ?", (receipt,))
        return undo

    def mark_undone(self, receipt: str, by: str | None) -> None:
        self.db.rows("UPDATE events SET undone_by = ? WHERE receipt = ?", (by, receipt))

    def keep_touches(self, receipt: str, touches: Iterable[Touch]) -> None:
        first = self.value(
            "SELECT coalesce(max(position), -1) + 1 FROM touches WHERE receipt = ?", (receipt,)
        )
        rows = ((receipt, position, *touch) for position, touch in enumerate(touches, first))
        self.db.run_many("INSERT INTO touches VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def _touches(self, condition: str, parameters: Sequence[Any]) -> list[Touch]:
        sql = f"SELECT scope, type, id, was, became FROM touches WHERE {condition}"
        return [Touch(*row) for row in self.db.rows(sql, parameters)]

    def touches(self, receipt: str, type: str | None = None, limit: int = 2**62) -> list[Touch]:
        condition = "receipt = ? AND type = coalesce(?, type) ORDER BY position LIMIT ?"
        return self._touches(condition, (receipt, type, limit))

    def touch(self, receipt: str, id: str) -> Touch | None:
        # The concatenation keeps the planner on the index of ids, since a receipt may have very many.
        return next(iter(self._touches("id = ? AND receipt || '' = ?", (id, receipt))), None)

    def touched(self, receipt: str) -> dict[str, int]:
        """How many things of each type."""
        return dict(
            self.db.rows("SELECT type, count(*) FROM touches WHERE receipt = ? GROUP BY type", (receipt,))
        )

    def scopes_touched(self, receipt: str) -> list[str]:
        return self.column("SELECT DISTINCT scope FROM touches WHERE receipt = ?", (receipt,))

    def earlier(self, id: str) -> list[str]:
        """One thing as each write found it."""
        return self.column("SELECT was FROM touches WHERE id = ? AND was IS NOT NULL", (id,))

    def pause(self, scope: str, agent: str, at: str) -> None:
        self.db.rows("INSERT INTO pauses VALUES (?, ?, ?) ON CONFLICT DO NOTHING", (scope, agent, at))

    def resume(self, scope: str, agent: str) -> None:
        self.db.rows("DELETE FROM pauses WHERE scope = ? AND agent = ?", (scope, agent))

    def paused(self) -> list[tuple[str, str]]:
        """Each paused agent as (scope, agent)."""
        return [
            (scope, agent) for scope, agent in self.db.rows("SELECT scope, agent FROM pauses ORDER BY at")
        ]
