"""An agent's proposal, from the gates to a card or a save."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from memvet.core.admit import admit, timing, writeback
from memvet.core.admit.related import related
from memvet.core.cards import type_of
from memvet.core.cards.proposal_card import Proposed
from memvet.core.decide import inbox, lifecycle, owner
from memvet.core.decide.write import Write, writing
from memvet.language.fold import fold
from memvet.language.terms import tokens
from memvet.model import values
from memvet.model.cards import WRITING, Change, Proposal, Related
from memvet.model.errors import MemvetError, refuse
from memvet.model.record import Record, Turn, digest_of
from memvet.model.results import Outcome
from memvet.storage.store import Store


def propose(store: Store, agent: str, given: Mapping[str, Any], turn: Turn) -> Outcome:
    fields = {name: value for name, value in given.items() if name != "request_id"}
    return answered_once(store, agent, given.get("request_id"), lambda write: _propose(write, fields, turn))


def answered_once(
    store: Store, agent: str, request_id: object, answer: Callable[[Write], Outcome]
) -> Outcome:
    """Run an agent's request in one write. A repeated id gets the first answer; a refusal stores only codes."""
    cards = store.ledger.cards
    try:
        request = digest_of(values.label("request_id", request_id)) if request_id else None
        with writing(store, "propose", agent) as write:
            if first := request and cards.answer_to(store.scope, agent, request):
                return first
            outcome = answer(write)
            if outcome.status == "saved":
                outcome = replace(outcome, receipt=write.receipt())
            if request:
                cards.keep_answer(store.scope, agent, request, outcome)
    except MemvetError as error:
        outcome = owner.refused(error)
        with store.ledger.transaction(durable=False):
            store.log(agent, "refuse", codes=[problem.code for problem in error.problems])
        return outcome
    return replace(outcome, receipt=write.receipt()) if outcome.receipt else outcome


def _propose(write: Write, given: Mapping[str, Any], turn: Turn) -> Outcome:
    store = write.store
    change, target, asked, problems = admit.examine(store, write.actor, given, turn)
    refuse(problems)
    if change.action in WRITING:
        draft, target = timing.renewing(store, change.draft, target)
        same = timing.duplicate_of(store, draft, target) or (None if target else timing.echo_of(store, draft))
        if same and (lifecycle.changes_nothing(same, target) or (same.status == "candidate" and not asked)):
            return Outcome("duplicate", same.id, related=[Related.to(same, "duplicate")])
        if target:
            change = replace(change, action="replace", draft=draft, target=target.id)
        change = replace(change, related=related(store, same or draft, change.target))
    earlier = _asked_before(store, change, bool(asked))
    saver = writeback.saver(store, change, asked)
    if earlier and not (asked and saver):
        seen = Related(earlier.id, earlier.text, "duplicate", earlier.scope)
        return Outcome("duplicate", proposal_id=earlier.proposal_id, related=[seen])
    if not saver:
        return Outcome("pending", proposal_id=_file(write, change).id, related=change.related)
    if len(asked) == 1:
        _withdraw_rewordings(write, change)
    return _save(write, change, target, saver)


def _asked_before(store: Store, change: Change, asked: bool) -> Change | None:
    """An agent that is told of a conflict proposes the same text again as a replacement, which is new."""
    earlier = timing.earlier_change(store, change, asked=asked)
    if earlier and change.target and not earlier.target and inbox.is_agents_and_waits(store, earlier):
        # Not changed in place: the owner may be reading that card, and must get what it shows.
        store.ledger.cards.put_change(replace(earlier, state="withdrawn", reason="duplicate"), earlier)
        return None
    return earlier


def _save(write: Write, change: Change, target: Record | None, saver: str) -> Outcome:
    write.action, write.details = change.action, {"accepted_by": saver}
    if target and change.action == "retire":
        inbox.withdraw_settled(write, lifecycle.end(write, target, "archived", change.draft.write_reason))
        return Outcome("saved", target.id)
    return owner.save(write, replace(change.draft, accepted_by=saver), target)


def _withdraw_rewordings(write: Write, saved: Change) -> None:
    """An agent that first put the owner's one request in its own words has left a card that asks again."""
    own = (
        card
        for card in inbox.waiting(write.store)
        if type_of(card).is_suggestion and card.agent == write.actor
    )
    for change in (each for card in own for each in write.ledger.cards.changes(card.id)):
        if _rewords(change, saved):
            inbox.withdraw(write, change, "duplicate")


def _rewords(change: Change, saved: Change) -> bool:
    """It quotes the saved words from the same message, and says much the same."""
    messages = {each.message_id for each in saved.source} - {None}
    quotes = (fold(each.quote or "") for each in change.source if each.message_id in messages)
    return (
        change.target == saved.target
        and any(fold(saved.text) in quote for quote in quotes)
        and len(set(tokens(change.text)) & (words := set(tokens(saved.text)))) * 2 >= len(words)
    )


def _file(write: Write, change: Change) -> Proposal:
    store = write.store
    card = _card_with_same_target(store, change)
    if card is None:
        refuse(timing.room_for_a_card(store, write.actor))
        card = inbox.new_card(write)
    else:
        refuse(timing.room_on_a_card(card))
    worktree = Proposed(str(store.root) if store.root and change.scope == store.scope else None)
    inbox.file_changes(write, card, [replace(change, origin=worktree.stored())])
    return card


def _card_with_same_target(store: Store, change: Change) -> Proposal | None:
    others = store.ledger.cards.targeting(change.target or "")
    waiting = next((each for each in others if inbox.is_agents_and_waits(store, each)), None)
    return store.ledger.cards.get(waiting.proposal_id) if waiting else None
