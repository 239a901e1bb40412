"""The inbox, and one long card with its filters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from memvet.lanes import lane_for
from memvet.model import values
from memvet.model.cards import WRITING, Change, Proposal, Related
from memvet.model.record import Record
from memvet.recall import describe
from memvet.review import inbox
from memvet.review.lane import _root
from memvet.text.differences import differences
from memvet.text.fold import fold
from memvet.web.marking import Piece, marked, word_diff
from memvet.web.quotes import Backing, Sources
from memvet.web.visit import PAGE_SIZE, Page, Shown, Visit

_ROWS_IN_FRONT = 8
_MOST_WORDS = 8
_ELSEWHERE_ON_THE_CARD = ("proposed_by", "created_at", "verified_at", "supersedes", "write_reason", "score")
_OF_ONE_VERSION = ("thread", "observed_at", "valid_from", "owner", "superseded_by", "ended_at", "reason")

# Each filter's test, and a word that the stored form of a passing change holds.
_ONLY: dict[str, tuple[Callable[[Change], object], str]] = {
    "conflict": (lambda change: change.conflicts, "conflict"),
    "flagged": (lambda change: change.flags, "flags"),
    "unverified": (lambda change: not any(each.verified for each in change.source), ""),
}


@dataclass(frozen=True)
class Row:
    change: Change
    backing: Backing
    target: Record | None
    diff: list[Piece]
    fields: list[tuple[str, str, str | None]]  # name, value, and what a replacement changes it from
    rivals: list[tuple[Related, list[Piece]]]


def current(visit: Visit, card: Proposal, change: Change) -> Change:
    """The change beside the records that hold now and that the visitor may see."""
    change = inbox.as_of_now(visit.store, card, change)
    return replace(change, related=[each for each in change.related if visit.seen(each.id)])


def _row(visit: Visit, sources: Sources, card: Proposal, change: Change) -> Row:
    change, target = current(visit, card, change), visit.seen(change.target)
    writes = change.action in WRITING
    backing = sources.backing(change.draft, _root(visit.store, change), compare=writes)
    old = target.text if target else ""
    if card.type == "tidy" and change.origin.get("action") == "replace":
        old = change.origin.get("text", old)
    diff = word_diff(old, change.text) if writes and old not in ("", change.text) else []
    rivals = [
        (
            other,
            marked(
                other.text,
                (each.text for each in differences(change.text, other.text) if each.side == "quote"),
            ),
        )
        for other in change.conflicts
    ]
    return Row(change, backing, target, diff, _fields(change.draft, target) if writes else [], rivals)


def _fields(draft: Record, target: Record | None) -> list[tuple[str, str, str | None]]:
    """Nothing is accepted unseen: every field is listed, and whatever a replacement would alter or drop."""
    now = dict(describe.field_rows(draft, never=_ELSEWHERE_ON_THE_CARD))
    before = (
        dict(describe.field_rows(target, never=_ELSEWHERE_ON_THE_CARD + _OF_ONE_VERSION)) if target else {}
    )
    return [
        (
            name,
            now.get(name, describe.not_recorded()),
            before.get(name) if before.get(name) != now.get(name) else None,
        )
        for name in now | before
    ]


def _front(visit: Visit) -> Shown:
    cards = [card for card in visit.cards if visit.scope in ("", card.scope)]
    # Deciding empties the last page, and then the one before it takes its place.
    page = min(visit.page, (len(cards) - 1) // PAGE_SIZE + 1) or 1
    sources, shown = Sources(visit), []
    for card in cards[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
        changes = visit.store.ledger.cards.changes(card.id, "pending", _ROWS_IN_FRONT)
        shown.append((card, [_row(visit, sources, card, change) for change in changes]))
    counts = {} if cards else visit.store.ledger.records.counts(visit.store.today(), visit.visitor.scopes)
    return Shown(
        "inbox.html",
        {
            "cards": cards,
            "shown": shown,
            "page": page,
            "more": len(cards) > page * PAGE_SIZE,
            "in_bulk": lambda card: lane_for(card.type).in_bulk,
            "records": sum(counts.values()),
            "candidates": sum(total for group, total in counts.items() if group.standing == "candidate"),
        },
    )


def matching(visit: Visit, card: Proposal, query: str, kind: str, only: str) -> Iterator[Change]:
    words = values.text("q", query).split()[:_MOST_WORDS]
    passes, clue = _ONLY[values.one_of(_ONLY)("only", only)] if only else (bool, "")
    for change in visit.listings.changes_holding(
        card.id, [*filter(None, (*words, values.text("kind", kind), clue))]
    ):
        text = fold(change.text)
        if passes(change) and kind in ("", change.kind) and all(fold(word) in text for word in words):
            yield change


def _card(visit: Visit) -> Shown:
    card = visit.card(visit.id)
    filters = {name: visit.asked(name) for name in ("q", "kind", "only")}
    if any(filters.values()):
        found = matching(visit, card, *filters.values())
        changes = list(islice(found, visit.offset, visit.offset + PAGE_SIZE + 1))
    else:
        changes = visit.store.ledger.cards.changes(card.id, "pending", PAGE_SIZE + 1, visit.offset)
    sources = Sources(visit)
    return Shown(
        "card.html",
        {
            "card": card,
            "rows": [_row(visit, sources, card, change) for change in changes[:PAGE_SIZE]],
            "more": len(changes) > PAGE_SIZE,
            "filters": filters,
            "in_bulk": lambda card: lane_for(card.type).in_bulk,
        },
    )


def _pulse(visit: Visit) -> dict[str, Any]:
    """The page asks for this every moment, and loads itself again when the stamp has changed."""
    return {"stamp": visit.stamp, "cards": len(visit.cards)}


PAGES = (Page("/", _front), Page("/cards/{id}", _card), Page("/pulse", _pulse))
