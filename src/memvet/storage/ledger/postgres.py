"""The ledger's database for a team: PostgreSQL, behind a pool that any number of replicas may each have."""

import logging
import selectors
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus
from psycopg_pool import ConnectionPool

from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.storage.ledger import migrate
from memvet.storage.ledger.database import Row
from memvet.storage.ledger.postgres_sql import translated

Connection = psycopg.Connection[Row]

_POOL = 16
_PATIENCE = 5
_LEDGER = "hashtext('memvet ' || current_schema())"
_SETTINGS = (
    # The ledger's queries are look-ups by key, so planning each afresh would cost more than running it.
    "jit = off",
    "plan_cache_mode = force_generic_plan",
    "random_page_cost = 1.1",
    # A plan made while a table was small must still do once an import has filled it.
    "enable_seqscan = off",
    # A replica that hangs must not keep a write lock.
    "idle_in_transaction_session_timeout = '60s'",
    "lock_timeout = '120s'",
)

# A failure reaches the caller; the pool's own warnings would only repeat it.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)


def _write_lock(scope: str | None) -> str:
    """A project's writers take turns, since the gates read before they write. With no scope, everybody waits."""
    if scope is None:
        return f"SELECT pg_advisory_xact_lock({_LEDGER})"
    project = crc32(scope.encode()) >> 1
    return f"SELECT pg_advisory_xact_lock_shared({_LEDGER}), pg_advisory_xact_lock({_LEDGER}, {project})"


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except (errors.DeadlockDetected, errors.LockNotAvailable):
        raise _busy() from None
    except errors.UniqueViolation as error:
        # Another project has just imported the same id. A repeat sees that, and gives the record a new one.
        if error.diag.table_name == "record_ids":
            raise _busy() from None
        raise
    except (psycopg.OperationalError, psycopg.InterfaceError, errors.ReadOnlySqlTransaction) as error:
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
        self._turns: dict[str | None, threading.RLock] = {}
        options: dict[str, Any] = {
            "autocommit": True,
            "connect_timeout": _PATIENCE,
            "client_encoding": "utf8",
        }
        self._shares_sessions = _examine(url, options)
        # What is prepared or set in a shared session would be missing next time, and would reach others.
        settings = "".join(f"SET {'LOCAL ' * self._shares_sessions}{each}; " for each in _SETTINGS)
        self._in_each_transaction = settings if self._shares_sessions else ""
        options["prepare_threshold"] = None if self._shares_sessions else 0

        def configure(connection: Connection) -> None:
            if not self._shares_sessions:
                connection.execute(settings, prepare=False)

        self._pool: ConnectionPool[Connection] = ConnectionPool(
            url,
            kwargs=options | {"cursor_factory": psycopg.RawCursor},
            min_size=1,
            max_size=_POOL,
            timeout=_PATIENCE,
            reconnect_timeout=_PATIENCE,
            configure=configure,
            check=self._check,
            open=True,
        )
        try:
            self._migrate()
        except BaseException as error:
            self.close()
            if isinstance(error, psycopg.ProgrammingError):
                raise _unfit(one_line(str(error), 200)) from None
            raise

    def _migrate(self) -> None:
        # Migrating makes everybody wait, which a replica's start or `memvet token` must not do for nothing.
        begun = self.rows(
            "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'migrations'"
        )
        applied = {name for (name,) in self.rows("SELECT name FROM migrations")} if begun else set()
        if migrate.missing(self.dialect, applied):
            migrate.migrate(self)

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
        statement = translated(sql)
        with self._connection() as connection:
            cursor = connection.execute(statement.text, statement.arranged(parameters))
            return cursor.fetchall() if cursor.rownumber is not None else []

    def run_many(self, sql: str, parameters: Iterable[Sequence[Any]]) -> None:
        statement = translated(sql)
        with self._connection() as connection:
            connection.cursor().executemany(statement.text, map(statement.arranged, parameters))

    @contextmanager
    def transaction(self, durable: bool = True) -> Iterator[None]:
        lazily = "" if durable else "SET LOCAL synchronous_commit = off; "
        turn = self._turns.setdefault(self.scope, threading.RLock())
        # Each statement must see what the lock's last holder committed.
        with turn, self._within("READ COMMITTED", lazily + _write_lock(self.scope)):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with self._within("REPEATABLE READ"):
            yield

    @contextmanager
    def _within(self, isolation: str, opening: str = "") -> Iterator[None]:
        if getattr(self._held, "connection", None):
            yield
            return
        with self._connection() as connection:
            self._held.connection = connection
            try:
                begin = f"BEGIN ISOLATION LEVEL {isolation}; {self._in_each_transaction}{opening}"
                connection.execute(begin, prepare=False)
                yield
                # A failed statement makes COMMIT roll back without a word.
                if connection.info.transaction_status != TransactionStatus.INTRANS:
                    raise psycopg.OperationalError("the transaction was aborted")
                connection.commit()
            except BaseException:
                # If even this fails, the connection is lost, and the pool drops it.
                with suppress(psycopg.Error):
                    connection.rollback()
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


def _examine(url: str, options: dict[str, Any]) -> bool:
    """Refuse a database that will not do, and say whether a pooler such as PgBouncer stands in front of it."""
    try:
        # Not through the pool, which would only time out and hide the cause.
        with _failures(), psycopg.connect(url, **options) as connection:
            asked = connection.execute("SELECT current_setting('server_encoding'), pg_backend_pid()")
            ((encoding, process),) = asked.fetchall()
            # A pooler makes up the process id that it gives its clients.
            pooled = bool(process != connection.info.backend_pid)
    except psycopg.ProgrammingError:
        # Its message repeats the address, with any password in it.
        raise _bad_address() from None
    if encoding != "UTF8":
        mend = "`createdb --encoding=UTF8 --template=template0 --locale=C NAME`"
        message = tr(
            f"The database's encoding is {encoding}, and memvet needs UTF-8. Make another with {mend}; "
            "pg_dump and pg_restore carry over what this one holds.",
            f"数据库的编码是 {encoding}，而 memvet 需要 UTF-8。请用 {mend} 另建一个；"
            "已有内容可用 pg_dump 和 pg_restore 迁移。",
        )
        raise MemvetError("bad_database", message)
    return pooled


def _busy() -> MemvetError:
    message = tr(
        "Another write was in the way, so nothing was saved. Try again.",
        "与另一次写入冲突，未保存任何内容。请重试。",
    )
    return MemvetError("busy", message)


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
