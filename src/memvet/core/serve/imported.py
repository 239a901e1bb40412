"""Whether a file still has the entry that a record was imported from."""

from pathlib import Path

from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.sources.pins import Pin, entry_digest
from memvet.sources.text import file_digest, read_bytes, read_text
from memvet.storage.cache import Cache


class Entries:
    """One file's. It is parsed once for each edit, and not for each prompt."""

    def __init__(self, home: Path, path: Path) -> None:
        self._home, self._path = home, path
        self._data = _bytes(path)
        self._digest = file_digest(self._data)
        self._known: list[str] | None = None

    def has(self, pin: Pin, id: str) -> bool:
        # People delete or empty what they have imported, and tidy rewrites a line under its record's id.
        if self._digest == pin.file or not self._data.strip() or id.encode() in self._data:
            return True
        if self._known is None:
            self._known = self._digests()
        return not self._known or any(each in self._known for each in pin.entries)

    def _digests(self) -> list[str]:
        """With those of the files that it imports, into which a line may have moved."""
        cache = Cache(self._home, self._path)
        stamps = cache.answers.get("files", {})
        if not stamps or any(file_digest(_bytes(Path(name))) != digest for name, digest in stamps.items()):
            from memvet.sources.loaded import with_imports
            from memvet.sources.outline import outline

            files = with_imports([self._path])
            try:
                entries = [
                    entry_digest(entry) for each in files for entry in outline(read_text(each)).entries
                ]
            except MemvetError:
                return []  # what cannot be read shows no change
            stamps = {str(each): file_digest(_bytes(each)) for each in (self._path, *files)}
            cache.answers = {"files": stamps, "entries": ["", *entries]}
            cache.save()
        return list(cache.answers["entries"])


def _bytes(path: Path) -> bytes:
    try:
        return read_bytes(path, limits.SOURCE_FILE)
    except MemvetError:
        return b""
