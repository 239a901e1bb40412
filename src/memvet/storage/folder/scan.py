"""Looking through a folder for what changed outside memvet. It writes nothing."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from memvet.frozen import field, frozen
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Finding
from memvet.sources.text import BadSyntax, decode, file_digest, read_bytes
from memvet.storage.folder.layout import base_of, record_files
from memvet.storage.store import Store

# A file this new could change again within the same tick of the file system's clock.
_SETTLED_NS = 2_000_000_000


class Edit(NamedTuple):
    """A record file whose content memvet has not seen."""

    path: Path
    root: str  # a repository's; empty for the home
    digest: str
    record: Record


@frozen
class Scan:
    edits: list[Edit] = field(default_factory=list)
    broken: list[Finding] = field(default_factory=list)
    # The records that have a file as the ledger would write it, or one that the owner is still to see to.
    present: set[str] = field(default_factory=set)
    stamps: list[tuple[str, str, str]] = field(default_factory=list)


def broken_file(path: Path, error: MemvetError) -> Finding:
    mend = tr(
        "Mend the file, or delete it and run `memvet sync` to have it written again.",
        "请修正这个文件；或删除它，再运行 `memvet sync` 重新写出。",
    )
    return Finding("broken_file", str(error), mend, path=str(path), line=getattr(error, "line", 1))


def ledger_lost(store: Store) -> Finding | None:
    """An empty ledger beside a folder of records needs a rebuild, not a card for each of them."""
    if store.ledger.records.counts(store.today()):
        return None
    if not any(re.search("[0-9a-f]{12}$", path.stem) for path in record_files(store.folder)):
        return None
    message = tr("The ledger is empty, but the folder holds records.", "账本是空的，但文件夹中有记录。")
    return Finding("ledger_lost", message, "memvet rebuild")


def read_file(path: Path, root: str) -> Edit:
    from memvet.storage.folder import record_file  # a conversation's start only asks `ledger_lost`

    data = read_bytes(path, limits.RECORD_FILE)
    text = decode(data, path)
    try:
        return Edit(path, root, file_digest(data), record_file.parse(text))
    except MemvetError:
        if marker := re.search("(?m)^<{7} ", text):
            message = tr("A merge left its conflict markers here.", "合并冲突的标记还留在这里。")
            raise BadSyntax("merge_conflict", message, text.count("\n", 0, marker.start()) + 1) from None
        raise


def scan(store: Store, root: str = "") -> Scan:
    found, stamps, began = Scan(), store.ledger.files.stamps(), time.time_ns()
    for path in record_files(base_of(store, root)):
        try:
            status = path.lstat()
        except FileNotFoundError:
            continue
        stamp = f"{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_size}"
        known, id = stamps.get(str(path), ("", ""))
        if known == stamp:
            found.present.add(id)
        elif (id := _examine(store, path, root, found)) and began - status.st_ctime_ns > _SETTLED_NS:
            found.stamps.append((str(path), stamp, id))
    found.edits.sort(key=lambda edit: (edit.record.created_at or "", edit.path))
    return found


def _examine(store: Store, path: Path, root: str, found: Scan) -> str:
    """Add the file to the scan, and return its record's id if it need not be read again."""
    from memvet.storage.folder import record_file

    try:
        digest = file_digest(read_bytes(path, limits.RECORD_FILE))
        version = store.ledger.files.version(digest)
        if not version:
            found.edits.append(edit := read_file(path, root))
            found.present.update((edit.record.id, path.stem[-12:]))
            return ""
    except MemvetError as error:
        found.broken.append(broken_file(path, error))
        found.present.add(path.stem[-12:])
        return ""
    record = store.ledger.records.get(version.id)
    # In a repository an older version is another branch's; in the home it is due to be written again.
    current = record and digest == file_digest(record_file.render(record))
    if root or current or version.state == "equal":
        found.present.add(version.id)
        return version.id
    return ""
