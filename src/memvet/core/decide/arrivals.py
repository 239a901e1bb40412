"""Taking in a newer copy of a record, whether a pull, an import or the remote brought it."""

from memvet.core.admit import timing
from memvet.core.decide.write import Write
from memvet.model.cards import Change
from memvet.model.copies import is_newer, merged
from memvet.model.record import Record


def change_from(theirs: Record, ours: Record) -> Change | None:
    """What the newer copy asks for, named by what it does to ours. None if it brings nothing."""
    record = merged(ours, theirs)
    if not is_newer(theirs, ours) or record == ours:
        return None
    action = {"active": "restore", "revoked": "revoke"}.get(record.status, "retire")
    unmoved = (record.status, record.verified_at) == (ours.status, ours.verified_at)
    if unmoved or (action != "restore" and timing.changeable(ours, action)):
        action = "update"
    return Change(action=action, draft=record, target=ours.id)


def is_arrival(change: Change, target: Record) -> bool:
    return change.action == "update" or is_newer(change.draft, target)


def take(write: Write, theirs: Record, ours: Record | None) -> Record:
    return write.put_copy(merged(ours, theirs) if ours else theirs, ours)
