"""A row of the table as a change on the card, and back. Checked rows and an agent's rows take the same shape."""

from collections.abc import Sequence

from memvet.core import kinds
from memvet.core.admit import authority
from memvet.features.tidy.payloads import TidyRow
from memvet.features.tidy.read.acceptance import Acceptance
from memvet.frozen import replace
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.language.secrets import mask
from memvet.model import limits
from memvet.model.cards import Change
from memvet.model.drafts import read_record, read_source
from memvet.model.record import Evidence, Record
from memvet.model.serial import compact
from memvet.model.tidying import Row
from memvet.storage.store import Store


def section_of(status: str) -> str:
    """Where a record stands in a tidied index."""
    return {"active": "current", "candidate": "confirm"}.get(status, "history")


def row_of(change: Change) -> Row:
    row = TidyRow.of(change)
    kept = {name: value for name, value in vars(row).items() if name in Row.__dataclass_fields__}
    kept.update(id=change.id or None, reason=tr(*row.reasons), source=read_source("source", row.source))
    return Row(**kept, flags=change.flags)


def entry_of(change: Change) -> Record:
    old = TidyRow.of(change).old
    return read_record(old) if old else change.draft


def change_of(
    store: Store,
    row: TidyRow,
    entry: Record,
    evidence: Sequence[Evidence],
    said: Acceptance,
    target: Record | None,
) -> Change:
    """`said` is how the evidence was accepted, and `target` the record that the entry already is."""
    action = row.action
    draft = replace(entry, write_reason=tr(*row.reasons)[:1000])
    row = replace(row, source=[compact(each) for each in evidence], old=compact(entry))
    if action in ("keep", "replace"):
        # The code has no quote to give, so there the entry's own line stays its first source.
        source = [*(() if any(each.quote for each in evidence) else entry.source), *evidence]
        draft = _accepted(store, replace(draft, source=source[: limits.EVIDENCE]), said, row.new_text)
        row = replace(
            row, accepted_by=draft.accepted_by, effective=said.effective, version=mask(said.version or "")
        )
    elif action == "history":
        draft = replace(draft, status="archived", source=[*entry.source, *evidence][: limits.EVIDENCE])
    else:
        draft = replace(draft, status="candidate")
        row = replace(row, offered=_masked(said) if row.offer else None)
    if target:
        draft = kinds.completed(store, replace(draft, kind="", scope="", subject=None), target)
    replaces = action == "replace" or target
    return Change(
        action="retire" if target and action == "history" else "replace" if replaces else "add",
        draft=draft,
        target=target.id if target else None,
        target_text=row.text if replaces else None,
        flags=authority.flags(draft),
        origin=row.stored(),
    )


def taken(store: Store, change: Change) -> Change:
    """The row once the owner takes its passage: that source counts, and its words replace the entry."""
    row = TidyRow.of(change)
    entry, said = entry_of(change), Acceptance(**row.offered or {})
    causes = ["The owner took the source's words.", "所有者采用了来源的原文。"]
    is_same = fold(row.offer or "").rstrip(".。") == fold(entry.text).rstrip(".。")
    row = replace(
        row, action="keep" if is_same else "replace", new_text=None if is_same else row.offer, reasons=causes
    )
    target = store.ledger.records.get(change.target or "")
    made = change_of(store, row, entry, read_source("source", row.source[:1]), said, target)
    return replace(change, action=made.action, draft=made.draft, origin=made.origin)


def counting(change: Change) -> Change:
    """The row once its source counts. It stays the row that it was, so an answer given before means the same."""
    row = replace(
        TidyRow.of(change),
        counts=True,
        reasons=["You have said that this source counts.", "你已认定此来源算数。"],
    )
    draft = replace(change.draft, text=row.offer or change.text, status="active")
    return replace(change, draft=draft, origin=row.stored())


def was_taken(store: Store, change: Change) -> bool:
    offer = TidyRow.of(change).offer if change.state == "accepted" else None
    record = store.ledger.records.get(change.record_id or "") if offer else None
    return bool(
        record and any(each.quote == TidyRow.of(change).source[0].get("quote") for each in record.source)
    )


def _masked(said: Acceptance) -> dict[str, str]:
    return {name: mask(value) for name, value in vars(said).items() if isinstance(value, str)}


def _accepted(store: Store, draft: Record, said: Acceptance, new_text: str | None) -> Record:
    return replace(
        draft,
        text=new_text or draft.text,
        body=None if new_text else draft.body,
        verified_at=store.now() if any(each.verified for each in draft.source) else None,
        owner=said.owner and mask(said.owner),
        accepted_by=said.acceptor and mask(said.acceptor),
        accepted_at=said.accepted_on if said.acceptor else None,
        observed_at=min(said.day, store.today().iso) if said.day and not said.effective else None,
        valid_from=said.effective,
        valid_until=said.until or draft.valid_until,
    )
