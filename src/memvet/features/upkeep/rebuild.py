"""Restoring the ledger from the folder."""

from pathlib import Path

from memvet.core.cards import edit_card, edited_files
from memvet.core.decide import lifecycle
from memvet.core.decide.sync import roots
from memvet.core.decide.write import Write, writing
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Finding, Rebuilt
from memvet.model.results import Progress, no_progress
from memvet.model.scope import Project
from memvet.storage.folder import tombstones
from memvet.storage.folder.layout import base_of, record_files, record_path
from memvet.storage.folder.scan import Edit, broken_file, read_file
from memvet.storage.home import Home
from memvet.storage.projects import project_files, read_project
from memvet.storage.store import Store


def rebuild(
    home: Home, project: str | None, cwd: Path | None, *, apply: bool, progress: Progress = no_progress
) -> Rebuilt:
    """Restore the records that the ledger lacks. Those that it has are left as they are."""
    if _is_damaged(home):
        if not apply:
            with home.with_scratch_ledger() as scratch, scratch.store(project, cwd) as store:
                return _rebuild(store, apply, progress)
        home.set_ledger_aside()
    with home.store(project, cwd) as store:
        return _rebuild(store, apply, progress)


def _is_damaged(home: Home) -> bool:
    try:
        return bool(home.ledger.db.faults())
    except MemvetError as error:
        if error.code != "damaged_ledger":
            raise
        return True


def _rebuild(store: Store, apply: bool, progress: Progress) -> Rebuilt:
    tombstones.restore(store)
    findings: list[Finding] = []
    projects = _projects(store, findings)
    found = _records(store, projects, findings, progress)
    lacking = [(edit, record) for edit, record in found if _lacks(store, edit, record)]
    absent = [
        tr("cards in the inbox", "收件箱中的卡片"),
        tr("captured messages", "捕获的消息"),
        tr("the audit log and its receipts", "审计日志与回执"),
        tr("which projects are trusted", "项目的信任设置"),
    ]
    result = Rebuilt(len(lacking), len(found) - len(lacking), findings, absent)
    if not apply:
        return result
    with writing(store, "rebuild", progress=progress) as write:
        for project in projects:
            _restore_project(store, project)
        restored = [_restore(write, edit, record) for edit, record in lacking if _lacks(store, edit, record)]
        for record in restored:
            lifecycle.relink(write, record)
    return replace(result, receipt=write.receipt() if write.wrote else None)


def _lacks(store: Store, edit: Edit, record: Record) -> bool:
    records = store.ledger.records
    return not (
        records.get(record.id) or records.forgotten(record.id) or store.ledger.files.version(edit.digest)
    )


def _projects(store: Store, findings: list[Finding]) -> list[Project]:
    projects = []
    for path in project_files(store.folder):
        try:
            projects.append(read_project(path))
        except MemvetError as error:
            findings.append(broken_file(path, error))
    return projects


def _restore_project(store: Store, project: Project) -> None:
    """It takes the place of any empty project that was made for the same folder since the loss."""
    projects = store.ledger.projects
    if projects.get(project.id):
        return
    stand_ins = {
        each.id: each
        for each in (projects.named(project.name), *map(projects.with_key, project.keys))
        if each
    }
    for other in stand_ins.values():
        if not store.ledger.records.counts(store.today(), [other.scope]):
            projects.delete(other)
    namesake = projects.named(project.name)
    projects.put(
        replace(namesake, keys=list(dict.fromkeys(namesake.keys + project.keys))) if namesake else project
    )


def _records(
    store: Store, projects: list[Project], findings: list[Finding], progress: Progress
) -> list[tuple[Edit, Record]]:
    """Oldest first. The home's copy of a record comes before a repository's, which lacks private quotes."""
    paths = [(path, root) for root in roots(store) for path in record_files(base_of(store, root))]
    keys = set(store.project.keys if store.project else ())
    here = replace(store, project=next((each for each in projects if keys & set(each.keys)), store.project))
    found: dict[str, tuple[Edit, Record]] = {}
    at_home: set[str] = set()
    for done, (path, root) in enumerate(paths, 1):
        try:
            edit = read_file(path, root)
            record = edited_files.read(here, edit)
            if not root:
                at_home.add(record.scope)
            if not _was_accepted(record) or (root and record.scope in at_home and record.id not in found):
                findings.append(_unreviewed(path))
            elif record.id not in found or (not root and path == store.folder / record_path(record)):
                found[record.id] = edit, record
        except MemvetError as error:
            findings.append(broken_file(path, error))
        progress("read", done, len(paths))
    return sorted(found.values(), key=lambda each: each[1].created_at or "")


def _was_accepted(record: Record) -> bool:
    return bool(record.id and record.created_at and (record.accepted_at or record.status != "active"))


def _unreviewed(path: Path) -> Finding:
    message = tr(
        "Nothing shows that it was accepted here, so it is left for review.",
        "无法看出它曾在这里被采纳，因此留待审阅。",
    )
    return Finding("unreviewed_edit", message, "memvet sync", path=str(path), warning=True)


def _restore(write: Write, edit: Edit, record: Record) -> Record:
    with write.at_home_only():
        write.put(record, None)
    edit_card.release(write, edit.path, edit.root, edit.digest, record)
    return record
