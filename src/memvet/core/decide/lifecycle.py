"""Add, replace, retire, revoke and confirm. Each checks before it writes."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from memvet.core import kinds
from memvet.core.admit import authority, duplicates, timing
from memvet.core.admit.evidence import OWNER
from memvet.core.decide.write import Write
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError, Problem, refuse, shown
from memvet.model.kinds import lesson
from memvet.model.record import UNDONE, Record, new_id
from memvet.model.time import Day, day_of, instant_of
from memvet.storage.store import Store


def add(write: Write, draft: Record, target: Record | None = None) -> Record:
    """Save a draft, in place of the target if there is one. A candidate leaves its target standing."""
    if target:
        refuse(timing.changeable(target, "replace"))
        draft = replace(draft, supersedes=target.id)
        # Correcting what has not begun yet does not bring it forward.
        if not draft.valid_from and not write.store.today().has_reached(target.starts):
            draft = replace(draft, valid_from=target.valid_from)
    record = _accepted(write, kinds.as_saved(write.store, draft, target))
    refuse(authority.open_scope(write.store, record.scope) + key_taken(write.store, record, target))
    write.put(record, None)
    _added(write, record, target)
    if target and not draft.id and _postpones(record, target, write.store.today()):
        end(write, write.ledger.records.get(target.id) or target, "archived")
    return record


def _postpones(record: Record, target: Record, today: Day) -> bool:
    """With nothing new but a later first day, the target must not hold until then either."""
    said = attrgetter("status", "digest", "kind", "key", "tags", "body", "sections", "valid_until")
    later = not today.has_reached(record.starts) and day_of(record.starts) > day_of(target.starts)
    return later and said(record) == said(target)


def add_all(write: Write, drafts: Sequence[Record]) -> list[Record]:
    """Save drafts that have no key and no target, so that none depends on another."""
    records = [_accepted(write, kinds.as_saved(write.store, draft, None)) for draft in drafts]
    for scope in {record.scope for record in records}:
        refuse(authority.open_scope(write.store, scope))
    write.put_new(records)
    return [_added(write, record, None) for record in records]


def _added(write: Write, record: Record, target: Record | None) -> Record:
    write.warnings += lesson.outstanding(record)
    write.ledger.messages.cite([each.message_id for each in record.source if each.message_id])
    if target and record.status != "candidate":
        _supersede(write, target, record)
    if record.status == "active":
        write.warnings += _never_holding(record, target)
    return record


def _never_holding(record: Record, target: Record | None) -> list[Problem]:
    first, end = record.span()
    if first >= end:
        message = tr(
            f"{record.id} holds on no day: it starts on {first}, after its last day. Give its first day with --from.",
            f"{record.id} 的有效期为空：它从 {first} 开始，已晚于最后一天。请用 --from 给出第一天。",
        )
    elif target and target.accepted_at and first < (began := day_of(target.starts)):
        message = tr(
            f"{target.id} started on {began}, after its replacement, so --as-of will not find it on any day.",
            f"{target.id} 从 {began} 开始，晚于替代它的记录，因此 --as-of 在任何一天都查不到它。",
        )
    else:
        return []
    return [Problem("never_holds", message)]


def stand_in(write: Write, same: Record, target: Record | None) -> Record:
    """Let the record that says what a draft says do its job: hold, and end the draft's target."""
    if same.status == "candidate" and not lesson.is_unconfirmed(same):
        # Linked first, since the target may hold the key that the candidate needs.
        earlier = write.ledger.records.get(same.supersedes or "")
        if not earlier or timing.changeable(earlier, "replace"):
            link = target.id if target and target.status == "active" else None
            same = write.put(replace(same, supersedes=link), same)
        same = confirm(write, same)
    target = write.ledger.records.get(target.id) if target else None
    if target is None or duplicates.changes_nothing(same, target):
        return same
    if same.superseded_by == target.id:
        end(write, target, "archived")  # a planned replacement is called off
        return same
    if same.supersedes or instant_of(same.starts) < instant_of(target.starts):
        write.put(replace(target, status="superseded", superseded_by=same.id, ended_at=write.at), target)
        return same
    linked = write.put(replace(same, supersedes=target.id), same)
    _supersede(write, target, linked)
    return linked


def _accepted(write: Write, draft: Record) -> Record:
    """What an import or a teammate's file already says about its past is kept."""
    records, now = write.ledger.records, write.tick()
    free = draft.id and not records.taken(draft.id) and not records.forgotten(draft.id)
    status = draft.status
    # An export gives the status on its day; the ledger keeps the one from which that follows.
    if status == "active" or (status == "expired" and draft.valid_until):
        status = "superseded" if draft.superseded_by and draft.ended_at else "active"
    confirmed = status != "candidate"
    return replace(
        draft,
        id=draft.id if free else new_id(),
        status=status,
        supersedes=_own_link(write.store, draft, draft.supersedes),
        superseded_by=_own_link(write.store, draft, draft.superseded_by),
        created_at=draft.created_at or now,
        accepted_by=(draft.accepted_by or write.actor) if confirmed else None,
        accepted_at=(draft.accepted_at or now) if confirmed else None,
        ended_at=None if status == "active" else draft.ended_at,
    )


def _own_link(store: Store, draft: Record, id: str | None) -> str | None:
    """While a team's import waited on its card, another project may have taken the ids in it."""
    return None if id and store.shared and store.ledger.records.taken(id, draft.scope) else id


def key_taken(store: Store, record: Record, target: Record | None = None) -> list[Problem]:
    """Two records with one scope, subject and key never hold at the same time."""
    others = store.ledger.records.in_slot(record.slot_in(record.scope))
    leaving = {each.id for each in _line_of(store, target)} if others else set()
    return [
        _fills_the_key(other)
        for other in others
        if other.id != record.id and other.id not in leaving and other.overlaps(record)
    ]


def _fills_the_key(holder: Record) -> Problem:
    id, key, text, free = holder.id, shown(holder.key), shown(holder.text), holder.span()[1]
    if holder.status == "active":
        message = tr(
            f"{id} already fills the key {key}: {text}. Replace it with `--replaces {id}`, or retire it first.",
            f"{key}这一项已有记录 {id}：{text}。请用 `--replaces {id}` 替换它，或先将它归档。",
        )
    else:
        message = tr(
            f"{id} fills the key {key} before {free}: {text}. Start with `--from {free}`, or revoke it if it was wrong.",
            f"{key}这一项在 {free} 之前已有记录 {id}：{text}。请用 `--from {free}` 从那天开始；若它有误，请先撤销。",
        )
    return Problem("key_taken", message)


def _line_of(store: Store, record: Record | None) -> list[Record]:
    """The record and those that it superseded, newest first."""
    line: dict[str, Record] = {}
    while record and record.id not in line:
        line[record.id] = record
        earlier = store.ledger.records.get(record.supersedes or "")
        record = (
            earlier
            if earlier and earlier.status == "superseded" and earlier.superseded_by == record.id
            else None
        )
    return list(line.values())


def _supersede(write: Write, target: Record, successor: Record) -> None:
    # A candidate never held, and must not seem to have held until now.
    ended = target.starts if target.status == "candidate" else successor.starts
    closed = replace(target, status="superseded", superseded_by=successor.id, ended_at=ended)
    _redate(write, write.put(replace(closed, reason=successor.write_reason), target))


def relink(write: Write, record: Record) -> None:
    """End what the record replaced, if that one's file had not been written again when the ledger was lost."""
    earlier = write.ledger.records.get(record.supersedes or "")
    if earlier and earlier.status == "active" and record.status == "active" and earlier.id != record.id:
        _supersede(write, earlier, record)


def _redate(write: Write, record: Record) -> None:
    """Each earlier version ends when the first of the later ones starts, also if that one is backdated."""
    end = min(filter(None, (record.starts, record.ended_at)), key=instant_of)
    for earlier in _line_of(write.store, record)[1:]:
        due = end if earlier.accepted_at else earlier.starts
        if earlier.ended_at != due:
            write.put(replace(earlier, ended_at=due), earlier)
        end = min(end, earlier.starts, key=instant_of) if earlier.accepted_at else end


def end(
    write: Write, record: Record, status: str, reason: str | None = None, at: str | None = None
) -> Record:
    """Retire (`archived`) or revoke. Ending a replacement before its day reopens what it would replace."""
    at = at or write.at
    day = Day.of(at)
    if status == "revoked" or record.status_on(day) != "active":
        refuse(timing.changeable(record, "revoke" if status == "revoked" else "retire"))
    ended_at = record.starts if record.status == "candidate" else at
    ended = write.put(replace(record, status=status, ended_at=ended_at, reason=reason), record)
    if not day.has_reached(record.starts):
        _cancel(write, record)
    return ended


def take_back(write: Write, record: Record) -> Record:
    """What undoing its save does, for a save that was undone in another clone."""
    undone = write.put(replace(record, status="revoked", reason=UNDONE), record)
    _cancel(write, record)
    return undone


def takes_effect(record: Record) -> bool:
    """Whether it ends what it supersedes: not if it is unconfirmed, wrong, or was cancelled before its day."""
    if record.status in ("active", "expired"):
        return True
    if record.status in ("candidate", "revoked") or not record.accepted_at:
        return False
    return record.status == "superseded" or Day.of(record.ended_at or record.starts).has_reached(
        record.starts
    )


def _cancel(write: Write, record: Record) -> None:
    """What it replaced holds on, until the version after it if there is one."""
    for earlier in _line_of(write.store, record)[1:2]:
        later = write.ledger.records.get(record.superseded_by or "")
        if later and later.status != "revoked":
            _supersede(write, earlier, write.put(replace(later, supersedes=earlier.id), later))
        else:
            _redate(write, reopen(write, earlier))


def reopen(write: Write, record: Record, before: Record | None = None) -> Record:
    reopened = replace(record, status="active", superseded_by=None, ended_at=None, reason=None)
    standing = standing_before(write.store, record)
    refuse(authority.open_scope(write.store, record.scope) + key_taken(write.store, reopened, standing))
    write.put(reopened, before or record)
    if standing:
        _supersede(write, standing, reopened)
    return reopened


def standing_before(store: Store, record: Record) -> Record | None:
    """What the record would replace, if that has not ended."""
    earlier = store.ledger.records.get(record.supersedes or "")
    return earlier if earlier and earlier.status in ("active", "candidate") else None


def latest_version(store: Store, record: Record) -> Record:
    """The last of its successors that was not revoked, or the record itself."""
    latest, seen = record, {record.id}
    while (later := store.ledger.records.get(record.superseded_by or "")) and later.id not in seen:
        seen.add(later.id)
        record, latest = later, latest if later.status == "revoked" else later
    return latest


def renewed(record: Record, today: str) -> Record:
    """A draft that says what the record says, from now on."""
    past = ("created_at", "observed_at", "valid_from", "accepted_by", "accepted_at")
    links = ("supersedes", "superseded_by", "ended_at", "reason")
    ahead = record.valid_until if (record.valid_until or "") >= today else None
    cleared: dict[str, Any] = dict.fromkeys(past + links)
    return replace(record, id="", status="active", valid_until=ahead, **cleared)


def confirm(write: Write, record: Record, at: str | None = None, by: str | None = None) -> Record:
    """The owner vouches for it, and so becomes one of its sources."""
    at = at or write.at
    today = Day.of(at)
    if record.status_on(today) not in ("active", "candidate"):
        refuse(timing.changeable(record, "confirm"))
        raise MemvetError(
            "target_changed",
            tr(
                f"{record.id} has run out. `memvet restore {record.id}` makes it hold again.",
                f"{record.id} 已过期。可用 `memvet restore {record.id}` 让它重新生效。",
            ),
        )
    review_by = record.review_by if (record.review_by or "") > today.iso else None
    confirmed = replace(vouched(record), verified_at=at, review_by=review_by)
    if record.status != "candidate":
        return write.put(confirmed, record)
    if (target := write.ledger.records.get(record.supersedes or "")) and target.status == "superseded":
        refuse(timing.changeable(target, "replace"))
    return reopen(write, replace(confirmed, accepted_by=by or write.actor, accepted_at=at), record)


def vouched(record: Record) -> Record:
    record = lesson.confirmed(record)
    if OWNER in record.source:
        return record
    return replace(record, source=[*record.source[: limits.EVIDENCE - 1], OWNER])
