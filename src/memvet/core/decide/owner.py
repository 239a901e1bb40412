"""What the owner does directly. It is already their decision, so it takes one step."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from memvet.core import kinds
from memvet.core.admit import authority, evidence, people, timing
from memvet.core.admit.related import related
from memvet.core.decide import inbox, lifecycle
from memvet.core.decide.restore import restore as restore_record
from memvet.core.decide.write import Write, writing
from memvet.core.serve.freshness import Freshness
from memvet.core.serve.lookup import find_record
from memvet.language.marks import read_marks
from memvet.model import values
from memvet.model.cards import Related
from memvet.model.drafts import read_draft
from memvet.model.errors import MemvetError, all_of, refuse
from memvet.model.record import Record
from memvet.model.results import Outcome, Receipt
from memvet.model.time import day_of, days_after, read_when
from memvet.storage.store import Store

# Failures of the store are raised; everything else is a refusal of what was given.
_FAILURES = ("busy", "disk_full", "read_only", "damaged_ledger", "io_error", "not_saved")
_REMOVABLE = (
    "subject",
    "key",
    "tags",
    "paths",
    "task",
    "owner",
    "read_trigger",
    "valid_until",
    "review_by",
    "body",
)


def refused(error: MemvetError) -> Outcome:
    if error.code in _FAILURES:
        raise error
    return Outcome("refused", problems=error.problems)


def cited(source: object, quote: str | None) -> object:
    """A file and a quote, in the form of a record's `source`."""
    if isinstance(source, str | os.PathLike):
        return [{"type": "file", "path": os.fspath(source), "quote": quote}]
    return source or (quote and [{"type": "relayed", "quote": quote}])


def remember(store: Store, given: Mapping[str, Any], replaces: str | None = None) -> Outcome:
    try:
        with writing(store, "remember") as write:
            target = find_record(store, replaces) if replaces else None
            model = _less_emptied(target, given) if target else None
            draft, predecessor = kinds.prepared(store, _draft(store, given, model), model)
            outcome = save(write, draft, target or predecessor, amending=model != target)
    except MemvetError as error:
        return refused(error)
    return replace(outcome, receipt=write.receipt()) if write.wrote else outcome


def _less_emptied(target: Record, given: Mapping[str, Any]) -> Record:
    """A replacement inherits what it leaves out, but not what the owner gives as an empty text."""
    blank = Record(text="")
    emptied = (name for name in _REMOVABLE if given.get(name) in ("", [""], ("",)))
    return replace(target, **{name: getattr(blank, name) for name in emptied})


def _draft(store: Store, given: Mapping[str, Any], target: Record | None) -> Record:
    draft, unread = read_draft(given)
    problems = all_of(unread)
    refuse(authority.secrets(authority.words_of(draft)) + problems)
    draft = people.identified(store, kinds.completed(store, _with_marks(store, draft), target))
    draft, problems = evidence.checked(
        store, replace(draft, source=draft.source or [evidence.OWNER]), by_owner=True
    )
    refuse(problems + authority.for_the_team(store, draft))
    return draft


def _with_marks(store: Store, draft: Record) -> Record:
    marked = read_marks(draft.text)
    if marked.text == draft.text:
        return draft
    seen = draft.observed_at or (read_when("observed_at", marked.at) if marked.at else None)
    until = marked.days and days_after(day_of(draft.valid_from or seen or store.now()), marked.days)
    return replace(
        draft,
        text=marked.text,
        tags=values.labels("tags", [*draft.tags, *marked.tags]),
        score=marked.score if draft.score is None else draft.score,
        observed_at=seen,
        valid_until=draft.valid_until or until or None,
    )


def save(write: Write, draft: Record, target: Record | None, *, amending: bool = False) -> Outcome:
    """Save a checked draft on the owner's word."""
    store = write.store
    draft, target = timing.renewing(store, draft, target)
    same = timing.duplicate_of(store, draft, target, amending=amending)
    if same and same.status == "candidate" and _redates(draft, same):
        target = target or lifecycle.standing_before(store, same)
        lifecycle.end(write, same, "archived")
        same = None
    vouches = same and evidence.OWNER in draft.source and Freshness(store).is_stale(same)
    if same and not vouches and lifecycle.changes_nothing(same, target):
        return Outcome("duplicate", same.id, related=[Related.to(same, "duplicate")])
    others = related(store, same or draft, target.id if target else None)
    if same and vouches:
        same = lifecycle.confirm(write, same)
    record = lifecycle.stand_in(write, same, target) if same else lifecycle.add(write, draft, target)
    inbox.withdraw_settled(write, record)
    write.warnings += people.about_nobody(record)
    return Outcome("saved", record.id, related=others)


def _redates(draft: Record, candidate: Record) -> bool:
    """Confirming the candidate would then lose the days that the owner has just given."""
    dates = ("valid_from", "valid_until")
    return any(getattr(draft, name) not in (None, getattr(candidate, name)) for name in dates)


def end(store: Store, id: str, status: str, reason: str | None = None) -> Receipt:
    reason = checked_reason(reason)
    with writing(store, "revoke" if status == "revoked" else "retire") as write:
        inbox.withdraw_settled(write, lifecycle.end(write, find_record(store, id), status, reason))
    return write.receipt()


def restore(store: Store, id: str) -> Receipt:
    with writing(store, "restore") as write:
        restore_record(write, find_record(store, id))
    return write.receipt()


def checked_reason(reason: str | None) -> str | None:
    reason = values.text("reason", reason or "")
    refuse(authority.secrets(reason))
    return reason or None
