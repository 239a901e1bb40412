"""What the owner can do with a card or a change. The terminal and the page offer the same, under the same keys."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from memvet.core.decide.lane import Lane
from memvet.core.kinds.lessons import is_eligible
from memvet.language.messages import tr
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import MemvetError
from memvet.model.kinds import confirmations
from memvet.model.record import Record


class Choice(NamedTuple):
    verb: Literal["accept", "edit", "unconfirmed", "vouch", "reject"]
    key: str
    words: str
    replaces: str | None = None  # the record that gives way, in a conflict


def choices(card: Proposal, change: Change) -> list[Choice]:
    """The likeliest first, and rejecting last."""
    reject = Choice("reject", "r", tr("Reject", "拒绝"))
    if change.blocked:
        return [reject]
    offered = _settling(change) if change.conflicts else _accepting(card, change)
    if change.action in WRITING:
        offered.append(Choice("edit", "e", tr("Edit", "修改")))
        if not _is_unbacked(card, change):
            offered.append(Choice("unconfirmed", "c", tr("Leave unconfirmed", "留待确认")))
    return [*offered, reject]


def _is_unbacked(card: Proposal, change: Change) -> bool:
    return card.type == "tidy" and change.origin.get("action") == "confirm"


def _accepting(card: Proposal, change: Change) -> list[Choice]:
    if _is_unbacked(card, change):
        return [
            Choice("accept", "a", tr("Accept as unconfirmed", "采纳为待确认")),
            Choice("vouch", "v", tr("Vouch for it", "为它担保")),
        ]
    if change.action in WRITING and is_eligible(change.draft):
        return [Choice("vouch", "v", tr("Confirm and serve", "确认并启用"))]
    return [Choice("accept", "a", tr("Accept", "采纳"))]


def _settling(change: Change) -> list[Choice]:
    # A replacement has its target already.
    ids = [] if change.target else [other.id for other in change.conflicts]
    if len(ids) == 1:
        offered = [Choice("accept", "p", tr("Replace", "替换旧记录"), ids[0])]
    else:
        offered = [
            Choice("accept", key, tr(f"Replace {key}", f"替换记录 {key}"), id)
            for key, id in zip("123456789", ids, strict=False)
        ]
    if not any(other.same_key for other in change.conflicts):
        offered.append(Choice("accept", "b", tr("Keep both", "两条都保留")))
    return offered


def bulk_choices(card: Proposal, lane: Lane) -> list[Choice]:
    """For a card's changes together. An agent's card has none, since its changes are rivals for one record."""
    if card.pending < 2 or card.type == "proposal":
        return []
    offered = [Choice("accept", "a", tr("Accept all", "全部采纳"))] if lane.in_bulk else []
    if card.type == "tidy":
        offered.append(Choice("vouch", "v", tr("Vouch for all", "全部担保")))
    if card.type == "import":
        offered.append(Choice("unconfirmed", "c", tr("Leave all unconfirmed", "全部留待确认")))
    return [*offered, Choice("reject", "r", tr("Reject all", "全部拒绝"))]


def outcome_of(verb: str) -> str:
    return {
        "unconfirmed": tr("Left unconfirmed", "已留待确认"),
        "vouch": tr("Vouched for", "已担保"),
        "reject": tr("Rejected", "已拒绝"),
    }.get(verb, tr("Accepted", "已采纳"))


def require_confirmations(record: Record, ticked: Collection[str]) -> None:
    """Vouching for a lesson stands for all four points, so a form must have each ticked."""
    if is_eligible(record) and set(confirmations()) - set(ticked):
        message = tr("Tick all four before a lesson is served.", "四项都确认之后，这条经验才会被提供。")
        raise MemvetError("not_confirmed", message)
