"""Bringing in many entries as one card, or one receipt. Running it again adds nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from memvet.core import kinds
from memvet.core.admit import authority, evidence
from memvet.core.admit.related import related
from memvet.core.decide import arrivals, inbox, lifecycle
from memvet.core.decide.import_conflicts import worth_searching
from memvet.core.decide.import_repeats import Repeat, Repeats
from memvet.core.decide.write import Write, refused, writing
from memvet.language.messages import tr
from memvet.model.cards import Change
from memvet.model.errors import MemvetError, Problem
from memvet.model.record import Record, new_id
from memvet.model.reports import Imported, Skipped
from memvet.model.results import Progress, no_progress
from memvet.storage.store import Store

# Taking one step for many entries, then the next, is far faster than taking every step for each.
_BATCH = 500


class Place(NamedTuple):
    """Where an entry was read."""

    path: str
    line: int


_Placed = tuple[Place, Change]
_T = TypeVar("_T")


def bring_in(
    store: Store,
    entries: list[tuple[Place, Record]],
    *,
    title: str,
    accept: bool = False,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> Imported:
    """This empties `entries`. The caller fills in the result's `format`."""
    intake = _Intake(store, accept, Repeats(store, saving=accept))
    # Other writers wait for the transaction, so what does not depend on them is done before it.
    sound = list(intake.sound(entries, progress))
    if dry_run:
        return Imported("", [change for _, change in intake.changes(sound)], intake.skipped)
    with writing(store, "import", progress=progress) as write:
        changes = intake.changes(sound)
        if not accept:
            card = inbox.new_card(write, "import", title) if changes else None
            filed = inbox.file_changes(write, card, [change for _, change in changes]) if card else []
            return Imported("", filed, intake.skipped, card.id if card else None)
        saved = list(intake.save(write, changes, progress))
    return Imported("", saved, intake.skipped, receipt=write.receipt() if write.wrote else None)


def _batches(items: list[_T], stage: str, progress: Progress) -> Iterator[list[_T]]:
    """They are let go as they are taken, so that a large import is in memory only once."""
    total = len(items)
    while batch := items[:_BATCH]:
        del items[:_BATCH]
        yield batch
        progress(stage, total - len(items), total)


@dataclass
class _Intake:
    store: Store
    accept: bool
    repeats: Repeats
    skipped: list[Skipped] = field(default_factory=list)
    # What each id in the file is in this store.
    ids: dict[str, str] = field(default_factory=dict)

    def sound(self, entries: list[tuple[Place, Record]], progress: Progress) -> Iterator[_Placed]:
        store = self.store
        for batch in _batches(entries, "check", progress):
            drafts = [kinds.completed(store, given) for _, given in batch]
            closed = {scope: authority.open_scope(store, scope) for scope in {each.scope for each in drafts}}
            secrets = [authority.secrets_in(draft) for draft in drafts]
            for (place, _), draft, held in zip(batch, drafts, secrets, strict=True):
                if problems := held or closed[draft.scope]:
                    self._skip(place, problems[0].message)
                else:
                    flags = [] if self.accept else authority.flags(draft)
                    yield place, Change(draft=evidence.labelled(store, draft), flags=flags)

    def changes(self, sound: list[_Placed]) -> list[_Placed]:
        self.repeats.replaced = {each.draft.id for _, each in sound if each.draft.superseded_by}
        new = list(self._new(sound))
        # A new successor's own entry ends what it replaces.
        replaced = {each.draft.supersedes for _, each in new if not each.target and _replaces(each.draft)}
        new = [
            (at, each)
            for at, each in new
            if not (each.target and each.target in replaced and each.draft.status == "superseded")
        ]
        sound.clear()
        searched = worth_searching(self.store, [change.draft for _, change in new])
        return [(at, self._linked(change, index in searched)) for index, (at, change) in enumerate(new)]

    def save(self, write: Write, changes: list[_Placed], progress: Progress) -> Iterator[Change]:
        for batch in _batches(changes, "records", progress):
            for change, record in self._add(write, batch):
                write.warnings += [_conflict(record, other.id) for other in change.conflicts]
                # The owner is not asked about what has just been saved.
                for other in self.repeats.settled.pop(change.digest, {}).values():
                    inbox.withdraw(write, other, "duplicate", record.id)
                yield replace(change, id=record.id, record_id=record.id, state="accepted")

    def _add(self, write: Write, batch: list[_Placed]) -> Iterator[tuple[Change, Record]]:
        """One with a key or a target depends on those before it, and may be refused, so it goes alone."""
        for alone, run in groupby(batch, key=lambda each: bool(each[1].draft.key or each[1].target)):
            if alone:
                yield from self._add_each(write, run)
            else:
                changes = [change for _, change in run]
                yield from zip(
                    changes, lifecycle.add_all(write, [each.draft for each in changes]), strict=True
                )

    def _add_each(self, write: Write, run: Iterable[_Placed]) -> Iterator[tuple[Change, Record]]:
        for place, change in run:
            target = write.ledger.records.get(change.target) if change.target else None
            try:
                is_copy = target and target.id == change.draft.id
                yield change, (arrivals.take if is_copy else lifecycle.add)(write, change.draft, target)
            except MemvetError as error:
                self._skip(place, refused(error).problems[0].message)

    def _new(self, sound: list[_Placed]) -> Iterator[_Placed]:
        seen: dict[tuple[str | None, ...], tuple[Place, str]] = {}
        for place, change in sound:
            draft, identity = change.draft, _identity(change.draft)
            if newer := self._newer_copy(draft):
                yield place, newer
                continue
            repeat = self._repeat_of(*seen[identity]) if identity in seen else self.repeats.known(draft)
            seen.setdefault(identity, (place, draft.id))
            if repeat is None:
                yield place, self._with_free_id(change)
                continue
            self._skip(place, repeat.reason)
            if draft.id and repeat.of:
                self.ids.setdefault(draft.id, repeat.of)

    def _newer_copy(self, draft: Record) -> Change | None:
        """As in an export from a home in which the record has since ended."""
        changed = draft.status_changed_at or draft.edited_at
        known = self.store.ledger.records.get(draft.id) if changed else None
        if not known or known.scope != draft.scope or not (change := arrivals.change_from(draft, known)):
            return None
        offered = self.store.ledger.cards.targeting(known.id)
        if not self.accept and any(
            each.draft == change.draft and each.state != "accepted" for each in offered
        ):
            return None
        self.ids[known.id] = known.id
        return replace(change, target_text=known.text)

    def _repeat_of(self, first: Place, id: str) -> Repeat:
        at = f"{PurePosixPath(first.path).name}:{first.line}"
        return Repeat(tr(f"It repeats {at}.", f"与 {at} 重复。"), self.ids.get(id, ""))

    def _with_free_id(self, change: Change) -> Change:
        id = change.draft.id
        if id and (id in self.ids or self.store.ledger.records.taken(id)):
            change = replace(change, draft=replace(change.draft, id=new_id()))
        if id:
            self.ids.setdefault(id, change.draft.id)
        return change

    def _linked(self, change: Change, search: bool) -> Change:
        """With its links in this store's ids. What it supersedes here, it replaces."""
        draft, records = change.draft, self.store.ledger.records
        if change.target:
            return change
        if draft.supersedes or draft.superseded_by:
            earlier, later = (
                self.ids.get(id) or (id if records.get(id) else None) if id and id != draft.id else None
                for id in (draft.supersedes, draft.superseded_by)
            )
            change = replace(change, draft=replace(draft, supersedes=earlier, superseded_by=later))
            target = records.get(earlier) if earlier and _replaces(draft) else None
            if target and target.status == "active" and target.scope == draft.scope:
                change = replace(change, action="replace", target=target.id, target_text=target.text)
        if search:
            change = replace(change, related=related(self.store, change.draft, change.target))
        return change

    def _skip(self, place: Place, reason: str) -> None:
        self.skipped.append(Skipped(place.line, reason, place.path))


def _replaces(draft: Record) -> bool:
    """Another tool's file does not say when it was accepted, so its word is taken."""
    if not draft.created_at:
        return draft.status != "revoked"
    return draft.status == "candidate" or lifecycle.takes_effect(draft)


def _conflict(record: Record, other: str) -> Problem:
    message = tr(
        f"{record.id} conflicts with {other}, and both are served. `memvet retire` the one that no longer holds.",
        f"{record.id} 与 {other} 冲突，两条都会被提供。请用 `memvet retire` 归档不再有效的那条。",
    )
    return Problem("conflict", message)


def _identity(draft: Record) -> tuple[str | None, ...]:
    """Equal for entries of one import that say the same. Versions with ids of their own are all kept."""
    if draft.id and draft.status != "active":
        return draft.digest, draft.id
    return draft.digest, draft.status, draft.ended_at, draft.valid_until if draft.id else None
