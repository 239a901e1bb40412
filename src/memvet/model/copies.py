"""Copies of one record in several places: a home, a repository, an export, a remote.

A record's text never changes, but its status and a few other fields do. Each of those two parts notes when it last
changed, so that any two copies merge to the same, in whatever order they meet.
"""

from datetime import datetime, timedelta

from memvet.frozen import field_names, replace
from memvet.model.record import Record
from memvet.model.serial import dump
from memvet.model.time import instant, instant_of

_STATUS = ("status", "ended_at", "reason", "supersedes", "superseded_by", "accepted_by", "accepted_at")
# A project may have another name elsewhere.
_NEITHER = ("id", "scope", "status_changed_at", "edited_at")
_EDITED = tuple(name for name in field_names(Record) if name not in _STATUS + _NEITHER)
_PARTS = {"status_changed_at": _STATUS, "edited_at": _EDITED}


def stamped(record: Record, before: Record, at: str = "") -> Record:
    """With the instant of each part that differs from `before`: `at`, or else the least that is later."""
    stamps = {stamp: getattr(before, stamp) for stamp in _PARTS}
    for stamp, names in _PARTS.items():
        if _part(record, names) != _part(before, names):
            # Later than the last change, even if that machine's clock was ahead.
            last = datetime.fromisoformat(instant_of(stamps[stamp] or before.created_at or "2000-01-01"))
            stamps[stamp] = max(at, instant(last + timedelta(microseconds=1)))
    return replace(record, **stamps)


def unstamped(record: Record) -> Record:
    """As undo compares it, since taking a change back is a change too."""
    if record.status_changed_at or record.edited_at:
        return replace(record, status_changed_at=None, edited_at=None)
    return record


def is_newer(theirs: Record, ours: Record) -> bool:
    """Whether `theirs` is a copy of the same record, with a change that `ours` lacks."""
    same = (theirs.id, theirs.text, theirs.created_at) == (ours.id, ours.text, ours.created_at)
    return same and any((getattr(theirs, stamp) or "") > (getattr(ours, stamp) or "") for stamp in _PARTS)


def merged(ours: Record, theirs: Record) -> Record:
    """Each part from the copy in which it changed last. A quote or a reason that did not travel is kept."""
    record = ours
    for stamp, names in _PARTS.items():
        if _order(theirs, stamp) > _order(ours, stamp):
            record = replace(record, **{name: getattr(theirs, name) for name in (stamp, *names)})
    if (ours.status, ours.status_changed_at) == (theirs.status, theirs.status_changed_at):
        record = replace(record, reason=record.reason or ours.reason or theirs.reason)
    quoted = {dump(replace(each, quote=None)): each for each in ours.source}
    return replace(record, source=[quoted.get(dump(each), each) for each in record.source])


def _part(record: Record, names: tuple[str, ...]) -> list[object]:
    return [getattr(record, name) for name in names]


def _order(record: Record, stamp: str) -> tuple[str, bool, str]:
    """A release that noted no instants leaves ties. An ending then wins, and the rest is only the same everywhere."""
    unquoted = replace(record, source=[replace(each, quote=None) for each in record.source])
    ended = stamp == "status_changed_at" and record.status not in ("active", "candidate")
    return getattr(record, stamp) or "", ended, repr(_part(unquoted, _PARTS[stamp]))
