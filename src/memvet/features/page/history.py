"""What was done and by whom: the message after a write, what became of a row, the audit log, and undo."""

from collections.abc import Sequence
from typing import NamedTuple

from memvet.core.decide import undo as undoing
from memvet.core.decide.account import Account, account_of, effect_of
from memvet.features.page.sight import PAGE_SIZE, Sight, confined, not_found
from memvet.features.page.wording import for_the_page
from memvet.frozen import field, frozen, replace
from memvet.language.messages import label, tr
from memvet.model.describe import who
from memvet.model.headings import brief
from memvet.model.record import Record
from memvet.model.results import Event, Receipt
from memvet.model.time import Day

# So many of a write's effects are read: for its message, and for its line in the log.
_IN_A_MESSAGE, _IN_THE_LOG = 1_000, 8
_WARNINGS, _NAMED = 3, 2


@frozen
class Done:
    message: str
    receipts: Sequence[str] = ()  # undone together
    notes: list[str] = field(default_factory=list)
    record: str | None = None  # what to show next
    card: str | None = None  # its page tells more


class Fate(NamedTuple):
    """What became of a row. It has a receipt if the visitor's own write decided it, and can be undone."""

    words: str
    receipt: str | None = None
    undo: str = ""  # the words for its button


def told(sight: Sight, receipts: Sequence[Receipt]) -> Done:
    """A receipt with no event wrote nothing."""
    store = sight.store
    events = filter(None, (store.ledger.audit.event_of(each.id) for each in receipts))
    accounts = [account_of(store, event, _IN_A_MESSAGE) for event in events]
    problems = [each for receipt in receipts for each in receipt.warnings if each.code != "needs_a_choice"]
    notes = [for_the_page(sight, each) for each in problems[:_WARNINGS]]
    if (more := len(problems) - _WARNINGS) > 0:
        notes.append(tr(f"And {more:,} more like these.", f"另有 {more:,} 条类似的提醒。"))
    if not accounts:
        return Done(tr("Nothing was changed", "未作改动"), notes=notes)
    effects = [effect for each in accounts for effect in each.effects]
    whole = replace(accounts[0], effects=effects, total=sum(each.total for each in accounts))
    if whole.total == 1 and (ended := effects[0].ended):
        notes.insert(0, _ending(ended, store.today()))
    if 1 < whole.total <= _NAMED:
        notes[:0] = (tr(": ", "：").join((each.words, brief(each.record))) for each in effects)
    return Done(whole.sentence, [each.event.receipt or "" for each in accounts], notes)


def _ending(record: Record, today: Day) -> str:
    text = brief(record)
    if record.holds(today):
        return tr(f"Until then “{text}” holds.", f"在那之前，“{text}”仍然有效。")
    return tr(f"It ends “{text}”.", f"“{text}”随之终止。")


def fate(sight: Sight, id: str) -> Fate | None:
    """None while the change waits."""
    store, audit = sight.store, sight.store.ledger.audit
    change = store.ledger.cards.change(id)
    card = store.ledger.cards.get(change.proposal_id) if change else None
    if not change or not card or not sight.sees_card(card):
        return Fate(tr("No longer here: it was erased", "已不存在：它被抹除了"))
    if change.state == "pending":
        return None
    event = next(reversed(audit.about(id)), None)
    touch = event and audit.touch(event.receipt or "", id)
    effect = effect_of(store, event, touch) if event and touch else None
    if not event or not effect:
        return Fate(label(change.state).capitalize())
    by = who(event.actor)
    words = tr(f"{effect.words} by {by}", f"{effect.words}（{by}）")
    reason = effect.reason if change.state != "accepted" else None
    edited = brief(effect.record) if effect.record.text != change.text and change.action != "retire" else None
    words = tr(": ", "：").join(filter(None, (words, reason or edited)))
    if event.actor != store.owner or change.state == "withdrawn":
        return Fate(words)
    total = account_of(store, event, _IN_THE_LOG).total
    undo = tr(f"Undo all {total:,}", f"撤回全部 {total:,} 项") if total > 1 else tr("Undo", "撤回")
    return Fate(words, event.receipt, undo)


def log(sight: Sight, scope: str, offset: int) -> list[Account]:
    """A page, and one more if there is a next page."""
    events = sight.store.ledger.audit.events([scope] if scope else sight.allowed, PAGE_SIZE + 1, offset)
    return [account(sight, event) for event in events]


def account(sight: Sight, event: Event) -> Account:
    whole = account_of(sight.store, event, _IN_THE_LOG)
    if all(
        sight.sees(record.scope) for each in whole.effects for record in (each.record, each.ended) if record
    ):
        return whole
    return Account(event)


def undo(sight: Sight, receipts: Sequence[str]) -> Done:
    events = {id: _event(sight, id) for id in receipts}
    undone = [undoing.undo(confined(sight.store, event.scope), id) for id, event in events.items()]
    # An Undo button on this message would take back the undo, under the same word.
    return replace(told(sight, undone), receipts=())


def _event(sight: Sight, receipt: str) -> Event:
    audit = sight.store.ledger.audit
    event = audit.event_of(receipt)
    if event and all(map(sight.sees, (event.scope, *audit.scopes_touched(receipt)))):
        return event
    raise not_found(receipt)
