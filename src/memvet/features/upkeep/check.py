"""The periodic clean-up: what needs the owner's attention, each with its mend. It decides nothing.

A repository's records are checked as they stand in its files, so this works where there is no ledger.
"""

from collections.abc import Iterator

from memvet.core.cards import edited_files, page_card
from memvet.core.decide.sync import roots
from memvet.features.upkeep import garbled, rules
from memvet.language.messages import tr
from memvet.language.personal import private_matter
from memvet.language.privacy import privacy_flags
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Finding
from memvet.storage.folder import outbox
from memvet.storage.folder.layout import BY_ID_ALONE
from memvet.storage.folder.scan import broken_file, ledger_lost, scan
from memvet.storage.store import Store

# More files than this that wait for review are counted, not listed.
_LISTED = 10
_IN_A_NAME = 60  # characters of a text


def check(store: Store) -> list[Finding]:
    findings = [Finding("damaged_ledger", fault, "memvet rebuild") for fault in store.ledger.db.faults()]
    # Files that a killed writer left unwritten are due, not missing.
    findings += [Finding(each.code, each.message, "memvet sync") for each in outbox.flush(store)]
    if lost := ledger_lost(store):
        return [*findings, lost]
    unreviewed: dict[str, Record | None] = {}
    for root in roots(store):
        unreviewed |= _folder(store, root, findings)
    unreviewed |= dict.fromkeys(
        page_card.EditedLine.of(change).path for change in page_card.changes(store, findings)
    )
    pulled = {path: record for path, record in unreviewed.items() if record}
    # With nothing in the ledger, as in CI, a repository's files are the records and no edits of them.
    in_ci = not store.ledger.records.counts(store.today())
    findings += _unreviewed([path for path in unreviewed if not (in_ci and path in pulled)])
    findings += rules.findings(store, pulled)
    findings += garbled.findings(store)
    findings += _telling_names(store)
    return sorted(findings, key=lambda finding: finding.warning)


def _folder(store: Store, root: str, findings: list[Finding]) -> dict[str, Record | None]:
    """The files that wait for review; with each, its record if only a repository has it."""
    ids, found, records = store.ledger.records.ids(), scan(store, root), store.ledger.records
    findings += found.broken
    waiting = {}
    for edit in found.edits:
        try:
            if not records.forgotten(edit.record.id):
                record = edited_files.read(store, edit)
                if edited_files.change_for(store, edit, record, found.edits):
                    waiting[str(edit.path)] = record if root and not records.get(record.id) else None
        except MemvetError as error:
            findings.append(broken_file(edit.path, error))
    if missing := 0 if root else sum(id not in found.present for id in ids):
        message = tr(
            f"Records whose file is missing or outdated: {missing}.", f"{missing} 条记录的文件缺失或过旧。"
        )
        findings.append(Finding("missing_files", message, "memvet sync", warning=True))
    return waiting


def _telling_names(store: Store) -> Iterator[Finding]:
    """Release 0.1.0 named every file after its text, and a file's path never changes."""
    message = tr(
        "Its file's name gives away something personal. Erase it and remember it again, to have it named by its id.",
        "它的文件名透露了个人信息。先抹除再重新记住，文件就只以 id 命名。",
    )
    for record in store.ledger.records.each(store.narrowed):
        if record.kind != "person" and BY_ID_ALONE not in record.details:
            opening = record.text[:_IN_A_NAME]
            if "personal_identifier" in privacy_flags(opening) or private_matter(opening):
                yield Finding("telling_name", message, f"memvet forget {record.id}", record.id, warning=True)


def _unreviewed(paths: list[str]) -> Iterator[Finding]:
    message = tr(
        "It was changed outside memvet, and is not reviewed yet.", "文件在 memvet 之外被修改，尚未审阅。"
    )
    for path in paths[:_LISTED]:
        yield Finding("unreviewed_edit", message, "memvet sync", path=path, warning=True)
    if (more := len(paths) - _LISTED) > 0:
        message = tr(f"More files that are not reviewed yet: {more:,}.", f"另有 {more:,} 个文件尚未审阅。")
        yield Finding("unreviewed_edit", message, "memvet sync", warning=True)
