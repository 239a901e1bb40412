"""Whether a change can be made now: its target still stands, it has not run out, and the inbox has room."""

from memvet.language.messages import label, tr
from memvet.model import limits
from memvet.model.cards import Proposal
from memvet.model.errors import Problem
from memvet.model.record import Record
from memvet.model.time import day_of
from memvet.storage.store import Store


def changeable(target: Record, action: str) -> list[Problem]:
    """Whether the target can still be replaced, retired or revoked."""
    if (
        action == "update"
        or target.status in ("active", "candidate", "expired")
        or (action == "revoke" and target.status != "revoked")
    ):
        return []
    later = target.superseded_by if target.status == "superseded" else None
    if later and target.ended_at:
        since = day_of(target.ended_at)
        message = tr(
            f"{target.id} is superseded ({later}) from {since}. Change {later} instead, or undo that replacement.",
            f"{target.id} 自 {since} 起被 {later} 替代。请改为修改 {later}，或撤回那次替换。",
        )
    else:
        message = tr(
            f"{target.id} has changed: it is {target.status}. See `memvet show {target.id}`.",
            f"{target.id} 已有变化：{label(target.status)}。请查看 `memvet show {target.id}`。",
        )
    return [Problem("target_changed", message)]


def in_time(store: Store, draft: Record) -> list[Problem]:
    """A replacement that ran out on its card would end its target, and hold on no day itself."""
    if not draft.valid_until or draft.valid_until >= day_of(draft.starts or store.now()):
        return []
    message = tr(
        f"This change ran out after {draft.valid_until}, so nothing would hold in its target's place. Reject it.",
        f"这项变更已在 {draft.valid_until} 之后过期，采纳后将没有记录接替原记录。请拒绝它。",
    )
    return [Problem("ran_out", message)]


def room_for_a_card(store: Store, agent: str) -> list[Problem]:
    if store.ledger.cards.open_by(agent, store.scope) < limits.OPEN_CARDS:
        return []
    message = tr(
        f"{agent} has {limits.OPEN_CARDS} cards waiting here, which is the limit. Ask the owner to run `memvet review`.",
        f"{agent} 在这里已有 {limits.OPEN_CARDS} 张待审卡片，达到上限。请让所有者运行 `memvet review`。",
    )
    return [Problem("too_many_cards", message)]


def room_on_a_card(card: Proposal) -> list[Problem]:
    if card.pending < limits.OPEN_CARDS:
        return []
    message = tr(
        f"{limits.OPEN_CARDS} changes to this record wait already. Ask the owner to run `memvet review`.",
        f"这条记录已有 {limits.OPEN_CARDS} 项变更待审。请让所有者运行 `memvet review`。",
    )
    return [Problem("too_many_cards", message)]
