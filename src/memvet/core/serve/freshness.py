"""Whether any of a record's evidence still stands. Never stored, so a branch switch or an undo needs no repair."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from memvet.core.serve.code import InGit
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.errors import MemvetError
from memvet.model.kinds import kind_named
from memvet.model.record import Evidence, Record
from memvet.model.time import Day
from memvet.sources.pins import pin_of
from memvet.storage.store import Store

# The readers are loaded when a record has a file to read.
if TYPE_CHECKING:
    from memvet.core.serve.imported import Entries
    from memvet.sources.reader import SourceFile


def source_path(evidence: Evidence, root: Path | None) -> Path | None:
    path = Path(evidence.path or "")
    if not evidence.path or (root is None and not path.is_absolute()):
        return None
    return root / path if root else path


class Freshness:
    """Reads each file once, for the length of one call."""

    def __init__(self, store: Store, day: Day | None = None, *, afresh: bool = False) -> None:
        self._store = store
        self.git = InGit(store, afresh=afresh)
        self._entries: dict[Path, Entries] = {}
        self._today = store.today()
        self._day = day or self._today
        self._files: dict[Path, SourceFile] = {}

    def is_stale(self, record: Record) -> bool:
        """Whether no chain of citations leads from it to evidence that stands."""
        # A handoff is served with the files that have changed since, which is when it matters most.
        if kind_named(record.kind).is_a_report:
            return False
        seen, unwalked = {record.id}, [record]
        while unwalked:
            each = unwalked.pop()
            if not each.source or any(self._stands_alone(evidence, each) for evidence in each.source):
                return False
            for evidence in each.source:
                if (cited := self._standing(evidence, each)) and cited.id not in seen:
                    seen.add(cited.id)
                    unwalked.append(cited)
        return True

    def why_stale(self, record: Record) -> str:
        """What became of each piece of a stale record's evidence. It names files and ids, never text."""
        causes = dict.fromkeys(self._cause(each, record) for each in record.source)
        return tr("; ", "；").join(causes)

    def _stands_alone(self, evidence: Evidence, record: Record) -> bool:
        records = self._store.ledger.records
        if evidence.type == "record":
            # One that this ledger never had, such as a teammate's own, cannot be judged here.
            id = evidence.record_id or ""
            return not (evidence.erased or self._record(id) or records.forgotten(id))
        # A team's server sees no files: the reader's client checks them.
        if (
            evidence.type != "file"
            or not (evidence.quote or pin_of(evidence))
            or not self._store.witness.is_here
        ):
            return True
        # A file has rightly moved on from the past, and from a record whose replacement is accepted.
        if record.superseded_by or record.status_on(self._today) != "active":
            return True
        root = self._store.root_of(record.scope)
        if not (pin := pin_of(evidence)):
            return self.holds(evidence, root)
        path = source_path(self._followed(evidence, root), root)
        if path and path not in self._entries:
            from memvet.core.serve.imported import Entries

            self._entries[path] = Entries(self._store.home, path)
        return not path or self._entries[path].has(pin, record.id)

    def followed(self, record: Record) -> Record:
        """With each of its files under the name that git shows it to have now."""
        if not any(each.type == "file" for each in record.source):
            return record
        source = [self._followed(each, self._store.root_of(record.scope)) for each in record.source]
        return record if source == record.source else replace(record, source=source)

    def _followed(self, evidence: Evidence, root: Path | None) -> Evidence:
        moved = evidence.type == "file" and evidence.path and self.git.moved(evidence.path, root)
        return replace(evidence, path=moved) if moved else evidence

    def _standing(self, evidence: Evidence, citing: Record) -> Record | None:
        """The cited record, unless it is gone, wrong or replaced. What is finished was still true."""
        seen = set()
        cited = self._record(evidence.record_id) if evidence.type == "record" else None
        while cited and cited.status_on(self._day) == "superseded" and not self._took_over(citing, cited):
            seen.add(cited.id)
            later = self._record(cited.superseded_by)
            cited = later if later and later.id not in seen and later.says_the_same(cited) else None
        return None if cited and cited.status == "revoked" else cited

    def _took_over(self, citing: Record, cited: Record) -> bool:
        """A record may cite the one that it replaced, and a new tag does not change that."""
        seen = set()
        while citing.id != cited.superseded_by and citing.id not in seen:
            seen.add(citing.id)
            before = self._record(citing.supersedes)
            citing = before if before and before.says_the_same(citing) else citing
        return citing.id == cited.superseded_by

    def _record(self, id: str | None) -> Record | None:
        store = self._store
        theirs = store.team_record(id) if id and store.team_record else None
        return theirs or store.ledger.records.get(id or "")

    def _cause(self, evidence: Evidence, record: Record) -> str:
        if pin_of(evidence):
            return tr(
                f"its line in {evidence.path} was edited or removed",
                f"它在 {evidence.path} 中的那一行已被修改或删除",
            )
        if evidence.type != "record":
            return tr(f"{evidence.path} no longer holds its quote", f"{evidence.path} 中已找不到它引用的原文")
        cited = self._record(evidence.record_id)
        if not cited:
            return tr("a record that it rests on was forgotten", "它依据的一条记录已被抹除")
        if self._standing(evidence, record):
            fate = tr("has lost its own evidence", "自身已失去依据")
        else:
            fate = (
                tr("was revoked", "已撤销") if cited.status == "revoked" else tr("was replaced", "已被替代")
            )
        return tr(f"it rests on {cited.id}, which {fate}", f"它依据的 {cited.id} {fate}")

    def holds(self, evidence: Evidence, root: Path | None) -> bool:
        from memvet.sources.reader import SourceFile
        from memvet.storage import quote_cache

        path = source_path(self._followed(evidence, root), root)
        if path is None:
            return False
        try:
            file = self._files[path] = self._files.get(path) or SourceFile(path)
            if evidence.verified and file.digest == evidence.digest:
                return True
            if file.is_document:
                return quote_cache.holds(self._store, file, evidence)
            return file.holds(evidence.quote or "")
        except MemvetError:
            return False


def stale_records(store: Store, scopes: Sequence[str] | None = None) -> list[Record]:
    today, freshness = store.today(), Freshness(store)
    records = store.ledger.records
    quoting = {each.id: each for each in (*records.perishable(scopes), *records.pinned(scopes))}.values()
    return [
        each.on(today) for each in quoting if each.status_on(today) == "active" and freshness.is_stale(each)
    ]
