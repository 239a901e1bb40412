"""Records' commands and paths, and how often they have fired."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from memvet.model.hooks import COMMAND, PATH
from memvet.model.record import Record
from memvet.storage.ledger.database import Table, marks


class Trigger(NamedTuple):
    id: str
    type: str
    pattern: str


class Triggers(Table):
    def add(self, records: Sequence[Record]) -> None:
        rows = [
            (record.id, record.scope, type, pattern)
            for record in records
            # An end that is a bare day may still lie ahead.
            if record.status == "active" or len(record.ended_at or "") == 10
            for type, patterns in ((COMMAND, record.commands), (PATH, record.paths))
            for pattern in patterns
        ]
        if rows:
            self.db.run_many("INSERT INTO triggers VALUES (?, ?, ?, ?)", rows)

    def remove(self, record: Record) -> None:
        if record.commands or record.paths:
            self.db.rows("DELETE FROM triggers WHERE id = ?", (record.id,))

    def erase(self, id: str) -> None:
        for table in ("triggers", "firings"):
            self.db.rows(f"DELETE FROM {table} WHERE id = ?", (id,))

    def of(self, scopes: Sequence[str]) -> list[Trigger]:
        sql = f"SELECT id, type, pattern FROM triggers WHERE scope IN ({marks(scopes)})"
        return [Trigger(*row) for row in self.db.rows(sql, scopes)]

    def has_paths(self) -> bool:
        return bool(self.db.rows("SELECT 1 FROM triggers WHERE type = ? LIMIT 1", (PATH,)))

    def keep(self, scope: str, triggers: Collection[Trigger]) -> None:
        """In place of all that the scope has: for a team's, whose records are elsewhere."""
        self.db.rows("DELETE FROM triggers WHERE scope = ?", (scope,))
        rows = [(id, scope, type, pattern) for id, type, pattern in triggers]
        self.db.run_many("INSERT INTO triggers VALUES (?, ?, ?, ?)", rows)

    def count_firing(self, record: Record, at: str) -> None:
        self.db.rows(
            "INSERT INTO firings VALUES (?, ?, 1, ?) "
            "ON CONFLICT (id, scope) DO UPDATE SET total = firings.total + 1, at = excluded.at",
            (record.id, record.scope, at),
        )

    def firings(self, ids: Sequence[str]) -> tuple[int, str | None]:
        """How often these records have fired in all, and when last."""
        sql = f"SELECT coalesce(sum(total), 0), max(at) FROM firings WHERE id IN ({marks(ids)})"
        total, at = self.db.rows(sql, ids)[0]
        return int(total), at
