"""Browsing and searching the records, and one record with its past."""

from collections.abc import Iterable
from typing import NamedTuple

from memvet.core.decide.account import Account
from memvet.core.serve import lookup
from memvet.core.serve.answer import day_asked
from memvet.core.serve.freshness import Freshness, stale_records
from memvet.core.serve.rank import ranked
from memvet.features.page import history
from memvet.features.page.quotes import Backing, Sources
from memvet.features.page.sight import PAGE_SIZE, Sight, confined
from memvet.features.page.timeline import Step, standing, timeline
from memvet.features.page.wording import with_texts
from memvet.frozen import frozen
from memvet.language.fold import fold
from memvet.model import limits, values
from memvet.model.kinds import KINDS
from memvet.model.kinds.lesson import is_eligible
from memvet.model.record import STATUSES, Record
from memvet.model.reports import Explained
from memvet.model.scope import View
from memvet.model.time import Day

_SHORTEST_ID = 4


class Wanted(NamedTuple):
    q: str = ""
    kind: str = ""
    status: str = ""  # also `stale` or `all`; none means active
    tag: str = ""
    as_of: str = ""


class Line(NamedTuple):
    """A record in a list."""

    record: Record
    status: str
    note: str = ""


class Found(NamedTuple):
    lines: list[Line]
    more: bool
    total: int | None  # unknown past the first pages of a search


@frozen
class Whole:
    record: Explained
    status: str
    why_stale: str
    backing: Backing
    steps: list[Step]
    accounts: list[Account]  # newest first
    dependents: list[Line]
    needs_confirmations: bool


def lines(sight: Sight, records: Iterable[Record], day: Day | None = None) -> list[Line]:
    """Only today can be stale."""
    store = sight.store
    freshness = Freshness(store)

    def line(record: Record) -> Line:
        status = standing(record, day or store.today())
        if status == "active" and not day and freshness.is_stale(record):
            return Line(record, "stale", with_texts(sight, freshness.why_stale(record)))
        return Line(record, status)

    return list(map(line, records))


def browse(sight: Sight, scope: str, wanted: Wanted, offset: int) -> Found:
    day, end = day_asked(sight.store, wanted.as_of), offset + PAGE_SIZE
    status = values.one_of((*STATUSES, "stale", "all"))("status", wanted.status or "active")
    kind = wanted.kind and values.one_of(KINDS)("kind", wanted.kind)
    scopes = (scope,) if scope else tuple(sight.scopes)
    view = View(scopes, day, status not in ("active", "candidate"), kind or None, wanted.tag or None)
    only, begun = None if status == "all" else status, bool(wanted.as_of)
    total: int | None
    if found := _by_id(sight, wanted.q):
        total = len(found)
    elif status == "stale":
        found = [each for each in stale_records(sight.store, scopes) if _passes(each, wanted)]
        found, total = found[offset:], len(found)
    elif wanted.q:
        found, complete = _search(sight, wanted.q, view, only, begun, end + 1)
        found, total = found[offset:], len(found) if complete else None
    else:
        found = sight.listings.records(view, only, begun=begun, limit=PAGE_SIZE + 1, offset=offset)
        # Counting a large store would take longer than the page, unless the tallies know.
        total = _tally(sight, view, only, begun) if len(found) > PAGE_SIZE else offset + len(found)
    return Found(lines(sight, found[:PAGE_SIZE], day if begun else None), len(found) > PAGE_SIZE, total)


def _tally(sight: Sight, view: View, status: str | None, begun: bool) -> int:
    standings = {
        "active": ("current",),
        "candidate": ("candidate",),
        None: ("current", "candidate", "history"),
    }
    if view.tag or begun or status not in standings:
        return sight.listings.count(view, status, begun=begun)
    counts = sight.store.ledger.records.counts(view.day, view.scopes).items()
    return sum(
        n for group, n in counts if group.standing in standings[status] and view.kind in (None, group.kind)
    )


def _passes(record: Record, wanted: Wanted) -> bool:
    tagged = not wanted.tag or fold(wanted.tag) in map(fold, record.tags)
    words = fold(wanted.q).split()
    return tagged and wanted.kind in ("", record.kind) and all(word in fold(record.text) for word in words)


def _by_id(sight: Sight, given: str) -> list[Record]:
    """As the terminal takes it: any case, the start alone, or the id of the change that made it."""
    start, ledger = given.lower().strip("[]`#"), sight.store.ledger
    # A word such as "face" or "added" is no id.
    if len(start) < _SHORTEST_ID or start.strip("0123456789abcdef") or (start.isalpha() and len(start) < 8):
        return []
    changes = filter(None, map(ledger.cards.change, ledger.cards.starting(start)))
    return list(
        filter(
            None, map(sight.seen, (*ledger.records.starting(start), *(each.record_id for each in changes)))
        )
    )


def _search(
    sight: Sight, query: str, view: View, status: str | None, begun: bool, end: int
) -> tuple[list[Record], bool]:
    """At least `end` of them if there are so many, and whether that is all."""
    for wanted in (min(end, limits.HITS), limits.HITS):
        found = ranked(sight.store, query, view, wanted)
        kept = [
            each
            for each in found
            if status in (None, each.status_on(view.day)) and (not begun or view.day.has_reached(each.starts))
        ]
        if len(kept) >= end or len(found) < wanted:
            break
    return kept, len(found) < wanted


def whole(sight: Sight, id: str) -> Whole:
    store = confined(sight.store, sight.record(id).scope)
    record, today = lookup.explain(store, id), store.today()
    return Whole(
        record,
        standing(record, today),
        with_texts(sight, record.why_stale or "") if record.stale else "",
        Sources(sight).backing(record, store.root_of(record.scope)),
        timeline([record, *(each for each in record.history if sight.sees(each.scope))], today),
        [history.account(sight, each) for each in reversed(record.events) if sight.sees(each.scope)],
        lines(sight, (each for each in record.dependents if sight.sees(each.scope))),
        is_eligible(record),
    )


def newest(sight: Sight, status: str, kinds: tuple[str, ...]) -> list[Line]:
    """A page, and one more if there are more."""
    store = sight.store
    return lines(
        sight,
        store.ledger.records.newest(None, store.today(), kinds=kinds, status=status, limit=PAGE_SIZE + 1),
    )
