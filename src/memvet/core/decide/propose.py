"""Carrying out an admission's verdict: filing the card, or saving the record."""

from collections.abc import Callable, Mapping
from typing import Any

from memvet.core.admit import duplicates, person_names, privacy, timing
from memvet.core.admit.admission import admit
from memvet.core.admit.evidence import OWNER
from memvet.core.admit.lookups import Lookups
from memvet.core.admit.submission import Card, Duplicate, Refuse, Save, Submission, Verdict
from memvet.core.cards import type_of
from memvet.core.cards.proposal_card import Proposed
from memvet.core.decide import inbox, lifecycle
from memvet.core.decide.cautions import cautions
from memvet.core.decide.write import Write, refused, writing
from memvet.core.serve.freshness import Freshness
from memvet.frozen import replace
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.language.terms import search_terms
from memvet.model import values
from memvet.model.cards import Change, Proposal, Related
from memvet.model.errors import MemvetError, Problem, refuse, shown
from memvet.model.record import Turn, digest_of
from memvet.model.results import Outcome
from memvet.storage.store import Store


def propose(store: Store, agent: str, given: Mapping[str, Any], turn: Turn) -> Outcome:
    return submit(store, Submission.by_agent(agent, given, turn), given.get("request_id"))


def submit(store: Store, submission: Submission, request_id: object = None) -> Outcome:
    """Other writers wait for the transaction, so the verdict is reached before it, and confirmed inside it."""
    lookups = Lookups(store)
    early = admit(store, submission, lookups.check, lookups.search)

    def answer(write: Write) -> Outcome:
        verdict = admit(store, submission, lookups.check, lookups.search) if lookups.catch_up() else early
        return _carry_out(write, verdict)

    return answered_once(store, submission.agent, request_id, answer)


def answered_once(
    store: Store, agent: str | None, request_id: object, answer: Callable[[Write], Outcome]
) -> Outcome:
    """Run a request in one write. A repeated id gets the first answer; an agent's refusal stores only codes."""
    cards = store.ledger.cards
    try:
        request = digest_of(values.label("request_id", request_id)) if request_id else None
        with writing(store, "propose" if agent else "remember", agent) as write:
            if first := request and cards.answer_to(store.scope, write.actor, request):
                return first
            outcome = answer(write)
            if outcome.status == "saved":
                outcome = replace(outcome, receipt=write.receipt())
            if request:
                cards.keep_answer(store.scope, write.actor, request, outcome)
    except MemvetError as error:
        outcome = refused(error)
        if agent:
            with store.ledger.transaction(durable=False):
                store.log(agent, "refuse", codes=[problem.code for problem in error.problems])
        return outcome
    # Only now does the receipt know which files were written.
    return replace(outcome, receipt=write.receipt()) if outcome.receipt else outcome


def _carry_out(write: Write, verdict: Verdict) -> Outcome:
    if isinstance(verdict, Refuse):
        first, *more = verdict.problems
        raise MemvetError(first.code, first.message, *more)
    if isinstance(verdict, Duplicate):
        return verdict.outcome
    if earlier := verdict.outdates:
        # Not changed in place: the owner may be reading that card, and must get what it shows.
        write.ledger.cards.put_change(replace(earlier, state="withdrawn", reason="duplicate"), earlier)
    return _file(write, verdict) if isinstance(verdict, Card) else _save(write, verdict)


def _file(write: Write, verdict: Card) -> Outcome:
    store, change = write.store, verdict.change
    card = _card_with_same_target(store, change)
    refuse(timing.room_on_a_card(card) if card else timing.room_for_a_card(store, write.actor))
    card = card or inbox.new_card(write, verdict.type)
    root = str(store.root) if store.root and change.scope == store.scope else None
    inbox.file_changes(write, card, [replace(change, origin=Proposed(root, verdict.asked).stored())])
    return Outcome("pending", proposal_id=card.id, related=change.related)


def _card_with_same_target(store: Store, change: Change) -> Proposal | None:
    others = store.ledger.cards.targeting(change.target or "")
    waiting = next((each for each in others if duplicates.is_agents_and_waits(store, each)), None)
    return store.ledger.cards.get(waiting.proposal_id) if waiting else None


def _save(write: Write, verdict: Save) -> Outcome:
    change, target, same = verdict.change, verdict.target, verdict.same
    draft = change.draft
    if draft.proposed_by:
        write.action, write.details = change.action, {"accepted_by": draft.accepted_by}
    if verdict.answers_a_request:
        _withdraw_rewordings(write, change)
    if same and duplicates.is_redated(same, draft):
        target = target or lifecycle.standing_before(write.store, same)
        lifecycle.end(write, same, "archived")
        same = None
    if same and OWNER in draft.source and Freshness(write.store).is_stale(same):
        same = lifecycle.confirm(write, same)
    if target and change.action == "retire":
        record = lifecycle.end(write, target, "archived", draft.write_reason)
    elif same:
        record = lifecycle.stand_in(write, same, target)
    else:
        record = lifecycle.add(write, draft, target)
        write.warnings += cautions(write.store, record)
    inbox.withdraw_settled(write, record)
    write.warnings += person_names.about_nobody(record)
    write.warnings += privacy.warnings(change, record.id)
    write.warnings += verdict.warnings + [_may_replace(each) for each in change.neighbours]
    return Outcome("saved", record.id, related=change.related)


def _may_replace(other: Related) -> Problem:
    retire = f"`memvet retire {other.id}`"
    message = tr(
        f"Does this replace {other.id}, {shown(other.text)}? Both are served. If it does: {retire}.",
        f"它是否取代 {other.id}{shown(other.text)}？目前两条都会提供。若是：{retire}。",
    )
    return Problem("may_replace", message)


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
        and len(set(search_terms(change.text)) & (words := set(search_terms(saved.text)))) * 2 >= len(words)
    )
