"""What the owner can do with a card or a change. The terminal and the page offer the same, under the same keys."""

from collections.abc import Collection

from memvet.core.kinds.replacing import is_narrower
from memvet.language.messages import tr
from memvet.model.cards import WRITING, Change, Related
from memvet.model.errors import MemvetError
from memvet.model.kinds import confirmations
from memvet.model.kinds.lesson import is_eligible
from memvet.model.record import Record
from memvet.model.views import Choice


def usual(change: Change) -> list[Choice]:
    if change.action in WRITING and is_eligible(change.draft):
        return around(change, [Choice("vouch", "v", tr("Confirm and serve", "确认并启用"))])
    return around(change, [Choice("accept", "a", tr("Accept", "采纳"))])


def around(change: Change, accepting: list[Choice], *, may_leave: bool = True) -> list[Choice]:
    """The ways to accept it, or to settle its conflict, and then those that every change has."""
    reject = Choice("reject", "r", tr("Reject", "拒绝"))
    if change.blocked:
        return [reject]
    offered = _settling(change) if change.conflicts else [*accepting, *_replacing(change, change.neighbours)]
    if change.action in WRITING:
        offered.append(Choice("edit", "e", tr("Edit", "修改")))
        if may_leave:
            offered.append(Choice("unconfirmed", "c", tr("Leave unconfirmed", "留待确认")))
    return [*offered, reject]


def _settling(change: Change) -> list[Choice]:
    # A replacement has its target already.
    offered = _replacing(change, [] if change.target else change.conflicts)
    if not any(other.same_key for other in change.conflicts):
        offered.append(Choice("accept", "b", tr("Keep both", "两条都保留")))
    return offered


def _replacing(change: Change, others: list[Related]) -> list[Choice]:
    def words(other: Related, which: str) -> str:
        if is_narrower(change.draft, other.scope):
            return tr(f"Override {which or 'it'} in {change.scope}", f"仅在 {change.scope} 中取代{which}")
        return tr(f"Replace {which}".strip(), f"替换记录 {which}" if which else "替换旧记录")

    if len(others) == 1:
        return [Choice("accept", "p", words(others[0], ""), others[0].id)]
    return [
        Choice("accept", key, words(each, key), each.id)
        for key, each in zip("123456789", others, strict=False)
    ]


def require_confirmations(record: Record, ticked: Collection[str]) -> None:
    """Vouching for a lesson stands for all four points, so a form must have each ticked."""
    if is_eligible(record) and set(confirmations()) - set(ticked):
        message = tr("Tick all four before a lesson is served.", "四项都确认之后，这条经验才会被提供。")
        raise MemvetError("not_confirmed", message)
