"""The files that a handoff names: pinned when it is written, and compared when it is served."""

from dataclasses import replace
from pathlib import Path

from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.language.paths import named_paths
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.sources.text import file_digest, read_bytes
from memvet.storage.store import Store

_FILES = 20
_TRIED = 300
_CHANGED = "changed_since"


def _digest(root: Path, name: str) -> str | None:
    try:
        path = (root / name).resolve()
        return file_digest(read_bytes(path, limits.SOURCE_FILE))[:12] if path.is_relative_to(root) else None
    except (MemvetError, OSError, RuntimeError, ValueError):
        return None


def pinned_files(store: Store, draft: Record) -> dict[str, str]:
    """As a record's details: `file_1` is a digest and a path in the project, and so on."""
    if store.member:
        return store.member.pins or {}
    root = store.root_of(draft.scope)
    if root is None:
        return {}
    written = "\n".join(
        draft.sections.get(key, "") for key in ("read_first", "state", "changes", "next_step")
    )
    cited = [each.path for each in draft.source if each.type == "file" and each.path]
    pinned: dict[str, str] = {}
    for name in [*named_paths(written)[:_TRIED], *draft.paths, *cited]:
        if len(pinned) < _FILES and (digest := _digest(root, name)):
            pinned[(root / name).resolve().relative_to(root).as_posix()] = digest
    return {f"file_{at}": f"{digest} {name}" for at, (name, digest) in enumerate(pinned.items(), 1)}


def _files(record: Record) -> dict[str, str]:
    pins = (value.partition(" ") for key, value in record.details.items() if key.startswith("file_"))
    return {name: digest for digest, _, name in pins}


def compared(store: Store, record: Record) -> Record:
    """A handoff with the files that differ in the reader's worktree; any other record as it is."""
    root = store.root_of(record.scope) if record.kind == "handoff" else None
    if root is None:
        return record
    changed = ", ".join(name for name, digest in _files(record).items() if _digest(root, name) != digest)
    return replace(record, details=record.details | {_CHANGED: changed}) if changed else record


def reminders(record: Record) -> list[str]:
    """What a handoff is served with."""
    if record.kind != "handoff":
        return []
    files, changed = one_line(", ".join(_files(record))), one_line(record.details.get(_CHANGED, ""))
    if not files:
        return [tr("Re-read the files that it names before you act.", "动手之前，请重读其中提到的文件。")]
    lines = [tr(f"Re-read these files before you act: {files}", f"动手之前，请重读这些文件：{files}")]
    if changed:
        lines.append(tr(f"Changed since it was written: {changed}", f"交接之后有变动：{changed}"))
    return lines
