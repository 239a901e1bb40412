"""Putting a person card in the inbox: once a turn, never twice, and in place of the one that it corrects."""

from collections.abc import Sequence
from datetime import timedelta

from memvet.core.admit import consent, duplicates, timing
from memvet.core.decide import inbox
from memvet.core.decide.write import Write
from memvet.core.serve.lookup import unknown_id, whole_id
from memvet.features.people import rejections
from memvet.features.people.person_card import TYPE, MadeIn
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.cards import WRITING, Change, Proposal, Related
from memvet.model.errors import MemvetError, Problem, refuse
from memvet.model.kinds.person import About
from memvet.model.record import Turn
from memvet.model.results import Outcome
from memvet.model.time import instant
from memvet.storage.ledger.people import Deferral
from memvet.storage.store import Store

_LONGEST_TURN = timedelta(days=2)


def replaceable(store: Store, given: str) -> Proposal:
    card = store.ledger.cards.get(whole_id(given, store.ledger.cards.starting, "inbox"))
    if not card or card.type != "person" or not store.may_see(card.scope):
        raise unknown_id(given, "inbox")
    if not card.pending:
        message = tr(
            f"{card.id} no longer waits. To correct what was accepted, give the record's id as an item's target.",
            f"{card.id} 已不在等待审阅。要更正已采纳的内容，请把记录的 id 作为条目的 target。",
        )
        raise MemvetError("already_decided", message)
    return card


def correction_as_event(store: Store, changes: Sequence[Change], earlier: Proposal | None) -> list[Problem]:
    """A correction may mend an interaction, but its own words are no evidence of a further one."""
    before = store.ledger.cards.changes(earlier.id) if earlier else []
    events = [change for change in changes if _is_event(change) and not change.target]
    cited = {each.message_id or each.quote for change in before for each in change.source}
    fresh = any(cited.isdisjoint(each.message_id or each.quote for each in event.source) for event in events)
    if not fresh or len(events) <= sum(map(_is_event, before)):
        return []
    message = tr(
        "The owner's correction is not an interaction with the person. Send only the corrected items.",
        "所有者的更正不是与此人的一次往来。请只提交更正后的条目。",
    )
    return [Problem("correction_as_event", message)]


def _is_event(change: Change) -> bool:
    return About.of(change.draft).type == "interaction"


def file(
    write: Write,
    changes: Sequence[Change],
    turn: Turn | None,
    earlier: Proposal | None,
    deferral: Deferral | None,
) -> Outcome:
    """With no turn, it is the owner who has the card made."""
    store, people = write.store, write.ledger.people
    replaced = store.ledger.cards.changes(earlier.id) if earlier else []
    for change in replaced:
        store.ledger.cards.put_change(rejections.emptied(change, "withdrawn"), change)
    unique = list({change.digest: change for change in changes}.values())
    repeats = [_repeat(store, change, turn) for change in unique]
    fresh = [change for change, repeat in zip(unique, repeats, strict=True) if not repeat]
    # What the clerk handed over was due before this turn.
    due = turn is None or bool(deferral and deferral.handed_at)
    outcome = _card(write, fresh, None if due else turn, earlier) if fresh else next(filter(None, repeats))
    if deferral:
        people.put_deferral(replace(deferral, status="drafted", proposal_id=outcome.proposal_id))
    cited = [each.message_id for change in replaced for each in change.source if each.message_id]
    people.release(cited + (deferral.message_ids if deferral else []))
    return outcome


def _repeat(store: Store, change: Change, turn: Turn | None) -> Outcome | None:
    if change.action in WRITING and (same := duplicates.duplicate_of(store, change.draft)):
        return Outcome("duplicate", same.id, related=[Related.to(same, "duplicate")])
    if waiting := duplicates.earlier_change(store, change, asked=True):
        return Outcome("duplicate", proposal_id=waiting.proposal_id)
    turned_down = TYPE.was_rejected(store, change)
    return (
        Outcome("duplicate")
        if turned_down and not (turn and consent.requests_for(store, change, turn))
        else None
    )


def _card(write: Write, changes: Sequence[Change], turn: Turn | None, earlier: Proposal | None) -> Outcome:
    store = write.store
    key = turn and next((each.turn or each.id for each in consent.messages_of(store, turn)), turn.id)
    if key and not (earlier and MadeIn.of(earlier).turn == key):
        refuse(_second_in_turn(store, key))
    if turn and not earlier:
        refuse(timing.room_for_a_card(store, write.actor))
    card = inbox.new_card(write, "person", payload=MadeIn(key))
    inbox.file_changes(write, card, changes)
    return Outcome(
        "pending", proposal_id=card.id, related=[each for change in changes for each in change.related]
    )


def _second_in_turn(store: Store, key: str) -> list[Problem]:
    cards = store.ledger.people.cards_since(instant(store.clock() - _LONGEST_TURN))
    made = sorted((card.created_at, card.id) for card in cards if MadeIn.of(card).turn == key)
    if not made:
        return []
    message = tr(
        f"This turn has its person card already. Correct it with replaces: {made[-1][1]}, or defer, or abstain.",
        f"本轮已有一张人物卡片。可用 replaces: {made[-1][1]} 更正它，或者暂缓、放弃。",
    )
    return [Problem("one_card_per_turn", message)]
