"""Which entries of an import to search for conflicts. A search for each of 100,000 would take many minutes."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import chain, islice

from memvet.language.terms import search_terms
from memvet.model.record import Record
from memvet.model.scope import GLOBAL
from memvet.storage.store import Store

_ENTRIES = 500
_RECORDS = 5_000
# A token that more records hold than this does not single out any of them.
_RARE = 20


def worth_searching(store: Store, drafts: Sequence[Record], *, among_themselves: bool = False) -> set[int]:
    """The places of all the active drafts or, if they are many, of those most like a record that holds.

    `among_themselves` is for drafts that are saved one by one, so that each may conflict with an earlier one.
    """
    scopes = list({GLOBAL, *(draft.scope for draft in drafts)})
    active = [at for at, draft in enumerate(drafts) if draft.status == "active"]
    on_record = store.ledger.search.total(scopes)
    if len(active) <= _ENTRIES:
        return set(active) if on_record or among_themselves else set()
    chosen = set(islice(_echoes(drafts, active), _ENTRIES)) if among_themselves else set()
    if not on_record:
        return chosen
    likeness = _likeness_to(
        store.ledger.records.newest(scopes, store.today(), status="active", limit=_RECORDS)
    )
    return chosen.union(nlargest(_ENTRIES, active, key=lambda at: likeness(drafts[at])))


def _echoes(drafts: Sequence[Record], places: Sequence[int]) -> Iterator[int]:
    """Those that differ from an earlier one in their numbers alone."""
    seen: set[tuple[str, str]] = set()
    for at in places:
        frame = drafts[at].scope, re.sub(r"[\d\W]+", "", drafts[at].text.lower())
        if frame in seen:
            yield at
        seen.add(frame)


def _likeness_to(records: Sequence[Record]) -> Callable[[Record], float]:
    """From 0 to 1: the share of tokens that a draft has in common with the nearest record. One key counts as all."""
    slots = {record.slot_in(record.scope) for record in records if record.key}
    worded = [set(search_terms(record.text)) for record in records]
    holders: dict[str, list[int]] = defaultdict(list)
    for at, words in enumerate(worded):
        for token in words:
            holders[token].append(at)
    rare = {token: places for token, places in holders.items() if len(places) <= _RARE}

    def likeness(draft: Record) -> float:
        if draft.slot_in(draft.scope) in slots:
            return 1
        own = set(search_terms(draft.text))
        nearest = Counter(chain.from_iterable(rare[token] for token in own & rare.keys())).most_common(3)
        return max((len(own & worded[at]) / len(own | worded[at]) for at, _ in nearest), default=0)

    return likeness
