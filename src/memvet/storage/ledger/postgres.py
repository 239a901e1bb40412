"""The ledger's database for a team: PostgreSQL, behind a pool that any number of replicas may each have."""

import logging
import re
import selectors
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool

from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.storage.ledger import migrate
from memvet.storage.ledger.database import Row
from memvet.storage.ledger.postgres_connection import Connection

_POOL = 16
_PATIENCE = 5
# Writers take turns, as on SQLite: the gates read before they write.
_WRITE_LOCK = "SELECT pg_advisory_xact_lock(hashtext('memvet ' || current_schema()))"
_SETTINGS = (
    # The ledger's queries are look-ups by key, so planning each afresh would cost more than running it.
    "SET jit = off; SET plan_cache_mode = force_generic_plan; SET random_page_cost = 1.1; "
    # A plan made while a table was small must still do once an import has filled it.
    "SET enable_seqscan = off; "
    # A replica that hangs must not keep the write lock.
    "SET idle_in_transaction_session_timeout = '60s'; SET lock_timeout = '120s'"
)

# A failure reaches the caller; the pool's own warnings would only repeat it.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


@lru_cache(maxsize=512)
def _translated(sql: str) -> tuple[str, list[int | slice]]:
    """With numbered parameters, and what each takes. An IN list becomes one array, so one plan serves all."""
    if sql.lstrip().startswith(("CREATE TABLE", "ALTER TABLE")):
        # Prefix look-ups and dates need the order of code points, whatever the database's locale.
        sql = re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', sql)
    taken: list[int | slice] = []
    at = 0

    def numbered(found: re.Match[str]) -> str:
        nonlocal at
        first, at = at, at + found[0].count("?")
        taken.append(first if found[0] == "?" else slice(first, at))
        form = "{}" if found[0] == "?" else "<> ALL({})" if found[1] else "= ANY({})"
        return form.format(f"${len(taken)}")

    return re.sub(r"(NOT )?IN \(\?(?:, \?)*\)|\?", numbered, sql), taken


def _array(items: Sequence[Any]) -> object:
    # Searches pass hundreds of numbers and words, which psycopg would examine one by one.
    types = {*map(type, items)}
    if types == {int}:
        return f"{{{','.join(map(str, items))}}}"
    if types == {str}:
        escaped = '","'.join([each.replace("\\", "\\\\").replace('"', '\\"') for each in items])
        return f'{{"{escaped}"}}'
    return list(items)


def _arranged(parameters: Sequence[Any], taken: list[int | slice]) -> list[Any]:
    return [_array(parameters[each]) if isinstance(each, slice) else parameters[each] for each in taken]


def _prepare(connection: Connection) -> None:
    connection.run(_SETTINGS)


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except (psycopg.OperationalError, psycopg.InterfaceError, psycopg.errors.ReadOnlySqlTransaction) as error:
        cause = one_line(str(error), 200)
        message = tr(
            f"The team's database cannot be used: {cause}. Check that PostgreSQL is running, then try again.",
            f"无法使用团队的数据库：{cause}。请确认 PostgreSQL 正在运行，然后重试。",
        )
        raise MemvetError("io_error", message) from None


class Postgres:
    dialect = "postgresql"
    scope: str | None = None

    def __init__(self, url: str) -> None:
        self._held = threading.local()
        # Writers that waited in the database would hold the connections that readers need.
        self._writing = threading.RLock()
        options: dict[str, Any] = {
            "autocommit": True,
            "connect_timeout": _PATIENCE,
            "client_encoding": "utf8",
        }
        try:
            # The pool would only time out, and hide the cause.
            with _failures():
                psycopg.connect(url, **options).close()
        except psycopg.ProgrammingError:
            # Its message repeats the address, with any password in it.
            raise _bad_address() from None
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            connection_class=Connection,
            kwargs=options | {"cursor_factory": psycopg.RawCursor},
            min_size=1,
            max_size=_POOL,
            timeout=_PATIENCE,
            reconnect_timeout=_PATIENCE,
            configure=_prepare,
            check=self._check,
            open=True,
        )
        try:
            migrate.migrate(self)
        except BaseException as error:
            self.close()
            if isinstance(error, psycopg.ProgrammingError):
                raise _unfit(one_line(str(error), 200)) from None
            raise

    def _check(self, connection: Connection) -> None:
        # An idle connection has nothing to read unless the server has ended it, so most need no round trip.
        with selectors.DefaultSelector() as waiting:
            waiting.register(connection.fileno(), selectors.EVENT_READ)
            if not waiting.select(0):
                return
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.Error:
            # After a restart they are all dead, and the pool would pause between finding out about each.
            self._pool.drain()
            raise

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        with _failures():
            if held := getattr(self._held, "connection", None):
                yield held
                return
            connection = self._pool.getconn()
            try:
                yield connection
            finally:
                self._pool.putconn(connection)

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Row]:
        statement, taken = _translated(sql)
        with self._connection() as connection:
            return connection.rows(statement, _arranged(parameters, taken))

    def run_many(self, sql: str, parameters: Iterable[Sequence[Any]]) -> None:
        statement, taken = _translated(sql)
        with self._connection() as connection:
            connection.cursor().executemany(statement, [_arranged(each, taken) for each in parameters])

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        # Each statement must see what the lock's last holder committed.
        lazily = "" if durable else "SET LOCAL synchronous_commit = off; "
        with self._writing, self._within(f"BEGIN ISOLATION LEVEL READ COMMITTED; {lazily}{_WRITE_LOCK}"):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._within("BEGIN ISOLATION LEVEL REPEATABLE READ"):
            yield

    @contextmanager
    def _within(self, opening: str) -> Iterator[None]:
        if getattr(self._held, "connection", None):
            yield
            return
        with self._connection() as connection:
            self._held.connection = connection
            try:
                connection.run(opening)
                yield
                connection.finish()
            except BaseException:
                connection.abandon()
                raise
            finally:
                self._held.connection = None

    def faults(self) -> list[str]:
        return []  # PostgreSQL has no check built in, and reports a damaged page when it reads one.

    def copy_to(self, path: Path) -> None:
        message = tr("Back PostgreSQL up with pg_dump.", "请用 pg_dump 备份 PostgreSQL。")
        raise MemvetError("bad_value", message)

    def close(self) -> None:
        self._pool.close()


def _bad_address() -> MemvetError:
    example = "postgresql://USER@HOST:5432/NAME"
    message = tr(
        f"That is no database address. Write it as {example}.", f"数据库地址无效。请写成 {example}。"
    )
    return MemvetError("bad_database", message)


def _unfit(cause: str) -> MemvetError:
    message = tr(
        f"memvet cannot set up its tables: {cause}. Give it an empty database that its user owns.",
        f"memvet 无法建表：{cause}。请提供一个归该用户所有的空数据库。",
    )
    return MemvetError("bad_database", message)
