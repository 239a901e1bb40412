"""The inbox, and one long card with its filters."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from memvet.core.cards import type_of
from memvet.core.cards.side_by_side import Field, compared_fields
from memvet.core.decide import inbox
from memvet.core.kinds.checklist import checklist
from memvet.language.fold import fold
from memvet.language.highlights import Piece, against, word_diff
from memvet.model import values
from memvet.model.cards import WRITING, Change, Proposal, Related
from memvet.model.record import Record
from memvet.model.views import Choice, RowView
from memvet.web.quotes import Backing, Sources
from memvet.web.visit import PAGE_SIZE, Page, Shown, Visit, confined

_ROWS_IN_FRONT = 8
_ROWS_OF_A_LONG_CARD = 3
# So many first rows have their related records searched for again, on the front page and on a card's own.
_SEARCHED_IN_FRONT, _SEARCHED_ON_A_CARD = 4, 1
_MOST_WORDS = 8

# Each filter's test, and a word that the stored form of a passing change holds.
_ONLY: dict[str, tuple[Callable[[Change], object], str]] = {
    "conflict": (lambda change: change.conflicts, "conflict"),
    "flagged": (lambda change: change.flags, "flags"),
    "unverified": (lambda change: not any(each.verified for each in change.source), ""),
}


@dataclass(frozen=True)
class Row:
    change: Change
    view: RowView
    backing: Backing
    target: Record | None
    diff: list[Piece]
    fields: list[Field]
    choices: list[Choice]
    rivals: list[tuple[Related, list[Piece]]]
    against: list[Piece]  # the claim as it differs from the first of them


def current(visit: Visit, change: Change, *, search: bool = True) -> Change:
    """The change beside the records that hold now and that the visitor may see."""
    change = inbox.as_of_now(confined(visit.store, change.scope), change, among=1 if search else sys.maxsize)
    today = visit.store.today()
    held = [
        each
        for each in change.related
        if (record := visit.seen(each.id)) and (search or record.status_on(today) == "active")
    ]
    change = replace(change, related=held)
    return replace(change, checklist=checklist(change))


def _rows(visit: Visit, changes: list[tuple[Proposal, Change]], searched: int) -> list[Row]:
    """A search for every row would hold up the page. The row being read gets one, and so does any on accepting."""
    sources, rows = Sources(visit), []
    for place, (card, change) in enumerate(changes):
        search = place < searched or visit.request.headers.get("memvet-row") == f"row-{change.id}"
        rows.append(_row(visit, sources, card, current(visit, change, search=search)))
    return rows


def _row(visit: Visit, sources: Sources, card: Proposal, change: Change) -> Row:
    view = type_of(card).row(change)
    target, old = visit.seen(change.target), view.was
    return Row(
        change=change,
        view=view,
        backing=sources.backing(
            change.draft, type_of(card).root(visit.store, change), compare=change.action in WRITING
        ),
        target=target,
        diff=word_diff(old, change.text) if old and old != change.text else [],
        fields=compared_fields(change, target),
        choices=type_of(card).choices(change),
        rivals=[(other, against(other.text, change.text)) for other in change.conflicts],
        against=against(change.text, change.conflicts[0].text) if change.conflicts else [],
    )


def _first_changes(visit: Visit, card: Proposal) -> list[Change]:
    most = _ROWS_IN_FRONT if card.pending <= PAGE_SIZE else _ROWS_OF_A_LONG_CARD
    return visit.store.ledger.cards.changes(card.id, "pending", most)


def _page(visit: Visit, total: int) -> int:
    """Deciding empties the last page, and then the one before it takes its place."""
    return min(visit.page, (total - 1) // PAGE_SIZE + 1) or 1


def _front(visit: Visit) -> Shown:
    scope = visit.scope
    cards = [card for card in visit.cards if scope in ("", card.scope)]
    page = _page(visit, len(cards))
    shown = cards[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    changes = [(card, change) for card in shown for change in _first_changes(visit, card)]
    rows = _rows(visit, changes, _SEARCHED_IN_FRONT)
    counts = {} if cards else visit.store.ledger.records.counts(visit.store.today(), visit.visitor.scopes)
    return Shown(
        "inbox.html",
        {
            "cards": cards,
            "shown": [(card, [row for row in rows if row.change.proposal_id == card.id]) for card in shown],
            "page": page,
            "more": len(cards) > page * PAGE_SIZE,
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
    cards = visit.store.ledger.cards
    if any(filters.values()):
        found = list(islice(matching(visit, card, *filters.values()), visit.offset + PAGE_SIZE + 1))
        page = _page(visit, len(found))
        changes = found[(page - 1) * PAGE_SIZE :]
    else:
        page = _page(visit, card.pending)
        changes = cards.changes(card.id, "pending", PAGE_SIZE + 1, (page - 1) * PAGE_SIZE)
    return Shown(
        "card.html",
        {
            "card": card,
            "rows": _rows(visit, [(card, change) for change in changes[:PAGE_SIZE]], _SEARCHED_ON_A_CARD),
            "more": len(changes) > PAGE_SIZE,
            "page": page,
            "filters": filters,
            "applied": bool(type_of(card).view(card).files and cards.changes(card.id, "accepted", 1)),
        },
    )


def _pulse(visit: Visit) -> dict[str, Any]:
    """The page asks for this every moment, and loads itself again when the stamp has changed."""
    return {"stamp": visit.stamp, "cards": len(visit.cards)}


PAGES = (Page("/", _front), Page("/cards/{id}", _card), Page("/pulse", _pulse))
