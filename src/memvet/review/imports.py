"""Bringing in many entries as one card, or one receipt. Running it again adds nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from memvet.gates import authority, evidence, kinds, timing
from memvet.gates.related import related
from memvet.model.cards import Change
from memvet.model.errors import MemvetError, refuse
from memvet.model.record import UNDONE, Record
from memvet.model.results import Imported, Progress, Skipped, no_progress
from memvet.review import inbox, lifecycle, owner
from memvet.review.write import writing
from memvet.store import Store
from memvet.text.language import label, tr

# A conflict search for each entry would make a large import take hours.
_SEARCHED = 500


def bring_in(
    store: Store,
    entries: Iterable[tuple[int, Record]],
    *,
    title: str,
    accept: bool = False,
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> Imported:
    """`entries` are drafts with their line numbers. The caller fills in the result's `format`."""
    skipped: list[Skipped] = []
    if dry_run:
        return Imported("", [change for _, change in _changes(store, entries, skipped, accept)], skipped)
    with writing(store, "import", progress=progress) as write:
        numbered = list(_changes(store, entries, skipped, accept))
        if not accept:
            card = inbox.new_card(write, "import", title) if numbered else None
            filed = inbox.file_changes(write, card, [change for _, change in numbered]) if card else []
            return Imported("", filed, skipped, card.id if card else None)
        saved = []
        for done, (line, change) in enumerate(numbered, 1):
            try:
                record = lifecycle.add(write, change.draft)
                saved.append(replace(change, id=record.id, record_id=record.id, state="accepted"))
                inbox.withdraw_settled(write, record)
            except MemvetError as error:
                skipped.append(Skipped(line, owner.refused(error).problems[0].message))
            progress("records", done, len(numbered))
    return Imported("", saved, skipped, receipt=write.receipt() if write.wrote else None)


def _changes(
    store: Store, entries: Iterable[tuple[int, Record]], skipped: list[Skipped], accept: bool
) -> Iterator[tuple[int, Change]]:
    seen: set[object] = set()
    searching = bool(store.ledger.records.counts(store.today()))
    for line, entry in entries:
        draft = kinds.completed(store, entry)
        identity = (
            draft.id
            if draft.id and draft.status != "active"
            else (draft.digest, draft.status, draft.ended_at)
        )
        try:
            refuse(authority.secrets(authority.words_of(draft)) + authority.open_scope(store, draft.scope))
            if identity in seen:
                raise MemvetError("duplicate", tr("It repeats an earlier entry.", "与前面的条目重复。"))
            _refuse_known(store, draft, accept)
        except MemvetError as error:
            skipped.append(Skipped(line, owner.refused(error).problems[0].message))
            continue
        seen.add(identity)
        others = (
            related(store, draft) if searching and len(seen) <= _SEARCHED and draft.status == "active" else []
        )
        yield (
            line,
            Change(draft=evidence.labelled(store, draft), related=others, flags=authority.flags(draft)),
        )


def _refuse_known(store: Store, draft: Record, accept: bool) -> None:
    records = store.ledger.records
    if draft.id and records.forgotten(draft.id):
        raise MemvetError("duplicate", tr("It was forgotten.", "这条记录已被遗忘。"))
    alike = [each for each in records.with_digest(draft.digest) if each.reason != UNDONE]
    if alike:
        raise MemvetError(
            "duplicate", tr(f"It is on record as {alike[-1].id}.", f"已有相同记录 {alike[-1].id}。")
        )
    earlier = None if accept else timing.earlier_change(store, Change(draft=draft), asked=False)
    if earlier:
        state = label(earlier.state)
        raise MemvetError(
            "duplicate",
            tr(
                f"It is {state} on card {earlier.proposal_id}.",
                f"已在卡片 {earlier.proposal_id} 上（{state}）。",
            ),
        )
