"""Hand edits to the profile and the topics, as one card."""

from collections.abc import Iterator, Set

from memvet.core import kinds
from memvet.core.admit import authority, timing
from memvet.core.admit.related import related
from memvet.core.cards.edit_card import HandEdits
from memvet.core.cards.edited_files import EditedFile
from memvet.core.decide import inbox, lifecycle
from memvet.core.decide.write import Write
from memvet.frozen import frozen, replace
from memvet.language.fold import squeeze
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import MemvetError, refuse
from memvet.model.record import Evidence, Record
from memvet.model.reports import Finding
from memvet.model.scope import GLOBAL
from memvet.storage.folder import page_writer, pages
from memvet.storage.folder.page_file import HISTORY, Line
from memvet.storage.folder.page_merge import LineEdit, merge
from memvet.storage.folder.pages import Page
from memvet.storage.folder.scan import broken_file
from memvet.storage.store import Store

_TYPE = "page"
_SEARCHED = 200


@frozen
class EditedLine(EditedFile):
    page: str = ""


def changes(store: Store, findings: list[Finding], filed: Set[str] = frozenset()) -> Iterator[Change]:
    """What the pages ask for. `filed` are the ids of record files, which speak for themselves."""
    for name in pages.names(store):
        page = Page.load(store, name)
        try:
            edits = merge(store, page, page_writer.read(page)).edits
        except MemvetError as error:
            findings.append(broken_file(page.path, error))
            continue
        for edit in edits:
            if (
                edit.line
                and edit.line.id in filed
                and not store.ledger.records.get(edit.line.id)
                and not edit.record
            ):
                continue
            try:
                change = _change(store, page, edit)
            except MemvetError as error:
                mend = tr("Mend the line, then run `memvet sync`.", "请修正这一行，再运行 `memvet sync`。")
                number = edit.line.number if edit.line else None
                findings.append(Finding(error.code, str(error), mend, path=str(page.path), line=number))
                continue
            origin = EditedLine(str(page.path), edit.digest, page=name).stored()
            yield replace(change, origin=origin, flags=authority.flags(change.draft))


def _change(store: Store, page: Page, edit: LineEdit) -> Change:
    line, record = edit.line, edit.record
    source = [Evidence("file", basis="document", path=str(page.path), verified=True)]
    if record and (line is None or squeeze(line.text) == squeeze(record.text)):
        as_it_is = replace(record, source=source, write_reason=None)
        if line is None or line.section == HISTORY or (line.ended and record.status == "active"):
            return Change(action="retire", draft=as_it_is, target=record.id)
        if record.status != "active":
            return Change(action="restore", draft=as_it_is, target=record.id)
        source = record.source
    assert line
    refuse(authority.secrets(line.text))
    draft = Record(text=values.text("text", line.text), source=source)
    draft = replace(draft, kind=line.section if line.section in page.kinds else "")
    if record is None:
        return Change(draft=_dated(store, _new(page, draft), line))
    latest = lifecycle.latest_version(store, record)
    ahead = lifecycle.renewed(latest, store.today().iso)
    draft = replace(draft, body=ahead.body, valid_until=ahead.valid_until, review_by=ahead.review_by)
    draft = kinds.completed(store, draft, latest)
    if timing.changeable(latest, "replace"):
        return Change(draft=_dated(store, draft, line) if line.section == HISTORY else draft)
    return Change(action="replace", draft=draft, target=latest.id)


def _new(page: Page, draft: Record) -> Record:
    scopes = {record.scope for record in page.records.values()}
    scope = scopes.pop() if len(scopes) == 1 else GLOBAL
    return replace(draft, kind=draft.kind or page.kinds[0], scope=scope, subject=page.subject)


def _dated(store: Store, draft: Record, line: Line) -> Record:
    if line.ended:
        return replace(draft, status="archived", observed_at=line.day, ended_at=line.day)
    ahead = (line.day or "") > store.today().iso
    return replace(draft, valid_from=line.day) if ahead else replace(draft, observed_at=line.day)


def _card(store: Store) -> Proposal | None:
    return next(iter(inbox.of_type(store, _TYPE)), None)


def waiting(store: Store) -> list[Change]:
    card = _card(store)
    return store.ledger.cards.changes(card.id) if card else []


def propose(write: Write, findings: list[Finding], filed: Set[str]) -> None:
    store = write.store
    unasked = {_identity(change): change for change in waiting(store)}
    new = [each for each in changes(store, findings, filed) if not unasked.pop(_identity(each), None)]
    card = _card(store)
    for change in unasked.values():
        store.ledger.cards.put_change(replace(change, state="withdrawn", reason="file_changed"), change)
    for at, change in enumerate(new[:_SEARCHED]):
        if change.action in WRITING and change.draft.status == "active":
            new[at] = replace(change, related=related(store, change.draft, change.target))
    if new:
        inbox.file_changes(write, card or inbox.new_card(write, _TYPE, EditedLine.of(new[0]).path), new)
    # Time alone moves a line to History.
    for name in pages.names(store):
        page_writer.queue_page(store, name)


def _identity(change: Change) -> tuple[str | None, ...]:
    line = EditedLine.of(change)
    return line.page, line.digest, change.action, change.target


class PageCard(HandEdits):
    """Once the owner has decided on a line, the page is free to take its settled form."""

    def accept(self, write: Write, card: Proposal, change: Change) -> Record:
        record = super().accept(write, card, change)
        page_writer.keep_for_undo(write.store, EditedLine.of(change).page, write.id)
        _settle(write.store, change, record.id)
        return record

    def reject(self, write: Write, card: Proposal, change: Change) -> Change:
        _settle(write.store, change, "")
        return change


def _settle(store: Store, change: Change, record_id: str) -> None:
    line = EditedLine.of(change)
    store.ledger.pages.decide(line.page, line.digest, record_id)
    page_writer.queue_page(store, line.page)


TYPE = PageCard()
