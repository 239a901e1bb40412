"""What rests on a record, so that the owner sees it when deciding on that record."""

from collections.abc import Iterable

from memvet.core.serve.freshness import Freshness
from memvet.language.messages import tr
from memvet.model.errors import Problem, shown
from memvet.model.record import Record
from memvet.storage.store import Store


def dependents(store: Store, ids: Iterable[str]) -> list[Record]:
    """The current records that cite any of these, directly or through others. The nearest come first."""
    cited_by: dict[str, list[Record]] = {}
    for record in store.ledger.records.citing_records():
        for id in filter(None, (each.record_id for each in record.source)):
            cited_by.setdefault(id, []).append(record)
    unwalked = list(ids)
    seen, found = set(unwalked), []
    for id in unwalked:
        # A new version that says the same stands for the ones before it.
        earlier = store.ledger.records.get(id) if cited_by else None
        if earlier and (same := _same_before(store, earlier)) and same not in seen:
            seen.add(same)
            unwalked.append(same)
        for record in (each for each in cited_by.get(id, ()) if each.id not in seen):
            seen.add(record.id)
            unwalked.append(record.id)
            found.append(record.on(store.today()))
    return [record for record in found if record.status == "active"]


def _same_before(store: Store, record: Record) -> str | None:
    before = store.ledger.records.get(record.supersedes or "")
    return before.id if before and before.says_the_same(record) else None


def left_without_support(store: Store, ended: Iterable[str]) -> list[Problem]:
    """For the receipt of a write that revoked or replaced these records."""
    freshness = Freshness(store)
    return [_withheld(record) for record in dependents(store, ended) if freshness.is_stale(record)]


def _withheld(record: Record) -> Problem:
    id, text = record.id, shown(record.text)
    message = tr(
        f"{id} rested on it, and is now withheld: {text}. If it still holds: `memvet confirm {id}`.",
        f"{id} 以它为依据，现已暂不提供：{text}。若仍然成立：`memvet confirm {id}`。",
    )
    return Problem("dependent_withheld", message)
