"""What git says of a project's records: where their files went, and which names in them are gone.

Git is slow, so an answer is kept until the repository's index changes. Who cannot wait takes the last one.
"""

import os
import re
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memvet.frozen import replace
from memvet.language.messages import LANGUAGES, speaking, tr
from memvet.model.frame import with_drift
from memvet.model.kinds import kind_named
from memvet.model.record import Record
from memvet.model.scope import project_of
from memvet.model.time import instant
from memvet.storage.cache import Cache
from memvet.storage.store import Store

if TYPE_CHECKING:
    from memvet.sources.code.check import Code
    from memvet.sources.code.drift import Drift

_NEWEST = 2000  # records that are asked about unbidden; `check` asks about all
_PREPARED = "prepared"
# Without one of these a text names nothing in the code, and a hook need not load the checker to learn that.
_CODE = r"(?a)[`/\\_(]|\.[A-Za-z]|[A-Za-z][A-Z][a-z]|[A-Za-z]\W{0,6}v?\d|npm|yarn|bun|make|just|file"


class InGit:
    """The caller's own worktree, for the length of one call."""

    def __init__(self, store: Store, *, afresh: bool = False) -> None:
        self._store, self._afresh = store, afresh
        self._asked: set[str] = set()
        self._is_settled = True  # every answer so far came in time, and lasts

    @cached_property
    def _stamp(self) -> str | None:
        index = _index_of(self._store.root) if self._store.root else None
        return f"{index.st_mtime_ns}:{index.st_size}" if index else None

    @cached_property
    def _cache(self) -> Cache:
        return Cache(self._store.home, (self._store.root or Path()) / ".git")

    @cached_property
    def _code(self) -> "Code":
        from memvet.sources.code.check import Code

        return Code(self._store.root or Path())

    def _answers(self, keys: Sequence[str], ask: Callable[[list[str]], list[tuple[Any, bool]]]) -> list[Any]:
        """`ask` gives each answer, and whether it lasts as long as the index does."""
        kept = self._cache.answers
        old = [key for key in keys if self._afresh or kept.get(key, [None])[0] != self._stamp]
        old, deadline = [key for key in old if key not in self._asked], self._store.git_deadline

        def renew() -> None:
            for key, (answer, lasts) in zip(old, ask(old), strict=True):
                kept[key] = [self._stamp if lasts else None, answer]
            self._asked.update(old)
            self._cache.save()

        if old and deadline is None:
            renew()
        elif old and deadline and deadline > time.monotonic():
            from threading import Thread

            # A host drops the whole reply of a hook that is late.
            asking = Thread(target=renew, daemon=True)
            asking.start()
            asking.join(deadline - time.monotonic())
        self._is_settled &= all(kept.get(key, [None])[0] == self._stamp for key in keys)
        return [kept.get(key, [None])[-1] for key in keys]

    def newest(self) -> list[Record]:
        """The project's newest records, with their cautions. Later hooks, which start no git, find these answered."""
        store = self._store
        if not self._stamp:
            return []
        records = store.ledger.records.newest([store.scope], store.today(), status="active", limit=_NEWEST)
        for path in _cited(records):
            self.moved(path, store.root)
        return self.cautioned(records)

    def prepare(self) -> None:
        """Have `newest` answered. While neither the index nor memory has changed, its records need no reading."""
        if not self._stamp:
            return
        store, kept = self._store, self._cache.answers
        state = [self._stamp, store.scope, store.ledger.audit.newest_receipt()]
        then, paths = kept.get(_PREPARED, (None, []))
        if then == state:
            for path in paths:
                self.moved(path, store.root)
        elif (records := self.newest()) and self._is_settled:
            kept[_PREPARED] = [state, _cited(records)]
            self._cache.save()

    def moved(self, path: str, root: Path | None) -> str | None:
        """Where a file that is not there has gone, from the root."""
        if not root or root != self._store.root or os.path.lexists(root / path) or not self._stamp:
            return None
        found: str | None = self._answers([f"file {path}"], lambda _: [(self._code.followed(path), True)])[0]
        return found

    def cautioned(self, records: Sequence[Record]) -> list[Record]:
        """Each that names something which is gone says so."""
        ours = {_key(each): each for each in records if self._is_about_the_code(each)}
        if not ours or not self._stamp:
            return list(records)

        def ask(keys: list[str]) -> list[tuple[list[str], bool]]:
            # What is not committed may be taken back with no change to the index.
            found = self.drifts([ours[key] for key in keys])
            return [(_said(drifts), all(each.commit for each in drifts)) for drifts in found]

        answers = dict(zip(ours, self._answers(list(ours), ask), strict=True))
        return [
            with_drift(each, tr(*said)) if (said := answers.get(_key(each))) else each for each in records
        ]

    def drifts(self, records: Sequence[Record]) -> "list[list[Drift]]":
        """In each record's `words_of`."""
        from memvet.sources.code.check import Text
        from memvet.sources.instructions import folder_of

        folders = (
            folder_of(next((each.path for each in record.source if each.path), "")) for record in records
        )
        found = self._code.drifts(
            [
                Text(words_of(record), folder="" if Path(folder).is_absolute() else folder)
                for record, folder in zip(records, folders, strict=True)
            ]
        )
        return [
            [each for each in drifts if not _is_confirmed_since(record, each)]
            for record, drifts in zip(records, found, strict=True)
        ]

    def _is_about_the_code(self, record: Record) -> bool:
        # A handoff names the files that have changed in its own way.
        is_ours = record.scope == self._store.scope and project_of(record.scope) and record.status == "active"
        return bool(
            is_ours and not kind_named(record.kind).names_files_in and re.search(_CODE, words_of(record))
        )


def _cited(records: Sequence[Record]) -> list[str]:
    return list({each.path for record in records for each in record.source if each.path})


def _key(record: Record) -> str:
    return f"{record.id} {record.verified_at}"


def _is_confirmed_since(record: Record, drift: "Drift") -> bool:
    """The owner has looked at it again, and means the old name."""
    if not drift.commit or not record.verified_at or record.verified_at <= (record.created_at or ""):
        return False
    at = instant(datetime.fromtimestamp(drift.commit.at, UTC))
    return any(each.type == "owner" for each in record.source) and record.verified_at >= at


def words_of(record: Record) -> str:
    """Its text, and then a line for each of its paths."""
    return "\n".join((record.text, *(f"`{each}`" for each in record.paths)))


def _said(drifts: "Sequence[Drift]") -> list[str]:
    """In both languages. A commit's subject is anybody's text, and is kept out of an agent's context."""
    plain = [replace(each, commit=each.commit and each.commit._replace(subject="")) for each in drifts[:3]]
    said = []
    for language in LANGUAGES if plain else ():
        with speaking(language):
            said.append(" ".join(dict.fromkeys(map(str, plain))))
    return said


def _index_of(root: Path) -> os.stat_result | None:
    git = root / ".git"
    try:
        if git.is_file():
            git = root / git.read_text(encoding="utf-8", errors="replace").removeprefix("gitdir:").strip()
        return (git / "index").stat()
    except (OSError, ValueError):
        return None
