"""Turning what changed in the folder into a card. Until the owner decides, none of it is served."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Protocol, cast

from memvet.core.admit import authority
from memvet.core.admit.related import related
from memvet.core.cards import edited_files, page_card, type_named
from memvet.core.cards.edited_files import EditedFile, EditedFolder
from memvet.core.decide import decide, inbox
from memvet.core.decide.write import Write, writing
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.cards import WRITING, Change, Proposal
from memvet.model.errors import MemvetError, refuse
from memvet.model.reports import Finding, Synced
from memvet.model.results import Receipt
from memvet.storage.folder import outbox, tombstones
from memvet.storage.folder.layout import base_of, record_files, repository_of
from memvet.storage.folder.scan import Edit, Scan, broken_file, ledger_lost, scan
from memvet.storage.store import Store

_ACTOR = "folder"
_SEARCHED = 200
_AT_START = 500


class _Renewed(Protocol):
    def renew(self, store: Store) -> None: ...


def roots(store: Store) -> list[str]:
    """The home's folder, and the caller's repository if it keeps records."""
    repository = repository_of(store, store.scope)
    return ["", repository] if repository else [""]


def sync(store: Store, *, accept: bool = False) -> Synced:
    tombstones.restore(store)
    outbox.flush(store)
    if lost := ledger_lost(store):
        return Synced(None, [], [lost])
    scans = {root: scan(store, root) for root in roots(store)}
    findings = [finding for each in scans.values() for finding in each.broken]
    missing = [id for id in store.ledger.records.ids() if id not in scans[""].present]
    with writing(store, "sync", _ACTOR) as write:
        for record in filter(None, map(store.ledger.records.get, missing)):
            write.enter(record)
            outbox.queue_record(store, record, record, None)
        for root, found in scans.items():
            _propose(write, root, found, findings)
            # Time alone outdates an index.
            outbox.queue_index(store, store.scope, root)
        page_card.propose(write, findings, scans[""].present)
    findings += [Finding(warning.code, warning.message) for warning in write.warnings]
    cast("_Renewed", type_named("source")).renew(store)
    changes = [change for root in scans for change in _waiting(store, root)] + page_card.waiting(store)
    taken = changes if accept else _trusted(store, changes)
    receipt = _accept(store, taken, findings, accept)
    return Synced(changes[0].proposal_id if changes else None, changes, findings, receipt)


def sync_quietly(store: Store) -> None:
    """Before reading the inbox, which a home that cannot be written must not prevent."""
    with suppress(MemvetError):
        sync(store)


def sync_pulled(store: Store) -> None:
    """As a conversation starts, take in what git brought. A large repository is left to `sync`."""
    root = repository_of(store, store.scope)
    if not root or next(islice(record_files(base_of(store, root)), _AT_START, None), None):
        return
    with suppress(MemvetError):
        if ledger_lost(store):
            return
        found = scan(store, root)
        if not (found.edits or found.stamps):
            return
        with writing(store, "sync", _ACTOR) as write:
            _propose(write, root, found, [])
        _accept(store, _trusted(store, _waiting(store, root)), [], asked=False)


def _card(store: Store, root: str) -> Proposal | None:
    return next((card for card in inbox.of_type(store, "edit") if EditedFolder.of(card).root == root), None)


def _waiting(store: Store, root: str) -> list[Change]:
    card = _card(store, root)
    return store.ledger.cards.changes(card.id) if card else []


def _propose(write: Write, root: str, found: Scan, findings: list[Finding]) -> None:
    store = write.store
    store.ledger.files.keep_stamps(found.stamps)
    waiting = {EditedFile.of(change).digest: change for change in _waiting(store, root)}
    changes: list[Change] = []
    for edit in found.edits:
        if waiting.pop(edit.digest, None) or store.ledger.files.version(edit.digest):
            continue
        try:
            changes += _changes(store, edit, found, len(changes) < _SEARCHED)
        except MemvetError as error:
            closed = Finding(error.code, str(error), path=str(edit.path), warning=True)
            findings.append(closed if error.code == "project_closed" else broken_file(edit.path, error))
    card = _card(store, root)
    # The file has changed again or gone back, so nobody asks for these any more. That is nothing to undo.
    for change in waiting.values():
        store.ledger.cards.put_change(replace(change, state="withdrawn", reason="file_changed"), change)
    if changes:
        inbox.file_changes(
            write,
            card or inbox.new_card(write, "edit", str(base_of(store, root)), EditedFolder(root)),
            changes,
        )


def _changes(store: Store, edit: Edit, found: Scan, search: bool) -> list[Change]:
    if store.ledger.records.forgotten(edit.record.id):
        return []
    record = edited_files.read(store, edit)
    change = edited_files.change_for(store, edit, record, found.edits)
    if change is None:
        store.ledger.files.note(edit.digest, record.id, record.scope, "equal")
        return []
    refuse(authority.open_scope(store, record.scope) if change.action in WRITING else [])
    if search and change.action in WRITING and change.draft.status == "active":
        return [replace(change, related=related(store, change.draft, change.target))]
    return [change]


def _trusted(store: Store, changes: list[Change]) -> list[Change]:
    """In a trusted project, what is committed has been reviewed. What is only in the worktree has not."""
    pulled = [change for change in changes if EditedFile.of(change).repository]
    if not pulled or not store.root or not (store.project and store.project.trusted):
        return []
    base = base_of(store, str(store.root))
    committed = _git(base, "ls-tree", "-r", "--name-only", "-z", "HEAD", ".")
    changed = _git(base, "diff", "--no-ext-diff", "--relative", "--name-only", "-z", "HEAD", "--", ".")
    clean = (
        {base / name for name in committed - changed}
        if committed is not None and changed is not None
        else set()
    )
    return [change for change in pulled if Path(EditedFile.of(change).path) in clean]


def _git(folder: Path, *arguments: str) -> set[str] | None:
    import subprocess

    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, capture_output=True, check=True, stdin=subprocess.DEVNULL
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return set(done.stdout.decode(errors="replace").split("\0"))


def _in_conflict(change: Change) -> Finding:
    others = ", ".join(other.id for other in change.conflicts)
    message = tr(f"It seems to conflict with {others}.", f"它似乎与 {others} 冲突。")
    return Finding("open_conflict", message, "memvet check", path=EditedFile.of(change).path, warning=True)


def _accept(store: Store, changes: list[Change], findings: list[Finding], asked: bool) -> Receipt | None:
    if not changes:
        return None
    receipt = decide.accept_each(store, [change.id for change in changes], None if asked else "project:trust")
    findings += [Finding(warning.code, warning.message) for warning in receipt.warnings]
    findings += [_in_conflict(change) for change in changes if change.conflicts]
    return receipt
