"""Deciding many changes at once: a selection, a whole card, or what passes its filters."""

from dataclasses import replace

from memvet.lanes import lane_for
from memvet.model.cards import Proposal
from memvet.model.errors import MemvetError
from memvet.model.results import Receipt
from memvet.review import decide
from memvet.review.choices import outcome_of
from memvet.text.language import tr
from memvet.web.pages import inbox
from memvet.web.pages.decisions import posted_cards, posted_verb, with_checks
from memvet.web.visit import Done, Page, Visit, confined

_NOTES = 3


def _decide_many(visit: Visit) -> Done:
    verb, cards = posted_verb(visit), posted_cards(visit)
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
    return with_checks(
        visit, _summary(visit, verb, ids, decide.accept_all(store, lane_for, terms, ids=clear))
    )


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


def _no_new_rows(visit: Visit, card: Proposal) -> None:
    """An agent may add to a card, or put other rows in place of those that were read."""
    if visit.posted("last") != visit.listings.last_change(card.id):
        message = tr(
            "This card has rows that the page did not show yet, so nothing was changed. Look at it again.",
            "这张卡片有页面刚才还没有显示的行，因此未作改动。请再看一遍。",
        )
        raise MemvetError("card_changed", message)


def _waiting(visit: Visit, id: str) -> int:
    """How many changes wait under the id of a change or of a card."""
    change = visit.store.ledger.cards.change(id)
    return int(change.state == "pending") if change else visit.card(id).pending


def _summary(visit: Visit, verb: str, ids: list[str], receipt: Receipt | None) -> Done:
    left = sum(_waiting(visit, id) for id in ids)
    one_by_one = tr(
        f"{left:,} still to decide one by one, such as conflicts and what concerns a person.",
        f"还有 {left:,} 项需要逐项决定，例如存在冲突或涉及人物的。",
    )
    notes = [one_by_one] if left else []
    if receipt:
        notes += [each.message for each in receipt.warnings if each.code != "needs_a_choice"][:_NOTES]
        if decided := sum(touch.type == "change" for touch in visit.store.ledger.audit.touches(receipt.id)):
            message = outcome_of(verb) + tr(f" {decided:,}", f" {decided:,} 项")
            return Done(message, replace(receipt, warnings=[]), notes=notes)
    return Done(tr("Nothing was changed", "未作改动"), notes=notes)


PAGES = (Page("/decide-many", _decide_many, "POST"),)
