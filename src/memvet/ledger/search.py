"""The search index over our own tokens."""

from collections.abc import Sequence

from memvet.ledger.database import Table
from memvet.ledger.filters import in_view
from memvet.model.record import Record
from memvet.model.scope import View
from memvet.model.serial import load_record
from memvet.text.tokens import tokens


class Search(Table):
    def put(self, seq: int, record: Record, before: Record | None) -> None:
        if before:
            self.delete(seq, before)
        parts = (
            record.text,
            record.subject,
            record.key,
            *record.tags,
            record.body,
            *record.sections.values(),
        )
        words = " ".join(tokens("\n".join(filter(None, parts))))
        self.db.rows("INSERT INTO search (rowid, words) VALUES (?, ?)", (seq, words))

    def delete(self, seq: int, record: Record) -> None:
        self.db.rows("DELETE FROM search WHERE rowid = ?", (seq,))

    def matching(self, words: Sequence[str], view: View, limit: int) -> list[Record]:
        """The records in view that best match any of the tokens."""
        if not words:
            return []
        where = in_view(view)
        query = " OR ".join(f'"{word}"' for word in dict.fromkeys(words))
        sql = (
            "SELECT r.doc FROM search CROSS JOIN records r ON r.seq = search.rowid "
            f"WHERE search MATCH ? AND {where.text} ORDER BY search.rank LIMIT ?"
        )
        return [load_record(doc) for doc in self.column(sql, (query, *where.parameters, limit))]
