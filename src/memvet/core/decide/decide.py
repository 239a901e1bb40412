"""The owner's decisions on cards. An id names a whole card or one of its changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from memvet.core import kinds
from memvet.core.admit import authority, timing
from memvet.core.admit.related import related
from memvet.core.cards import type_of
from memvet.core.decide import inbox, lifecycle, owner
from memvet.core.decide.write import Write, refused, writing
from memvet.core.kinds import replacing
from memvet.core.serve.lookup import find_record, unknown_id, whole_id
from memvet.frozen import frozen, replace
from memvet.language.messages import label, tr
from memvet.model import values
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import MemvetError, Problem, refuse, shown
from memvet.model.overrides import overrides, overriding
from memvet.model.record import Record
from memvet.model.results import Progress, Receipt, no_progress
from memvet.storage.store import Store

Chosen = list[tuple[Proposal, Change]]


@frozen
class Terms:
    """How the owner accepts."""

    text: str | None = None  # edited first
    unconfirmed: bool = False  # kept as a candidate
    replaces: str | None = None  # settles a conflict in favour of the new
    vouched: bool = False  # the owner becomes its source


def accept(
    store: Store, ids: Sequence[str], terms: Terms, progress: Progress = no_progress, *, unread: bool = False
) -> Receipt:
    """All of them, or none. Of a card that is accepted `unread`, what memvet could not judge goes on waiting."""
    with writing(store, "accept", progress=progress) as write:
        chosen = _judged(write, _chosen(store, ids), terms) if unread else _chosen(store, ids)
        refuse(_rivals(chosen) + _one_at_a_time(chosen, terms))
        for done, (card, change) in enumerate(chosen, 1):
            _accept(write, card, change, terms)
            progress("records", done, len(chosen))
        if len(chosen) == 1:
            write.warnings += _both_served(store, chosen[0][1])
    return _decided(store, chosen, write)


def _judged(write: Write, chosen: Chosen, terms: Terms) -> Chosen:
    """Less what memvet could not judge, unless the owner says how to accept it."""
    meant = [(card, each) for card, each in chosen if terms != Terms() or not type_of(card).is_unjudged(each)]
    if left := len(chosen) - len(meant):
        message = tr(
            f"Lines that memvet could not judge stay as they are: {left:,}. Decide them in `memvet review`.",
            f"有 {left:,} 行无法判断，保持原样。请用 `memvet review` 决定。",
        )
        write.warnings.append(Problem("needs_a_choice", message))
    return meant


def _both_served(store: Store, change: Change) -> list[Problem]:
    """Accepting one side of a conflict keeps both, which the owner may not have meant."""
    accepted = store.ledger.cards.change(change.id) or change
    record = store.ledger.records.get(accepted.record_id or "")
    if not record or record.status != "active":
        return []
    return [
        Problem(
            "both_served",
            tr(
                f"It conflicts with {shown(other.text)}, and both are served. To end that one: `memvet retire {other.id}`.",
                f"它与{shown(other.text)}冲突，两条都会提供给智能体。若后者已不成立：`memvet retire {other.id}`。",
            ),
        )
        for other in related(store, record, record.supersedes)
        if other.relation == "conflict" and not _overrides(store, record, other.id)
    ]


def _overrides(store: Store, record: Record, id: str) -> bool:
    other = store.ledger.records.get(id)
    return bool(other and overrides(record, other))


def accept_all(
    store: Store,
    terms: Terms,
    progress: Progress = no_progress,
    ids: Sequence[str] | None = None,
) -> Receipt:
    """All, or all of these, that needs no choice. What is left is named in the receipt's warnings."""
    taken: Chosen = []
    with writing(store, "accept", progress=progress) as write:
        waiting = _judged(write, _everything(store) if ids is None else _chosen(store, ids), terms)
        refuse(_one_at_a_time(waiting, terms))
        targets = Counter(change.target for _, change in waiting)
        for done, (card, change, conflicting) in enumerate(_with_conflicts(store, waiting), 1):
            rivalled = bool(change.target) and targets[change.target] > 1
            if not type_of(card).in_bulk:
                write.warnings += {_item_by_item(card)}.difference(write.warnings)
            elif rivalled or conflicting:
                write.warnings.append(_in_conflict(change))
            elif _tried(write, card, change, terms):
                taken.append((card, change))
            progress("records", done, len(waiting))
    return _decided(store, taken, write)


def _with_conflicts(store: Store, waiting: Chosen) -> Iterator[tuple[Proposal, Change, bool]]:
    """Each change is judged when its turn comes, so against what was accepted before it too."""
    for card, rows in groupby(waiting, key=lambda each: each[0]):
        changes = [change for _, change in rows]
        for change, now in zip(changes, inbox.all_as_of_now(store, changes), strict=True):
            yield card, change, bool(now.conflicts)


def accept_each(store: Store, ids: Sequence[str], actor: str | None = None) -> Receipt:
    """Those that can be. The others still wait, and are named in the receipt's warnings."""
    with writing(store, "accept", actor) as write:
        taken = [each for each in _chosen(store, ids) if _tried(write, *each, Terms())]
    return _decided(store, taken, write)


def _tried(write: Write, card: Proposal, change: Change, terms: Terms) -> bool:
    try:
        _accept(write, card, change, terms)
    except MemvetError as error:
        write.warnings += refused(error).problems
        return False
    return True


def confirm(store: Store, ids: Sequence[str]) -> Receipt:
    """Vouch for records, or for changes that wait."""
    chosen: Chosen = []
    with writing(store, "confirm") as write:
        for given in ids or [""]:
            if store.ledger.records.starting(given.strip().lower()):
                lifecycle.confirm(write, find_record(store, given))
            else:
                chosen += _chosen(store, [given])
        refuse(_rivals(chosen))
        for card, change in chosen:
            _accept(write, card, change, Terms(vouched=True))
    return _decided(store, chosen, write)


def reject(store: Store, ids: Sequence[str], reason: str | None = None) -> Receipt:
    reason = owner.checked_reason(reason)
    with writing(store, "reject") as write:
        chosen = _chosen(store, ids)
        for card, change in chosen:
            rejected = replace(change, state="rejected", reason=reason)
            write.put_change(type_of(card).reject(write, card, rejected), change)
    return _decided(store, chosen, write)


def _accept(write: Write, card: Proposal, change: Change, terms: Terms) -> None:
    if change.target and write.ledger.cards.change(change.id) != change:
        raise _already_decided(write.store, write.ledger.cards.change(change.id) or change)
    record = type_of(card).accept(write, card, _on_terms(write, change, terms))
    write.put_change(replace(change, state="accepted", record_id=record.id), change)
    if change.target and not terms.unconfirmed:
        for other in write.ledger.cards.targeting(change.target):
            if other.state == "pending" and other.proposal_id == card.id:
                inbox.withdraw(write, other, "target_changed")


def _on_terms(write: Write, change: Change, terms: Terms) -> Change:
    if terms == Terms():
        return change
    if change.action not in WRITING and not terms.vouched:
        raise MemvetError(
            "bad_decision",
            tr(
                f"{change.id} brings no new text: it would {change.action} a record. Accept or reject it as it is.",
                f"{change.id} 不含新内容，而是要{label(change.action)}一条记录。请直接采纳或拒绝。",
            ),
        )
    draft = change.draft
    if terms.text is not None and (text := values.text("text", terms.text)) != draft.text:
        refuse(authority.secrets(text))
        if not text:
            raise values.bad_value("text", "more than white space", "非空内容")
        draft = kinds.reworded(write.store, draft, text)
    if terms.vouched:
        draft = lifecycle.vouched(replace(draft, status="active") if draft.status == "candidate" else draft)
    if terms.unconfirmed and draft.status == "active":
        draft = replace(draft, status="candidate")
    if not terms.replaces:
        return replace(change, draft=draft)
    target = find_record(write.store, terms.replaces)
    draft = kinds.completed(write.store, replacing.settling(draft, target), target)
    if not replacing.is_narrower(draft, target.scope):
        return replace(change, action="replace", target=target.id, draft=draft)
    refuse(timing.changeable(target, "replace"))
    write.warnings.append(replacing.still_holds_elsewhere(draft, target))
    return replace(change, draft=overriding(draft, target))


def _decided(store: Store, chosen: Chosen, write: Write) -> Receipt:
    receipt = write.receipt()
    for card in {card.id: card for card, _ in chosen}.values():
        receipt = type_of(card).decided(store, store.ledger.cards.get(card.id) or card, receipt)
    return receipt


def _everything(store: Store) -> Chosen:
    return [(card, change) for card in inbox.waiting(store) for change in store.ledger.cards.changes(card.id)]


def _chosen(store: Store, ids: Sequence[str]) -> Chosen:
    cards = store.ledger.cards
    chosen: dict[str, tuple[Proposal, Change]] = {}
    if not ids:
        raise unknown_id("", "inbox")
    for given in ids:
        id = whole_id(given, cards.starting, "inbox")
        one = cards.change(id)
        card = cards.get(one.proposal_id if one else id)
        changes = [one] if one else cards.changes(id) or cards.changes(id, None, 1)
        if card is None or not changes:
            raise unknown_id(given, "inbox")
        if changes[0].state != "pending":
            raise _already_decided(store, changes[0])
        chosen |= {change.id: (card, change) for change in changes}
    return list(chosen.values())


def _rivals(chosen: Chosen) -> list[Problem]:
    by_target: dict[str, list[str]] = {}
    for _, change in chosen:
        if change.target:
            by_target.setdefault(change.target, []).append(change.id)
    return [
        Problem(
            "rival_changes",
            tr(
                f"These changes all concern {target}, so accept one of them by its id: {', '.join(ids)}.",
                f"这些变更都针对 {target}，请按 id 采纳其中一项：{'、'.join(ids)}。",
            ),
        )
        for target, ids in by_target.items()
        if len(ids) > 1
    ]


def _one_at_a_time(chosen: Chosen, terms: Terms) -> list[Problem]:
    if len(chosen) == 1 or (terms.text is None and not terms.replaces):
        return []
    message = tr(
        "A new text or a record to replace goes with one change. Give that change's id.",
        "修改内容或指定被替换的记录时，一次只能处理一项变更。请给出该变更的 id。",
    )
    return [Problem("bad_decision", message)]


def _item_by_item(card: Proposal) -> Problem:
    message = tr(
        f"Card {card.id} needs a decision on each item, so it still waits. Decide it in `memvet review`.",
        f"卡片 {card.id} 需要逐项决定：`memvet review`。",
    )
    return Problem("needs_a_choice", message)


def _in_conflict(change: Change) -> Problem:
    message = tr(
        f"{change.id} is in conflict with a record or another change, so it still waits. Settle it in `memvet review`.",
        f"{change.id} 与现有记录或其他变更冲突，需要你来决定：`memvet review`。",
    )
    return Problem("needs_a_choice", message)


def _already_decided(store: Store, change: Change) -> MemvetError:
    if change.state == "withdrawn" and (target := store.ledger.records.get(change.target or "")):
        refuse(timing.changeable(target, change.action))
    return MemvetError(
        "already_decided",
        tr(
            f"{change.id} is {change.state} already. See `memvet show {change.id}`.",
            f"{change.id} {label(change.state)}，无需再处理。请查看 `memvet show {change.id}`。",
        ),
    )
