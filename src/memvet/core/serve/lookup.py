"""Finding one thing by its id, or a unique prefix of it, and explaining it."""

import re
from collections.abc import Callable
from typing import Any

from memvet.core.cards import type_of
from memvet.core.serve.dependents import dependents
from memvet.core.serve.freshness import Freshness
from memvet.frozen import field_names, replace
from memvet.language.messages import tr
from memvet.model.cards import Change
from memvet.model.errors import MemvetError, shown
from memvet.model.kinds import PEOPLE
from memvet.model.record import Record
from memvet.model.reports import Explained
from memvet.model.results import Event
from memvet.storage.store import Store


def unknown_id(given: str, listing: str) -> MemvetError:
    return MemvetError(
        "unknown_id",
        tr(
            f"Nothing has the id {shown(given)}. `memvet {listing}` shows the ids.",
            f"找不到 id 为 {shown(given)} 的对象。可用 `memvet {listing}` 查看 id。",
        ),
    )


def whole_id(given: str, starting: Callable[[str], list[str]], listing: str) -> str:
    prefix = str(given).strip().lower()
    ids = starting(prefix) if re.fullmatch("[0-9a-f]{1,12}", prefix) else []
    if not ids:
        raise unknown_id(given, listing)
    if len(ids) > 1:
        raise MemvetError(
            "ambiguous_id",
            tr(
                f"{shown(given)} starts more than one id ({', '.join(ids)}). Give more of it.",
                f"不止一个 id 以 {shown(given)} 开头（{', '.join(ids)}）。请多写几位。",
            ),
        )
    return ids[0]


def find_record(store: Store, given: str, *, as_agent: bool = False) -> Record:
    """To an agent, another project's record looks the same as none."""
    records = store.ledger.records

    def starting(prefix: str) -> list[str]:
        found = filter(None, map(records.get, records.starting(prefix)))
        return [record.id for record in found if not as_agent or store.may_see(record.scope)]

    record = records.get(whole_id(given, starting, "list"))
    if record is None:
        raise unknown_id(given, "list")
    return record


def versions(store: Store, record: Record) -> list[Record]:
    """The record and all that replaced it or were replaced by it, oldest first."""
    records, found, unwalked = store.ledger.records, {record.id: record}, [record]
    while unwalked:
        each = unwalked.pop()
        linked = [
            records.get(each.supersedes or ""),
            records.get(each.superseded_by or ""),
            *records.successors(each.id),
        ]
        for other in filter(None, linked):
            if other.id not in found:
                found[other.id] = other
                unwalked.append(other)
    return sorted(found.values(), key=lambda each: each.created_at or "")


def explain(store: Store, given: str, *, as_agent: bool = False) -> Explained:
    """A record with its past, or a suggestion with what became of it."""
    try:
        record = find_record(store, given, as_agent=as_agent)
    except MemvetError as error:
        if error.code != "unknown_id":
            raise
        change = _find_change(store, given, as_agent)
        if not change.record_id:
            return _explain_suggestion(store, change)
        record = find_record(store, change.record_id, as_agent=as_agent)
    today = store.today()
    others = [each.on(today) for each in versions(store, record) if each.id != record.id]
    freshness = Freshness(store)
    times_fired, last_fired_at = store.ledger.triggers.firings([record.id, *(each.id for each in others)])
    stale = record.status_on(today) == "active" and freshness.is_stale(record)
    return Explained(
        **_fields(record.on(today)),
        history=[each for each in others if not as_agent or store.may_see(each.scope)],
        events=store.ledger.audit.about(record.id),
        stale=stale,
        times_fired=times_fired,
        last_fired_at=last_fired_at,
        why_stale=freshness.why_stale(record) if stale else None,
        dependents=[
            each for each in dependents(store, [record.id]) if not as_agent or _agent_may_read(store, each)
        ],
    )


def _agent_may_read(store: Store, record: Record) -> bool:
    """People are served only when they are named."""
    return store.may_see(record.scope) and record.kind not in PEOPLE


def _find_change(store: Store, given: str, as_agent: bool) -> Change:
    cards = store.ledger.cards
    id = whole_id(given, cards.starting, "list")
    change = cards.change(id) or next(iter(cards.changes(id, None, 1)), None)
    card = cards.get(change.proposal_id) if change else None
    # Imports, edits and person cards that wait are the owner's alone to read.
    if (
        not change
        or not card
        or (as_agent and not (store.may_see(change.scope) and type_of(card).is_suggestion))
    ):
        raise unknown_id(given, "list")
    return change


def _explain_suggestion(store: Store, change: Change) -> Explained:
    draft = replace(
        change.draft, id=change.id, status=change.state, reason=change.reason, supersedes=change.target
    )
    return Explained(**_fields(draft), events=store.ledger.audit.about(change.id))


def _fields(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in field_names(Record)}


def log(store: Store, limit: int) -> list[Event]:
    return store.ledger.audit.events(store.narrowed, limit)
