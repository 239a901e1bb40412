"""A tidy's card: how a row is shown and accepted, and the rewrite, checks and review table that follow."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from memvet.core.admit import authority, duplicates, evidence
from memvet.core.admit.evidence import OWNER
from memvet.core.cards import choices
from memvet.core.cards.card_type import CardType
from memvet.core.decide import lifecycle
from memvet.core.decide.undo import undo
from memvet.core.decide.write import Write, writing
from memvet.core.serve.lookup import find_record
from memvet.features.tidy.apply import history, trace
from memvet.features.tidy.apply.rewrite import encoded, rewritten
from memvet.features.tidy.card import filing
from memvet.features.tidy.card.rows import counting, entry_of, taken, was_taken
from memvet.features.tidy.check.findings import UNJUDGED
from memvet.features.tidy.payloads import TidyRow, TidyTable
from memvet.features.tidy.read.index import too_long
from memvet.frozen import replace
from memvet.language.messages import language, speaking, tr
from memvet.model import limits
from memvet.model.cards import Change, Proposal
from memvet.model.describe import tidy_action
from memvet.model.drafts import read_source
from memvet.model.errors import MemvetError, Problem, refuse
from memvet.model.failures import disk_errors
from memvet.model.record import Record
from memvet.model.results import Receipt
from memvet.model.serial import to_json
from memvet.model.tidying import HISTORY, Check
from memvet.model.views import CardView, Choice, RowView, Traced, Unread
from memvet.sources.text import file_digest, read_bytes
from memvet.storage.store import Store


class TidyCard(CardType):
    def worktree(self, change: Change) -> str | None:
        return TidyRow.of(change).root

    def is_unjudged(self, change: Change) -> bool:
        row = TidyRow.of(change)
        return row.may_be_backed or (row.finding in UNJUDGED and not row.counts)

    def choices(self, change: Change) -> list[Choice]:
        row = TidyRow.of(change)
        if row.action != "confirm":
            return super().choices(change)
        unbacked = [Choice("vouch", "v", tr("Vouch for it", "为它担保"))]
        if self.is_unjudged(change):
            # Not under the key that accepts every other row.
            unbacked.append(Choice("unconfirmed", "c", tr("Suspend until confirmed", "暂停适用，留待确认")))
        else:
            unbacked.insert(0, Choice("accept", "a", tr("Accept as unconfirmed", "采纳为待确认")))
        if row.offer:
            counts = tr("This source counts: use its words", "此来源算数，采用原文")
            words = counts if row.finding == "unaccepted" else tr("Take this passage", "采用这段原文")
            unbacked.insert(0, Choice("take", "t", words, text=row.offer))
        return choices.around(change, unbacked, may_leave=False)

    def other_bulk_choices(self) -> list[Choice]:
        return [Choice("vouch", "v", tr("Vouch for all", "全部担保"))]

    def view(self, card: Proposal, changes: Sequence[Change] = ()) -> CardView:
        table = TidyTable.of(card)
        kept = [(tr("Original", "原文件"), table.original), (tr("Review table", "审阅表"), table.review)]
        return (
            super()
            .view(card)
            ._replace(
                gaps=[
                    Unread(
                        each["path"], each.get("reasons", {}).get(language(), each["reason"]), each["lines"]
                    )
                    for each in table.gaps
                ],
                traced=[Traced(each["question"], each["answer"], each["sources"]) for each in table.checks],
                files=kept if len(table.digests) > 1 else (),
            )
        )

    def row(self, change: Change) -> RowView:
        row, usual = TidyRow.of(change), super().row(change)
        action = "replace" if row.counts and change.state == "pending" else row.action
        line = tr(f"Line {row.line}", f"第 {row.line} 行")
        cited = read_source("source", row.source) if row.offer else []
        passage = [
            (tr("Closest passage", "最接近的原文"), f"{each.where()}: {row.offer}") for each in cited[:1]
        ]
        passage += [(tr("Also close", "相近的原文"), f"{each.where()}: {each.quote}") for each in cited[1:]]
        return usual._replace(
            action=action,
            action_words=tidy_action(action),
            status="",
            place=line.lower(),
            reason=tr(*row.reasons),
            # The line that it would rewrite may be no record yet.
            was=(row.text or change.target_text) if action == "replace" else usual.was,
            facts=[(line, row.text)] * (row.text != change.text) + passage,
        )

    def aftermath(self, card: Proposal, receipt: Receipt) -> str:
        table = TidyTable.of(card)
        passed = len(table.checks)
        rewrote = tr(
            f"Rewrote {card.title}. Trace checks passed: {passed}.",
            f"已重写 {card.title}，通过 {passed} 项追溯检查。",
        )
        return rewrote if table.path in receipt.files else ""

    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        if write.details.get("tidied") != card.id:
            _unchanged(card)
            write.details["tidied"] = card.id
            # Before the commit, since the records cite it: an interruption must not leave them without it.
            with disk_errors(Path(TidyTable.of(card).path).parent):
                history.original(card)
        row, draft = TidyRow.of(change), change.draft
        if row.counts and draft.text == row.offer and (draft.status == "candidate" or OWNER in draft.source):
            # Vouching, or leaving it unconfirmed, is about the entry.
            change = replace(change, draft=replace(draft, text=entry_of(change).text))
        elif _is_taken(change):
            change = taken(write.store, change)
            if row.finding == "unaccepted" and not row.counts:
                _let_it_count(write, change)
        row = TidyRow.of(change)
        if row.record:
            return _on_record(write, change)
        change = replace(change, draft=_citing_the_original(card, change.draft))
        if row.action == "confirm" and change.target and change.draft.status == "candidate":
            return self._doubt(write, card, change)
        if row.action == "replace" and not change.target:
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
        refuse(evidence.recheck(store, draft, self.root(store, change)))
        refuse(authority.open_scope(store, draft.scope))
        old = _citing_the_original(card, entry_of(change))
        if (same := duplicates.duplicate_of(store, draft)) and same.status == "active":
            lifecycle.add(
                write, replace(old, status="superseded", superseded_by=same.id, ended_at=same.starts)
            )
            return same
        # A suggestion never held, and neither does an entry whose replacement is left unconfirmed.
        is_unsure = draft.status == "candidate" or TidyRow.of(change).sort == "suggestion"
        old = lifecycle.add(write, replace(old, status="candidate" if is_unsure else "active"))
        # That an undated entry starts today, after its replacement, is no mistake of the owner's to warn of.
        warned = len(write.warnings)
        record = lifecycle.add(write, draft, old)
        write.warnings[warned:] = [
            each for each in write.warnings[warned:] if not each.message.startswith(old.id)
        ]
        return record

    def decided(self, store: Store, card: Proposal, receipt: Receipt) -> Receipt:
        changes = [_as_decided(store, each) for each in store.ledger.cards.changes(card.id, None)]
        touched = {touch.id for touch in store.ledger.audit.touches(receipt.id)}
        accepted = [each for each in changes if each.state == "accepted" and each.id in touched]
        if not accepted and not Path(TidyTable.of(card).review).exists():
            return receipt
        try:
            with disk_errors(Path(TidyTable.of(card).path).parent):
                return _apply(store, card, receipt, changes, accepted)
        except BaseException:
            undo(store, receipt.id)
            raise


def _apply(
    store: Store, card: Proposal, receipt: Receipt, changes: Sequence[Change], accepted: Sequence[Change]
) -> Receipt:
    path, review = Path(TidyTable.of(card).path), Path(TidyTable.of(card).review)
    original = history.original(card)
    files, warnings = [str(review)], []
    if accepted:
        text = rewritten(store, card, original, changes)
        data = encoded(text, original)
        card = _noting(store, card, digests=[*TidyTable.of(card).digests, file_digest(data)])
        with writing(store, receipt.action, continues=receipt) as write:
            _unchanged(card)
            history.replace_file(write, card, path, data)
        checks = trace.checks(store, card, accepted)
        _all_passed(checks)
        card = _noting(store, card, checks=to_json(checks))
        files, warnings = [str(path), TidyTable.of(card).original, *files], too_long(text)
    with speaking(original.language):
        table = history.review_table(store, card, changes)
    with writing(store, receipt.action, continues=receipt) as write:
        history.replace_file(write, card, review, table.encode())
        for other in filing.waiting(store, path) if accepted else ():
            if other.id != card.id:
                filing.drop(store, other)
    return replace(receipt, files=[*files, *receipt.files], warnings=receipt.warnings + warnings)


def _let_it_count(write: Write, chosen: Change) -> None:
    """The other rows that only wait for this source to count need not ask again."""
    digest = TidyRow.of(chosen).source[0]["digest"]
    for each in write.ledger.cards.changes(chosen.proposal_id):
        row = TidyRow.of(each)
        if (
            each.id != chosen.id
            and row.finding == "unaccepted"
            and row.offer
            and row.source[0]["digest"] == digest
        ):
            write.put_change(counting(each), each)


def _as_decided(store: Store, change: Change) -> Change:
    return taken(store, change) if was_taken(store, change) else change


def _is_taken(change: Change) -> bool:
    row = TidyRow.of(change)
    return bool(row.offer) and change.draft.text in {row.offer, row.source[0].get("quote")} - {
        entry_of(change).text
    }


def _noting(store: Store, card: Proposal, **more: Any) -> Proposal:
    card = replace(card, origin=replace(TidyTable.of(card), **more).stored())
    with store.ledger.transaction():
        store.ledger.cards.update(card)
    return card


def _on_record(write: Write, change: Change) -> Record:
    """Only the index is behind, unless the owner now vouches for the record or rewords it."""
    record = find_record(write.store, TidyRow.of(change).record or "")
    if change.draft.text != record.text:
        return lifecycle.add(
            write, replace(lifecycle.renewed(record, write.store.today().iso), text=change.draft.text), record
        )
    is_vouched = OWNER in change.draft.source and change.draft.status == "active"
    return lifecycle.confirm(write, record) if is_vouched and record.status == "candidate" else record


def _citing_the_original(card: Proposal, draft: Record) -> Record:
    """The entry's line is in the saved original; the index is about to change."""
    first, saved = draft.source[0], Path(TidyTable.of(card).original).name
    if first.type != "file" or first.quote or not first.path:
        return draft
    path = (Path(first.path).parent / HISTORY / saved).as_posix()
    return replace(draft, source=[replace(first, path=path), *draft.source[1:]])


def _unchanged(card: Proposal) -> None:
    path = Path(TidyTable.of(card).path)
    if (
        not path.exists()
        or file_digest(read_bytes(path, 2 * limits.SOURCE_FILE)) not in TidyTable.of(card).digests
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


TYPE = TidyCard()
