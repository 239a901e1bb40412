"""Filing the table as one card. Asking again finds the same card, or takes its place."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from memvet.formats.tidied import HISTORY, REVIEW
from memvet.gates import timing
from memvet.gates.related import related
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import refuse
from memvet.model.record import new_id
from memvet.review import inbox
from memvet.review.write import writing
from memvet.store import Store
from memvet.tidy.index import Index

# A conflict search for each row would make a large index take minutes.
_SEARCHED = 500


def file(
    store: Store, agent: str | None, index: Index, changes: Sequence[Change], *, name: str, **origin: Any
) -> list[Change]:
    """The rows that wait, with their ids. An agent's card is its own: `--apply` never accepts an agent's rows."""
    with writing(store, "tidy", agent) as write:
        earlier = [each for each in waiting(store, str(index.path)) if each.origin["agent"] == agent]
        for card in earlier:
            if card.origin["basis"] == origin["basis"] and card.scope == store.scope:
                return store.ledger.cards.changes(card.id)
        for card in earlier:
            drop(store, card)
        if not changes:
            return []
        if agent:
            refuse(timing.room_for_a_card(store, agent))
        kept = index.path.parent / HISTORY / f"{index.path.stem}.{store.today().iso}.{new_id()[:6]}"
        card = inbox.new_card(
            write,
            "tidy",
            name,
            path=str(index.path),
            digests=[index.digest],
            original=f"{kept}{index.path.suffix}",
            review=f"{kept}{REVIEW}",
            cwd=str(store.cwd),
            agent=agent,
            checks=[],
            **origin,
        )
        return inbox.file_changes(write, card, _with_related(store, changes))


def _with_related(store: Store, changes: Sequence[Change]) -> Sequence[Change]:
    if not store.ledger.records.counts(store.today()):
        return changes
    return [
        replace(each, related=related(store, each.draft, each.target))
        if at < _SEARCHED
        and each.action in WRITING
        and each.draft.status == "active"
        and "record" not in each.origin
        else each
        for at, each in enumerate(changes)
    ]


def waiting(store: Store, path: str) -> list[Proposal]:
    return [card for card in store.ledger.cards.open() if card.type == "tidy" and card.origin["path"] == path]


def withdraw(store: Store, change: Change) -> None:
    """With no receipt: it changes no memory, and `undo` should not stop at it."""
    store.ledger.cards.put_change(replace(change, state="withdrawn", reason="tidied_again"), change)


def drop(store: Store, card: Proposal) -> None:
    for change in store.ledger.cards.changes(card.id):
        withdraw(store, change)
    store.ledger.cards.update(replace(card, origin=card.origin | {"sources": []}))


def origin_of(store: Store, id: str) -> dict[str, Any]:
    card = store.ledger.cards.get(id)
    return card.origin if card else {}


def weighed(store: Store, index: Index) -> set[str]:
    """The digests of the sources behind this index's fully decided cards."""
    cards = (
        each for each in store.ledger.cards.made_in(store.scope) if each.type == "tidy" and not each.pending
    )
    return {
        digest
        for card in cards
        if card.origin["path"] == str(index.path)
        for digest in card.origin["sources"]
    }


def was_rejected(store: Store, change: Change) -> bool:
    """The owner is not asked twice."""
    asked = [change.origin[name] for name in ("action", "finding", "text")]
    return any(
        each.state == "rejected"
        and [each.origin.get(name) for name in ("action", "finding", "text")] == asked
        for each in store.ledger.cards.with_digest(change.digest)
    )
