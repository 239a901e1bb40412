"""`Memory`: the owner's handle. It only delegates, and a method imports what it runs, so that a command loads no more."""

import os
from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from memvet.agent import Agent
from memvet.handle import Handle, given_arguments
from memvet.model import values
from memvet.model.cards import Proposal
from memvet.model.config import Config
from memvet.model.learned import Learned
from memvet.model.record import Evidence, Message, Record, Turn
from memvet.model.reports import Embedded, Explained, Finding, Imported, Rebuilt, Synced
from memvet.model.results import Answer, Event, Outcome, Progress, Receipt, no_progress
from memvet.model.scope import Project, read_name
from memvet.model.time import Clock, system_clock
from memvet.storage.home import Home

if TYPE_CHECKING:
    from memvet.features.transfer.transfer import Exported
    from memvet.model.people import Directory, Timeline
    from memvet.model.reports import Forgotten
    from memvet.model.tidying import Tidied

StrPath = str | os.PathLike[str]


class Memory(Handle):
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
        super().__init__(partial(self._home.store, project, self._cwd))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._home.close()

    @property
    def home(self) -> Path:
        return self._home.path

    def agent(self, name: str, *, turn: str | None = None) -> Agent:
        """A handle that can propose and recall, and cannot decide. `turn` ties it to the message of that name."""
        return Agent(read_name(name), self._store, _turn(turn))

    # Writing

    def remember(
        self,
        text: str = "",
        *,
        replaces: str | None = None,
        source: StrPath | Sequence[Evidence | Mapping[str, Any]] | None = None,
        quote: str | None = None,
        kind: str | None = None,
        scope: str | None = None,
        subject: str | None = None,
        key: str | None = None,
        tags: Sequence[str] | None = None,
        keywords: Sequence[str] | None = None,
        paths: Sequence[str] | None = None,
        commands: Sequence[str] | None = None,
        enforce: Literal["remind", "block"] | None = None,
        task: str | None = None,
        body: str | None = None,
        sections: Mapping[str, str] | None = None,
        observed_at: str | date | None = None,
        valid_from: str | date | None = None,
        valid_until: str | date | None = None,
        review_by: str | date | None = None,
        score: float | Mapping[str, float] | None = None,
        write_reason: str | None = None,
        read_trigger: Sequence[str] | None = None,
        validity: Sequence[str] | None = None,
        revision_or_revocation: Sequence[str] | None = None,
        owner: str | None = None,
        thread: str | None = None,
        **fields: Any,
    ) -> Outcome:
        """Save in one step. `source` is a file that holds `quote`, or a list of evidence.

        With `replaces` and no text, it changes that record's `commands`, `paths` or `enforce`; `""` lifts one.

        The other arguments are the fields of a `Record`. A refusal is an Outcome that lists every problem,
        a name that is no field among them.
        """
        given = given_arguments(locals(), but=("replaces", "quote"))
        from memvet.core.decide.owner import cited

        given = self._with_its_text(given | {"source": cited(source, quote)}, replaces, as_agent=False)
        with self._backend() as backend:
            return backend.remember(given, replaces)

    def observe(self, text: str, *, thread: str | None = None, turn: str | None = None) -> Message:
        """Capture what the owner said, so that an agent can quote it. Name its `turn` where conversations overlap."""
        from memvet.core.admit.capture import observe

        return self._local(observe, text, thread, _turn(turn))

    def retire(self, id: str, *, reason: str | None = None) -> Receipt:
        """It is finished."""
        with self._backend() as backend:
            return backend.end(id, "archived", reason)

    def revoke(self, id: str, *, reason: str | None = None) -> Receipt:
        """It was wrong, so it is not served for any day."""
        with self._backend() as backend:
            return backend.end(id, "revoked", reason)

    def restore(self, id: str) -> Receipt:
        with self._backend() as backend:
            return backend.restore(id)

    def undo(self, receipt: Receipt | str | None = None) -> Receipt:
        """Take back one write; by default the latest that still stands."""
        with self._backend() as backend:
            return backend.undo(receipt.id if isinstance(receipt, Receipt) else receipt)

    # Reading

    def recall(
        self,
        query: str | Sequence[str],
        limit: int = 10,
        *,
        as_of: str | date | None = None,
        history: bool = False,
        role: str | None = None,
        kind: str | None = None,
        tag: str | None = None,
        everywhere: bool = False,
    ) -> Answer:
        """As an agent's `recall`; `everywhere` searches all projects."""
        return self._recall(
            query,
            limit=limit,
            as_of=as_of,
            history=history,
            role=role,
            kind=kind,
            tag=tag,
            everywhere=everywhere,
        )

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
        limit = None if limit is None else _count("limit", limit)
        with self._backend() as backend:
            return backend.records(kind=kind, status=status, tag=tag, everywhere=everywhere, limit=limit)

    def stale(self) -> list[Record]:
        """The records that are withheld because their files no longer hold their quotes."""
        with self._backend() as backend:
            return backend.stale()

    def show(self, id: str) -> Explained:
        """A record, or a suggestion that was not accepted, with its past."""
        with self._backend() as backend:
            return backend.explain(id)

    def log(self, limit: int = 100) -> list[Event]:
        """The audit log, newest first."""
        with self._backend() as backend:
            return backend.log(_count("limit", limit))

    # Deciding

    def inbox(self, max_changes: int | None = None) -> list[Proposal]:
        """Every waiting card, outside edits included, each with up to `max_changes` of its changes."""
        from memvet.core.decide import sync

        limit = None if max_changes is None else _count("max_changes", max_changes)
        with self._backend() as backend:
            sync.sync_quietly(backend.store)
            return backend.cards(limit)

    def accept(
        self,
        *ids: str,
        text: str | None = None,
        unconfirmed: bool = False,
        replaces: str | None = None,
        progress: Progress = no_progress,
    ) -> Receipt:
        """Accept cards or single changes. A conflict keeps both sides, unless `replaces` names the loser."""
        from memvet.core.decide import decide

        with self._backend() as backend:
            return backend.accept(ids, decide.Terms(text, unconfirmed, replaces), progress)

    def accept_all(self, *, unconfirmed: bool = False, progress: Progress = no_progress) -> Receipt:
        """Conflicts and person cards are left, and named in the receipt's warnings."""
        from memvet.core.decide import decide

        with self._backend() as backend:
            return backend.accept_all(decide.Terms(unconfirmed=unconfirmed), progress)

    def reject(self, *ids: str, reason: str | None = None) -> Receipt:
        with self._backend() as backend:
            return backend.reject(ids, reason)

    def confirm(self, *ids: str) -> Receipt:
        """Vouch for candidates, stale records, waiting changes, or the accuracy of a deferral's source."""
        with self._backend() as backend:
            return backend.confirm(ids)

    # People

    def people(self) -> "Directory":
        """Everyone on record, the open deferrals and the counts of abstentions."""
        from memvet.features.people.directory import directory

        return self._local(directory)

    def person(self, name: str) -> "Timeline":
        from memvet.features.people.directory import timeline

        return self._local(timeline, name)

    def clerk(self) -> list[Proposal]:
        """Make a card of each deferral, from the owner's own words."""
        from memvet.features.people.clerk import draft_all

        return self._local(draft_all)

    def forget(
        self, id: str | None = None, *, person: str | None = None, dry_run: bool = False
    ) -> "Forgotten":
        """Erase a record with its earlier versions, or a person. It cannot be undone; `dry_run` previews."""
        with self._backend() as backend:
            return backend.forget(id, person, apply=not dry_run)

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
        with self._backend() as backend:
            return backend.import_path(
                self._path(path),
                format=format,
                encoding=encoding,
                accept=accept,
                dry_run=dry_run,
                progress=progress,
            )

    def export(
        self,
        to: StrPath | None = None,
        *,
        format: str = "jsonl",
        into: StrPath | None = None,
        progress: Progress = no_progress,
    ) -> "Exported":
        """Write to a path or, with none, return the text. Naming a project exports that one alone.

        `into` is an instruction file, in a marked block of which the project's current rules are kept.
        """
        if into and to:
            raise values.bad_value("to", "left out when `into` is given", "空（已给出 `into` 时）")
        if into:
            from memvet.features.transfer.rules_block import export_into

            return self._local(export_into, self._path(into), self._all_current())
        path = self._path(to) if to else None
        with self._backend() as backend:
            return backend.export(format=format, to=path, progress=progress)

    def _all_current(self) -> list[Record]:
        """Fails if a team's are out of reach."""
        with self._backend() as backend:
            return backend.records(everywhere=False, limit=None, whole=True)

    def tidy(
        self,
        path: StrPath | Sequence[StrPath] | None = None,
        sources: Sequence[StrPath] = (),
        *,
        apply: bool = False,
        check: bool = False,
        accepted: Sequence[StrPath] = (),
        progress: Progress = no_progress,
    ) -> "Tidied":
        """Check instruction files (by default the repository's) against the code, or an index against `sources`.

        The mends are filed as one card, which `apply` also accepts. `check` only reports, and needs no home.
        `accepted` are sources that the owner vouches for.
        """
        from memvet.features.tidy import start

        if check and apply:
            raise values.bad_value("apply", "false when `check` is true", "false（`check` 为 true 时）")
        if check:
            return start.check(self._home, self._path("."), path, sources, accepted, self._all_current)
        return self._local(start.tidy, path, sources, accepted=accepted, apply=apply, progress=progress)

    def learn(
        self,
        *,
        dry_run: bool = False,
        all: bool = False,
        since: str | date | None = None,
        progress: Progress = no_progress,
    ) -> Learned:
        """File one card from what the owner typed in this project's past conversations. `all` lists every message."""
        from memvet.features.learn.owner import TEAM_BUDGET, learn

        with self._backend() as backend:
            store, _ = backend.with_team_records(budget=TEAM_BUDGET)
            return learn(store, dry_run=dry_run, every=all, since=since, progress=progress)

    def sync(self, *, accept: bool = False, remote: str | None = None) -> Synced:
        """Turn edits of the files into a card, then agree with the home's git remote, which `remote` sets."""
        from memvet.features.remote import exchange

        return self._local(exchange.sync, remote, accept=accept)

    def check(self) -> list[Finding]:
        with self._backend() as backend:
            return backend.check()

    def rebuild(self, *, dry_run: bool = False, progress: Progress = no_progress) -> Rebuilt:
        """Restore from the folder the records that the ledger lacks. A damaged ledger is set aside."""
        from memvet.features.upkeep import rebuild

        return rebuild.rebuild(self._home, self._project, self._cwd, apply=not dry_run, progress=progress)

    def backup(self, to: StrPath | None = None) -> Path:
        from memvet.features.upkeep.backup import backup

        return self._local(backup, Path(to) if to else None)

    def embed(self, model: str | None = None, *, rebuild: bool = False) -> Embedded:
        """Switch on search by meaning (the `semantic` extra). The only call that downloads anything."""
        from memvet.core.serve import semantic

        return Embedded(*self._local(semantic.embed, model, rebuild))

    # Projects and settings

    def init(self) -> Receipt:
        """Keep this project's records in its repository too."""
        from memvet.core.decide import projects

        return self._local(projects.init)

    def project(self) -> Project | None:
        with self._store() as store:
            return store.project

    def projects(self) -> list[Project]:
        with self._store() as store:
            return store.ledger.projects.all()

    def rename_project(self, new_name: str, name: str | None = None) -> Receipt:
        with self._backend() as backend:
            return backend.rename_project(new_name, name)

    def link_project(self, name: str) -> Receipt:
        from memvet.core.decide import projects

        return self._local(projects.link, name)

    def trust_project(self, name: str | None = None, *, trusted: bool = True) -> Receipt:
        from memvet.core.decide import projects

        return self._local(projects.trust, name, trusted)

    def switch_project(self, name: str | None = None, *, on: bool) -> Receipt:
        """Stop or resume capture and serving in it."""
        from memvet.core.decide import projects

        return self._local(projects.switch, name, on)

    def close_project(self, name: str | None = None) -> Receipt:
        with self._backend() as backend:
            return backend.close_project(name)

    def reopen_project(self, name: str | None = None) -> Receipt:
        with self._backend() as backend:
            return backend.reopen_project(name)

    def config(self) -> Config:
        with self._store() as store:
            return store.config

    def configure(self, name: str, value: object) -> Config:
        """Change one setting; None resets it."""
        from memvet.core.decide import settings

        return self._local(settings.configure, name, value)

    def allow(self, path: StrPath, *, allowed: bool = True) -> Config:
        """Let agents cite the files under a path, or stop letting them."""
        from memvet.core.decide import settings

        return self._local(settings.allow, Path(path), allowed)

    def _path(self, given: StrPath) -> Path:
        return (self._cwd or Path()).resolve() / Path(given).expanduser()


def _turn(name: str | None) -> Turn:
    return Turn(values.label("turn", name) if name else None)


def _count(name: str, given: object) -> int:
    return int(values.number(name, given, 0, 10**9))


def seen_from(memory: Memory, cwd: Path) -> Memory:
    """For memvet's own doors: the same open home, from another working directory."""
    other = copy(memory)
    other._cwd, other._store = cwd, partial(memory._home.store, memory._project, cwd)
    return other
