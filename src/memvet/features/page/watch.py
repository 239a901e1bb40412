"""Noticing hand edits while the page is open. A large folder is looked through beside the requests."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from threading import Lock

from memvet.core.cards import type_of
from memvet.core.decide import sync
from memvet.features.page.sight import within
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.scope import GLOBAL
from memvet.sources.text import file_digest, read_bytes
from memvet.storage.folder.layout import INDEX, base_of, repository_of
from memvet.storage.store import Store

# Up to this many files a request waits for the look, so that a reload shows the edit just saved.
_SMALL = 2_000
_PATIENCE = 0.5
# A large folder rests this many times as long as its last look took.
_REST = 4
# File systems keep coarse times.
_TICK_NS = 2_000_000_000


class Watcher:
    def __init__(self, stores: Callable[[], AbstractContextManager[Store]]) -> None:
        self._stores = stores
        self._worker = ThreadPoolExecutor(1)
        self._starting = Lock()
        self._look: Future[None] | None = None
        self._looked: dict[Path, int] = {}
        self._files = 0
        self._due = 0.0

    def look(self) -> None:
        with self._starting:
            if not self._look or (self._look.done() and time.monotonic() >= self._due):
                self._look = self._worker.submit(self._look_everywhere)
        if self._files <= _SMALL:
            wait([self._look], _PATIENCE)

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    def _look_everywhere(self) -> None:
        # What fails here is tried again at the next look, and the health page names it.
        with suppress(MemvetError), self._stores() as store:
            scopes = (project.scope for project in store.ledger.projects.all())
            roots = {"": GLOBAL} | {root: scope for scope in scopes if (root := repository_of(store, scope))}
            for root, scope in roots.items():
                self._look_in(within(store, scope), root)

    def _look_in(self, store: Store, root: str) -> None:
        base, began, started = base_of(store, root), time.time_ns(), time.monotonic()
        since = self._looked.get(base)
        files = list(_markdown_files(base))
        if not root:
            self._files = len(files)
            self._due = 0 if len(files) <= _SMALL else time.monotonic() + _REST * (time.monotonic() - started)
        changed = (Path(path) for path, at in files if since and at > since - _TICK_NS)
        # An edit that waits on a card is withdrawn when its file goes back or goes away.
        waiting = len(files) <= _SMALL and any(
            type_of(card).follows_a_file for card in store.ledger.cards.open()
        )
        if since is None or waiting or any(_edited(store, path) for path in changed):
            sync.sync(store)
        self._looked[base] = began


def _markdown_files(folder: str | Path) -> Iterator[tuple[str, int]]:
    """Each with the time of its last change."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                yield from _markdown_files(entry.path)
            elif entry.name.endswith(".md") and entry.name != INDEX:
                with suppress(OSError):
                    status = entry.stat(follow_symlinks=False)
                    yield entry.path, max(status.st_mtime_ns, status.st_ctime_ns)


def _edited(store: Store, path: Path) -> bool:
    """Most files that change were written by memvet itself, and are no reason to read the whole folder."""
    try:
        return not store.ledger.files.version(file_digest(read_bytes(path, limits.RECORD_FILE)))
    except MemvetError:
        return False
