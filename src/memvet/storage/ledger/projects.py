"""Projects, and the keys by which a working directory is recognised as one."""

import json

from memvet.language.fold import fold
from memvet.model.scope import Project
from memvet.model.serial import dump
from memvet.storage.ledger.database import Table


class Projects(Table):
    def put(self, project: Project) -> str:
        doc = dump(project)
        self.db.rows(
            "INSERT INTO projects VALUES (?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET folded_name = excluded.folded_name, doc = excluded.doc",
            (project.id, fold(project.name), doc),
        )
        self.db.rows("DELETE FROM project_keys WHERE project_id = ?", (project.id,))
        self.db.run_many(
            "INSERT INTO project_keys VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET project_id = excluded.project_id",
            [(key, project.id) for key in project.keys],
        )
        return doc

    def delete(self, project: Project) -> None:
        self.db.rows("DELETE FROM project_keys WHERE project_id = ?", (project.id,))
        self.db.rows("DELETE FROM projects WHERE id = ?", (project.id,))

    def _one(self, condition: str, value: str) -> Project | None:
        doc = self.value(f"SELECT doc FROM projects WHERE {condition}", (value,))
        return Project(**json.loads(doc)) if doc else None

    def get(self, id: str) -> Project | None:
        return self._one("id = ?", id)

    def named(self, name: str) -> Project | None:
        return self._one("folded_name = ?", fold(name))

    def with_key(self, key: str) -> Project | None:
        return self._one("id = (SELECT project_id FROM project_keys WHERE key = ?)", key)

    def all(self) -> list[Project]:
        return [
            Project(**json.loads(doc)) for doc in self.column("SELECT doc FROM projects ORDER BY folded_name")
        ]

    def move_scope(self, old: str, new: str) -> None:
        """Follow a renamed project in the tables that only file things by scope."""
        for table in ("events", "requests", "pauses", "tombstones", "touches", "versions", "learning"):
            self.db.rows(f"UPDATE {table} SET scope = ? WHERE scope = ?", (new, old))
