"""What one call works with: the ledger, the settings, the clock and the caller's project."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from memvet.frozen import field, frozen
from memvet.model.config import Config
from memvet.model.record import Evidence, Record
from memvet.model.results import Event
from memvet.model.scope import GLOBAL, Project, project_of, role_scope
from memvet.model.time import Clock, Day, instant
from memvet.storage.ledger import Ledger

FOLDER = "memory"


class Witness:
    """Who looks at the files and messages that evidence cites: this process, unless another is passed in."""

    is_here = True
    # What one that is elsewhere reports: that the owner asked in this turn, and the digests of a handoff's files.
    heard_a_request = False
    pins: Mapping[str, str] | None = None

    def account_of(self, evidence: Evidence) -> Evidence | None:
        """The evidence as it was found elsewhere. None leaves it to be checked here."""
        return None

    def keeps_label(self, evidence: Evidence) -> bool:
        """Whether imported evidence stays as someone else checked it."""
        return False


class FileSink:
    """Takes note, within a transaction, of the files that it makes due. This one keeps no files."""

    on_disk = False

    def records(self, changed: Sequence[tuple[Record, Record | None, str | None]]) -> list[str]:
        """Takes each (record, what it was before, its repository), and returns their paths."""
        return []

    def project(self, project: Project, before: Project | None = None) -> None: ...

    def index(self, scope: str, repository: str | None) -> None: ...

    def unlist(self, records: list[Record]) -> None: ...


class TeamRecords(NamedTuple):
    """What a team's server gave for one call: records, and how many it has in all."""

    records: Sequence[Record] = ()
    current: int = 0
    history: int = 0


@frozen
class Store:
    home: Path
    ledger: Ledger
    clock: Clock
    config: Config
    cwd: Path
    project: Project | None = None
    root: Path | None = None  # the caller's own worktree of that project
    named: bool = False  # the caller named the project, rather than standing in it
    shared: bool = (
        False  # a team's ledger: it holds projects alone, each apart from the others, and nothing private
    )
    witness: Witness = field(default_factory=Witness)
    sink: FileSink | None = None  # in place of the home's folder
    from_team: TeamRecords = field(default_factory=TeamRecords)
    team_record: Callable[[str], Record | None] | None = None  # asks this project's team for one, by its id
    loaded: Sequence[Path] = ()  # the instruction files that the reader's host has given it already
    git_deadline: float | None = None  # by `time.monotonic`; after it, git's last answers have to do

    @property
    def folder(self) -> Path:
        return self.home / FOLDER

    @property
    def files(self) -> FileSink:
        from memvet.storage.folder.sink import Folder  # most hooks write no file

        return self.sink or Folder(self)

    @property
    def scope(self) -> str:
        return self.project.scope if self.project else GLOBAL

    @property
    def narrowed(self) -> list[str] | None:
        """The scopes of what spans all projects, such as the log: all, unless the caller named one."""
        return list(self.visible()) if self.named else None

    @property
    def owner(self) -> str:
        return self.config.owner or os.environ.get("USER") or os.environ.get("USERNAME") or "owner"

    def now(self) -> str:
        return instant(self.clock())

    def today(self) -> Day:
        return Day.of(self.now())

    def visible(self, role: str | None = None) -> tuple[str, ...]:
        """The scopes that a reader sees."""
        return tuple(dict.fromkeys((GLOBAL, self.scope, role_scope(role) if role else GLOBAL)))

    def may_see(self, scope: str) -> bool:
        """An agent may take on any role, but not look into another project."""
        return project_of(scope) is None or scope == self.scope

    def project_in(self, scope: str) -> Project | None:
        name = project_of(scope)
        return self.ledger.projects.named(name) if name else None

    def root_of(self, scope: str) -> Path | None:
        """What the relative paths of that scope's records start from."""
        if scope == self.scope:
            return self.root
        project = self.project_in(scope)
        return Path(project.root) if project and project.root else None

    def log(self, actor: str, action: str, **details: object) -> None:
        """Add a line to the audit log: ids, codes and counts, never memory text."""
        self.ledger.audit.log(Event(self.now(), actor, action, self.scope, details=details))
