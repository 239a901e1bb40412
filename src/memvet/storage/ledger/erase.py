"""What only `forget` does to the ledger: reading all of it, and taking things out for good."""

import json
import time
from collections.abc import Callable, Collection, Iterator

from memvet.frozen import replace
from memvet.model.cards import Change, Proposal
from memvet.model.record import Message, digest_of
from memvet.model.results import Event, Outcome
from memvet.model.serial import dump, load_change, load_outcome
from memvet.storage.ledger.database import WITHIN, Row, Table

_PAGE = 1_000
_PATIENCE = 30


class Eraser(Table):
    def _each(self, table: str, columns: str = "doc") -> Iterator[Row]:
        sql, last = (
            f"SELECT id, {columns} FROM {table} WHERE id > ? AND {WITHIN} ORDER BY id LIMIT {_PAGE}",
            "",
        )
        while page := self.db.rows(sql, (last, self.db.scope)):
            last = page[-1][0]
            yield from (row[1:] for row in page)

    def changes(self) -> Iterator[Change]:
        return (load_change(doc) for (doc,) in self._each("changes"))

    def cards(self) -> Iterator[Proposal]:
        return (Proposal(**json.loads(doc)) for (doc,) in self._each("proposals"))

    def messages(self) -> Iterator[tuple[Message, bool]]:
        """Each with whether it is cited."""
        return (
            (Message(**json.loads(doc)), bool(cited)) for doc, cited in self._each("messages", "doc, cited")
        )

    def touched_files(self) -> list[tuple[str, str]]:
        """Files outside the folder that memvet rewrote, each with where it kept the original."""
        return self.db.rows("SELECT DISTINCT id, was FROM touches WHERE type = 'file' AND was IS NOT NULL")

    def delete(self, table: str, ids: Collection[str]) -> None:
        self.db.run_many(f"DELETE FROM {table} WHERE id = ?", [(id,) for id in ids])

    def delete_traces(self, record_ids: Collection[str]) -> None:
        for table in ("touches", "versions", "outbox", "page_decisions"):
            self.delete(table, record_ids)
        # They hold file names, and are only a cache.
        self.db.rows("DELETE FROM stamps")

    def delete_changes(self, changes: Collection[Change]) -> None:
        """With each card that is left empty."""
        for table in ("changes", "touches"):
            self.delete(table, [change.id for change in changes])
        cards = [(id,) for id in {change.proposal_id for change in changes}]
        own = "FROM changes c WHERE c.proposal_id = proposals.id"
        self.db.run_many(f"DELETE FROM proposals WHERE id = ? AND NOT EXISTS (SELECT 1 {own})", cards)
        pending = f"SELECT count(*) {own} AND c.state = 'pending'"
        self.db.run_many(f"UPDATE proposals SET pending = ({pending}) WHERE id = ?", cards)

    def follow(self, id: str, old: str, new: str) -> None:
        """Let a receipt that left a thing with one digest be undone now that it has another."""
        self.db.rows("UPDATE touches SET became = ? WHERE id = ? AND became = ?", (new, id, old))

    def rewrite_touches(self, rewrite: Callable[[str, str], str]) -> None:
        """`rewrite` is given the type and the stored form of each thing that undo could put back."""
        sql = "SELECT receipt, position, type, id, was FROM touches WHERE type IN ('record', 'change') AND was <> ''"
        for receipt, position, type, id, was in self.db.rows(f"{sql} AND {WITHIN}", (self.db.scope,)):
            if (kept := rewrite(type, was)) != was:
                self.db.rows(
                    "UPDATE touches SET was = ? WHERE receipt = ? AND position = ?", (kept, receipt, position)
                )
                self.follow(id, digest_of(was), digest_of(kept))

    def rewrite_answers(self, rewrite: Callable[[Outcome], Outcome]) -> None:
        for *key, doc in self.db.rows(
            f"SELECT scope, agent, id, doc FROM requests WHERE {WITHIN}", (self.db.scope,)
        ):
            if (kept := dump(rewrite(load_outcome(doc)))) != doc:
                self.db.rows(
                    "UPDATE requests SET doc = ? WHERE scope = ? AND agent = ? AND id = ?", (kept, *key)
                )

    def clear_details(self, holds: Callable[[object], bool]) -> None:
        """The log should hold no text, but a path may be named after it."""
        for seq, doc in self.db.rows(f"SELECT seq, doc FROM events WHERE {WITHIN}", (self.db.scope,)):
            event = Event(**json.loads(doc))
            kept = {
                name: value
                for name, value in event.details.items()
                if not _is_path(value) or not holds(value)
            }
            if kept != event.details:
                self.db.rows(
                    "UPDATE events SET doc = ? WHERE seq = ?", (dump(replace(event, details=kept)), seq)
                )

    def wipe(self) -> bool:
        """Leave no deleted byte in free pages or the write-ahead log. False if a reader kept the log in use."""
        if self.db.dialect != "sqlite":
            return True
        self.db.rows("VACUUM")
        deadline = time.monotonic() + _PATIENCE
        while True:
            busy, frames, _ = self.db.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0]
            # SQLite waits for readers and writers, but not for another connection's checkpoint.
            if not busy or frames >= 0 or time.monotonic() > deadline:
                return not busy
            time.sleep(0.01)


def _is_path(value: object) -> bool:
    return any(mark in str(value) for mark in "/\\.")
