"""What the ledger knows about the folder: files still to write, and versions that are no edit."""

from collections.abc import Iterable
from typing import NamedTuple

from memvet.storage.ledger.database import Table


class Unwritten(NamedTuple):
    id: str  # a record's or a project's; empty when only the index is behind
    root: str  # a repository's root; empty for the home
    scope: str
    moved_from: str | None = None
    # A record's file. The others depend on more than one write, and are rendered when they are due.
    path: str | None = None
    content: str | None = None


class Version(NamedTuple):
    id: str
    state: str  # known; equal (the same record, saved in another way); or an edit: released or rejected


class Files(Table):
    def queue(self, *unwritten: Unwritten) -> None:
        self.db.run_many(
            "INSERT INTO outbox VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id, root) DO UPDATE SET "
            "moved_from = coalesce(outbox.moved_from, excluded.moved_from), "
            "path = coalesce(excluded.path, outbox.path), content = coalesce(excluded.content, outbox.content)",
            unwritten,
        )

    def roots_behind(self, id: str) -> list[str]:
        return self.column("SELECT root FROM outbox WHERE id = ?", (id,))

    def queued(self, limit: int, root: str) -> list[Unwritten]:
        rows = self.db.rows("SELECT * FROM outbox WHERE root = ? LIMIT ?", (root, limit))
        return [Unwritten(*row) for row in rows]

    def backlog(self) -> dict[str, int]:
        """How many files wait under each root."""
        return dict(self.db.rows("SELECT root, count(*) FROM outbox GROUP BY 1 ORDER BY 1"))

    def written(self, done: Iterable[Unwritten]) -> None:
        self.db.run_many("DELETE FROM outbox WHERE id = ? AND root = ?", [each[:2] for each in done])

    def note(self, digest: str, id: str, scope: str, state: str = "known") -> None:
        self.note_all([(digest, id, scope, state)])

    def note_all(self, versions: Iterable[tuple[str, str, str, str]]) -> None:
        self.db.run_many(
            "INSERT INTO versions VALUES (?, ?, ?, ?) ON CONFLICT (digest) DO UPDATE SET state = excluded.state",
            versions,
        )

    def drop_edit(self, digest: str) -> None:
        """Once a decided edit is off the disk, making it again is a new edit."""
        self.db.rows("DELETE FROM versions WHERE digest = ? AND state IN ('released', 'rejected')", (digest,))

    def version(self, digest: str) -> Version | None:
        rows = self.db.rows("SELECT id, state FROM versions WHERE digest = ?", (digest,))
        return Version(*rows[0]) if rows else None

    def stamps(self) -> dict[str, tuple[str, str]]:
        """For each path, its stamp and its record's id."""
        return {path: (stamp, id) for path, stamp, id in self.db.rows("SELECT path, stamp, id FROM stamps")}

    def keep_stamps(self, stamps: Iterable[tuple[str, str, str]]) -> None:
        self.db.run_many(
            # A path spells out the text, and the record may have been forgotten since the scan.
            "INSERT INTO stamps SELECT ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM tombstones WHERE id = ?) "
            "ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp, id = excluded.id",
            ((path, stamp, id, id) for path, stamp, id in stamps),
        )
