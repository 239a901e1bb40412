"""The owner's home folder, made on first use."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from memvet.language.messages import language, speaking
from memvet.model.failures import disk_errors
from memvet.model.scope import Project
from memvet.model.time import Clock, system_clock
from memvet.storage import config
from memvet.storage.atomic import write_file
from memvet.storage.identity import is_too_wide, locate
from memvet.storage.ledger import Ledger
from memvet.storage.ledger.sqlite import PATIENCE, SQLite
from memvet.storage.projects import known_at, project_at, project_named, recover_projects
from memvet.storage.store import FOLDER, Store

LEDGER = "ledger.db"
TEAM = "team"
CONNECTIONS, REVIEWER_TOKENS = f"{TEAM}/connections.json", f"{TEAM}/reviewer-tokens.json"


def home_path(given: str | os.PathLike[str] | None = None) -> Path:
    return Path(given or os.environ.get("MEMVET_HOME") or "~/.memvet").expanduser().resolve()


class Home:
    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        clock: Clock = system_clock,
        patience: float = PATIENCE,
    ) -> None:
        self.path = home_path(path)
        self.clock = clock
        self._patience = patience
        self._ledger: Ledger | None = None
        self._inode: int | None = None  # of the file that `_ledger` has open
        self._calls = 0
        self._closing: list[Ledger] = []  # closed when the calls that may be using them have ended
        self._opening = threading.RLock()

    @property
    def ledger(self) -> Ledger:
        with self._opening:
            # A backup was moved into place, or a rebuild set the ledger aside.
            if self._inode and self._inode != self._ledger_inode():
                self.close()
            if self._ledger is None:
                self._ledger = self._open()
                self._inode = self._ledger_inode()
            return self._ledger

    def _ledger_inode(self) -> int | None:
        try:
            return (self.path / LEDGER).stat().st_ino
        except OSError:
            return None

    def _open(self) -> Ledger:
        with disk_errors(self.path):
            if new := not (self.path / LEDGER).exists():
                self.path.mkdir(0o700, parents=True, exist_ok=True)
                if not (self.path / config.FILE).exists():
                    write_file(self.path / config.FILE, config.HEADER)
                    self.path.chmod(0o700)
            ledger = Ledger(SQLite(self.path / LEDGER, self._patience))
            if new:
                recover_projects(ledger, self.path / FOLDER)
            return ledger

    def close(self) -> None:
        with self._opening:
            self._closing += filter(None, [self._ledger])
            self._ledger = self._inode = None
            self._close_unused()

    def _close_unused(self) -> None:
        while self._closing and not self._calls:
            self._closing.pop().close()

    @contextmanager
    def _in_use(self) -> Iterator[Ledger]:
        with self._opening:
            ledger = self.ledger
            self._calls += 1
        try:
            yield ledger
        finally:
            with self._opening:
                self._calls -= 1
                self._close_unused()

    def set_ledger_aside(self) -> None:
        """Keep a damaged ledger under another name, so that the next use makes a new one."""
        self.close()
        stamp = self.clock().strftime("%Y%m%d-%H%M%S")
        with disk_errors(self.path):
            for path in list(self.path.glob(f"{LEDGER}*")):
                path.rename(path.with_name(f"damaged-{stamp}-{path.name}"))

    @contextmanager
    def with_scratch_ledger(self) -> Iterator["Home"]:
        """This home's folder with an empty ledger, for looking at it without touching its own."""
        from tempfile import TemporaryDirectory

        scratch = Home(self.path, self.clock)
        with TemporaryDirectory() as folder:
            scratch._ledger = Ledger(SQLite(Path(folder, LEDGER)))
            try:
                yield scratch
            finally:
                scratch.close()

    @contextmanager
    def store(
        self, project: str | None = None, cwd: Path | None = None, git_deadline: float | None = None
    ) -> Iterator[Store]:
        """The store for one call, in the owner's language and with disk failures as `MemvetError`."""
        with disk_errors(self.path), self._in_use() as ledger:
            settings = config.load(self.path)
            with speaking(settings.language or language(), unless_chosen=True):
                cwd = (cwd or Path.cwd()).resolve()
                found, root = _resolve(ledger, project, cwd)
                yield Store(
                    self.path,
                    ledger,
                    self.clock,
                    settings,
                    cwd,
                    found,
                    root,
                    bool(project),
                    git_deadline=git_deadline,
                )


def _resolve(ledger: Ledger, name: str | None, cwd: Path) -> tuple[Project | None, Path | None]:
    place = locate(cwd)
    if not name:
        return (project_at(ledger, place), place.root) if place else (None, None)
    project = project_named(ledger, name)
    if place and known_at(ledger, place) == project:
        return project, place.root
    if project.root:
        return project, Path(project.root)
    # A project known only by name takes the folder in which a file is first cited.
    root = place.root if place else cwd
    return project, None if is_too_wide(root) else root
