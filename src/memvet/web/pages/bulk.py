"""Deciding many changes at once: a selection, a whole card, or what passes its filters."""

from dataclasses import replace
from itertools import compress

from memvet.core.cards import type_of
from memvet.core.cards.choices import outcome_of
from memvet.core.decide import decide
from memvet.language.messages import tr
from memvet.model.cards import Proposal
from memvet.model.errors import MemvetError
from memvet.model.results import Receipt
from memvet.storage.store import Store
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
    if verb == "vouch" and not all(
        any(each.verb == verb for each in type_of(card).other_bulk_choices()) for card in cards
    ):
        message = tr("Only a tidy's rows can be vouched for together.", "只有整理表中的行可以一并担保。")
        raise MemvetError("bad_decision", message)
    if verb == "reject":
        reason = visit.posted("reason")
        receipts = [decide.reject(store, own, reason) for store, own in _by_store(visit, ids)]
        return _summary(visit, verb, ids, receipts)
    # The page has searched for the rows that it shows, which the core does not do again on a long card.
    conflicted = set(visit.all_posted("conflicted"))
    clear = _by_store(visit, [id for id in ids if id not in conflicted])
    terms = decide.Terms(unconfirmed=verb == "unconfirmed", vouched=verb == "vouch")
    receipts = [decide.accept_all(store, terms, ids=own) for store, own in clear]
    return with_checks(visit, _summary(visit, verb, ids, receipts))


def _by_store(visit: Visit, ids: list[str]) -> list[tuple[Store, list[str]]]:
    """A team's projects are decided apart, so that no write, receipt or log entry spans two."""
    groups: dict[str, list[str]] = {}
    for id in ids:
        groups.setdefault(visit.card(id).scope if visit.store.member else "", []).append(id)
    return [(confined(visit.store, scope), own) for scope, own in groups.items()]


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


def _summary(visit: Visit, verb: str, ids: list[str], receipts: list[Receipt]) -> Done:
    left = sum(_waiting(visit, id) for id in ids)
    one_by_one = tr(
        f"{left:,} still to decide one by one, such as conflicts and what concerns a person.",
        f"还有 {left:,} 项需要逐项决定，例如存在冲突或涉及人物的。",
    )
    notes = [one_by_one] if left else []
    warnings = (warning for receipt in receipts for warning in receipt.warnings)
    notes += [each.message for each in warnings if each.code != "needs_a_choice"][:_NOTES]
    touches = visit.store.ledger.audit.touches
    decided = [sum(touch.type == "change" for touch in touches(each.id)) for each in receipts]
    if not any(decided):
        return Done(tr("Nothing was changed", "未作改动"), notes=notes)
    first, *others = compress(receipts, decided)
    message = outcome_of(verb) + tr(f" {sum(decided):,}", f" {sum(decided):,} 项")
    return Done(message, replace(first, warnings=[]), notes=notes, other_receipts=others)


PAGES = (Page("/decide-many", _decide_many, "POST"),)
