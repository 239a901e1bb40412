"""Matching the remote's projects with this home's, which may know them by other names."""

import json
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from typing import Any

from memvet.core.decide.write import Write
from memvet.language.fold import fold
from memvet.model import values
from memvet.model.record import new_id
from memvet.model.scope import Project, read_name
from memvet.storage.store import Store

_CLOSING = ("close", "reopen")


@dataclass
class SharedProject:
    name: str
    ids: list[str] = field(default_factory=list)  # what each home calls it, so that a match lasts
    keys: list[str] = field(default_factory=list)
    closed_at: str = ""
    changed_at: str = ""  # when it was last closed or reopened

    @property
    def scope(self) -> str:
        return f"project:{self.name}"


class Projects:
    """`here` and `there` give each project's scope on the other side."""

    def __init__(self, write: Write, text: str) -> None:
        self._write, self._projects = write, write.ledger.projects
        self._shared = [_read(each) for each in json.loads(text or "[]")]
        self.here: dict[str, str] = {}
        self.there: dict[str, str] = {}
        # Lasting matches first, so that a likeness cannot take their place.
        known = {
            each.name: next(filter(None, map(self._projects.get, each.ids)), None) for each in self._shared
        }
        for shared in sorted(self._shared, key=lambda each: not known[each.name]):
            self._join(shared, known[shared.name] or self._alike(shared) or self._new(shared))

    def share(self, scope: str) -> str:
        """The remote's scope for one of ours. A project is sent with its first record."""
        if scope not in self.there and (project := self._write.store.project_in(scope)):
            taken = {fold(each.name) for each in self._shared}
            self._shared.append(SharedProject(_free(project.name, taken)))
            self._join(self._shared[-1], project)
        return self.there.get(scope, scope)

    def render(self) -> str:
        return json.dumps([asdict(each) for each in self._shared], ensure_ascii=False, indent=1) + "\n"

    def _alike(self, shared: SharedProject) -> Project | None:
        """One with the same repository; or with the same name, if either is known by its name alone."""
        named = self._projects.named(shared.name)
        namesake = named if named and not (shared.keys and _travelling(named)) else None
        found = (*map(self._projects.with_key, shared.keys), namesake)
        return next((each for each in found if each and each.scope not in self.there), None)

    def _new(self, shared: SharedProject) -> Project:
        project = Project(new_id(), _free(shared.name, {fold(each.name) for each in self._projects.all()}))
        self._projects.put(project)
        return project

    def _join(self, shared: SharedProject, project: Project) -> None:
        self.here[shared.scope], self.there[project.scope] = project.scope, shared.scope
        shared.ids = list(dict.fromkeys((*shared.ids, project.id)))
        shared.keys = list(dict.fromkeys((*shared.keys, *_travelling(project))))
        if (changed_at := _closed_or_reopened(self._write.store, project)) > shared.changed_at:
            shared.closed_at, shared.changed_at = project.closed_at or "", changed_at
        unclaimed = [key for key in shared.keys if not self._projects.with_key(key)]
        joined = replace(project, keys=project.keys + unclaimed, closed_at=shared.closed_at or None)
        if joined != project:
            self._write.put_project(joined, project)


def _read(given: dict[str, Any]) -> SharedProject:
    ids, keys = ([values.label(name, each) for each in given.get(name, ())] for name in ("ids", "keys"))
    closed_at, changed_at = (values.label(name, given.get(name, "")) for name in ("closed_at", "changed_at"))
    return SharedProject(read_name(str(given["name"])), ids, keys, closed_at, changed_at)


def _travelling(project: Project) -> list[str]:
    return [key for key in project.keys if not key.startswith("path:")]


def _closed_or_reopened(store: Store, project: Project) -> str:
    events = store.ledger.audit.about(project.id)
    times = (each.at for each in events if each.action in _CLOSING or each.details.get("of") in _CLOSING)
    return max(times, default=project.closed_at or "")


def _free(name: str, taken: set[str]) -> str:
    names = (name if number == 1 else f"{name[:56]}-{number}" for number in count(1))
    return next(each for each in names if fold(each) not in taken)
