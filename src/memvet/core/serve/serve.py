"""The last word on what is served. Every way of finding records ends here."""

from collections.abc import Iterable, Iterator

from memvet.core.serve import handoff
from memvet.core.serve.freshness import Freshness
from memvet.core.serve.switch import switched_off
from memvet.language.messages import tr
from memvet.model.overrides import overriding
from memvet.model.record import Record
from memvet.model.results import Answer, Notice
from memvet.model.scope import GLOBAL, View, project_of
from memvet.storage.store import Store


def serve(
    store: Store, found: Iterable[Record], view: View, limit: int, freshness: Freshness | None = None
) -> Answer:
    """Up to `limit` of the records, in their order, and a notice for each that is withheld on the way."""
    if not view.everywhere and (off := switched_off(store)):
        return Answer([], [Notice("", off.code, off.message)])
    hits: dict[str, Record] = {}
    notices: dict[str, Notice] = {}
    freshness, today = freshness or Freshness(store, view.day), store.today()
    for record in found:
        if len(hits) >= limit:
            break
        if not view.history:
            if record.status == "candidate":
                notices[record.id] = _candidate(record)
            if record.scope not in view.scopes or not record.holds(view.day):
                continue
            if narrower := _narrower(store, record, view):
                notices[record.id] = _overridden(record, narrower)
                record = narrower
        if (not view.history or record.status_on(today) == "active") and freshness.is_stale(record):
            notices[record.id] = _stale(record, freshness.why_stale(record))
            if not view.history:
                continue
        hits[record.id] = handoff.compared(store, freshness.followed(record.on(view.day)))
    return Answer(freshness.git.cautioned(list(hits.values())), list(notices.values()))


def _narrower(store: Store, record: Record, view: View) -> Record | None:
    # A role spans projects, so the project is the narrower of the two.
    if project_of(record.scope) or view.everywhere:
        return None
    scopes = sorted(scope for scope in view.scopes if scope not in (GLOBAL, record.scope))
    if not scopes:
        return None
    slots = [overriding(record, each).slot_in(scope) for each in _versions(store, record) for scope in scopes]
    others = [other for other in store.from_team.records if other.slot_in(other.scope) in slots]
    others += [other for slot in slots for other in store.ledger.records.in_slot(slot)]
    return next((other for other in others if other.holds(view.day)), None)


def _versions(store: Store, record: Record) -> Iterator[Record]:
    """The record, and its earlier versions that had no key: an override names those by their ids."""
    yield record
    seen = {record.id}
    while record.supersedes and record.supersedes not in seen:
        seen.add(record.supersedes)
        record = store.ledger.records.get(record.supersedes) or record
        if not record.key:
            yield record


def _candidate(record: Record) -> Notice:
    message = tr(
        f"It is unconfirmed. The owner can vouch for it with `memvet confirm {record.id}`.",
        f"尚未确认。所有者可用 `memvet confirm {record.id}` 确认。",
    )
    return Notice(record.id, "candidate", message)


def _overridden(record: Record, narrower: Record) -> Notice:
    message = tr(
        f"It gives way to {narrower.id}, which takes its place in {narrower.scope}.",
        f"同一事项以 {narrower.scope} 中的 {narrower.id} 为准。",
    )
    return Notice(record.id, "overridden", message)


def _stale(record: Record, why: str) -> Notice:
    message = tr(
        f"Withheld: {why}. The owner can replace it, retire it or `memvet confirm {record.id}`.",
        f"{why}。所有者可以替换、归档，或运行 `memvet confirm {record.id}`。",
    )
    return Notice(record.id, "stale", message)
