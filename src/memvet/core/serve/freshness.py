"""Whether a record's files still say what it quotes. Never stored, so a branch switch needs no repair."""

from collections.abc import Sequence
from pathlib import Path

from memvet.language.fold import squeeze
from memvet.language.quotes import find_quote
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, Record
from memvet.sources.text import decode, file_digest, read_bytes
from memvet.storage.store import Store


def source_path(evidence: Evidence, root: Path | None) -> Path | None:
    path = Path(evidence.path or "")
    if not evidence.path or (root is None and not path.is_absolute()):
        return None
    return root / path if root else path


class Freshness:
    """Reads each file once, for the length of one call."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._files: dict[Path, tuple[bytes, str]] = {}
        self._texts: dict[Path, str] = {}

    def is_stale(self, record: Record) -> bool:
        if self._store.member:
            return False  # the reader's client checks
        # A handoff is served with the files that have changed since, which is when it matters most.
        if record.kind == "handoff":
            return False
        # Once its replacement is accepted, the file has rightly moved on, also ahead of the date.
        if (
            record.superseded_by
            or not record.source
            or any(each.type != "file" or not each.quote for each in record.source)
        ):
            return False
        root = self._store.root_of(record.scope)
        return not any(self.holds(each, root) for each in record.source)

    def holds(self, evidence: Evidence, root: Path | None) -> bool:
        path = source_path(evidence, root)
        if path is None:
            return False
        try:
            if path not in self._files:
                data = read_bytes(path, limits.SOURCE_FILE)
                self._files[path] = data, file_digest(data)
            data, digest = self._files[path]
            if evidence.verified and digest == evidence.digest:
                return True
            if path not in self._texts:
                self._texts[path] = squeeze(decode(data, path))
        except MemvetError:
            return False
        return find_quote(evidence.quote or "", self._texts[path]) is not None


def stale_records(store: Store, scopes: Sequence[str] | None = None) -> list[Record]:
    today, freshness = store.today(), Freshness(store)
    quoting = store.ledger.records.quoting_files(scopes)
    return [
        each.on(today) for each in quoting if each.status_on(today) == "active" and freshness.is_stale(each)
    ]
