"""The slow parts of an admission, reading files and searching for conflicts, done once and kept up to date."""

from itertools import takewhile

from memvet.core.admit import evidence
from memvet.core.admit.related import related
from memvet.model.cards import Related
from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, Record
from memvet.model.results import Event
from memvet.storage.store import Store

# Past this many writes, searching again is quicker than reading what each one did.
_WRITES = 16


class Lookups:
    """Made before the first admission. After `catch_up`, a second one looks only at what has been written since."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._latest = self._events(1)
        self._files: dict[str, Evidence | MemvetError] = {}
        self._searched: tuple[str, list[str]] | None = None
        self._written: list[str] = []

    def _events(self, limit: int) -> list[Event]:
        audit = self._store.ledger.audit
        return audit.writes_in(self._store.scope, limit) if self._store.shared else audit.events(None, limit)

    def catch_up(self) -> bool:
        """Whether the ledger has changed. Call it under the write lock."""
        if self._events(1) == self._latest:
            return False
        since = list(takewhile(lambda event: event not in self._latest, self._events(_WRITES)))
        # An event names only the first of many records.
        if len(since) == _WRITES or any("records" in event.details for event in since):
            self._searched = None
        self._written = [id for event in since for id in event.records]
        return True

    def check(self, store: Store, cited: Evidence, scope: str, by_owner: bool) -> Evidence:
        """A message or a record is in the ledger, and may just have been erased, so only files are remembered."""
        if cited.type != "file":
            return evidence.check(store, cited, scope, by_owner)
        key = repr((cited, scope))
        if key not in self._files:
            try:
                self._files[key] = evidence.check(store, cited, scope, by_owner)
            except MemvetError as error:
                self._files[key] = error
        if isinstance(found := self._files[key], MemvetError):
            raise found
        return found

    def search(self, store: Store, draft: Record, target: str | None) -> list[Related]:
        key = repr((draft.digest, draft.id, target))
        if self._searched and self._searched[0] == key:
            return related(store, draft, target, among=self._searched[1] + self._written)
        found = related(store, draft, target)
        self._searched = key, [each.id for each in found]
        return found
