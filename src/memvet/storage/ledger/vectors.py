"""Records' embeddings, for the `semantic` extra. They can always be made again."""

from collections.abc import Iterable, Sequence

from memvet.storage.ledger.database import Table, marks


class Vectors(Table):
    def put(self, model: str, vectors: Iterable[tuple[int, bytes]]) -> None:
        self.db.run_many(
            "INSERT INTO vectors VALUES (?, ?, ?) "
            "ON CONFLICT (seq) DO UPDATE SET model = excluded.model, vector = excluded.vector",
            ((seq, model, vector) for seq, vector in vectors),
        )

    def delete(self, seq: int) -> None:
        self.db.rows("DELETE FROM vectors WHERE seq = ?", (seq,))

    def clear(self) -> None:
        self.db.rows("DELETE FROM vectors")

    def missing(self, model: str) -> list[int]:
        """Records that have no vector from this model, newest first."""
        made = "SELECT 1 FROM vectors v WHERE v.seq = r.seq AND v.model = ?"
        return self.column(f"SELECT r.seq FROM records r WHERE NOT EXISTS ({made}) ORDER BY 1 DESC", (model,))

    def read(self, model: str, scopes: Sequence[str]) -> list[tuple[int, bytes]]:
        sql = "SELECT v.seq, v.vector FROM records r JOIN vectors v ON v.seq = r.seq"
        return self.db.rows(f"{sql} WHERE v.model = ? AND r.scope IN ({marks(scopes)})", (model, *scopes))
