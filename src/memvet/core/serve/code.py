"""What git says of a project's records: where their files went, and which names in them are gone.

Git is slow, so an answer is kept until a change touches one of its names. Who cannot wait takes the last one.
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
_SEEN, _PREPARED, _LATE = "seen", "prepared", "late"
# Without one of these a text names nothing in the code, and a hook need not load the checker to learn that.
_CODE = r"(?a)[`/\\_(]|\.[A-Za-z]|[A-Za-z][A-Z][a-z]|[A-Za-z]\W{0,6}v?\d|npm|yarn|bun|make|just|file"

# Whether it still holds, the words whose change would outdate it, and the answer.
Kept = tuple[bool, list[str], Any]
_UNKNOWN: Kept = (False, [], None)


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

    @cached_property
    def _kept(self) -> dict[str, Kept]:
        kept: dict[str, Kept] = self._cache.answers.setdefault("kept", {})
        return kept

    def _in_time(self, ask_git: Callable[[], None]) -> None:
        """A host drops the whole reply of a hook that is late. If git took too long once, no hook waits again that day."""
        deadline, answers, today = self._store.git_deadline, self._cache.answers, self._store.today().iso
        if deadline is None:
            ask_git()
        elif deadline > time.monotonic() and answers.get(_LATE) != today:
            from threading import Thread

            asking = Thread(target=ask_git, daemon=True)
            asking.start()
            asking.join(deadline - time.monotonic())
            if asking.is_alive():
                answers[_LATE] = today
        else:
            return
        self._cache.save()

    def _catch_up(self) -> bool:
        """Mark the answers that a change since the last look may have outdated. Returns whether git told in time."""
        answers = self._cache.answers
        then, commit = answers.get(_SEEN, (None, ""))

        def look() -> None:
            from memvet.sources.code.changes import words_since

            head, words = words_since(self._store.root or Path(), commit)
            for key, (holds, signs, answer) in list(self._kept.items()):
                if holds and signs and (words is None or not words.isdisjoint(signs)):
                    self._kept[key], answers[_PREPARED] = (False, signs, answer), (None, [])
            answers[_SEEN] = self._stamp, head

        if then != self._stamp:
            self._in_time(look)
        return bool(answers.get(_SEEN, [None])[0] == self._stamp)

    def _answers(self, keys: Sequence[str], ask: Callable[[list[str]], list[Kept]]) -> list[Any]:
        kept, is_caught_up = self._kept, self._catch_up()
        old = [key for key in keys if self._afresh or not kept.get(key, _UNKNOWN)[0]]
        old = [key for key in old if key not in self._asked]

        def renew() -> None:
            kept.update(zip(old, ask(old), strict=True))
            self._asked.update(old)

        if old and is_caught_up:
            self._in_time(renew)
        self._is_settled &= is_caught_up and all(kept.get(key, _UNKNOWN)[0] for key in keys)
        return [kept.get(key, _UNKNOWN)[-1] for key in keys]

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
        """Have `newest` answered. While no answer is outdated and memory is unchanged, its records need no reading."""
        if not self._stamp or not self._catch_up():
            return
        store, kept = self._store, self._cache.answers
        state = [store.scope, store.ledger.audit.newest_receipt()]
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

        def ask(_: list[str]) -> list[Kept]:
            from memvet.sources.code.changes import sign

            now = self._code.followed(path)
            return [(True, [sign(path), sign(now or path)], now)]

        found: str | None = self._answers([f"file {path}"], ask)[0]
        return found

    def cautioned(self, records: Sequence[Record]) -> list[Record]:
        """Each that names something which is gone says so."""
        ours = {_key(each): each for each in records if self._stamp and self._is_about_the_code(each)}
        if not ours:
            return list(records)

        def ask(keys: list[str]) -> list[Kept]:
            records = [ours[key] for key in keys]
            # What is not committed may be taken back with no change to the index.
            return [
                (all(each.commit for each in drifts), _signs(record, drifts), _said(drifts))
                for record, drifts in zip(records, self.drifts(records), strict=True)
            ]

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
        if not is_ours or kind_named(record.kind).names_files_in:
            return False
        return bool(re.search(_CODE, words_of(record)))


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


def _signs(record: Record, drifts: "Sequence[Drift]") -> list[str]:
    from memvet.sources.code.changes import sign
    from memvet.sources.code.mentions import mentions

    names = [each.value.partition(".")[0] or each.name for each in mentions(words_of(record))]
    return list({*map(sign, names), *(sign(each.now) for each in drifts if each.now)})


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
