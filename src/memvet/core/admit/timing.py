"""The third gate: nothing is kept twice, and the owner is not asked twice."""

from dataclasses import replace

from memvet.core.serve.freshness import Freshness
from memvet.language.fold import fold
from memvet.language.messages import label, tr
from memvet.model import limits
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import Problem
from memvet.model.record import Record
from memvet.model.time import day_of
from memvet.storage.store import Store

# What a replacement may change while keeping the text. A new score or reason alone is no news.
_AMENDABLE = (
    *("kind", "key", "tags", "owner", "body", "sections", "valid_from", "valid_until", "review_by"),
    *("read_trigger", "validity", "revision_or_revocation"),
)


def _from_now(store: Store, draft: Record) -> Record:
    """The draft's span, were it accepted now."""
    return Record(text="", valid_from=day_of(draft.starts or store.now()), valid_until=draft.valid_until)


def duplicate_of(
    store: Store, draft: Record, target: Record | None = None, *, amending: bool = False
) -> Record | None:
    """The current record or candidate that says the same. A target that the draft amends is none.

    A draft cannot show that a field was taken away on purpose, so the caller says so by `amending`.
    """
    today = store.today()
    for other in store.ledger.records.with_digest(draft.digest):
        if other.id == draft.id or (
            target and other.id == target.id and (amending or _amends(draft, target))
        ):
            continue
        current = other.status_on(today) == "active" and other.overlaps(_from_now(store, draft))
        repeated = other.status == "active" and draft.valid_until and other.valid_until == draft.valid_until
        if current or repeated or other.status == "candidate":
            return other
    return None


def echo_of(store: Store, draft: Record) -> Record | None:
    """A recalled record that is fed back as its own evidence is nothing new, in whatever scope."""
    cited = filter(None, (store.ledger.records.get(each.record_id or "") for each in draft.source))
    today = store.today()
    return next((each for each in cited if each.holds(today) and fold(each.text) == fold(draft.text)), None)


def renewing(store: Store, draft: Record, target: Record | None) -> tuple[Record, Record | None]:
    """Saying again what is on record but not served replaces it: with a new source, or from an earlier day."""
    same = None if target else duplicate_of(store, draft)
    if same is None or same.status != "active":
        return draft, target
    first = day_of(draft.starts or store.now())
    if day_of(same.starts) > max(first, store.today().iso):
        return replace(draft, valid_from=first), same
    return draft, same if _amends(draft, same) and Freshness(store).is_stale(same) else None


def _amends(draft: Record, target: Record) -> bool:
    changed = any(
        getattr(draft, name) and getattr(draft, name) != getattr(target, name) for name in _AMENDABLE
    )
    quoted = {(each.path, each.quote) for each in target.source}
    return changed or any((e.path, e.quote) not in quoted for e in draft.source if e.type == "file")


def key_holders(store: Store, draft: Record) -> list[Record]:
    """The other records that fill the draft's slot at some time when it would hold."""
    others = store.ledger.records.in_slot(draft.slot_in(draft.scope))
    return [other for other in others if other.id != draft.id and other.overlaps(_from_now(store, draft))]


def earlier_change(store: Store, change: Change, *, asked: bool) -> Change | None:
    """The same change if it waits, or was rejected and the owner has not asked for it since."""
    for earlier in store.ledger.cards.with_digest(change.digest):
        # The owner reworded it on accepting, so the record itself is no duplicate.
        made = store.ledger.records.get(earlier.record_id or "") if earlier.state == "accepted" else None
        reworded = (
            made and made.digest != change.digest and made.status == "active" and change.action in WRITING
        )
        if earlier.state == "pending" or (not asked and (earlier.state == "rejected" or reworded)):
            return earlier
    return None


def changeable(target: Record, action: str) -> list[Problem]:
    """Whether the target can still be replaced, retired or revoked."""
    if target.status in ("active", "candidate", "expired") or (
        action == "revoke" and target.status != "revoked"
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
