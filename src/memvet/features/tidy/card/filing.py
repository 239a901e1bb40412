"""Filing the table as one card. Asking again finds the same card, or takes its place."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

from memvet.core.admit import timing
from memvet.core.admit.related import related
from memvet.core.decide import inbox
from memvet.core.decide.write import writing
from memvet.features.tidy.card.rows import was_taken
from memvet.features.tidy.payloads import TidyRow, TidyTable
from memvet.features.tidy.read.index import Index
from memvet.features.tidy.results import shown_path
from memvet.frozen import replace
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import refuse
from memvet.model.record import digest_of, new_id
from memvet.model.tidying import HISTORY, REVIEW
from memvet.storage.store import Store

# A conflict search for each row would make a large index take minutes.
_SEARCHED = 500


def file_card(
    store: Store, agent: str | None, index: Index, changes: Sequence[Change], table: TidyTable
) -> list[Change]:
    """The rows that wait, with their ids. An agent's card is its own: `--apply` never accepts an agent's rows."""
    basis = digest_of(index.digest, *(repr((each.origin, each.target)) for each in changes))
    changes = [each for each in changes if not _was_rejected(store, each)]
    with writing(store, "tidy", agent) as write:
        earlier = [each for each in waiting(store, index.path) if TidyTable.of(each).agent == agent]
        for card in earlier:
            if TidyTable.of(card).basis == basis and card.scope == store.scope:
                return store.ledger.cards.changes(card.id)
        for card in earlier:
            drop(store, card)
        if not changes:
            return []
        if agent:
            refuse(timing.room_for_a_card(store, agent))
        saved = index.path.parent / HISTORY / f"{index.path.stem}.{store.today().iso}.{new_id()[:6]}"
        table = replace(
            table,
            path=str(index.path),
            digests=[index.digest],
            original=f"{saved}{index.path.suffix}",
            review=f"{saved}{REVIEW}",
            cwd=str(store.cwd),
            agent=agent,
            basis=basis,
        )
        card = inbox.new_card(write, "tidy", shown_path(store, index.path), table)
        return inbox.file_changes(write, card, _with_related(store, changes))


def _with_related(store: Store, changes: Sequence[Change]) -> Sequence[Change]:
    if not store.ledger.records.counts(store.today()):
        return changes

    def searched(change: Change) -> Change:
        is_new = (
            change.action in WRITING and change.draft.status == "active" and not TidyRow.of(change).record
        )
        return replace(change, related=related(store, change.draft, change.target)) if is_new else change

    return [*map(searched, changes[:_SEARCHED]), *changes[_SEARCHED:]]


def waiting(store: Store, path: Path) -> list[Proposal]:
    return [card for card in inbox.of_type(store, "tidy") if TidyTable.of(card).path == str(path)]


def vouched_sources(store: Store) -> set[str]:
    """The digests of the sources of which the owner has said, on a row, that they count."""
    cards = store.ledger.cards.made_in(store.scope, "tidy")
    changes = (each for card in cards for each in store.ledger.cards.changes(card.id, "accepted"))
    return {
        row.source[0]["digest"]
        for each in changes
        if (row := TidyRow.of(each)).finding == "unaccepted" and was_taken(store, each)
    }


def withdraw(store: Store, change: Change) -> None:
    """With no receipt: it changes no memory, and `undo` should not stop at it."""
    store.ledger.cards.put_change(replace(change, state="withdrawn", reason="tidied_again"), change)


def drop(store: Store, card: Proposal) -> None:
    for change in store.ledger.cards.changes(card.id):
        withdraw(store, change)
    store.ledger.cards.update(replace(card, origin=replace(TidyTable.of(card), sources=[]).stored()))


def _was_rejected(store: Store, change: Change) -> bool:
    """The owner is not asked twice."""
    asked = attrgetter("action", "finding", "text")
    return any(
        each.state == "rejected" and asked(TidyRow.of(each)) == asked(TidyRow.of(change))
        for each in store.ledger.cards.with_digest(change.digest)
    )
