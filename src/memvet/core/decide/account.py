"""What a write did, in words. It is read from what the write touched, so it never says what was only asked for."""

from collections import Counter
from typing import NamedTuple

from memvet.frozen import field, frozen
from memvet.language.messages import label, tr
from memvet.model.cards import WRITING, Change
from memvet.model.describe import event_notes
from memvet.model.headings import brief
from memvet.model.record import UNDONE, Record, digest_of
from memvet.model.results import Event
from memvet.model.serial import dump, load_change, load_record
from memvet.model.time import Day, day_of
from memvet.storage.ledger.audit import Touch
from memvet.storage.store import Store

# Actions that their effects alone do not explain.
_OCCASIONS = ("import", "sync", "rebuild", "move", "close", "reopen", "init")


class Effect(NamedTuple):
    """What became of one change or record."""

    words: str
    record: Record  # as the write left it; a draft has no id
    ended: Record | None = None  # the version whose place it took
    reason: str | None = None


@frozen
class Account:
    event: Event
    effects: list[Effect] = field(default_factory=list)  # the first few
    total: int = 0
    undone: bool = False
    can_undo: bool = False
    erased: bool = False  # forgetting took what it touched

    @property
    def headline(self) -> str:
        if not self.effects:
            return action_words(self.event.action)
        if len(self.effects) < self.total:
            return _counted(action_words(self.event.action), self.total)
        if self.total == 1:
            return self.effects[0].words
        counts = Counter(each.words for each in self.effects)
        return " · ".join(_counted(*each) for each in counts.items())

    @property
    def notes(self) -> list[str]:
        """What the event says beyond its effects."""
        details, action = self.event.details, self.event.action
        if not self.effects:
            since = [tr("its text has since been forgotten", "相关内容已被抹除")] if self.erased else []
            return [*event_notes(self.event), *since]
        if details.get("type", "proposal") != "proposal":
            return [label(details["type"])]
        return [action_words(action)] if action in _OCCASIONS else []

    @property
    def sentence(self) -> str:
        """The headline and, if it concerns one thing, that thing's words."""
        text = brief(self.effects[0].record) if self.total == 1 and self.effects else ""
        return tr(": ", "：").join(filter(None, (self.headline, text)))


def _counted(words: str, number: int) -> str:
    return tr(f"{words} {number:,}", f"{words} {number:,} 项")


def account_of(store: Store, event: Event, most: int) -> Account:
    audit = store.ledger.audit
    if not event.receipt:
        return _filing(store, event, most)
    counts = audit.touched(event.receipt)
    type = "change" if counts.get("change") else "record"
    touches = audit.touches(event.receipt, type, most)
    effects = [each for touch in touches if (each := effect_of(store, event, touch))]
    # A rival that is withdrawn, like a version that ends, is part of another's story.
    ended = {each.ended.id for each in effects if each.ended}
    told = [each for each in effects if each.record.id not in ended and each.words != _withdrawn()] or effects
    undone = bool(audit.undone_by(event.receipt))
    total = len(told) if counts.get(type, 0) <= most else counts[type]
    return Account(
        event, told, total, undone, bool(counts) and not undone, not counts and event.action != "forget"
    )


def _filing(store: Store, event: Event, most: int) -> Account:
    """Filing a card has no receipt."""
    details = event.details
    total = int(details.get("changes", 0)) if "card" in details else 0
    changes = store.ledger.cards.changes(
        details.get("card", ""), None, min(total, most), details.get("after", 0)
    )
    effects = [Effect(action_words(event.action), each.draft) for each in changes if each.text]
    return Account(event, effects, total if effects else 0, erased=bool(total) and not changes)


def effect_of(store: Store, event: Event, touch: Touch) -> Effect | None:
    if touch.type == "record":
        return _of_record(store, event, touch.id)
    doc = _left_as(store, touch) or ""
    change = load_change(doc) if doc else store.ledger.cards.change(touch.id)
    return _of_change(store, event, change) if change else None


def _left_as(store: Store, touch: Touch) -> str | None:
    """If a later write has changed the thing, that write kept it as this one left it."""
    return next((doc for doc in store.ledger.audit.earlier(touch.id) if digest_of(doc) == touch.became), None)


def _of_change(store: Store, event: Event, change: Change) -> Effect:
    if change.state == "pending":
        return Effect(tr("Undone, and back in the inbox", "已撤回，重新待审"), change.draft)
    if change.state == "rejected":
        return Effect(action_words("reject"), change.draft, reason=change.reason)
    if change.state == "withdrawn":
        return Effect(_withdrawn(), change.draft, reason=label(change.reason or ""))
    if effect := _of_record(store, event, change.record_id or "", accepted=True):
        return effect
    same = store.ledger.records.get(change.record_id or "")
    if same and change.action in WRITING and not store.ledger.audit.touch(event.receipt or "", same.id):
        return Effect(tr("Accepted, and on record already", "已采纳，原本就有记录"), same)
    return Effect(action_words("accept"), same or change.draft)


def _withdrawn() -> str:
    return tr("Withdrawn", "已撤下")


def _versions(store: Store, event: Event, id: str | None) -> tuple[Record | None, Record | None]:
    """A record before and after the write, if the write touched it."""
    touch = store.ledger.audit.touch(event.receipt or "", id) if id else None
    if not touch:
        return None, None
    now = store.ledger.records.get(touch.id)
    doc = None if now and digest_of(dump(now)) == touch.became else _left_as(store, touch)
    return load_record(touch.was) if touch.was else None, load_record(doc) if doc else now


def _of_record(store: Store, event: Event, id: str, *, accepted: bool = False) -> Effect | None:
    before, after = _versions(store, event, id)
    if not after:
        return None
    if after.reason == UNDONE:
        return Effect(tr("Undone, and no longer served", "已撤回，不再提供"), after)
    stood, earlier = _versions(store, event, after.supersedes)
    ended = earlier if stood and earlier and stood.status != earlier.status != "active" else None
    day = Day.of(event.at)
    words = _changed(event, before, after) if before else _new(event, after, day, bool(ended), accepted)
    reason = after.reason if after.status != "active" else after.write_reason if ended else None
    return Effect(words, after, ended, reason) if words else None


def _new(event: Event, record: Record, day: Day, replaces: bool, accepted: bool) -> str:
    if record.status == "candidate":
        return tr("Left unconfirmed", "已留待确认")
    if record.status_on(day) != "active":
        return tr("Kept as history", "已存入历史")
    if not day.has_reached(record.starts):
        first = day_of(record.starts)
        return tr(f"Planned from {first}", f"已排定 {first} 起生效")
    if event.action == "restore":
        return action_words("restore")
    if replaces:
        return tr("Accepted as a replacement", "已采纳并替换旧记录") if accepted else action_words("replace")
    return action_words("accept" if accepted else "remember")


def _changed(event: Event, before: Record, after: Record) -> str:
    if before.status == after.status:
        # Otherwise only its dates or links followed another record's.
        return action_words("confirm") if before.verified_at != after.verified_at else ""
    if event.action == "undo":
        return tr(f"Undone, and {label(after.status)} again", f"已撤回，恢复为{label(after.status)}")
    if after.status == "active":
        return action_words("confirm" if before.status == "candidate" else "restore")
    action = {"archived": "retire", "revoked": "revoke", "superseded": "replace"}.get(after.status, "restore")
    return action_words(action)


def action_words(action: str) -> str:
    """An action of the audit log, as something that was done."""
    return tr(*_DONE[action]) if action in _DONE else label(action).capitalize()


_DONE = {
    "remember": ("Saved", "已保存"), "add": ("Saved", "已保存"), "replace": ("Replaced", "已替换"),
    "accept": ("Accepted", "已采纳"), "reject": ("Rejected", "已拒绝"), "confirm": ("Confirmed", "已确认"),
    "retire": ("Retired", "已归档"), "revoke": ("Marked as wrong", "已标为错误"), "restore": ("Restored", "已恢复"),
    "undo": ("Undone", "已撤回"), "propose": ("Proposed", "已提议"), "import": ("Imported", "已导入"),
    "refuse": ("Proposal refused", "提议被拒收"), "forget": ("Forgotten", "已抹除"),
    "close": ("Project closed", "项目已关闭"), "reopen": ("Project reopened", "项目已重新开启"),
    "rename": ("Project renamed", "项目已改名"), "config": ("Setting changed", "设置已更改"),
    "guard": ("Stopped by the guard", "被防护拦下"), "pause": ("Agent paused", "智能体已暂停"),
    "resume": ("Agent resumed", "智能体已恢复"), "token_created": ("Token made", "已创建令牌"),
    "token_revoked": ("Token revoked", "已吊销令牌"),
}  # fmt: skip
