"""Deciding what the page showed, and nothing that it did not: one change, a selection, or a whole card."""

from collections.abc import Sequence

from memvet.core.cards import type_of
from memvet.core.cards.choices import require_confirmations
from memvet.core.decide import decide
from memvet.features.page import rows
from memvet.features.page.history import Done, fate, told
from memvet.features.page.sight import Sight, confined, not_found
from memvet.frozen import frozen, replace
from memvet.language.messages import tr
from memvet.model.cards import Proposal
from memvet.model.errors import MemvetError, Problem
from memvet.model.headings import brief
from memvet.model.results import Receipt
from memvet.storage.store import Store

_NAMED = 5


@frozen
class Decision:
    verb: str  # accept, unconfirmed, vouch or reject
    reason: str = ""
    text: str | None = None
    replaces: str = ""  # the loser of a conflict
    conflicts: Sequence[str] = ()  # as shown: of one change its rivals, of many the changes that have any
    confirmed: Sequence[str] = ()

    def terms(self) -> decide.Terms:
        return decide.Terms(
            text=self.text,
            unconfirmed=self.verb == "unconfirmed",
            replaces=self.replaces or None,
            vouched=self.verb == "vouch",
        )


def decide_one(sight: Sight, id: str, decision: Decision) -> Done:
    store = confined(sight.store, sight.card(id).scope)
    if not (change := store.ledger.cards.change(id)):
        raise not_found(id)
    if change.state != "pending":
        raise _overtaken(sight, [id])
    if decision.verb == "reject":
        return told(sight, [decide.reject(store, [id], decision.reason)])
    # The card just before may have made a conflict that this one did not show yet.
    rivals = [] if decision.verb == "unconfirmed" else rows.current(sight, change).conflicts
    if {other.id for other in rivals} - set(decision.conflicts):
        message = tr(
            "This conflicts with a record that the card did not show yet. Look at both, then choose.",
            "它与一条记录冲突，而卡片刚才还没有显示。请看过两边再选择。",
        )
        raise MemvetError("new_conflict", message)
    if decision.verb == "vouch":
        require_confirmations(change.draft, decision.confirmed)
    if decision.replaces:
        sight.record(decision.replaces)
    return _with_aftermath(sight, [change.proposal_id], [decide.accept(store, [id], decision.terms())])


def decide_card(sight: Sight, id: str, last: str, wanted: rows.RowFilter, decision: Decision) -> Done:
    """All of a card that passes the filter. An agent may have added to it since the page showed `last`."""
    card = sight.card(id)
    if last != sight.listings.last_change(card.id):
        message = tr(
            "This card has rows that the page did not show yet, so nothing was changed. Look at it again.",
            "这张卡片有页面刚才还没有显示的行，因此未作改动。请再看一遍。",
        )
        raise MemvetError("card_changed", message)
    # A card's id would take its conflicts along.
    by_row = any(wanted) or decision.conflicts
    ids = [change.id for change in rows.matching(sight, card, wanted)] if by_row else [card.id]
    return _decide_all(sight, dict.fromkeys(ids, card), decision)


def decide_selection(sight: Sight, ids: Sequence[str], decision: Decision) -> Done:
    return _decide_all(sight, {id: sight.card(id) for id in ids}, decision)


def _decide_all(sight: Sight, chosen: dict[str, Proposal], decision: Decision) -> Done:
    waiting = {id: card for id, card in chosen.items() if _waiting(sight, id)}
    taken = [id for id in chosen if id not in waiting]
    if not waiting:
        raise _overtaken(sight, taken)
    if decision.verb == "vouch" and not all(map(rows.may_vouch, waiting.values())):
        message = tr("Only a tidy's rows can be vouched for together.", "只有整理表中的行可以一并担保。")
        raise MemvetError("bad_decision", message)
    if decision.verb == "reject":
        receipts = [decide.reject(store, ids, decision.reason) for store, ids in _by_store(sight, waiting)]
    else:
        # The page has searched for the rows that it shows, which the core does not do again on a long card.
        clear = {id: card for id, card in waiting.items() if id not in decision.conflicts}
        receipts = [
            decide.accept_all(store, decision.terms(), ids=ids) for store, ids in _by_store(sight, clear)
        ]
    done = _with_aftermath(sight, [*{card.id for card in waiting.values()}], receipts)
    left = sum(_waiting(sight, id) for id in waiting)
    one_by_one = tr(
        f"{left:,} still to decide one by one, such as conflicts and what concerns a person.",
        f"还有 {left:,} 项需要逐项决定，例如存在冲突或涉及人物的。",
    )
    return replace(done, notes=[*_decided_before(sight, taken), *([one_by_one] if left else []), *done.notes])


def _by_store(sight: Sight, chosen: dict[str, Proposal]) -> list[tuple[Store, list[str]]]:
    """A team's projects are decided apart, so that no write, receipt or log entry spans two."""
    groups: dict[str, list[str]] = {}
    for id, card in chosen.items():
        groups.setdefault(card.scope if sight.store.shared else "", []).append(id)
    return [(confined(sight.store, scope), ids) for scope, ids in groups.items()]


def _waiting(sight: Sight, id: str) -> int:
    """How many changes wait under the id of a change or of a card."""
    change = sight.store.ledger.cards.change(id)
    return int(change.state == "pending") if change else sight.card(id).pending


def _with_aftermath(sight: Sight, cards: list[str], receipts: list[Receipt]) -> Done:
    done = told(sight, receipts)
    for card in map(sight.card, cards):
        if note := next(filter(None, (type_of(card).aftermath(card, each) for each in receipts)), None):
            return replace(done, notes=[*done.notes, note], card=card.id)
    return done


def _overtaken(sight: Sight, ids: list[str]) -> MemvetError:
    message = tr("It was decided elsewhere, so nothing was changed.", "已在别处处理过，因此这次未作改动。")
    named = (Problem("already_decided", line) for line in _decided_before(sight, ids))
    return MemvetError("already_decided", message, *named)


def _decided_before(sight: Sight, ids: list[str]) -> list[str]:
    lines = []
    for change in filter(None, map(sight.store.ledger.cards.change, ids[:_NAMED])):
        if became := fate(sight, change.id):
            text = brief(change.draft)
            lines.append(
                tr(f"“{text}” was decided before. {became.words}", f"“{text}”此前已处理：{became.words}")
            )
    if (more := len(ids) - _NAMED) > 0:
        lines.append(tr(f"So were {more:,} more.", f"另有 {more:,} 项也已处理。"))
    return lines
