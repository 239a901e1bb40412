"""What needs the owner's attention, each with its mend. It decides nothing."""

from collections.abc import Iterator

from memvet.folder import outbox
from memvet.folder.scan import broken_file, scan
from memvet.model.errors import MemvetError
from memvet.model.results import Finding
from memvet.recall.freshness import stale_records
from memvet.review import edits
from memvet.review.sync import roots
from memvet.store import Store
from memvet.text.language import tr


def check(store: Store) -> list[Finding]:
    faults = [Finding("damaged_ledger", fault, "memvet rebuild") for fault in store.ledger.db.faults()]
    # Files that a killed writer left unwritten are due, not missing.
    behind = [Finding(each.code, each.message, "memvet sync") for each in outbox.flush(store)]
    return [*faults, *behind, *_folder(store), *_stale(store)]


def _folder(store: Store) -> Iterator[Finding]:
    ids = store.ledger.records.ids()
    for root in roots(store):
        found = scan(store, root)
        yield from found.broken
        for edit in found.edits:
            try:
                forgotten = store.ledger.records.forgotten(edit.record.id)
                if not forgotten and edits.change_for(store, edit, edits.read(store, edit), found.edits):
                    message = tr(
                        "It was changed outside memvet, and is not reviewed yet.",
                        "文件在 memvet 之外被修改，尚未审阅。",
                    )
                    yield Finding(
                        "unreviewed_edit", message, "memvet sync", path=str(edit.path), warning=True
                    )
            except MemvetError as error:
                yield broken_file(edit.path, error)
        if missing := 0 if root else sum(id not in found.present for id in ids):
            message = tr(
                f"Records whose file is missing or outdated: {missing}.",
                f"{missing} 条记录的文件缺失或过旧。",
            )
            yield Finding("missing_files", message, "memvet sync", warning=True)


def _stale(store: Store) -> Iterator[Finding]:
    for record in stale_records(store, store.narrowed):
        path = record.source[0].path
        message = tr(
            f"{path} no longer holds its quote, so it is withheld.",
            f"{path} 中已找不到它引用的原文，因此暂不提供。",
        )
        yield Finding(
            "stale", message, f"memvet confirm {record.id} | memvet retire {record.id}", record.id, path
        )
