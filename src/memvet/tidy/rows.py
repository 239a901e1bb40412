"""A judged claim as a row of the table, and as a change on the card."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from memvet.formats.drafting import File, Found
from memvet.gates import authority, kinds
from memvet.gates.evidence import stored_path
from memvet.model.cards import Change
from memvet.model.drafts import read_record, read_source
from memvet.model.errors import MemvetError
from memvet.model.record import UNDONE, Evidence, Record
from memvet.model.serial import compact
from memvet.model.time import day_of
from memvet.review.lifecycle import latest_version
from memvet.store import Store
from memvet.text.dates import find_dates
from memvet.text.fold import fold, one_line
from memvet.text.numbers import values
from memvet.text.secrets import mask
from memvet.text.tokens import tokens
from memvet.tidy import sorting, verdicts
from memvet.tidy.index import Claim, Index
from memvet.tidy.judge import Judged
from memvet.tidy.sources import Statement
from memvet.tidy.table import Row

_SECTION_OF = {"active": "current", "candidate": "confirm"}
# These are worth raising again although the owner has accepted the text.
_NEWS = ("backed", "changed", "adopted", "closed", "disagree", "secret")


def row_of(change: Change) -> Row:
    kept = {name: value for name, value in change.origin.items() if name in Row.__dataclass_fields__}
    kept.update(id=change.id or None, source=read_source("source", kept.get("source", [])))
    return Row(**kept)


def entry_of(change: Change) -> Record:
    """The entry as the index had it, as a draft."""
    return read_record(change.origin["old"]) if "old" in change.origin else change.draft


def letters(text: str) -> str:
    """What stays of a text however it is wrapped or escaped."""
    return "".join(fold(one_line(text)).replace("\\", "").split())


class Drafter:
    """`weighed` holds the digests of the sources that the owner has already decided on for this index."""

    def __init__(self, store: Store, index: Index, weighed: set[str]) -> None:
        self._store, self._index, self._weighed = store, index, weighed
        self._today = store.today()
        self._file = File(index.path, index.path.name, index.text, self._today.iso, store.scope)
        self._known: dict[str, Record] = {}
        marked = {claim.record_id for claim in index.claims}
        for record in store.ledger.records.newest(store.visible(), self._today):
            if record.status_on(self._today) in _SECTION_OF and record.id not in marked:
                self._known.setdefault(letters(record.text), record)
                # An import puts the heading before an entry.
                if any((each.path or "").endswith(index.path.name) for each in record.source):
                    self._known.setdefault(letters(record.text).partition(":")[2], record)

    def change(self, judged: Judged) -> Change | None:
        """None for a line that an earlier tidy settled, and about which there is nothing new."""
        claim, verdict = judged.claim, judged.verdict
        record = (
            self._record(claim) if verdict.finding not in ("duplicate", "gap") or claim.record_id else None
        )
        if record and (not claim.record_id or letters(record.text) == letters(claim.text)):
            if claim.record_id and self._is_settled(judged, record):
                return None
            if record.status not in _SECTION_OF or not self._is_news(judged, record):
                return self._on_record(judged, record)
        elif claim.record_id and claim.section == "history":
            return None
        return self._proposed(
            judged, record if record and record.status in _SECTION_OF and not record.superseded_by else None
        )

    def _record(self, claim: Claim) -> Record | None:
        found = self._store.ledger.records.get(claim.record_id) if claim.record_id else None
        if not found or found.reason == UNDONE or found.scope not in self._store.visible():
            found = self._known.pop(letters(claim.text), None)
        return found.on(self._today) if found else None

    def _is_settled(self, judged: Judged, record: Record) -> bool:
        is_in_place = judged.claim.section == _SECTION_OF.get(record.status, "history")
        return is_in_place and (record.status not in _SECTION_OF or not self._is_news(judged, record))

    def _is_news(self, judged: Judged, record: Record) -> bool:
        verdict = judged.verdict
        cited = {each.quote for each in record.source}
        if record.superseded_by or (
            verdict.action == "keep" and any(each.quote in cited for each in verdict.evidence)
        ):
            return False
        if not judged.claim.record_id:
            return verdict.finding in _NEWS or verdict.action == "history" or record.status == "candidate"
        is_weighed = verdict.evidence and all(
            each.source.digest in self._weighed for each in verdict.evidence
        )
        return verdict.finding in _NEWS and not is_weighed

    def _on_record(self, judged: Judged, record: Record) -> Change:
        latest = latest_version(self._store, record).on(self._today)
        successor = latest if record.status == "superseded" and latest.status == "active" else None
        shown = successor or record
        judged = judged._replace(verdict=verdicts.on_record(record, successor))
        origin = self._origin(judged, shown.source) | {"record": shown.id, "accepted_by": shown.accepted_by}
        return Change(draft=replace(shown, id=""), origin=origin)

    def _proposed(self, judged: Judged, target: Record | None) -> Change:
        claim, verdict = judged.claim, judged.verdict
        entry = self._draft(judged)
        evidence = [self._evidence(each, entry.scope) for each in verdict.evidence]
        origin = self._origin(judged, evidence)
        draft = replace(entry, write_reason=origin["reason"][:1000])
        if verdict.action == "history":
            draft = replace(draft, status="archived", ended_at=verdict.ended, source=entry.source + evidence)
        elif verdict.action == "confirm":
            draft = replace(draft, status="candidate")
        else:
            draft = self._sourced(judged, draft, evidence)
        origin["old"] = compact(self._former(judged, entry) if verdict.action == "replace" else entry)
        if target:
            draft = kinds.completed(self._store, replace(draft, kind="", scope="", subject=None), target)
        is_replaced = verdict.action == "replace" or target
        return Change(
            action="retire"
            if target and verdict.action == "history"
            else "replace"
            if is_replaced
            else "add",
            draft=draft,
            target=target.id if target else None,
            target_text=claim.text if is_replaced else None,
            flags=authority.flags(draft),
            origin=origin,
        )

    def _draft(self, judged: Judged) -> Record:
        """The entry as it stands. It cites the index without a quote, which rewriting would make stale."""
        claim = judged.claim
        last = sorting.last_day(claim.text)
        is_fragment = len(tokens(claim.text)) < 4 or claim.entry.form == "block"
        found = self._file.draft(
            claim.line,
            text=claim.text,
            body=claim.body,
            kind=_kind(judged),
            subject=claim.project or (one_line(claim.topic, 200) if is_fragment else None),
            tags=[one_line(each, 60) for each in claim.topic.split(" / ")[-1:] if each],
            thread=one_line(" / ".join(claim.headings), 200),
            valid_until=last if judged.verdict.action in ("keep", "confirm") else None,
        )
        if not isinstance(found, Found):
            raise MemvetError("bad_entry", f"{self._index.path}:{claim.line}: {found.reason}")
        draft = kinds.completed(self._store, found.draft)
        path = stored_path(self._store, self._index.path, draft.scope)
        return replace(draft, source=[replace(draft.source[0], path=path)])

    def _sourced(self, judged: Judged, draft: Record, evidence: list[Evidence]) -> Record:
        said, new_text = judged.verdict.standing, judged.verdict.new_text
        return replace(
            draft,
            text=new_text or draft.text,
            body=None if new_text else draft.body,
            source=evidence,
            verified_at=self._store.now(),
            owner=said.owner and mask(said.owner),
            accepted_by=said.acceptor and mask(said.acceptor),
            accepted_at=said.accepted_on if said.acceptor else None,
            observed_at=min(said.day, self._today.iso) if said.day and not said.effective else None,
            valid_from=said.effective,
            valid_until=said.until or draft.valid_until,
        )

    def _former(self, judged: Judged, entry: Record) -> Record:
        """The old rule. It is dated only by what its own source, or the index, says."""
        verdict, claim = judged.verdict, judged.claim
        said = next((each.standing for each in verdict.former), None)
        noted = [
            span.first.isoformat() for text in (claim.text, *claim.headings) for span in find_dates(text)
        ]
        ends = verdict.standing.day or self._today.iso
        since = next(
            (day for day in (said and said.day, *noted, self._index.stamp) if day and day < ends), None
        )
        return replace(
            entry,
            observed_at=since,
            accepted_by=said.acceptor if said else None,
            accepted_at=said.accepted_on if said and said.acceptor else None,
            source=entry.source + [self._evidence(each, entry.scope) for each in verdict.former],
        )

    def _evidence(self, statement: Statement, scope: str) -> Evidence:
        source = statement.source
        path = stored_path(self._store, source.path, scope)
        return Evidence("file", statement.quote, "document", path, statement.line, True, source.digest)

    def _origin(self, judged: Judged, evidence: Sequence[Evidence]) -> dict[str, Any]:
        claim, verdict = judged.claim, judged.verdict
        said = verdict.standing
        origin = {
            "line": claim.line,
            "text": claim.text,
            "sort": judged.sort or "fact",
            "action": verdict.action,
            "finding": verdict.finding,
            "reason": mask(verdict.reason + verdict.ask),
            "note": mask(verdict.reason),
            "new_text": verdict.new_text,
            "source": [compact(each) for each in evidence],
            "accepted_by": said.acceptor and mask(said.acceptor),
            "effective": said.effective and day_of(said.effective),
            "version": said.version and mask(said.version),
            "root": self._store.root and str(self._store.root),
        }
        return {name: value for name, value in origin.items() if value is not None}


def _kind(judged: Judged) -> str:
    claim, verdict = judged.claim, judged.verdict
    if verdict.action != "history" and not claim.project and sorting.is_personal(claim.text, claim.headings):
        return "preference"
    is_rule = judged.sort == "preference" or (
        judged.sort in (None, "fact") and verdict.evidence and values(claim.text)
    )
    return "rule" if is_rule else "note"
