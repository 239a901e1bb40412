"""The cards that wait, each change with all that the reader needs to decide it."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from memvet.core.cards import type_of
from memvet.core.decide import inbox
from memvet.features.page.quotes import Backing, Sources
from memvet.features.page.sight import PAGE_SIZE, Sight, confined, not_found
from memvet.features.page.wording import for_the_page, without_flags
from memvet.language.fold import fold
from memvet.language.highlights import Piece, against, word_diff
from memvet.model import values
from memvet.model.cards import WRITING, Change, Proposal, Related
from memvet.model.checklist import checklist
from memvet.model.errors import Problem
from memvet.model.kinds.lesson import is_eligible
from memvet.model.record import Record
from memvet.model.side_by_side import Field, compared_fields
from memvet.model.views import CardView, Choice, RowView

_ROWS_IN_FRONT = 8
_ROWS_OF_A_LONG_CARD = 3
# A search for every row would hold up the page. So many first rows get one, and so does any on accepting.
_SEARCHED_IN_FRONT, _SEARCHED_ON_A_CARD = 4, 1
_MOST_WORDS = 8

# Each filter's test, and a word that the stored form of a passing change holds.
_ONLY: dict[str, tuple[Callable[[Change], object], str]] = {
    "conflict": (lambda change: change.conflicts, "conflict"),
    "flagged": (lambda change: change.flags, "flags"),
    "unverified": (lambda change: not any(each.verified for each in change.source), ""),
}


class RowFilter(NamedTuple):
    q: str = ""
    kind: str = ""
    only: str = ""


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
    needs_confirmations: bool


@dataclass(frozen=True)
class Sheet:
    """A card with the rows that are shown of it."""

    card: Proposal
    view: CardView
    rows: list[Row]
    choices: list[Choice]  # for its changes together
    last: str  # its newest change, by which a decision on the whole shows that it saw them all
    is_suggestion: bool
    may_vouch: bool  # for its rows in bulk


class Front(NamedTuple):
    cards: list[Proposal]
    sheets: list[Sheet]
    page: int
    records: int  # counted only when no card waits
    candidates: int


class Leaf(NamedTuple):
    """One page of a long card."""

    sheet: Sheet
    matching: int
    page: int
    applied: bool


def current(sight: Sight, change: Change, *, search: bool = True) -> Change:
    """The change beside the records that hold now and that the visitor may see."""
    change = inbox.as_of_now(confined(sight.store, change.scope), change, among=1 if search else sys.maxsize)
    today = sight.store.today()
    held = [
        each
        for each in change.related
        if (record := sight.seen(each.id)) and (search or record.status_on(today) == "active")
    ]
    blocked = change.blocked and for_the_page(sight, Problem("target_changed", change.blocked))
    change = replace(change, related=held, blocked=blocked)
    return replace(change, checklist=checklist(change))


def _row(sight: Sight, sources: Sources, card: Proposal, change: Change) -> Row:
    type, target = type_of(card), sight.seen(change.target)
    view = type.row(change)
    # Any other reason is its proposer's own words.
    if card.type == "tidy":
        view = view._replace(reason=without_flags(view.reason))
    return Row(
        change=change,
        view=view,
        backing=sources.backing(
            change.draft, type.root(sight.store, change), compare=change.action in WRITING
        ),
        target=target,
        diff=word_diff(view.was, change.text) if view.was and view.was != change.text else [],
        fields=compared_fields(change, target),
        choices=type.choices(change),
        rivals=[(other, against(other.text, change.text)) for other in change.conflicts],
        against=against(change.text, change.conflicts[0].text) if change.conflicts else [],
        needs_confirmations=is_eligible(change.draft),
    )


def _sheet(sight: Sight, sources: Sources, card: Proposal, changes: list[Change], searched: int) -> Sheet:
    type = type_of(card)
    now = (current(sight, change, search=place < searched) for place, change in enumerate(changes))
    return Sheet(
        card,
        type.view(card, changes),
        [_row(sight, sources, card, change) for change in now],
        type.bulk_choices(card),
        sight.listings.last_change(card.id),
        type.is_suggestion,
        may_vouch(card),
    )


def may_vouch(card: Proposal) -> bool:
    return any(each.verb == "vouch" for each in type_of(card).other_bulk_choices())


def _page(wanted: int, total: int) -> int:
    """Deciding empties the last page, and then the one before it takes its place."""
    return min(wanted, (total - 1) // PAGE_SIZE + 1) or 1


def front(sight: Sight, scope: str, page: int) -> Front:
    cards = [card for card in sight.cards if scope in ("", card.scope)]
    page, sources, sheets, searched = _page(page, len(cards)), Sources(sight), [], _SEARCHED_IN_FRONT
    for card in cards[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
        most = _ROWS_IN_FRONT if card.pending <= PAGE_SIZE else _ROWS_OF_A_LONG_CARD
        changes = sight.store.ledger.cards.changes(card.id, "pending", most)
        sheets.append(_sheet(sight, sources, card, changes, searched))
        searched -= len(changes)
    counts = {} if cards else sight.store.ledger.records.counts(sight.store.today(), sight.allowed)
    candidates = sum(total for group, total in counts.items() if group.standing == "candidate")
    return Front(cards, sheets, page, sum(counts.values()), candidates)


def matching(sight: Sight, card: Proposal, wanted: RowFilter) -> Iterator[Change]:
    words, kind = values.text("q", wanted.q).split()[:_MOST_WORDS], values.text("kind", wanted.kind)
    passes, clue = _ONLY[values.one_of(_ONLY)("only", wanted.only)] if wanted.only else (bool, "")
    for change in sight.listings.changes_holding(card.id, [*filter(None, (*words, kind, clue))]):
        text = fold(change.text)
        if passes(change) and kind in ("", change.kind) and all(fold(word) in text for word in words):
            yield change


def leaf(sight: Sight, id: str, wanted: RowFilter, page: int) -> Leaf:
    card, cards = sight.card(id), sight.store.ledger.cards
    found = list(matching(sight, card, wanted)) if any(wanted) else []
    total = len(found) if any(wanted) else card.pending
    page = _page(page, total)
    start = (page - 1) * PAGE_SIZE
    changes = (
        found[start : start + PAGE_SIZE]
        if any(wanted)
        else cards.changes(card.id, "pending", PAGE_SIZE, start)
    )
    sheet = _sheet(sight, Sources(sight), card, changes, _SEARCHED_ON_A_CARD)
    return Leaf(sheet, total, page, bool(sheet.view.files and cards.changes(card.id, "accepted", 1)))


def one_row(sight: Sight, id: str) -> Sheet:
    card, change = sight.card(id), sight.store.ledger.cards.change(id)
    if not change or change.state != "pending":
        raise not_found(id)
    return _sheet(sight, Sources(sight), card, [change], 1)
