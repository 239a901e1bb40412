"""The one inbox for all projects: filing cards and reading them."""

from collections.abc import Iterable, Sequence

from memvet.core.admit import timing
from memvet.core.admit.duplicates import is_agents_and_waits
from memvet.core.admit.related import related
from memvet.core.decide.import_conflicts import worth_searching
from memvet.core.decide.write import Write
from memvet.core.serve.dependents import dependents
from memvet.frozen import replace
from memvet.model.cards import WRITING, Change, Payload, Proposal
from memvet.model.checklist import checklist
from memvet.model.record import Record, new_id
from memvet.model.results import Event
from memvet.storage.store import Store

# A longer card keeps the related records that it was filed with: searching again would hold up the inbox.
_REFRESHED = 25


def new_card(
    write: Write, type: str = "proposal", title: str | None = None, payload: Payload | None = None
) -> Proposal:
    card = Proposal(
        id=new_id(),
        agent=write.actor,
        scope=write.store.scope,
        created_at=write.at,
        type=type,
        title=title,
        origin=payload.stored() if payload else {},
    )
    write.ledger.cards.add(card)
    return card


def file_changes(write: Write, card: Proposal, changes: Sequence[Change]) -> list[Change]:
    """Put changes on a card, and return them with their ids."""
    filed = [replace(change, id=new_id(), proposal_id=card.id) for change in changes]
    for change in filed:
        write.enter(change.draft)
        write.ledger.messages.cite([each.message_id for each in change.source if each.message_id])
    after = write.ledger.cards.append(card.id, filed)
    details = {"card": card.id, "type": card.type, "changes": len(filed)} | (
        {"after": after} if after else {}
    )
    write.ledger.audit.log(Event(write.at, write.actor, "propose", card.scope, details=details))
    return filed


def withdraw(write: Write, change: Change, reason: str, record_id: str | None = None) -> None:
    write.put_change(replace(change, state="withdrawn", reason=reason, record_id=record_id), change)


def withdraw_settled(write: Write, record: Record) -> None:
    """The owner is not asked about what has just been saved, or to retire what has just ended."""
    cards = write.ledger.cards
    if record.status in ("archived", "revoked"):
        settled = [each for each in cards.targeting(record.id) if each.action == "retire"]
    else:
        settled = [each for each in cards.with_digest(record.digest) if each.target == record.supersedes]
    for change in settled:
        if is_agents_and_waits(write.store, change):
            withdraw(write, change, "duplicate", record.id)


def waiting(store: Store) -> list[Proposal]:
    """The open cards, oldest first and without their changes. Naming a project narrows them to it."""
    return [card for card in store.ledger.cards.open() if not store.named or card.scope == store.scope]


def of_type(store: Store, name: str) -> list[Proposal]:
    """One type's open cards, in every project."""
    return [card for card in store.ledger.cards.open() if card.type == name]


def cards(store: Store, limit: int | None = None) -> list[Proposal]:
    """The open cards, each with up to `limit` of its changes."""
    return [opened(store, card, limit) for card in waiting(store)]


def opened(store: Store, card: Proposal, limit: int | None = None, offset: int = 0) -> Proposal:
    changes = store.ledger.cards.changes(card.id, "pending", limit, offset)
    now = (as_of_now(store, change, card.pending) for change in changes)
    return replace(card, changes=[replace(change, checklist=checklist(change)) for change in now])


def as_of_now(store: Store, change: Change, among: int = 1) -> Change:
    """The change beside the records as they are now, which may differ from when it was filed.

    `among` is how many changes are being looked at together.
    """
    if target := change.target and store.ledger.records.get(change.target):
        problems = timing.changeable(target, change.action) if change.action != "restore" else []
        change = replace(change, target_text=target.text, blocked=problems[0].message if problems else None)
        if change.action in ("replace", "retire", "revoke") and among <= _REFRESHED:
            change = replace(
                change, dependents={each.id: each.text for each in dependents(store, [target.id])}
            )
    if change.action in WRITING and change.draft.status == "active" and among <= _REFRESHED:
        change = replace(change, related=related(store, change.draft, change.target))
    return change


def all_as_of_now(store: Store, changes: Sequence[Change]) -> Iterable[Change]:
    """Each is looked at as it is reached, so beside those accepted before it. Of very many, only the likeliest."""
    searched = worth_searching(store, [change.draft for change in changes], among_themselves=True)
    return (
        as_of_now(store, change)
        if at in searched or change.conflicts or len(changes) <= _REFRESHED
        else change
        for at, change in enumerate(changes)
    )


def read(store: Store, id: str, limit: int | None = None, text: str | None = None) -> Proposal | None:
    """A card that waits or, by a change's id, its card with that change alone, as it would be with `text`."""
    change = store.ledger.cards.change(id)
    card = store.ledger.cards.get(change.proposal_id if change else id)
    if not card or not card.pending or (change and change.state != "pending"):
        return None
    if not change:
        return opened(store, card, limit)
    edited = replace(change, draft=replace(change.draft, text=text or change.text))
    return replace(card, changes=[as_of_now(store, edited)])
