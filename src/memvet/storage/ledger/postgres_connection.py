"""Statements sent straight through libpq. A cursor for each would be a quarter of a recall's processor time."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import psycopg
import psycopg.abc
from psycopg.adapt import PyFormat, Transformer
from psycopg.errors import error_from_result
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult

from memvet.storage.ledger.database import Row


class Connection(psycopg.Connection[Row]):
    """End transactions with `finish` and `abandon`: psycopg's `rollback` would drop the prepared statements."""

    @cached_property
    def _statements(self) -> dict[tuple[str, tuple[int, ...]], bytes]:
        return {}

    @cached_property
    def _converter(self) -> psycopg.abc.Transformer:
        return Transformer(self)

    def run(self, statements: str) -> PGresult:
        return self._checked(self.pgconn.exec_(statements.encode()))

    def rows(self, statement: str, parameters: Sequence[Any]) -> list[Row]:
        # What has no parameters and is no query changes the schema or the like, and runs once.
        again = parameters or statement.startswith("SELECT")
        result = self._run_prepared(statement, parameters) if again else self.run(statement)
        if not result.ntuples:
            return []
        self._converter.set_pgresult(result)
        rows = self._converter.load_rows(0, result.ntuples, tuple)
        result.clear()
        return rows

    def _run_prepared(self, statement: str, parameters: Sequence[Any]) -> PGresult:
        converter = self._converter
        # `exec_prepared` takes None for NULL, though its annotation does not say so.
        dumped: Any = converter.dump_sequence(parameters, [PyFormat.AUTO] * len(parameters))
        key = statement, converter.types or ()
        if not (name := self._statements.get(key)):
            name = f"memvet{len(self._statements)}".encode()
            self._checked(self.pgconn.prepare(name, statement.encode(), converter.types))
            self._statements[key] = name
        return self._checked(self.pgconn.exec_prepared(name, dumped, converter.formats))

    def _checked(self, result: PGresult) -> PGresult:
        if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
            return result
        error = error_from_result(result)
        # A lost connection has no error code by which psycopg could tell.
        raise psycopg.OperationalError(str(error)) if self.pgconn.status == ConnStatus.BAD else error

    def finish(self) -> None:
        # A failed statement makes COMMIT roll back without a word.
        if self.pgconn.transaction_status != TransactionStatus.INTRANS:
            raise psycopg.OperationalError("the transaction was aborted")
        self.run("COMMIT")

    def abandon(self) -> None:
        """If even this fails, the connection is lost, and the pool drops it."""
        with suppress(psycopg.Error):
            self.run("ROLLBACK")
