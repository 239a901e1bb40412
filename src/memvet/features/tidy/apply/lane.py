"""What accepting a row means, and what follows it: the rewrite, the checks and the review table."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from memvet.core.admit import authority, evidence, timing
from memvet.core.admit.evidence import OWNER
from memvet.core.decide import lifecycle
from memvet.core.decide.lane import Lane
from memvet.core.decide.undo import undo
from memvet.core.decide.write import Write, writing
from memvet.core.serve.lookup import find_record
from memvet.features.tidy.apply import history, trace
from memvet.features.tidy.apply.rewrite import encoded, rewritten
from memvet.features.tidy.card import filing
from memvet.features.tidy.card.rows import entry_of
from memvet.features.tidy.read.index import too_long
from memvet.features.tidy.results import Check
from memvet.features.transfer.tidied import HISTORY
from memvet.language.messages import speaking, tr
from memvet.model import limits
from memvet.model.cards import Change, Proposal
from memvet.model.errors import MemvetError, Problem, refuse
from memvet.model.failures import disk_errors
from memvet.model.record import Record
from memvet.model.results import Receipt
from memvet.model.serial import to_json
from memvet.sources.text import file_digest, read_bytes
from memvet.storage.store import Store


class TidyLane(Lane):
    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        if write.details.get("tidied") != card.id:
            _unchanged(card)
            write.details["tidied"] = card.id
        if "record" in change.origin:
            return _on_record(write, change)
        change = replace(change, draft=_citing_the_original(card, change.draft))
        if change.origin["action"] == "confirm" and change.target and change.draft.status == "candidate":
            return self._doubt(write, card, change)
        if change.origin["action"] == "replace" and not change.target:
            return self._replace(write, card, change)
        return super().accept(write, card, change)

    def _doubt(self, write: Write, card: Proposal, change: Change) -> Record:
        """What is in doubt is no longer served."""
        target = find_record(write.store, change.target or "")
        if target.status == "candidate" and target.digest == change.draft.digest:
            return target
        lifecycle.end(write, target, "archived", change.draft.write_reason)
        return super().accept(write, card, replace(change, action="add", target=None))

    def _replace(self, write: Write, card: Proposal, change: Change) -> Record:
        """The old rule was never a record. It becomes one, so that it can be traced."""
        store, draft = write.store, change.draft
        root = Path(change.origin["root"]) if change.origin["root"] else None
        refuse(evidence.recheck(store, draft, root if root and root.is_dir() else store.root_of(draft.scope)))
        refuse(authority.open_scope(store, draft.scope))
        old = _citing_the_original(card, entry_of(change))
        if (same := timing.duplicate_of(store, draft)) and same.status == "active":
            lifecycle.add(
                write, replace(old, status="superseded", superseded_by=same.id, ended_at=same.starts)
            )
            return same
        # A suggestion never held, and neither does an entry whose replacement is left unconfirmed.
        is_unsure = draft.status == "candidate" or change.origin["sort"] == "suggestion"
        old = lifecycle.add(write, replace(old, status="candidate" if is_unsure else "active"))
        # That an undated entry starts today, after its replacement, is no mistake of the owner's to warn of.
        warned = len(write.warnings)
        record = lifecycle.add(write, draft, old)
        write.warnings[warned:] = [
            each for each in write.warnings[warned:] if not each.message.startswith(old.id)
        ]
        return record

    def decided(self, store: Store, card: Proposal, receipt: Receipt) -> Receipt:
        changes = store.ledger.cards.changes(card.id, None)
        touched = {touch.id for touch in store.ledger.audit.touches(receipt.id)}
        accepted = [each for each in changes if each.state == "accepted" and each.id in touched]
        if not accepted and not Path(card.origin["review"]).exists():
            return receipt
        try:
            with disk_errors(Path(card.origin["path"]).parent):
                return _apply(store, card, receipt, changes, accepted)
        except BaseException:
            undo(store, receipt.id)
            raise


def _apply(
    store: Store, card: Proposal, receipt: Receipt, changes: Sequence[Change], accepted: Sequence[Change]
) -> Receipt:
    path, review = Path(card.origin["path"]), Path(card.origin["review"])
    original = history.original(card)
    files, warnings = [str(review)], []
    if accepted:
        text = rewritten(store, card, original, changes)
        data = encoded(text, original)
        card = _noting(store, card, digests=[*card.origin["digests"], file_digest(data)])
        with writing(store, receipt.action, continues=receipt) as write:
            _unchanged(card)
            history.replace_file(write, card, path, data)
        checks = trace.checks(store, card, accepted)
        _all_passed(checks)
        card = _noting(store, card, checks=to_json(checks))
        files, warnings = [str(path), card.origin["original"], *files], too_long(text)
    with speaking(original.language):
        table = history.review_table(store, card, changes)
    with writing(store, receipt.action, continues=receipt) as write:
        history.replace_file(write, card, review, table.encode())
        for other in filing.waiting(store, path) if accepted else ():
            if other.id != card.id:
                filing.drop(store, other)
    return replace(receipt, files=[*files, *receipt.files], warnings=receipt.warnings + warnings)


def _noting(store: Store, card: Proposal, **more: object) -> Proposal:
    card = replace(card, origin=card.origin | more)
    with store.ledger.transaction():
        store.ledger.cards.update(card)
    return card


def _on_record(write: Write, change: Change) -> Record:
    """Only the index is behind, unless the owner now vouches for the record or rewords it."""
    record = find_record(write.store, change.origin["record"])
    if change.draft.text != record.text:
        return lifecycle.add(
            write, replace(lifecycle.renewed(record, write.store.today().iso), text=change.draft.text), record
        )
    is_vouched = OWNER in change.draft.source and change.draft.status == "active"
    return lifecycle.confirm(write, record) if is_vouched and record.status == "candidate" else record


def _citing_the_original(card: Proposal, draft: Record) -> Record:
    """The entry's line is in the saved original; the index is about to change."""
    first, saved = draft.source[0], Path(card.origin["original"]).name
    if first.type != "file" or first.quote or not first.path:
        return draft
    path = (Path(first.path).parent / HISTORY / saved).as_posix()
    return replace(draft, source=[replace(first, path=path), *draft.source[1:]])


def _unchanged(card: Proposal) -> None:
    path = Path(card.origin["path"])
    if (
        not path.exists()
        or file_digest(read_bytes(path, 2 * limits.SOURCE_FILE)) not in card.origin["digests"]
    ):
        raise MemvetError(
            "file_changed",
            tr(
                f"{path} has changed since this card was made, so it is not overwritten. Run `memvet tidy` on it again.",
                f"这张卡片生成之后 {path} 有过改动，因此不会覆盖它。请重新对它运行 `memvet tidy`。",
            ),
        )


def _all_passed(checks: Sequence[Check]) -> None:
    failed = [each for each in checks if not each.passed]
    message = tr("A trace check failed, so the tidy was rolled back: ", "追溯检查未通过，本次整理已回滚：")
    refuse([Problem("trace_failed", f"{message}{each.question} {each.answer}") for each in failed])
