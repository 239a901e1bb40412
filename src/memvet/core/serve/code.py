"""What git says of a project's records: where their files went, and which names in them are gone.

Asking git takes longer than a recall may, so the answers are kept until the repository's index changes.
"""

import os
import re
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from memvet.language.messages import LANGUAGES, speaking, tr
from memvet.model.kinds import kind_named
from memvet.model.kinds.kind import with_details
from memvet.model.record import Record
from memvet.model.scope import project_of
from memvet.model.time import instant
from memvet.storage.cache import Cache
from memvet.storage.store import Store

if TYPE_CHECKING:
    from memvet.sources.code.check import Code
    from memvet.sources.code.drift import Drift

# From about a thousand files on, a hook should not pay after every commit: answers then last ten minutes.
_LARGE_INDEX, _REST = 100_000, 600
# Without one of these a text names nothing in the code, and a hook need not load the checker to learn that.
_CODE = r"(?a)[`/\\_(]|\.[A-Za-z]|[A-Za-z][A-Z][a-z]|[A-Za-z]\W{0,6}v?\d|npm|yarn|bun|make|just|file"


class InGit:
    """The caller's own worktree, for the length of one call."""

    def __init__(self, store: Store, *, afresh: bool = False) -> None:
        self._store, self._afresh = store, afresh

    @cached_property
    def _cache(self) -> Cache | None:
        store = self._store
        if not store.root or not (index := _index_of(store.root)):
            return None
        cache, stamp = Cache(store.home, store.root), f"{index.st_mtime_ns}:{index.st_size}"
        is_recent = 0 <= time.time() - cache.answers.get("since", 0) < _REST
        if self._afresh or index.st_size < _LARGE_INDEX or not is_recent:
            cache.renew(stamp)
        cache.answers.setdefault("since", time.time())
        return cache

    @cached_property
    def _code(self) -> "Code":
        from memvet.sources.code.check import Code

        return Code(self._store.root or Path())

    def moved(self, path: str, root: Path | None) -> str | None:
        """Where a file that is not there has gone, from the root."""
        if not root or root != self._store.root or os.path.lexists(root / path) or not self._cache:
            return None
        key = f"file {path}"
        if key not in self._cache.answers:
            self._cache.answers[key] = self._code.followed(path)
            self._cache.save()
        found: str | None = self._cache.answers[key]
        return found

    def cautioned(self, records: Sequence[Record]) -> list[Record]:
        """Each that names something which is gone says so."""
        ours = [each for each in records if self._is_about_the_code(each)]
        if not ours or not self._cache:
            return list(records)
        answers = self._cache.answers
        if new := [each for each in ours if _key(each) not in answers]:
            found = dict(zip(map(_key, new), self.drifts(new), strict=True))
            # What is not committed may be taken back with no change to the index.
            answers |= {
                id: _said(drifts) for id, drifts in found.items() if all(each.commit for each in drifts)
            }
            self._cache.save()
            answers = answers | {id: _said(drifts) for id, drifts in found.items()}
        return [
            with_details(each, {"caution": tr(*said)}) if (said := answers.get(_key(each))) else each
            for each in records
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
