"""One write: a transaction with a receipt, after which the files follow."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from memvet.core.serve.dependents import left_without_support
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.cards import Change
from memvet.model.copies import stamped, unstamped
from memvet.model.errors import MemvetError, Problem
from memvet.model.record import Record, digest_of, new_id
from memvet.model.results import Event, Outcome, Progress, Receipt, no_progress
from memvet.model.scope import Project, project_of
from memvet.model.serial import dump
from memvet.model.time import instant
from memvet.sources.text import file_digest
from memvet.storage.folder import outbox
from memvet.storage.folder.layout import repository_of
from memvet.storage.ledger.audit import Touch
from memvet.storage.store import Store

# The log names this many of a receipt's records, and counts the rest.
_LOGGED = 20
_FAILURES = ("busy", "disk_full", "read_only", "damaged_ledger", "io_error", "not_saved")


class Write:
    """Changes things in the ledger, and keeps what each was before so that it can be undone."""

    def __init__(self, store: Store, actor: str, action: str) -> None:
        self.store, self.ledger, self.actor, self.action = store, store.ledger, actor, action
        self.id = new_id()
        self.details: dict[str, object] = {}
        self.warnings: list[Problem] = []
        self._began = store.clock()
        self._ticks = 0
        self._touches: dict[tuple[str, str], Touch] = {}
        self._files: dict[str, None] = {}
        self._repositories: dict[str, str | None] = {}
        self._to_repository = True
        self._ended: list[str] = []
        self.at = instant(self._began)

    def tick(self) -> str:
        """An instant later than the last, so that the files alone give the records' order."""
        self._ticks += 1
        return instant(self._began + timedelta(microseconds=self._ticks))

    @contextmanager
    def at_home_only(self) -> Iterator[None]:
        """Leave the repository's files as they are, as for records that were read from them."""
        self._to_repository = False
        try:
            yield
        finally:
            self._to_repository = True

    def put(self, record: Record, before: Record | None) -> Record:
        # What only follows from a pulled file must not outrank its author's next change.
        at = self.at if self._to_repository else ""
        return self.put_copy(stamped(record, before, at) if before else record, before)

    def put_copy(self, record: Record, before: Record | None) -> Record:
        """With the instants of change that it has, as for one that was changed elsewhere."""
        repository = self.enter(record)
        self.ledger.records.put(record, before)
        self._touch(record.scope, "record", record.id, before and unstamped(before), dump(unstamped(record)))
        paths = self.store.files.records([(record, before, repository if self._to_repository else None)])
        self._files.update(dict.fromkeys(paths))
        if before and before.status != record.status in ("revoked", "superseded"):
            self._ended.append(record.id)
        return record

    def put_new(self, records: Sequence[Record]) -> None:
        """As `put`, but each step for all of them at once, which is much faster."""
        changed = [(record, None, self.enter(record)) for record in records]
        for record, doc in zip(records, self.ledger.records.add(records), strict=True):
            bare = unstamped(record)
            self._touch(record.scope, "record", record.id, None, doc if bare is record else dump(bare))
        self._files.update(dict.fromkeys(self.store.files.records(changed)))

    def put_change(self, change: Change, before: Change) -> None:
        self._touch(change.scope, "change", change.id, before, self.ledger.cards.put_change(change, before))

    def put_project(self, project: Project, before: Project | None) -> None:
        self._touch(project.scope, "project", project.id, before, self.ledger.projects.put(project))
        self.store.files.project(project, before)
        self._repositories.pop(project.scope, None)

    def touch_file(self, path: Path, original: Path | None) -> None:
        """Note a file outside the folder as just written; undo puts the kept `original` back."""
        was = str(original) if original else None
        became = file_digest(path.read_bytes()) if path.exists() else ""
        self._touches["file", str(path)] = Touch(self.store.scope, "file", str(path), was, became)
        self._files[str(path)] = None

    def enter(self, record: Record) -> str | None:
        """Make sure that the record's project is in the ledger, and return its repository if it has one."""
        scope, store = record.scope, self.store
        if scope not in self._repositories:
            if name := project_of(scope):
                known = store.project_in(scope)
                project = known or Project(new_id(), name)
                if not project.root and scope == store.scope and store.root and _cites_relative_path(record):
                    project = replace(project, root=str(store.root))
                if project != known:
                    self.ledger.projects.put(project)
                store.files.project(project)
            self._repositories[scope] = repository_of(store, scope)
            store.files.index(scope, self._repositories[scope])
        return self._repositories[scope]

    def _touch(self, scope: str, type: str, id: str, before: object, doc: str) -> None:
        first = self._touches.get((type, id))
        was = first.was if first else dump(before) if before else None
        self._touches[type, id] = Touch(scope, type, id, was, digest_of(doc))

    @property
    def wrote(self) -> bool:
        return bool(self._touches)

    def receipt(self) -> Receipt:
        # New records first: they are what the caller wants to address next.
        touched = sorted((t for t in self._touches.values() if t.type == "record"), key=lambda t: bool(t.was))
        return Receipt(
            self.id, self.action, [t.id for t in touched], list(self._files), self.at, self.warnings
        )

    def _seal(self, continues: Receipt | None) -> None:
        self.ledger.audit.keep_touches(self.id, self._touches.values())
        for scope in {touch.scope for touch in self._touches.values() if touch.type == "change"}:
            self.store.files.index(scope, repository_of(self.store, scope))
        if not continues:
            records, scope = self.receipt().records, next(iter(self._touches.values())).scope
            details = self.details | ({"records": len(records)} if len(records) > _LOGGED else {})
            self.ledger.audit.log(
                Event(self.at, self.actor, self.action, scope, self.id, records[:_LOGGED], details)
            )

    def _read_back(self) -> None:
        if self.ledger.audit.event_of(self.id) is None:
            message = tr(
                "The write could not be read back, so it is not saved. Run `memvet check`.",
                "写入后无法读回，因此未保存。请运行 `memvet check`。",
            )
            raise MemvetError("not_saved", message)


def _cites_relative_path(record: Record) -> bool:
    return any(
        each.type == "file" and each.path and not Path(each.path).is_absolute() for each in record.source
    )


@contextmanager
def writing(
    store: Store,
    action: str,
    actor: str | None = None,
    *,
    progress: Progress = no_progress,
    continues: Receipt | None = None,
) -> Iterator[Write]:
    """All or nothing. A write that `continues` a receipt is undone together with it."""
    with store.ledger.transaction():
        write = Write(store, actor or store.owner, action)
        write.id = continues.id if continues else write.id
        yield write
        if write.wrote:
            write._seal(continues)
    if write.wrote:
        write._read_back()
    if write._ended:
        write.warnings += left_without_support(store, write._ended)
    if behind := outbox.flush(store, progress):
        write.warnings += behind
        write._files.clear()


def refused(error: MemvetError) -> Outcome:
    """A failure of the store is raised again; anything else is a refusal of what was given."""
    if error.code in _FAILURES:
        raise error
    return Outcome("refused", problems=error.problems)
