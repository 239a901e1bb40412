"""Taking a write back. What it added is revoked, not erased, and an undo can itself be undone."""

import json
from itertools import takewhile
from pathlib import Path

from memvet.core.admit import duplicates
from memvet.core.decide import lifecycle, projects
from memvet.core.decide.write import Write, writing
from memvet.core.serve.lookup import whole_id
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.copies import unstamped
from memvet.model.errors import MemvetError, Problem
from memvet.model.record import UNDONE, Record, digest_of
from memvet.model.results import Progress, Receipt, no_progress
from memvet.model.scope import Project
from memvet.model.serial import dump, load_change, load_record
from memvet.sources.text import file_digest
from memvet.storage.atomic import write_file
from memvet.storage.ledger.audit import Touch
from memvet.storage.store import Store


def undo(store: Store, given: str | None = None, progress: Progress = no_progress) -> Receipt:
    audit = store.ledger.audit
    with writing(store, "undo", progress=progress) as write:
        receipt = (
            whole_id(given, audit.starting, "log")
            if given
            else audit.last_receipt(store.scope if store.named else None)
        )
        touches = audit.touches(receipt) if receipt and not audit.undone_by(receipt) else []
        event = audit.event_of(receipt or "")
        if not touches or not receipt or not event:
            message = tr(
                "There is nothing to undo: it was undone already, or cannot be. See `memvet log`.",
                "没有可撤回的操作：它已被撤回，或无法撤回。请查看 `memvet log`。",
            )
            raise MemvetError("nothing_to_undo", message)
        _take_back(write, receipt, touches)
        audit.mark_undone(receipt, write.id)
        write.details = {"undid": receipt, "of": event.action}
        if event.action == "undo":
            _flip_earlier(write, str(event.details["undid"]))
        if event.action == "init":
            write.warnings += [_copies_stay(Path(each.id).parent) for each in touches if each.type == "file"]
    return write.receipt()


def _flip_earlier(write: Write, receipt: str) -> None:
    """Undoing an undo makes its subject stand again, which may be an undo in turn."""
    audit, stands = write.ledger.audit, True
    while event := audit.event_of(receipt):
        audit.mark_undone(receipt, None if stands else write.id)
        receipt, stands = str(event.details.get("undid", "")), not stands


def _take_back(write: Write, receipt: str, touches: list[Touch]) -> None:
    # Projects first, since records are filed under them; files last, since they cannot be rolled back.
    for touch in (each for each in touches if each.type == "project"):
        _project(write, touch, receipt)
    restored = [_record(write, each) for each in reversed(touches) if each.type == "record"]
    for touch in (each for each in touches if each.type == "change"):
        _change(write, touch)
    today = write.store.today()
    for record in restored:
        holds = record.status_on(today) == "active"
        closed = holds and (project := write.store.project_in(record.scope)) and project.closed_at
        same = holds and duplicates.duplicate_of(write.store, record)
        if closed or (same and same.status != "candidate") or lifecycle.key_taken(write.store, record):
            raise _depended_on(record.id)
    files = [each for each in touches if each.type == "file"]
    for touch in files:
        path = Path(touch.id)
        if touch.became != (file_digest(path.read_bytes()) if path.exists() else ""):
            raise _depended_on(touch.id)
    for touch in files:
        _file(write, touch)


def _record(write: Write, touch: Touch) -> Record:
    now = write.ledger.records.get(touch.id)
    if now is None or digest_of(dump(unstamped(now))) != touch.became:
        raise _depended_on(touch.id)
    return write.put(
        load_record(touch.was) if touch.was else replace(now, status="revoked", reason=UNDONE), now
    )


def _change(write: Write, touch: Touch) -> None:
    now = write.ledger.cards.change(touch.id)
    if now is None or touch.was is None or digest_of(dump(now)) != touch.became:
        raise _depended_on(touch.id)
    write.put_change(load_change(touch.was), now)


def _project(write: Write, touch: Touch, receipt: str) -> None:
    now = write.ledger.projects.get(touch.id)
    if now is None or touch.was is None:
        return
    # Merely working in a project adds keys and moves its root, so only the log tells of a later change.
    audit = write.ledger.audit
    later = takewhile(lambda event: event.receipt != receipt, reversed(audit.about(now.id)))
    if any(each.action != "undo" and not audit.undone_by(each.receipt or "") for each in later):
        raise _depended_on(now.name)
    projects.move(write, now, Project(**json.loads(touch.was)))


def _file(write: Write, touch: Touch) -> None:
    path, kept = Path(touch.id), None
    if touch.was:
        original = Path(touch.was)
        content = original.read_bytes()
        if path.exists():
            kept = original.with_name(f"{original.stem}.undone-{write.id}{original.suffix}")
            write_file(kept, path.read_bytes())
        write_file(path, content, private=False)
    elif path.exists():
        kept = write.store.home / "undone" / f"{write.id}-{path.name}"
        write_file(kept, path.read_bytes())
        path.unlink()
    write.touch_file(path, kept)


def _copies_stay(folder: Path) -> Problem:
    message = tr(
        f"memvet no longer writes to {folder}. The files left there are copies, which you may delete.",
        f"memvet 不再写入 {folder}。留在那里的文件只是副本，可以删除。",
    )
    return Problem("copies_stay", message)


def _depended_on(name: str) -> MemvetError:
    return MemvetError(
        "later_changes",
        tr(
            f"This cannot be undone, because a later change concerns {name}. Undo that first: see `memvet log`.",
            f"无法撤回：之后的变更涉及 {name}。请先撤回那些变更，见 `memvet log`。",
        ),
    )
