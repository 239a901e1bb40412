"""The card for record files that were edited or pulled: what deciding does to the record and the file."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from memvet.core.admit import evidence
from memvet.core.cards.card_type import CardType
from memvet.core.cards.edited_files import EditedFile, is_confirmed_since, replaced_by
from memvet.core.decide import arrivals, lifecycle
from memvet.core.decide.restore import restore
from memvet.core.decide.write import Write
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.record import UNDONE, Record
from memvet.model.views import CardView, RowView
from memvet.storage.folder import outbox
from memvet.storage.folder.layout import base_of, record_path
from memvet.storage.ledger.files import Unwritten


class HandEdits(CardType):
    follows_a_file = True

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        return CardView(tr("Edited by hand", "手动修改"), card.title or "")

    def row(self, change: Change) -> RowView:
        # Anyone may have changed the file, whatever source it names.
        return (
            super().row(change)._replace(source_caution=tr("edited outside memvet", "在 memvet 之外被修改"))
        )


class EditCard(HandEdits):
    """Once the owner has decided, the edited file is no longer protected from being written over."""

    amends = True

    def row(self, change: Change) -> RowView:
        return super().row(change)._replace(place=Path(EditedFile.of(change).path).name)

    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        file, target = EditedFile.of(change), write.ledger.records.get(change.target or "")
        pulled = _was_pulled(change) or bool(
            file.repository and target and arrivals.is_arrival(change, target)
        )
        # A teammate's files stay byte for byte, or each pull would be answered with a diff.
        with write.at_home_only() if pulled else nullcontext():
            record = super().accept(write, card, change)
        if pulled and record.id == file.id:
            write.ledger.files.note(file.digest, record.id, record.scope, "equal")
        else:
            filed = write.ledger.records.get(file.id) or record
            release(write, Path(file.path), file.repository, file.digest, filed)
        return record

    def add(self, write: Write, card: Proposal, change: Change, target: Record | None) -> Record:
        if _was_pulled(change) and not target:
            # An earlier row of the card may have reopened what it supersedes.
            target = replaced_by(write.store, change.draft)
        return lifecycle.add(write, change.draft, target)

    def add_keywords(self, write: Write, change: Change, target: Record) -> Record:
        """The file has them all, so what it lacks was taken away."""
        return write.put(replace(target, keywords=change.draft.keywords), target)

    def end(self, write: Write, change: Change, target: Record, status: str) -> Record:
        """As the file says it ended, which may be days before it was pulled."""
        reason = change.draft.write_reason
        if status == "revoked" and reason == UNDONE:
            return lifecycle.take_back(write, target)
        return lifecycle.end(write, target, status, reason, change.draft.ended_at)

    def restore(self, write: Write, change: Change, target: Record) -> Record:
        if is_confirmed_since(change.draft, target):
            return lifecycle.confirm(write, target, change.draft.verified_at, change.draft.accepted_by)
        return restore(write, target)

    def reject(self, write: Write, card: Proposal, change: Change) -> Change:
        file = EditedFile.of(change)
        if filed := write.ledger.records.get(file.id):
            release(write, Path(file.path), file.repository, file.digest, filed)
        write.ledger.files.note(file.digest, filed.id if filed else "", change.scope, "rejected")
        return change


def _was_pulled(change: Change) -> bool:
    """Whether another clone's memvet wrote the file, as opposed to someone's editor."""
    draft = change.draft
    if change.action in ("retire", "revoke"):
        signed = bool(draft.ended_at) or draft.write_reason == UNDONE
    else:
        signed = bool(draft.id) if change.action in WRITING else evidence.OWNER in draft.source
    return bool(EditedFile.of(change).repository) and signed


def release(write: Write, path: Path, root: str, digest: str, record: Record) -> None:
    """Let the record's own file take the place of this one."""
    base = base_of(write.store, root)
    write.ledger.files.note(digest, record.id, record.scope, "released")
    outbox.queue_record(write.store, record, record, root or None)
    if path.is_relative_to(base) and path != base / record_path(record, shared=bool(root)):
        write.ledger.files.queue(Unwritten(record.id, root, record.scope, path.relative_to(base).as_posix()))


TYPE = EditCard()
