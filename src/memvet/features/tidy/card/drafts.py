"""A checked entry as the change that its row proposes."""

from collections.abc import Callable

from memvet.core import kinds
from memvet.core.admit.evidence import stored_path
from memvet.core.decide.lifecycle import latest_version
from memvet.features.tidy.card.rows import change_of
from memvet.features.tidy.check.closures import project_in
from memvet.features.tidy.check.findings import Checked, cause, next_step
from memvet.features.tidy.payloads import TidyRow
from memvet.features.tidy.read.acceptance import UNKNOWN
from memvet.features.tidy.read.index import Entry, Index
from memvet.features.tidy.read.sources import Statement
from memvet.features.tidy.sort import signs
from memvet.features.transfer.drafting import File, Found, titled
from memvet.frozen import replace
from memvet.language.dates import find_dates
from memvet.language.fold import one_line
from memvet.language.messages import label, speaking, tr
from memvet.language.numbers import values
from memvet.language.secrets import mask
from memvet.language.terms import search_terms
from memvet.model import limits
from memvet.model.cards import Change
from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, Record
from memvet.model.serial import compact
from memvet.model.time import days_after
from memvet.storage.store import Store


def proposed(store: Store, index: Index, checked: Checked, part: int, target: Record | None) -> Change:
    finding, entry = checked.finding, _draft(store, index, checked)
    evidence = [_evidence(store, each, entry.scope) for each in finding.evidence]
    if finding.code == "backed" and not evidence:
        evidence = [Evidence("file", None, "document", each, verified=True) for each in finding.paths[:3]]
    said = finding.evidence[0].acceptance if finding.evidence else UNKNOWN
    causes, steps = _both(lambda: cause(finding)), _both(lambda: next_step(checked))
    row = replace(
        _row(store, checked, part),
        action=finding.action,
        finding=finding.code,
        new_text=finding.new_text,
        offer=finding.offer and finding.offer[: limits.TEXT],
        stays=finding.stays,
        may_be_backed=finding.may_be_backed,
        causes=causes,
        reasons=[why + step for why, step in zip(causes, steps, strict=True)],
    )
    if finding.action == "replace":
        entry = _old_rule(store, index, checked, entry)
    change = change_of(store, row, entry, evidence, said, target)
    ended = days_after(finding.day, 1) if finding.day and finding.code == "passed" else finding.day
    return replace(change, draft=replace(change.draft, ended_at=ended)) if ended else change


def on_record(store: Store, checked: Checked, part: int, record: Record) -> Change:
    """The ledger has moved on from what the line says, or knew it already: only the index is to change."""
    latest = latest_version(store, record).on(store.today())
    is_replaced = record.status == "superseded" and latest.status == "active"
    shown = latest if is_replaced else record
    action = (
        "replace" if is_replaced else {"active": "keep", "candidate": "confirm"}.get(record.status, "history")
    )
    id, status = record.id, record.status
    reasons = _both(
        lambda: tr(f"It is on record as {id} ({label(status)}).", f"已有记录 {id}（{label(status)}）。")
    )
    row = replace(
        _row(store, checked, part),
        action=action,
        finding="on_record",
        reasons=reasons,
        new_text=shown.text if is_replaced else None,
        source=[compact(each) for each in shown.source],
        accepted_by=shown.accepted_by,
        record=shown.id,
    )
    return Change(draft=replace(shown, id=""), origin=row.stored())


def _both(words: Callable[[], str]) -> list[str]:
    """A card may be read in another language than it was filed in."""
    with speaking("en"):
        english = words()
    with speaking("zh"):
        return [mask(english), mask(words())]


def _row(store: Store, checked: Checked, part: int) -> TidyRow:
    entry = checked.entry
    return TidyRow(
        place=[entry.written.first, part],
        line=entry.line,
        text=entry.text,
        sort=checked.sort or "fact",
        root=str(store.root) if store.root else None,
    )


def _draft(store: Store, index: Index, checked: Checked) -> Record:
    """The entry as it stands. It cites the index without a quote, which rewriting would make stale."""
    entry = checked.entry
    text, body = entry.text, entry.body
    if entry.written.steps or entry.written.form == "block":
        text, body = f"{text}\n{body}", ""
    if checked.finding.stays:
        text, body = text[: limits.TEXT], ""  # it is never saved, and may be past the limits
    # One word above a whole sentence only files it. Anything more may govern it.
    is_filed = (
        len(search_terms(entry.topic)) <= 1 and not entry.is_forbidden and len(search_terms(entry.text)) > 2
    )
    above = (
        entry.topic.removesuffix(entry.text).removesuffix(" / ")
        if entry.written.form == "block"
        else entry.topic
    )
    found = File(index.path, index.path.name, index.text, store.today().iso, store.scope).draft(
        entry.line,
        text=text if is_filed else titled(above.replace(" / ", " › "), text),
        body=body,
        kind=_kind(checked),
        subject=_project(entry),
        tags=[one_line(each, 60) for each in entry.topic.split(" / ")[-1:] if each],
        thread=one_line(" / ".join(entry.headings), 200),
        valid_until=signs.last_day(entry.text) if checked.finding.action in ("keep", "confirm") else None,
    )
    if not isinstance(found, Found):
        raise MemvetError("bad_entry", f"{index.path}:{entry.line}: {found.reason}")
    draft = kinds.completed(store, found.draft)
    return replace(draft, source=[replace(draft.source[0], path=stored_path(store, index.path, draft.scope))])


def _project(entry: Entry) -> str | None:
    return next(filter(None, map(project_in, reversed(entry.headings))), None)


def _kind(checked: Checked) -> str:
    entry, sort, finding = checked
    if finding.action != "history" and not _project(entry) and signs.is_personal(entry.text, entry.headings):
        return "preference"
    is_rule = (
        sort == "preference"
        or entry.is_forbidden
        or (sort in (None, "fact") and finding.evidence and values(entry.text))
    )
    return "rule" if is_rule else "note"


def _old_rule(store: Store, index: Index, checked: Checked, draft: Record) -> Record:
    """It is dated only by what its own source, or the index, says."""
    entry, _, finding = checked
    former = finding.beside
    said = former.acceptance if former else UNKNOWN
    noted = [span.first.isoformat() for text in (entry.text, *entry.headings) for span in find_dates(text)]
    ends = finding.evidence[0].acceptance.day or store.today().iso
    return replace(
        draft,
        observed_at=next((day for day in (said.day, *noted, index.updated) if day and day < ends), None),
        accepted_by=said.acceptor and mask(said.acceptor),
        accepted_at=said.accepted_on if said.acceptor else None,
        source=draft.source + ([_evidence(store, former, draft.scope)] if former else []),
    )


def _evidence(store: Store, statement: Statement, scope: str) -> Evidence:
    return statement.evidence(stored_path(store, statement.source.path, scope))
