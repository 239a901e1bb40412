"""Making a record hold again: the record itself if that leaves its history true, else a new version."""

from memvet.core import kinds
from memvet.core.admit import authority, duplicates, timing
from memvet.core.decide import lifecycle
from memvet.core.decide.write import Write
from memvet.frozen import replace
from memvet.language.messages import label, tr
from memvet.model.errors import MemvetError, refuse
from memvet.model.kinds import lesson
from memvet.model.record import Record
from memvet.model.time import Day, day_of


def restore(write: Write, record: Record) -> Record:
    """Make it hold again. What held in between, or that nothing did, stays as it was."""
    store, today = write.store, write.store.today()
    # Only `confirm` asks for a lesson's four confirmations.
    unconfirmed = lesson.is_unconfirmed(record)
    if unconfirmed and record.status in ("archived", "revoked"):
        return write.put(replace(record, status="candidate", ended_at=None, reason=None), record)
    if record.status == "candidate" and not unconfirmed:
        return lifecycle.confirm(write, record)
    if record.status_on(today) in ("active", "candidate"):
        raise _nothing_to_do(record.on(today))
    latest = lifecycle.latest_version(store, record)
    fresh = kinds.completed(store, lifecycle.renewed(record, today.iso))
    if same := duplicates.duplicate_of(store, fresh):
        raise _nothing_to_do(same)
    if _leaves_no_gap(record, today) and record.valid_until == fresh.valid_until:
        by, at = record.accepted_by or write.actor, record.accepted_at or write.at
        accepted = replace(record, accepted_by=by, accepted_at=at)
        if latest.id == record.id:
            return lifecycle.reopen(write, accepted, record)
        planned = store.ledger.records.get(record.superseded_by or "")
        if planned and planned.status != "revoked" and not today.has_reached(planned.starts):
            until_then = replace(
                accepted, status="superseded", ended_at=planned.starts, reason=planned.write_reason
            )
            refuse(authority.open_scope(store, record.scope) + lifecycle.key_taken(store, until_then))
            return write.put(until_then, record)
    target = lifecycle.standing_before(store, latest) if timing.changeable(latest, "replace") else latest
    if target is None:
        return lifecycle.add(write, replace(fresh, supersedes=latest.id))
    return lifecycle.add(write, replace(fresh, valid_from=today.iso), target)


def _leaves_no_gap(record: Record, today: Day) -> bool:
    """Reopening the record itself says that it has held all along."""
    ended_today = day_of(record.ended_at or record.starts) == today.iso
    return record.status == "revoked" or ended_today or not today.has_reached(record.starts)


def _nothing_to_do(record: Record) -> MemvetError:
    return MemvetError(
        "already_holds",
        tr(
            f"There is nothing to restore: {record.id} says this and is {record.status}.",
            f"无需恢复：{record.id} 的内容相同，状态为{label(record.status)}。",
        ),
    )
