"""What accepting and rejecting mean for one type of card."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from memvet.core import kinds
from memvet.core.admit import evidence, timing
from memvet.core.decide import lifecycle
from memvet.core.decide.restore import restore
from memvet.core.decide.write import Write
from memvet.core.serve.lookup import find_record
from memvet.model.cards import Change, Proposal
from memvet.model.errors import refuse
from memvet.model.record import Record
from memvet.model.results import Receipt
from memvet.storage.store import Store


class Lane:
    """An agent's ordinary card. Other types override what differs."""

    # Whether `accept --all` may take it.
    in_bulk = True
    # Whether a draft is the whole next version of its target, so that what it lacks was taken away.
    amends = False

    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        """Carry the change out. A refusal must come before the first write."""
        store = write.store
        target = find_record(store, change.target) if change.target else None
        if target and change.action == "restore":
            return self.restore(write, change, target)
        if target:
            refuse(timing.changeable(target, change.action))
        refuse(evidence.recheck(store, change.draft, worktree_of(store, change)))
        if target and change.action in ("retire", "revoke"):
            return self.end(write, change, target, "archived" if change.action == "retire" else "revoked")
        same = timing.duplicate_of(store, change.draft, target, amending=self.amends)
        if same and change.draft.status in ("active", "candidate"):
            return lifecycle.stand_in(write, same, target) if change.draft.status == "active" else same
        # Another handoff for the task may have been saved while this card waited.
        if not target and card.type == "proposal":
            target = kinds.predecessor(store, change.draft)
            if target and target.kind == "handoff" and _written_at(store, target) > card.created_at:
                past = replace(change.draft, status="superseded", superseded_by=target.id, ended_at=write.at)
                return lifecycle.add(write, past)
        if target and card.type == "proposal":
            refuse(timing.in_time(store, change.draft))
        return self.add(write, change, target)

    def add(self, write: Write, change: Change, target: Record | None) -> Record:
        return lifecycle.add(write, change.draft, target)

    def end(self, write: Write, change: Change, target: Record, status: str) -> Record:
        return lifecycle.end(write, target, status, change.draft.write_reason)

    def restore(self, write: Write, change: Change, target: Record) -> Record:
        return restore(write, target)

    def reject(self, write: Write, card: Proposal, change: Change) -> Change:
        """The change as it is kept once rejected."""
        return change

    def decided(self, store: Store, card: Proposal, receipt: Receipt) -> Receipt:
        """Runs after a decision on the card is committed."""
        return receipt


Lanes = Callable[[str], Lane]


def _written_at(store: Store, record: Record) -> str:
    """When its card was filed, if it came on one."""
    cards = store.ledger.cards
    rows = (each for each in cards.with_digest(record.digest) if each.record_id == record.id)
    card = next((cards.get(each.proposal_id) for each in rows), None)
    return card.created_at if card else record.created_at or ""


def worktree_of(store: Store, change: Change) -> Path | None:
    """Where the change's files are: the worktree in which it was proposed, while that is there."""
    worktree = change.origin.get("root")
    return Path(worktree) if worktree and Path(worktree).is_dir() else store.root_of(change.scope)
