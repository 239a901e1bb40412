"""What two machines did apart, and cannot both stand: two versions of one record, key or handoff.

The one that reached the remote first holds. The other becomes a candidate, which each home puts on a card.
"""

from collections.abc import Container, Iterable

from memvet.core.decide import inbox
from memvet.core.decide.write import Write
from memvet.core.serve.lookup import versions
from memvet.frozen import replace
from memvet.model.cards import Change
from memvet.model.kinds import kind_named
from memvet.model.record import RIVAL, Record
from memvet.storage.store import Store


def give_way(write: Write, arrived: Iterable[str], unsent: Container[str]) -> None:
    """`unsent` are the records whose status here is news to the remote."""
    for theirs in filter(None, map(write.ledger.records.get, arrived)):
        rivals = _rivals(write.store, theirs) if theirs.status == "active" else []
        for ours in (each for each in rivals if each.id in unsent):
            if _is_repeat(ours, theirs):
                stepped = replace(ours, status="superseded", superseded_by=theirs.id, ended_at=write.at)
            else:
                unconfirmed = replace(ours, status="candidate", accepted_by=None, accepted_at=None)
                stepped = replace(unconfirmed, supersedes=theirs.id, reason=RIVAL)
            write.put(stepped, ours)


def _rivals(store: Store, record: Record) -> list[Record]:
    records = store.ledger.records
    alike = (
        *versions(store, record),
        *records.in_slot(record.slot_in(record.scope)),
        *records.with_digest(record.digest),
        *_of_its_series(store, record),
    )
    others = {each.id: each for each in alike if each.id != record.id and each.scope == record.scope}
    return [each for each in others.values() if each.status == "active" and each.overlaps(record)]


def _of_its_series(store: Store, record: Record) -> list[Record]:
    """Those that it would have replaced, had one machine written both."""
    kind = kind_named(record.kind)
    if (series := kind.series(record)) is None:
        return []
    found = store.ledger.records.newest([record.scope], store.today(), kinds=[record.kind], status="active")
    return [each for each in found if kind.series(each) == series]


def _is_repeat(ours: Record, theirs: Record) -> bool:
    terms = ("digest", "body", "sections", "valid_until", "commands", "enforce")
    return all(getattr(ours, name) == getattr(theirs, name) for name in terms)


def put_on_a_card(write: Write) -> int:
    """Returns how many wait. One that was decided on another machine leaves the card."""
    store, cards = write.store, write.ledger.cards
    candidates = write.ledger.records.newest(None, store.today(), status="candidate")
    wanted = {each.id: _change(store, each) for each in candidates if each.reason == RIVAL}
    total = len(wanted)
    open_cards = {card.scope: card for card in inbox.of_type(store, "rival")}
    for waiting in (change for card in open_cards.values() for change in cards.changes(card.id)):
        if (change := wanted.get(waiting.draft.id)) and change.target == waiting.target:
            del wanted[waiting.draft.id]
        else:
            cards.put_change(replace(waiting, state="withdrawn", reason="target_changed"), waiting)
    for change in wanted.values():
        if change.scope not in open_cards:
            open_cards[change.scope] = replace(inbox.new_card(write, "rival"), scope=change.scope)
            cards.update(open_cards[change.scope])
        inbox.file_changes(write, open_cards[change.scope], [change])
    return total


def _change(store: Store, candidate: Record) -> Change:
    draft = replace(candidate, status="active", reason=None)
    holder = next(iter(_rivals(store, draft)), None)
    return Change(action="replace" if holder else "add", draft=draft, target=holder.id if holder else None)
