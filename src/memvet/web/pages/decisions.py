"""Deciding one change."""

from dataclasses import replace

from memvet.core.cards import type_of
from memvet.core.cards.choices import outcome_of, require_confirmations
from memvet.core.decide import decide
from memvet.language.fold import one_line
from memvet.language.messages import label, tr
from memvet.model import values
from memvet.model.cards import Change, Proposal
from memvet.model.errors import MemvetError
from memvet.model.results import Receipt
from memvet.web.pages import inbox
from memvet.web.visit import Done, Page, Visit, confined, not_found

_VERBS = ("accept", "unconfirmed", "vouch", "reject")


def posted_verb(visit: Visit) -> str:
    # The button that settles a conflict carries the loser's id in place of a verb.
    return str(values.one_of(_VERBS)("do", visit.posted("do") or "accept"))


def posted_cards(visit: Visit) -> list[Proposal]:
    return [visit.card(id) for id in (*visit.all_posted("change"), *visit.all_posted("card"))]


def _decide_one(visit: Visit) -> Done:
    id, verb = visit.posted("change"), posted_verb(visit)
    store = confined(visit.store, visit.card(id).scope)
    if not (change := store.ledger.cards.change(id)):
        raise not_found(id)
    _still_waiting(visit, change)
    if verb == "reject":
        return _done(verb, change.text, decide.reject(store, [id], visit.posted("reason")))
    if verb != "unconfirmed":
        _nothing_new(visit, inbox.current(visit, change))
    if verb == "vouch":
        require_confirmations(change.draft, visit.all_posted("confirmed"))
    terms = _terms(visit, verb)
    receipt = decide.accept(store, [id], terms)
    saved = visit.seen((store.ledger.cards.change(id) or change).record_id) or change.draft
    done = _done("unconfirmed" if saved.status == "candidate" else verb, terms.text or change.text, receipt)
    return with_checks(visit, done)


def with_checks(visit: Visit, done: Done) -> Done:
    """Accepting a tidy's rows also rewrites its index, and then traces what was saved."""
    for card in posted_cards(visit):
        if done.receipt and (note := type_of(card).aftermath(card, done.receipt)):
            return replace(done, notes=[*done.notes, note], details=f"/cards/{card.id}")
    return done


def _done(verb: str, text: str, receipt: Receipt) -> Done:
    return Done(tr(": ", "：").join(filter(None, (outcome_of(verb), one_line(text, 60)))), receipt)


def _terms(visit: Visit, verb: str) -> decide.Terms:
    loser = visit.posted("replaces")
    return decide.Terms(
        text=visit.posted("text") if "text" in visit.form else None,
        unconfirmed=verb == "unconfirmed",
        replaces=visit.record(loser).id if loser else None,
        vouched=verb == "vouch",
    )


def _still_waiting(visit: Visit, change: Change) -> None:
    if change.state == "pending":
        return
    events = visit.store.ledger.audit.about(change.id)
    who = f" ({events[-1].actor})" if events else ""
    message = tr(
        f"This card was already {change.state} elsewhere{who}, so nothing was changed.",
        f"这张卡片在别处{label(change.state)}{who}，因此这次未作改动。",
    )
    raise MemvetError("already_decided", message)


def _nothing_new(visit: Visit, change: Change) -> None:
    """The card just before may have made a conflict that this one did not show yet."""
    if {other.id for other in change.conflicts} - set(visit.all_posted("conflict")):
        message = tr(
            "This conflicts with a record that the card did not show yet. Look at both, then choose.",
            "它与一条记录冲突，而卡片刚才还没有显示。请看过两边再选择。",
        )
        raise MemvetError("new_conflict", message)


PAGES = (Page("/decide", _decide_one, "POST"),)
