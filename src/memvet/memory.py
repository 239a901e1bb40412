"""`Memory`: the owner's handle. It only delegates."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from copy import copy
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from memvet.agent import Agent
from memvet.gates.capture import observe
from memvet.lanes import lane_for
from memvet.model.cards import Proposal
from memvet.model.record import Evidence, Message, Record, Turn
from memvet.model.reports import Imported, Rebuilt, Synced
from memvet.model.results import (
    Answer,
    Context,
    Event,
    Explained,
    Finding,
    Outcome,
    Progress,
    Receipt,
    no_progress,
)
from memvet.model.scope import Project, read_name
from memvet.model.time import Clock, system_clock
from memvet.recall import lookup, semantic
from memvet.recall.answer import browse, recall
from memvet.recall.context import context
from memvet.recall.freshness import stale_records
from memvet.review import check, decide, inbox, owner, projects, rebuild, settings, sync, undo
from memvet.review.backup import backup
from memvet.store import Home, Store
from memvet.store.config import Config
from memvet.team import routed

if TYPE_CHECKING:
    from memvet.formats.transfer import Exported
    from memvet.people.directory import Directory, Timeline
    from memvet.people.forget import Forgotten
    from memvet.tidy.table import Tidied

StrPath = str | os.PathLike[str]


class Memory:
    """A home, seen from one project.

    `home` defaults to `MEMVET_HOME`, then `~/.memvet`. Unless `project` names one, the project is
    resolved on each call from `cwd`, which defaults to the working directory. Threads may share a handle.
    """

    def __init__(
        self,
        home: StrPath | None = None,
        project: str | None = None,
        *,
        cwd: StrPath | None = None,
        clock: Clock = system_clock,
    ) -> None:
        self._home = Home(home, clock)
        self._project = project
        self._cwd = Path(cwd) if cwd else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._home.close()

    def _store(self) -> AbstractContextManager[Store]:
        """For memvet's own doors; no part of the public interface."""
        return self._home.store(self._project, self._cwd)

    def _at(self, cwd: Path) -> Self:
        """The same home, seen from another working directory."""
        other = copy(self)
        other._cwd = cwd
        return other

    @property
    def home(self) -> Path:
        return self._home.path

    def agent(self, name: str, *, turn: Turn | None = None) -> Agent:
        return Agent(read_name(name), self._store, turn or Turn())

    # Writing

    def remember(
        self,
        text: str,
        *,
        replaces: str | None = None,
        source: StrPath | Sequence[Evidence | Mapping[str, Any]] | None = None,
        quote: str | None = None,
        **fields: Any,
    ) -> Outcome:
        """Save in one step. `source` is a file that holds `quote`, or a list of evidence.

        `fields` are a record's descriptive fields: `kind`, `scope`, `subject`, `key`, `tags`,
        `valid_from`, `valid_until`, `body` and so on.
        """
        with self._store() as store:
            return routed(owner.remember)(
                store, fields | {"text": text, "source": owner.cited(source, quote)}, replaces
            )

    def observe(self, text: str, *, thread: str | None = None) -> Message:
        """Capture what the owner said, so that an agent can quote it."""
        with self._store() as store:
            return observe(store, text, thread)

    def retire(self, id: str, *, reason: str | None = None) -> Receipt:
        """It is finished."""
        with self._store() as store:
            return routed(owner.end)(store, id, "archived", reason)

    def revoke(self, id: str, *, reason: str | None = None) -> Receipt:
        """It was wrong, so it is not served for any day."""
        with self._store() as store:
            return routed(owner.end)(store, id, "revoked", reason)

    def restore(self, id: str) -> Receipt:
        with self._store() as store:
            return routed(owner.restore)(store, id)

    def undo(self, receipt: str | None = None) -> Receipt:
        """Take back one write; by default the latest that still stands."""
        with self._store() as store:
            return routed(undo.undo)(store, receipt)

    # Reading

    def recall(
        self,
        query: str,
        limit: int = 10,
        *,
        as_of: str | date | None = None,
        history: bool = False,
        role: str | None = None,
        kind: str | None = None,
        tag: str | None = None,
    ) -> Answer:
        with self._store() as store:
            return routed(recall)(
                store, query, limit=limit, as_of=as_of, history=history, role=role, kind=kind, tag=tag
            )

    def context(
        self, *, role: str | None = None, task: str | None = None, budget: int | None = None
    ) -> Context:
        with self._store() as store:
            return routed(context)(store, role=role, task=task, budget=budget)

    def records(
        self,
        *,
        kind: str | None = None,
        status: str = "active",
        tag: str | None = None,
        everywhere: bool = False,
        limit: int | None = None,
    ) -> list[Record]:
        """Newest first. `status` may be `all`; `everywhere` includes other projects."""
        with self._store() as store:
            return routed(browse)(
                store, kind=kind, status=status, tag=tag, everywhere=everywhere, limit=limit
            )

    def stale(self) -> list[Record]:
        """The records that are withheld because their files no longer hold their quotes."""
        with self._store() as store:
            return routed(stale_records)(store, store.narrowed)

    def show(self, id: str) -> Explained:
        """A record, or a suggestion that was not accepted, with its past."""
        with self._store() as store:
            return routed(lookup.explain)(store, id)

    def log(self, limit: int = 100) -> list[Event]:
        """The audit log, newest first."""
        with self._store() as store:
            return routed(lookup.log)(store, limit)

    # Deciding

    def inbox(self, limit: int | None = None) -> list[Proposal]:
        """The waiting cards, outside edits included, each with up to `limit` of its changes."""
        with self._store() as store:
            sync.sync_quietly(store, lane_for)
            return routed(inbox.cards)(store, limit)

    def accept(
        self,
        *ids: str,
        text: str | None = None,
        unconfirmed: bool = False,
        replaces: str | None = None,
        progress: Progress = no_progress,
    ) -> Receipt:
        """Accept cards or single changes. A conflict keeps both sides, unless `replaces` names the loser."""
        with self._store() as store:
            return routed(decide.accept)(
                store, lane_for, ids, decide.Terms(text, unconfirmed, replaces), progress
            )

    def accept_all(self, *, unconfirmed: bool = False, progress: Progress = no_progress) -> Receipt:
        """Conflicts and person cards are left, and named in the receipt's warnings."""
        with self._store() as store:
            return routed(decide.accept_all)(store, lane_for, decide.Terms(unconfirmed=unconfirmed), progress)

    def reject(self, *ids: str, reason: str | None = None) -> Receipt:
        with self._store() as store:
            return routed(decide.reject)(store, lane_for, ids, reason)

    def confirm(self, *ids: str) -> Receipt:
        """Vouch for candidates, stale records, waiting changes, or the accuracy of a deferral's source."""
        from memvet.people import deferrals

        with self._store() as store:
            if deferrals.are_deferrals(store, ids):
                return deferrals.confirm(store, ids)
            return routed(decide.confirm)(store, lane_for, ids)

    # People

    def people(self) -> "Directory":
        """Everyone on record, the open deferrals and the counts of abstentions."""
        from memvet.people.directory import directory

        with self._store() as store:
            return directory(store)

    def person(self, name: str) -> "Timeline":
        from memvet.people.directory import timeline

        with self._store() as store:
            return timeline(store, name)

    def clerk(self) -> list[Proposal]:
        """Make a card of each deferral, from the owner's own words."""
        from memvet.people.clerk import draft_all

        with self._store() as store:
            return draft_all(store)

    def forget(
        self, id: str | None = None, *, person: str | None = None, dry_run: bool = False
    ) -> "Forgotten":
        """Erase a record with its earlier versions, or a person. It cannot be undone; `dry_run` previews."""
        from memvet.people.forget import forget

        with self._store() as store:
            return routed(forget)(store, id, person, apply=not dry_run)

    # The folder

    def import_file(
        self,
        path: StrPath,
        *,
        format: str | None = None,
        encoding: str | None = None,
        accept: bool = False,
        dry_run: bool = False,
        progress: Progress = no_progress,
    ) -> Imported:
        """Bring in a file or a folder as one card or, with `accept`, as one receipt."""
        from memvet.formats.transfer import import_path

        with self._store() as store:
            given = store.cwd / Path(path).expanduser()
            return routed(import_path)(
                store,
                given,
                format=format,
                encoding=encoding,
                accept=accept,
                dry_run=dry_run,
                progress=progress,
            )

    def export(
        self, to: StrPath | None = None, *, format: str = "jsonl", progress: Progress = no_progress
    ) -> "Exported":
        """Write to a path or, with none, return the text. Naming a project exports that one alone."""
        from memvet.formats.transfer import export

        with self._store() as store:
            path = store.cwd / Path(to).expanduser() if to else None
            return routed(export)(store, format=format, to=path, progress=progress)

    def tidy(
        self,
        path: StrPath,
        sources: Sequence[StrPath] = (),
        *,
        apply: bool = False,
        progress: Progress = no_progress,
    ) -> "Tidied":
        """Review an index against the given files and folders, as one card. `apply` also accepts it."""
        from memvet.tidy.run import tidy

        with self._store() as store:
            return tidy(store, path, sources, apply=apply, progress=progress)

    def sync(self, *, accept: bool = False) -> Synced:
        with self._store() as store:
            return sync.sync(store, lane_for, accept=accept)

    def check(self) -> list[Finding]:
        with self._store() as store:
            return check.check(store)

    def rebuild(self, *, dry_run: bool = False, progress: Progress = no_progress) -> Rebuilt:
        """Restore from the folder the records that the ledger lacks. A damaged ledger is set aside."""
        return rebuild.rebuild(self._home, self._project, self._cwd, apply=not dry_run, progress=progress)

    def backup(self, to: StrPath | None = None) -> Path:
        with self._store() as store:
            return backup(store, Path(to) if to else None)

    def embed(self, model: str | None = None, *, rebuild: bool = False) -> dict[str, str | int]:
        """Switch on search by meaning (the `semantic` extra). The only call that downloads anything."""
        with self._store() as store:
            return semantic.embed(store, model, rebuild)

    # Projects and settings

    def init(self) -> Receipt:
        """Keep this project's records in its repository too."""
        with self._store() as store:
            return projects.init(store)

    def project(self) -> Project | None:
        with self._store() as store:
            return store.project

    def projects(self) -> list[Project]:
        with self._store() as store:
            return store.ledger.projects.all()

    def rename_project(self, new_name: str, name: str | None = None) -> Receipt:
        with self._store() as store:
            return routed(projects.rename)(store, new_name, name)

    def link_project(self, name: str) -> Receipt:
        with self._store() as store:
            return projects.link(store, name)

    def trust_project(self, name: str | None = None, *, trusted: bool = True) -> Receipt:
        with self._store() as store:
            return projects.trust(store, name, trusted)

    def close_project(self, name: str | None = None) -> Receipt:
        with self._store() as store:
            return routed(projects.close)(store, name)

    def reopen_project(self, name: str | None = None) -> Receipt:
        with self._store() as store:
            return routed(projects.reopen)(store, name)

    def config(self) -> Config:
        with self._store() as store:
            return store.config

    def configure(self, name: str, value: object) -> Config:
        """Change one setting; None resets it."""
        with self._store() as store:
            return settings.configure(store, name, value)

    def allow(self, path: StrPath, *, allowed: bool = True) -> Config:
        """Let agents cite the files under a path, or stop letting them."""
        with self._store() as store:
            return settings.allow(store, Path(path), allowed)
