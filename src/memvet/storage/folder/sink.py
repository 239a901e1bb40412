"""A write's files, on their way to the owner's folder and repositories."""

from collections.abc import Sequence

from memvet.model.record import Record
from memvet.model.scope import Project
from memvet.storage.folder import outbox, page_writer
from memvet.storage.store import FileSink, Store


class Folder(FileSink):
    on_disk = True

    def __init__(self, store: Store) -> None:
        self._store = store

    def records(self, changed: Sequence[tuple[Record, Record | None, str | None]]) -> list[str]:
        return outbox.queue_records(self._store, changed)

    def project(self, project: Project, before: Project | None = None) -> None:
        outbox.queue_project(self._store, project, before)

    def index(self, scope: str, repository: str | None) -> None:
        outbox.queue_index(self._store, scope, repository)

    def unlist(self, records: list[Record]) -> None:
        page_writer.unlist(self._store, records)
