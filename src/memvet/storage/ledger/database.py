"""What the ledger needs from a database. Its SQL is the part that SQLite and PostgreSQL share."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol

Row = tuple[Any, ...]


class Database(Protocol):
    """Parameters are marked with `?`. Failures are raised as `MemvetError`."""

    dialect: str
    scope: (
        str | None
    )  # if set, look-ups by id, walks through a table and the write lock meet this scope alone

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
        """Run one statement and return its rows, if it has any."""

    def run_many(self, sql: str, parameters: Iterable[Sequence[Any]]) -> None: ...

    def transaction(self, durable: bool = True) -> AbstractContextManager[None]:
        """Hold the write lock and commit all or nothing. One inside another joins it.

        A commit that is not `durable` survives a killed process, but perhaps not a power cut.
        """

    def snapshot(self) -> AbstractContextManager[None]:
        """Read one committed state throughout."""

    def faults(self) -> list[str]:
        """What the database's own integrity check finds."""

    def copy_to(self, path: Path) -> None: ...

    def close(self) -> None: ...


# Takes the database's `scope`.
WITHIN = "scope = coalesce(?, scope)"


class Table:
    def __init__(self, db: Database) -> None:
        self.db = db

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        rows = self.db.rows(sql, parameters)
        return rows[0][0] if rows else None

    def column(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        return [row[0] for row in self.db.rows(sql, parameters)]

    def new_numbers(self, table: str, count: int) -> list[int]:
        """Rising values for a table's `seq`, to be used within the same transaction."""
        if self.db.dialect == "postgresql":
            # Other projects are writing too.
            return self.column(f"SELECT nextval('{table}_numbers') FROM generate_series(1, ?::int)", (count,))
        first = self.value(f"SELECT coalesce(max(seq), 0) + 1 FROM {table}")
        return list(range(first, first + count))

    def ids_starting(self, table: str, prefix: str, column: str = "id") -> list[str]:
        """Enough matches to tell a unique prefix from an ambiguous one."""
        where = f"{column} >= ? AND {column} < ? AND {WITHIN}"
        sql = f"SELECT {column} FROM {table} WHERE {where} ORDER BY {column} LIMIT 5"
        return [id for id in self.column(sql, (prefix, prefix + "z", self.db.scope)) if id.startswith(prefix)]


def marks(items: Sequence[object]) -> str:
    """The parameter marks of an IN list."""
    return ", ".join("?" * len(items)) or "NULL"
