"""The buttons on cards, and undo."""

from dataclasses import replace

from memvet.lanes import lane_for
from memvet.model import values
from memvet.model.cards import Change, Proposal
from memvet.model.errors import MemvetError
from memvet.model.results import Receipt
from memvet.recall.describe import dotted
from memvet.review import decide, undo
from memvet.review.choices import outcome_of, require_confirmations
from memvet.text.fold import one_line
from memvet.text.language import label, tr
from memvet.web.pages import inbox
from memvet.web.visit import Done, Page, Visit, confined, not_found

_VERBS = ("accept", "unconfirmed", "vouch", "reject")


def _verb(visit: Visit) -> str:
    # The button that settles a conflict carries the loser's id in place of a verb.
    return str(values.one_of(_VERBS)("do", visit.posted("do") or "accept"))


def _posted_cards(visit: Visit) -> list[Proposal]:
    return [visit.card(id) for id in (*visit.all_posted("change"), *visit.all_posted("card"))]


def _decide_one(visit: Visit) -> Done:
    id, verb = visit.posted("change"), _verb(visit)
    store = confined(visit.store, visit.card(id).scope)
    if not (change := store.ledger.cards.change(id)):
        raise not_found(id)
    _still_waiting(visit, change)
    if verb == "reject":
        return _done(verb, change.text, decide.reject(store, lane_for, [id], visit.posted("reason")))
    if verb != "unconfirmed":
        _nothing_new(visit, inbox.current(visit, change))
    if verb == "vouch":
        require_confirmations(change.draft, visit.all_posted("confirmed"))
    terms = _terms(visit, verb)
    receipt = decide.accept(store, lane_for, [id], terms)
    saved = visit.seen((store.ledger.cards.change(id) or change).record_id) or change.draft
    done = _done("unconfirmed" if saved.status == "candidate" else verb, terms.text or change.text, receipt)
    return _with_checks(visit, done)


def _with_checks(visit: Visit, done: Done) -> Done:
    """Accepting a tidy's rows also rewrites its index, and then traces what was saved."""
    for card in _posted_cards(visit):
        if card.type == "tidy" and done.receipt and card.origin["path"] in done.receipt.files:
            checks = len(card.origin["checks"])
            note = tr(
                f"Rewrote {card.title}. Trace checks passed: {checks}.",
                f"已重写 {card.title}，通过 {checks} 项追溯检查。",
            )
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


def _no_new_rows(visit: Visit, card: Proposal) -> None:
    """An agent may add to a card, or put other rows in place of those that were read."""
    if visit.posted("last") != visit.listings.last_change(card.id):
        message = tr(
            "This card has rows that the page did not show yet, so nothing was changed. Look at it again.",
            "这张卡片有页面刚才还没有显示的行，因此未作改动。请再看一遍。",
        )
        raise MemvetError("card_changed", message)


def _chosen(visit: Visit) -> list[str]:
    """The changes that are ticked, or those of whole cards that pass the filters."""
    ids = visit.all_posted("change")
    filters = [visit.posted(name) for name in ("q", "kind", "only")]
    for card in map(visit.card, visit.all_posted("card")):
        _no_new_rows(visit, card)
        # A card's id would take its conflicts along.
        if any(filters) or visit.all_posted("conflicted"):
            ids += [change.id for change in inbox.matching(visit, card, *filters)]
        else:
            ids.append(card.id)
    return [id for id in ids if _waiting(visit, id)]


def _decide_many(visit: Visit) -> Done:
    verb, cards = _verb(visit), _posted_cards(visit)
    ids = _chosen(visit)
    if not ids:
        message = tr(
            "None of these still waits: they were decided elsewhere.", "这些都已在别处处理过，没有待审的了。"
        )
        raise MemvetError("already_decided", message)
    scope, *others = {card.scope for card in cards}
    store = visit.store if others else confined(visit.store, scope)
    if verb == "vouch" and any(card.type != "tidy" for card in cards):
        message = tr("Only a tidy's rows can be vouched for together.", "只有整理表中的行可以一并担保。")
        raise MemvetError("bad_decision", message)
    if verb == "reject":
        return _summary(visit, verb, ids, decide.reject(store, lane_for, ids, visit.posted("reason")))
    # The page has searched for the rows that it shows, which the core does not do again on a long card.
    conflicted = set(visit.all_posted("conflicted"))
    clear = [id for id in ids if id not in conflicted]
    if not clear:
        return _summary(visit, verb, ids, None)
    terms = decide.Terms(unconfirmed=verb == "unconfirmed", vouched=verb == "vouch")
    return _with_checks(
        visit, _summary(visit, verb, ids, decide.accept_all(store, lane_for, terms, ids=clear))
    )


def _summary(visit: Visit, verb: str, ids: list[str], receipt: Receipt | None) -> Done:
    notes = (
        [each.message for each in receipt.warnings if each.code != "needs_a_choice"][:3] if receipt else []
    )
    if left := sum(_waiting(visit, id) for id in ids):
        notes.insert(
            0,
            tr(
                f"{left:,} still to decide one by one, such as conflicts and what concerns a person.",
                f"还有 {left:,} 项需要逐项决定，例如存在冲突或涉及人物的。",
            ),
        )
    touches = visit.store.ledger.audit.touches(receipt.id) if receipt else []
    decided = sum(touch.type == "change" for touch in touches)
    if not (receipt and decided):
        return Done(tr("Nothing was changed", "未作改动"), notes=notes)
    return Done(
        outcome_of(verb) + tr(f" {decided:,}", f" {decided:,} 项"), replace(receipt, warnings=[]), notes=notes
    )


def _waiting(visit: Visit, id: str) -> int:
    """How many changes wait under the id of a change or of a card."""
    change = visit.store.ledger.cards.change(id)
    return int(change.state == "pending") if change else visit.card(id).pending


def _undo(visit: Visit) -> Done:
    audit, id = visit.store.ledger.audit, values.text("receipt", visit.posted("receipt"))
    event = audit.event_of(id)
    if (
        not event
        or not all(visit.visitor.sees(each.scope) for each in audit.touches(id))
        or not visit.visitor.sees(event.scope)
    ):
        raise not_found(id)
    receipt = undo.undo(confined(visit.store, event.scope), id)
    record = visit.seen(next(iter(event.records), None))
    what = dotted(label(event.action), one_line(record.text, 60) if record else None)
    return Done(tr("Undone: ", "已撤回：") + what, notes=[each.message for each in receipt.warnings])


PAGES = (
    Page("/decide", _decide_one, "POST"),
    Page("/decide-many", _decide_many, "POST"),
    Page("/undo", _undo, "POST"),
)
