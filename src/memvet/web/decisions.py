"""The buttons on cards, and undo."""

from dataclasses import replace

from memvet.gates.lessons import is_eligible
from memvet.gates.related import related
from memvet.lanes import lane_for
from memvet.model import values
from memvet.model.cards import Change, Proposal, Related
from memvet.model.errors import MemvetError
from memvet.model.kinds import confirmations
from memvet.model.record import Record
from memvet.model.results import Receipt
from memvet.recall.describe import dotted
from memvet.review import decide, undo
from memvet.text.fold import one_line
from memvet.text.language import label, tr
from memvet.web import inbox
from memvet.web.visit import Done, Page, Visit, not_found

_VERBS = {
    "accept": ("Accepted", "已采纳"),
    "unconfirmed": ("Left unconfirmed", "已留待确认"),
    "vouch": ("Vouched for", "已担保"),
    "reject": ("Rejected", "已拒绝"),
}


def _verb(visit: Visit) -> str:
    # The button that settles a conflict carries the loser's id in place of a verb.
    return str(values.one_of(_VERBS)("do", visit.posted("do") or "accept"))


def _decide_one(visit: Visit) -> Done:
    id, verb, store = visit.posted("change"), _verb(visit), visit.store
    card, change = visit.card(id), store.ledger.cards.change(id)
    if change is None:
        raise not_found(id)
    _still_waiting(visit, change)
    if verb == "reject":
        return _done(verb, change.text, decide.reject(store, lane_for, [id], visit.posted("reason")))
    if verb != "unconfirmed":
        _nothing_new(visit, inbox.current(visit, card, change))
    if verb == "vouch":
        four_confirmations(visit, change.draft)
    terms = _terms(visit, verb)
    receipt = decide.accept(store, lane_for, [id], terms)
    saved = visit.seen((store.ledger.cards.change(id) or change).record_id) or change.draft
    unconfirmed = saved.status == "candidate"
    done = _done("unconfirmed" if unconfirmed else verb, terms.text or change.text, receipt)
    if terms.text is not None and not unconfirmed:
        # The new words may conflict with a record that the card could not show.
        unseen = [each for each in related(store, saved) if each.id not in visit.all_posted("conflict")]
        done = replace(done, notes=conflict_notes(visit, unseen))
    return _with_checks(visit, done)


def _with_checks(visit: Visit, done: Done) -> Done:
    """Accepting a tidy's rows also rewrites its index, and then traces what was saved."""
    for card in map(visit.card, (*visit.all_posted("change"), *visit.all_posted("card"))):
        if card.type == "tidy" and done.receipt and card.origin["path"] in done.receipt.files:
            checks = len(card.origin["checks"])
            note = tr(
                f"Rewrote {card.title}. Trace checks passed: {checks}.",
                f"已重写 {card.title}，通过 {checks} 项追溯检查。",
            )
            return replace(done, notes=[*done.notes, note], details=f"/cards/{card.id}")
    return done


def _done(verb: str, text: str, receipt: Receipt) -> Done:
    return Done(tr(": ", "：").join(filter(None, (tr(*_VERBS[verb]), one_line(text, 60)))), receipt)


def conflict_notes(visit: Visit, others: list[Related]) -> list[str]:
    texts = (
        one_line(each.text, 120) for each in others if each.relation == "conflict" and visit.seen(each.id)
    )
    return [
        tr(
            f"It conflicts with “{text}”. Both are served until you retire one.",
            f"它与“{text}”冲突。在你归档其中一条之前，两条都会被提供。",
        )
        for text in texts
    ]


def four_confirmations(visit: Visit, record: Record) -> None:
    """Vouching for a lesson stands for all four, so each must have been ticked."""
    if is_eligible(record) and set(confirmations()) - set(visit.all_posted("confirmed")):
        message = tr("Tick all four before a lesson is served.", "四项都确认之后，这条经验才会被提供。")
        raise MemvetError("not_confirmed", message)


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
    for id in ids:
        visit.card(id)
    filters = [visit.posted(name) for name in ("q", "kind", "only")]
    for card in map(visit.card, visit.all_posted("card")):
        _no_new_rows(visit, card)
        # A card's id would take its conflicts along.
        if any(filters) or visit.all_posted("conflicted"):
            ids += [change.id for change in inbox.matching(visit, card, *filters)]
        elif card.pending:
            ids.append(card.id)
    cards = visit.store.ledger.cards
    return [id for id in ids if not (change := cards.change(id)) or change.state == "pending"]


def _decide_many(visit: Visit) -> Done:
    verb, ids, store = _verb(visit), _chosen(visit), visit.store
    if not ids:
        message = tr(
            "None of these still waits: they were decided elsewhere.", "这些都已在别处处理过，没有待审的了。"
        )
        raise MemvetError("already_decided", message)
    if verb == "vouch" and any(visit.card(id).type != "tidy" for id in ids):
        message = tr("Only a tidy's rows can be vouched for together.", "只有整理表中的行可以一并担保。")
        raise MemvetError("bad_decision", message)
    if verb == "reject":
        return _summary(visit, verb, decide.reject(store, lane_for, ids, visit.posted("reason")))
    # The page has searched for the rows that it shows, which the core does not do again on a long card.
    conflicted = set(visit.all_posted("conflicted"))
    clear = [id for id in ids if id not in conflicted]
    if not clear:
        return Done(tr("Nothing was changed", "未作改动"), notes=_one_by_one(len(ids)))
    terms = decide.Terms(unconfirmed=verb == "unconfirmed", vouched=verb == "vouch")
    receipt = decide.accept_all(store, lane_for, terms, ids=clear)
    return _with_checks(visit, _summary(visit, verb, receipt, len(ids) - len(clear)))


def _one_by_one(left: int) -> list[str]:
    note = tr(
        f"{left:,} still to decide one by one: conflicts, and what concerns a person.",
        f"还有 {left:,} 项需要逐项决定：它们存在冲突或涉及人物。",
    )
    return [note] if left else []


def _summary(visit: Visit, verb: str, receipt: Receipt, held_back: int = 0) -> Done:
    decided = sum(touch.type == "change" for touch in visit.store.ledger.audit.touches(receipt.id))
    others = [each for each in receipt.warnings if each.code != "needs_a_choice"]
    notes = _one_by_one(held_back + len(receipt.warnings) - len(others))
    if not decided:
        return Done(
            tr("Nothing was changed", "未作改动"), notes=notes + [each.message for each in others[:3]]
        )
    return Done(
        tr(*_VERBS[verb]) + tr(f" {decided:,}", f" {decided:,} 项"),
        replace(receipt, warnings=others),
        notes=notes,
    )


def _undo(visit: Visit) -> Done:
    audit, id = visit.store.ledger.audit, values.text("receipt", visit.posted("receipt"))
    event = audit.event_of(id)
    if (
        not event
        or not all(visit.visitor.sees(each.scope) for each in audit.touches(id))
        or not visit.visitor.sees(event.scope)
    ):
        raise not_found(id)
    receipt = undo.undo(visit.store, id)
    record = visit.seen(next(iter(event.records), None))
    what = dotted(label(event.action), one_line(record.text, 60) if record else None)
    return Done(tr("Undone: ", "已撤回：") + what, notes=[each.message for each in receipt.warnings])


PAGES = (
    Page("/decide", _decide_one, "POST"),
    Page("/decide-many", _decide_many, "POST"),
    Page("/undo", _undo, "POST"),
)
