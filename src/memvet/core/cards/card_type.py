"""What every type of card does, unless it overrides it: how a change is carried out, offered and shown."""

from collections.abc import Sequence
from pathlib import Path

from memvet.core.admit import duplicates, evidence, timing
from memvet.core.cards import choices
from memvet.core.decide import arrivals, lifecycle
from memvet.core.decide.restore import restore
from memvet.core.decide.write import Write
from memvet.core.serve.lookup import find_record
from memvet.frozen import replace
from memvet.language.messages import label, tr
from memvet.model import limits
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.describe import FIELDS, value_of
from memvet.model.errors import refuse
from memvet.model.record import Record
from memvet.model.results import Receipt
from memvet.model.views import CardView, Choice, RowView
from memvet.storage.store import Store


class CardType:
    in_bulk = True  # its changes may be accepted together, unseen
    row_by_row = False  # however long it is, a chat asks about each change
    amends = False  # a draft is the whole next version of its target, so what it lacks was taken away
    is_suggestion = False  # an agent's own: agents may read it, and other changes to its target join it
    settled_by_a_save = False  # a change is withdrawn once the same text is saved another way
    follows_a_file = False  # a change is withdrawn when its file goes back

    # Deciding

    def is_unjudged(self, change: Change) -> bool:
        """It only asks a question, so accepting in bulk is no answer to it."""
        return False

    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        """Carry the change out. A refusal must come before the first write."""
        store = write.store
        target = find_record(store, change.target) if change.target else None
        if target and arrivals.is_arrival(change, target):
            return arrivals.take(write, change.draft, target)
        if target and change.action == "restore":
            return self.restore(write, change, target)
        if target:
            refuse(timing.changeable(target, change.action))
        if target and change.action == "keywords":
            return self.add_keywords(write, change, target)
        refuse(evidence.recheck(store, change.draft, self.root(store, change)))
        if target and change.action in ("retire", "revoke"):
            return self.end(write, change, target, "archived" if change.action == "retire" else "revoked")
        same = duplicates.duplicate_of(store, change.draft, target, amending=self.amends)
        if same and change.draft.status in ("active", "candidate"):
            return lifecycle.stand_in(write, same, target) if change.draft.status == "active" else same
        return self.add(write, card, change, target)

    def add(self, write: Write, card: Proposal, change: Change, target: Record | None) -> Record:
        return lifecycle.add(write, change.draft, target)

    def add_keywords(self, write: Write, change: Change, target: Record) -> Record:
        """In place, since what the record says has not changed."""
        keywords = list(dict.fromkeys(change.draft.keywords + target.keywords))[: limits.LIST]
        return write.put(replace(target, keywords=keywords), target)

    def end(self, write: Write, change: Change, target: Record, status: str) -> Record:
        return lifecycle.end(write, target, status, change.draft.write_reason)

    def restore(self, write: Write, change: Change, target: Record) -> Record:
        return restore(write, target)

    def reject(self, write: Write, card: Proposal, change: Change) -> Change:
        """The change as it is kept once rejected."""
        return change

    def was_rejected(self, store: Store, change: Change) -> bool:
        """For a type whose `reject` keeps too little for a repeat to be known by its words."""
        return False

    def decided(self, store: Store, card: Proposal, receipt: Receipt) -> Receipt:
        """Runs after a decision on the card is committed."""
        return receipt

    def worktree(self, change: Change) -> str | None:
        """The worktree in which the change's quotes were found, if its payload keeps one."""
        return None

    def root(self, store: Store, change: Change) -> Path | None:
        """Where the change's files are: its own worktree while that is there, or else the project's."""
        worktree = self.worktree(change)
        return Path(worktree) if worktree and Path(worktree).is_dir() else store.root_of(change.scope)

    # Offering

    def choices(self, change: Change) -> list[Choice]:
        """The likeliest first, and rejecting last."""
        return choices.usual(change)

    def bulk_choices(self, card: Proposal) -> list[Choice]:
        """For the card's changes together."""
        if card.pending < 2:
            return []
        accept = [Choice("accept", "a", tr("Accept all", "全部采纳"))] if self.in_bulk else []
        return [*accept, *self.other_bulk_choices(), Choice("reject", "r", tr("Reject all", "全部拒绝"))]

    def other_bulk_choices(self) -> list[Choice]:
        return []

    # Showing

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(label(card.type).capitalize(), card.title or "")

    def row(self, change: Change) -> RowView:
        draft, writes = change.draft, change.action in WRITING
        facts = [(tr("Rests on it", "以它为依据"), text) for text in change.dependents.values()]
        if change.action in ("keywords", "update") and draft.keywords:
            facts.append((tr(*FIELDS["keywords"]), value_of(draft, "keywords")))
        return RowView(
            action=change.action,
            action_words=label(change.action),
            kind=label(change.kind),
            status=draft.status if writes and draft.status != "active" else "",
            reason=draft.write_reason or "",
            was=change.target_text if writes else None,
            facts=facts,
        )

    def aftermath(self, card: Proposal, receipt: Receipt) -> str:
        """What else a decision on the card did, for the owner."""
        return ""
