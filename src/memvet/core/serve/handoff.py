"""The files that a handoff names: pinned when it is written, and compared when it is served."""

from pathlib import Path

from memvet.language.paths import named_paths
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.kinds import kind_named
from memvet.model.kinds.handoff import Pins
from memvet.model.kinds.kind import with_details
from memvet.model.record import Record
from memvet.sources.text import file_digest, read_bytes
from memvet.storage.store import Store

_FILES = 20
_TRIED = 300


def _digest(root: Path, name: str) -> str | None:
    try:
        path = (root / name).resolve()
        return file_digest(read_bytes(path, limits.SOURCE_FILE))[:12] if path.is_relative_to(root) else None
    except (MemvetError, OSError, RuntimeError, ValueError):
        return None


def pinned_files(store: Store, draft: Record) -> dict[str, str]:
    """As a record's details."""
    if store.witness.pins is not None:
        return dict(store.witness.pins)
    root = store.root_of(draft.scope)
    if root is None:
        return {}
    written = "\n".join(draft.sections.get(key, "") for key in kind_named(draft.kind).names_files_in)
    cited = [each.path for each in draft.source if each.type == "file" and each.path]
    pinned: dict[str, str] = {}
    for name in [*named_paths(written)[:_TRIED], *draft.paths, *cited]:
        if len(pinned) < _FILES and (digest := _digest(root, name)):
            pinned[(root / name).resolve().relative_to(root).as_posix()] = digest
    return Pins(pinned).details()


def compared(store: Store, record: Record) -> Record:
    """A record that pins files, with those that differ in the reader's worktree; any other as it is."""
    pins = Pins.of(record)
    root = store.root_of(record.scope) if pins.digests else None
    if root is None:
        return record
    changed = ", ".join(name for name, digest in pins.digests.items() if _digest(root, name) != digest)
    return with_details(record, pins._replace(changed=changed).details())
