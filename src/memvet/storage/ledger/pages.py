"""What the ledger knows about the profile's and the topics' pages."""

import json
from collections.abc import Iterable

from memvet.model.record import Record
from memvet.model.serial import load_record
from memvet.storage.ledger.database import Table

_STAMPS_KEPT = 100


class Pages(Table):
    def listed(self, page: str, stamp: str | None) -> dict[str, str]:
        """The section of each record that the page listed under that stamp; with none, under the latest."""
        sql = "SELECT listed FROM page_stamps WHERE page = ? AND stamp = coalesce(?, stamp) ORDER BY seq DESC LIMIT 1"
        return dict(json.loads(self.value(sql, (page, stamp)) or "{}"))

    def stamp(self, page: str, stamp: str, listed: dict[str, str]) -> None:
        seq = self.value("SELECT coalesce(max(seq), 0) + 1 FROM page_stamps WHERE page = ?", (page,))
        self.db.rows(
            "INSERT INTO page_stamps VALUES (?, ?, ?, ?) ON CONFLICT (page, stamp) DO UPDATE SET seq = excluded.seq",
            (page, stamp, seq, json.dumps(listed)),
        )
        self.db.rows("DELETE FROM page_stamps WHERE page = ? AND seq <= ?", (page, seq - _STAMPS_KEPT))

    def decide(self, page: str, digest: str, id: str) -> None:
        """`id` is the record that the edit became; empty if it was rejected."""
        self.db.rows(
            "INSERT INTO page_decisions VALUES (?, ?, ?) ON CONFLICT (page, digest) DO UPDATE SET id = excluded.id",
            (page, digest, id),
        )

    def decisions(self, page: str) -> dict[str, str]:
        return dict(self.db.rows("SELECT digest, id FROM page_decisions WHERE page = ?", (page,)))

    def carried_out(self, page: str, digests: Iterable[str]) -> None:
        rows = [(page, digest) for digest in digests]
        self.db.run_many("DELETE FROM page_decisions WHERE page = ? AND digest = ?", rows)

    def outline(self, page: str, receipt: str = "") -> str | None:
        sql = "SELECT outline FROM page_outlines WHERE page = ? AND receipt = ?"
        outline: str | None = self.value(sql, (page, receipt))
        return outline

    def outlines(self) -> list[tuple[str, str, str]]:
        return self.db.rows("SELECT page, receipt, outline FROM page_outlines")

    def keep_outline(self, page: str, receipt: str, outline: str | None) -> None:
        self.db.rows("DELETE FROM page_outlines WHERE page = ? AND receipt = ?", (page, receipt))
        if outline is not None:
            self.db.rows("INSERT INTO page_outlines VALUES (?, ?, ?)", (page, receipt, outline))

    def undone(self, page: str) -> str | None:
        """A receipt that replaced the page and has been undone since."""
        receipt: str | None = self.value(
            "SELECT o.receipt FROM page_outlines o JOIN events e ON e.receipt = o.receipt "
            "WHERE o.page = ? AND e.undone_by IS NOT NULL ORDER BY e.seq LIMIT 1",
            (page,),
        )
        return receipt

    def place(self, id: str, page: str | None) -> None:
        self.db.rows("DELETE FROM page_records WHERE id = ?", (id,))
        if page:
            self.db.rows("INSERT INTO page_records SELECT id, ?, seq FROM records WHERE id = ?", (page, id))

    def records(self, page: str, limit: int) -> list[Record]:
        """Newest first."""
        sql = "SELECT r.doc FROM page_records p JOIN records r ON r.id = p.id WHERE p.page = ? ORDER BY p.seq DESC LIMIT ?"
        return [load_record(doc) for doc in self.column(sql, (page, limit))]

    def names(self) -> list[str]:
        return self.column("SELECT DISTINCT page FROM page_records ORDER BY 1")

    def rename(self, page: str, to: str | None) -> None:
        """With no new name, all that is known of the page goes."""
        for table in ("page_stamps", "page_decisions", "page_outlines"):
            self.db.rows(f"DELETE FROM {table} WHERE page = ?", (to or page,))
            self.db.rows(f"UPDATE {table} SET page = ? WHERE page = ?", (to or page, page))
