"""Files follow the ledger: a transaction notes what it will write, and `flush` writes it.

The digest of each version is committed before its file exists, so whatever a crash leaves on disk is
a known version, and any other content is someone's edit.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError, Problem
from memvet.model.failures import disk_errors
from memvet.model.record import Record
from memvet.model.results import Progress, no_progress
from memvet.model.scope import Project
from memvet.sources.text import file_digest, read_bytes
from memvet.storage.atomic import write_file
from memvet.storage.folder import index, page_writer, project_file, record_file
from memvet.storage.folder.layout import INDEX, base_of, is_shared, project_path, record_path
from memvet.storage.identity import marker_of
from memvet.storage.ledger.files import Unwritten
from memvet.storage.store import Store

# Each batch syncs the disk, and keeps other writers waiting for about a second.
_BATCH = 10_000
# Past this many files, one sync of the disk is cheaper than one for each.
_FEW = 200


def queue_record(store: Store, record: Record, before: Record | None, repository: str | None) -> list[str]:
    return queue_records(store, [(record, before, repository)])


def queue_records(store: Store, changed: Sequence[tuple[Record, Record | None, str | None]]) -> list[str]:
    """Note the files of each (record, what it was before, its repository) as due, and return their paths."""
    due = [file for each in changed for file in _files_of(store, *each)]
    store.ledger.files.note_all(
        [(file_digest(file.content or ""), file.id, file.scope, "known") for file in due]
    )
    store.ledger.files.queue(*due)
    bases = {root: base_of(store, root) for root in {file.root for file in due}}
    paths = [f"{bases[file.root]}{os.sep}{file.path}" for file in due]
    return paths + [page for record, _, _ in changed for page in page_writer.queue(store, record)]


def _files_of(
    store: Store, record: Record, before: Record | None, repository: str | None
) -> Iterator[Unwritten]:
    # An earlier version may still wait for another worktree, and must not outlive this one.
    repositories = [repository or "", *(store.ledger.files.roots_behind(record.id) if before else ())]
    for root in dict.fromkeys(("", *repositories)) if is_shared(record) else ("",):
        shared = bool(root)
        path, content = record_path(record, shared=shared), record_file.render(record, shared=shared)
        old = record_path(before, shared=shared) if before else path
        yield Unwritten(record.id, root, record.scope, None if old == path else old, path, content)


def queue_project(store: Store, project: Project, before: Project | None = None) -> None:
    moved = project_path(before.name) if before and before.name != project.name else None
    store.ledger.files.queue(Unwritten(project.id, "", project.scope, moved))


def queue_index(store: Store, scope: str, repository: str | None = None) -> None:
    for root in {"", repository or ""}:
        store.ledger.files.queue(Unwritten("", root, scope))


def flush(store: Store, progress: Progress = no_progress) -> list[Problem]:
    """Write what is due. A folder that cannot be written stays due, and is returned as a warning."""
    warnings = []
    for root, total in store.ledger.files.backlog().items():
        try:
            with disk_errors(base_of(store, root)):
                for done in range(0, total, _BATCH):
                    _flush_batch(store, root)
                    progress("files", min(done + _BATCH, total), total)
        except MemvetError as error:
            message = tr(
                f"The ledger has the change, but its files are not written yet. {error} Then run `memvet sync`.",
                f"变更已存入账本，但文件尚未写出。{error}然后运行 `memvet sync`。",
            )
            warnings.append(Problem("folder_behind", message))
    return warnings


def _flush_batch(store: Store, root: str) -> None:
    # Under the write lock, so that an older version never lands on a newer one.
    with store.ledger.transaction(durable=False):
        due = store.ledger.files.queued(_BATCH, root)
        store.ledger.files.written(due)
        if due and (not root or marker_of(Path(root)).exists()):
            base = base_of(store, root)
            one_by_one = len(due) <= _FEW or not hasattr(os, "sync")
            # Moves first: a new record may be due under the name that an old one leaves.
            for each in sorted(due, key=lambda each: not each.moved_from):
                _write(store, base, each, one_by_one)
            if not one_by_one:
                os.sync()
            if not root:
                page_writer.follow(store, due)
            if not store.ledger.files.queued(1, root):
                _put(base / INDEX, index.render(store, due[0].scope if root else None), not root)


def _write(store: Store, base: Path, due: Unwritten, durable: bool) -> None:
    if due.path and due.content:
        path = base / due.path
        if due.moved_from:
            _carry_edit(store, base / due.moved_from, path)
        _write_record(store, due, path, due.content, durable)
        if due.moved_from:
            _remove_moved(store, due, base / due.moved_from, path)
    elif project := store.ledger.projects.get(due.id):
        path = base / project_path(project.name)
        _put(path, project_file.render(project), True, durable=True)
        # Where case does not count, api and API are one folder.
        if due.moved_from and (old := base / due.moved_from).exists() and not old.samefile(path):
            _remove(old)


def _carry_edit(store: Store, old: Path, path: Path) -> None:
    """An edit moves with its record, since another record may take the old name."""
    if old.is_file() and not path.exists() and not store.ledger.files.version(_digest_at(old) or ""):
        path.parent.mkdir(parents=True, exist_ok=True)
        old.rename(path)


def _write_record(store: Store, due: Unwritten, path: Path, content: str, durable: bool) -> None:
    files, found = store.ledger.files, _digest_at(path)
    if found is None or (found != file_digest(content) and files.version(found)):
        write_file(path, content, private=not due.root, durable=durable, locked=True)
        _gone(store, due, found)


def _remove_moved(store: Store, due: Unwritten, old: Path, path: Path) -> None:
    left = _digest_at(old)
    version = store.ledger.files.version(left) if left else None
    # Its successor may have taken the old name already.
    if version and version.id in (due.id, "") and not old.samefile(path):
        _remove(old)
        _gone(store, due, left)


def _gone(store: Store, due: Unwritten, digest: str | None) -> None:
    # In a repository, another branch may bring the same edit back.
    if digest and not due.root:
        store.ledger.files.drop_edit(digest)


def _digest_at(path: Path) -> str | None:
    if not os.access(path, os.F_OK):
        return None
    try:
        return file_digest(read_bytes(path, limits.RECORD_FILE))
    except MemvetError:
        return ""  # not ours, so it is left alone and reported by the next scan


def _put(path: Path, content: str, private: bool, durable: bool = False) -> None:
    if _digest_at(path) != file_digest(content):
        write_file(path, content, private=private, durable=durable, locked=True)


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    if path.parent.is_dir() and not any(path.parent.iterdir()):
        path.parent.rmdir()
