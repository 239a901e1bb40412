"""The ledger's database on one machine: SQLite in WAL mode, with a connection for each thread."""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from memvet.model.errors import MemvetError
from memvet.model.failures import storage_failure
from memvet.storage.ledger import migrate
from memvet.storage.ledger.database import Row

# Long enough to wait out another process's large import.
PATIENCE = 120.0
_SHARED_MEMORY = 32 * 1024

_CODES = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_CORRUPT: "damaged_ledger",
    sqlite3.SQLITE_NOTADB: "damaged_ledger",
    sqlite3.SQLITE_IOERR: "io_error",
}


def has_wal_reset_race() -> bool:
    """Whether this SQLite has the rare race between connections of sqlite.org/wal.html#walresetbug."""
    version = sqlite3.sqlite_version_info
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))


class SQLite:
    dialect = "sqlite"
    scope: str | None = None

    def __init__(self, path: Path, patience: float = PATIENCE) -> None:
        self.path = path
        self._patience = patience
        self._connections: dict[int, sqlite3.Connection] = {}
        self._makeshift = False
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _prepare(self) -> None:
        with self.snapshot():
            if self.rows("PRAGMA user_version")[0][0] > migrate.FORMAT:
                raise migrate.newer_store()
            begun = self.rows("SELECT 1 FROM sqlite_master WHERE name = 'migrations'")
            applied = {name for (name,) in self.rows("SELECT name FROM migrations")} if begun else set()
        if migrate.missing(self.dialect, applied):
            self._use_wal()
            with self.transaction():
                migrate.migrate(self)
                self.rows(f"PRAGMA user_version = {migrate.FORMAT}")

    def _use_wal(self) -> None:
        # SQLite does not wait for the lock that this needs, and a new store has many first writers.
        deadline = time.monotonic() + self._patience
        while True:
            try:
                self.rows("PRAGMA journal_mode = WAL")
                return
            except MemvetError as error:
                if error.code != "busy" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _connect(self) -> sqlite3.Connection:
        # SQLite takes no server's name as the authority, so a UNC path goes whole into the URI's path.
        uri, self._makeshift = re.sub("^file://(?!/)", "file:////", self.path.as_uri()), False
        if os.access(self.path.parent, os.W_OK):
            if not self.path.exists():
                self.path.touch(0o600)
        elif not self.path.with_name(f"{self.path.name}-wal").exists():
            # Reading a WAL database makes files beside it, unless nobody can be writing.
            uri += "?immutable=1"
            self._makeshift = True
        connection = sqlite3.connect(
            uri, uri=True, timeout=self._patience, isolation_level=None, check_same_thread=False
        )
        self._connections[threading.get_ident()] = connection
        if self._is_full():
            # Alone, SQLite needs no shared-memory file, so the owner can still read and export.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._makeshift = True
        # Temporary files would hold memory text outside the home.
        connection.executescript("PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32000")
        # On macOS a plain fsync leaves the data in the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        return connection

    @property
    def connection(self) -> sqlite3.Connection:
        return self._connections.get(threading.get_ident()) or self._connect()

    def _is_full(self) -> bool:
        if not hasattr(os, "statvfs") or not os.access(self.path.parent, os.W_OK):
            return False
        disk = os.statvfs(self.path.parent)
        return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < _SHARED_MEMORY

    def _failure(self, error: sqlite3.Error) -> Exception:
        code = _CODES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if code == "io_error" and self._is_full():
            code = "disk_full"
        return storage_failure(code, self.path, str(error)) if code else error

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
        try:
            return self.connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from None
        finally:
            if self._makeshift:
                self._let_go()

    def _let_go(self) -> None:
        """A makeshift connection cannot see other writers, or keeps them out, so it lasts one transaction."""
        if threading.get_ident() in self._connections and not self._in_transaction():
            self._connections.pop(threading.get_ident()).close()

    def _in_transaction(self) -> bool:
        connection = self._connections.get(threading.get_ident())
        return connection is not None and connection.in_transaction

    def run_many(self, sql: str, parameters: Iterable[Sequence[Any]]) -> None:
        try:
            self.connection.executemany(sql, parameters)
        except sqlite3.Error as error:
            raise self._failure(error) from None

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        with self._within(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}", "BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._within("BEGIN"):
            yield

    @contextmanager
    def _within(self, *opening: str) -> Iterator[None]:
        if self._in_transaction():
            yield
            return
        for statement in opening:
            self.rows(statement)
        try:
            yield
            self.rows("COMMIT")
        finally:
            if self._in_transaction():
                self.rows("ROLLBACK")

    def faults(self) -> list[str]:
        return [fault for (fault,) in self.rows("PRAGMA quick_check") if fault != "ok"]

    def copy_to(self, path: Path) -> None:
        try:
            with closing(sqlite3.connect(path)) as copy:
                self.connection.backup(copy)
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()
