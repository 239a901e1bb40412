"""What time and change do to records. Each rule goes from a record to its findings."""

import os
from collections import deque
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

from memvet.core.admit.related import related, relation_between
from memvet.core.cards import type_of
from memvet.core.decide import inbox
from memvet.core.decide.cautions import shared_memory
from memvet.core.serve.freshness import Freshness, source_path
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.language.patterns import regex
from memvet.language.terms import search_terms
from memvet.model.frame import drift_in
from memvet.model.overrides import overrides
from memvet.model.record import Record
from memvet.model.reports import Finding
from memvet.model.time import Day, day_of, days_after, is_day
from memvet.sources.pins import pin_of
from memvet.storage.store import Store

# Reading for conflicts costs milliseconds a record, so only the newest are read.
_READ_FOR_CONFLICTS = 500
_NEIGHBOURS = 6
_LINK = r"\]\((?![a-z][a-z+.-]{1,20}:|[#/])([^\s()#]{1,300})(?:#[^\s()]{0,200})?\)"
_CODE = r"(?s)```.*?```|`[^`\n]*`"


def findings(store: Store, pulled: dict[str, Record]) -> Iterator[Finding]:
    """`pulled` are the records that only a repository's files have, by path."""
    upkeep = _Upkeep(store, {record.id: record for record in pulled.values() if record.id})
    newest: deque[Record] = deque(maxlen=_READ_FOR_CONFLICTS)
    current = []
    for record in store.ledger.records.each(store.narrowed):
        yield from upkeep.of(record)
        if record.scope == store.scope and record.holds(upkeep.today):
            current.append(record)
        if record.holds(upkeep.today):
            newest.append(record)
    yield from upkeep.outdated(current)
    yield from _conflicts(store, list(newest))
    yield from _conflicts_on_cards(store)
    yield from (Finding(each.code, each.message, warning=True) for each in shared_memory(store))
    earlier: list[tuple[Record, set[str]]] = []
    for path, filed in pulled.items():
        record = filed if filed.starts else replace(filed, created_at=store.now())
        # A file outside the repository is on its author's machine, not on this one.
        inside = all(not Path(each.path or "").is_absolute() for each in record.source)
        found = upkeep.of(record if inside else replace(record, source=[]))
        for finding in chain(found, _conflicts_in_files(store, record, earlier)):
            yield replace(finding, path=path, mend=finding.mend and f"memvet sync --accept; {finding.mend}")


def among(store: Store, records: list[Record]) -> Iterator[Finding]:
    """For records that the ledger does not hold, such as a team's."""
    upkeep = _Upkeep(store, {record.id: record for record in records})
    for record in records:
        yield from upkeep.of(record)
    yield from upkeep.outdated(records)


class _Upkeep:
    def __init__(self, store: Store, pulled: dict[str, Record]) -> None:
        self.store, self.pulled, self.today = store, pulled, store.today()
        self.freshness = Freshness(store, afresh=True)
        self.tomorrow = Day.of(days_after(self.today.iso, 1))
        self.slots: dict[str, list[Record]] = {}

    def of(self, record: Record) -> Iterator[Finding]:
        status = record.status_on(self.today)
        yield from self._from_the_future(record)
        if record.status == "superseded":
            yield from self._without_successor(record)
        if status == "expired" and record.status == "active":
            yield _ran_out(record)
        if status != "active":
            return
        if record.review_by and record.review_by <= self.today.iso:
            yield _review_due(record)
        if self.freshness.is_stale(record):
            yield _stale(record, self.freshness.why_stale(record))
        else:
            yield from self._dangling(self.freshness.followed(record))
        if slot := record.slot_in(record.scope):
            others = self.slots.setdefault(slot, [])
            yield from (_conflict(record, other.id, sure=True) for other in others if other.overlaps(record))
            others.append(record)

    def outdated(self, records: list[Record]) -> Iterator[Finding]:
        git = self.freshness.git
        cautioned = [each for each in git.cautioned(records) if drift_in(each)]
        cautioned = [each for each in cautioned if not self.freshness.is_stale(each)]
        for record, drifts in zip(cautioned, git.drifts(cautioned) if cautioned else (), strict=True):
            mend = (
                "memvet review"
                if any(each.mend for each in drifts)
                else f"memvet remember TEXT --replaces {record.id}"
            )
            yield Finding(
                "drift",
                drift_in(record),
                f"{mend} | memvet confirm {record.id} | memvet retire {record.id}",
                record.id,
            )

    def _from_the_future(self, record: Record) -> Iterator[Finding]:
        """A planned start or end is a day. An instant ahead of now was read from a wrong clock."""
        instants = (each for each in (record.accepted_at, record.ended_at) if each and not is_day(each))
        ahead = next((each for each in instants if not self.tomorrow.has_reached(each)), None)
        if ahead and record.status != "revoked":
            message = tr(
                f"It was written when the clock said {day_of(ahead)}, so that change does not hold yet. "
                "If the clock was wrong then, undo the change and make it again.",
                f"写入它时，时钟显示的是 {day_of(ahead)}，因此那次变更尚未生效。若当时时钟有误，请撤回后重做。",
            )
            undos = [f"memvet undo {each.receipt}" for each in self.store.ledger.audit.about(record.id)]
            yield Finding("clock_ahead", message, undos[-1] if undos else None, record.id)

    def _get(self, id: str | None) -> Record | None:
        return self.pulled.get(id or "") or self.store.ledger.records.get(id or "")

    def _is_away(self, id: str | None) -> bool:
        """What names a person stays on its machine, while the records that point to it travel."""
        return bool(id and self.store.config.sync_remote)

    def _without_successor(self, record: Record) -> Iterator[Finding]:
        named = self._get(record.superseded_by)
        stands = named and (named.status != "revoked" or named.superseded_by)
        if stands or (not named and self._is_away(record.superseded_by)):
            return
        same_key = self.store.ledger.records.in_slot(record.slot_in(record.scope))
        if any(each.status == "active" for each in same_key):
            return
        others = chain(self.store.ledger.records.successors(record.id), self.pulled.values())
        successors = [each for each in others if each.supersedes == record.id]
        if any(each.status not in ("revoked", "candidate") for each in successors):
            return
        message = tr(
            "It was superseded, but what replaced it is missing or revoked, so nothing holds in its place.",
            "它已被替代，但替代它的记录不存在或已撤销，现在没有记录接替它。",
        )
        mend = f"memvet restore {record.id} | memvet revoke {record.id}"
        # Imported history often does not say what came after it.
        broken = not (named or successors) and (bool(record.superseded_by) or record.id in self.pulled)
        yield Finding("no_successor", message, mend, record.id, warning=not broken)

    def _dangling(self, record: Record) -> Iterator[Finding]:
        cited = (each.record_id for each in record.source if not each.erased)
        ids = [id for id in (record.supersedes, *cited) if id and not (self._get(id) or self._is_away(id))]
        missing = [id for id in ids if not self.store.ledger.records.forgotten(id)] + self._missing_files(
            record
        )
        if missing:
            names = ", ".join(dict.fromkeys(missing))
            message = tr(f"It points to what is not there: {names}.", f"它指向的内容已不存在：{names}。")
            correct = f"memvet remember TEXT --replaces {record.id}"
            if set(missing) & set(record.paths):
                message += tr(" Correct `paths` in its file.", "请在它的文件中更正 `paths`。")
                correct = "memvet sync --accept"
            mend = f"{correct} | memvet retire {record.id}"
            yield Finding("dangling_link", message, mend, record.id, warning=True)

    def _missing_files(self, record: Record) -> list[str]:
        written = "\n".join((record.text, record.body or "", *record.sections.values()))
        linked = regex(_LINK).findall(regex(_CODE).sub("", written)) if "](" in written else []
        names = [*map(unquote, linked), *(path for path in record.paths if not regex(r"[*?\[]").search(path))]
        cited = [each for each in record.source if each.type == "file" and each.quote]
        if not (names or cited):
            return []
        root = self.store.root_of(record.scope)
        files = {name: root / name for name in names} if root else {}
        files |= {each.path or "": path for each in cited if (path := source_path(each, root))}
        return [name for name, path in files.items() if not os.path.exists(path)]  # noqa: PTH110


def _stale(record: Record, why: str) -> Finding:
    path = next((each.path for each in record.source if each.type == "file"), None)
    message = tr(f"It is withheld: {why}.", f"{why}，因此暂不提供。")
    offered = "memvet review | " if any(map(pin_of, record.source)) else ""
    return Finding(
        "stale", message, f"{offered}memvet confirm {record.id} | memvet retire {record.id}", record.id, path
    )


def _review_due(record: Record) -> Finding:
    message = tr(f"Its review was due on {record.review_by}.", f"它应在 {record.review_by} 复核。")
    return Finding(
        "review_due", message, f"memvet confirm {record.id} | memvet retire {record.id}", record.id
    )


def _ran_out(record: Record) -> Finding:
    message = tr(f"It ran out after {record.valid_until}.", f"它已在 {record.valid_until} 之后过期。")
    mend = f"memvet retire {record.id} | memvet restore {record.id}"
    return Finding("expired", message, mend, record.id, warning=True)


def _conflict(record: Record, other: str, *, sure: bool) -> Finding:
    """Only a shared key makes it sure; a reading of the words may be wrong, and must not fail a build."""
    mend = f"memvet retire {other} | memvet retire {record.id}"
    if sure:
        message = tr(f"It fills the same key as {other}.", f"它与 {other} 占用同一个键。")
        return Finding("open_conflict", message, mend, record.id)
    message = tr(
        f"It seems to conflict with {other}. Confirming it keeps both.",
        f"它似乎与 {other} 冲突。确认它即表示两条都保留。",
    )
    return Finding("open_conflict", message, f"{mend} | memvet confirm {record.id}", record.id, warning=True)


def _conflicts(store: Store, records: list[Record]) -> Iterator[Finding]:
    reported = set()
    for record in reversed(records):
        for each in related(store, record):
            other, pair = store.ledger.records.get(each.id), frozenset((record.id, each.id))
            if (
                each.relation == "conflict"
                and other
                and pair not in reported
                and _is_open(store, record, other)
            ):
                reported.add(pair)
                yield _conflict(record, other.id, sure=False)


def _is_open(store: Store, one: Record, other: Record) -> bool:
    """Not if a key or a date settles it, or the owner has kept both: on a card, or by confirming one since."""
    if (one.key and one.slot_in(one.scope) == other.slot_in(one.scope)) or not one.overlaps(other):
        return False
    if overrides(one, other) or overrides(other, one):
        return False
    later, cards = max(one, other, key=lambda each: each.accepted_at or ""), store.ledger.cards
    changes = (each for each in cards.with_digest(later.digest) if each.record_id == later.id)
    if any((card := cards.get(each.proposal_id)) and type_of(card).is_suggestion for each in changes):
        return False
    events = (event for each in (one, other) for event in store.ledger.audit.about(each.id))
    return not any(event.action == "confirm" and event.at >= (later.accepted_at or "") for event in events)


def _conflicts_on_cards(store: Store) -> Iterator[Finding]:
    for card in inbox.cards(store, _READ_FOR_CONFLICTS):
        for change in (each for each in card.changes if each.conflicts):
            others = ", ".join(other.id for other in change.conflicts)
            message = tr(
                f"This change waits, and conflicts with {others}.", f"这项变更仍在待审，且与 {others} 冲突。"
            )
            yield Finding("open_conflict", message, "memvet review", change.id, warning=True)


def _conflicts_in_files(
    store: Store, record: Record, earlier: list[tuple[Record, set[str]]]
) -> Iterator[Finding]:
    if not record.holds(store.today()):
        return
    words = set(search_terms(record.text))
    alike = sorted(earlier[-_READ_FOR_CONFLICTS:], key=lambda each: -len(words & each[1]))[:_NEIGHBOURS]
    for other, _ in alike:
        if not (record.key and record.key == other.key) and relation_between(record, other) == "conflict":
            yield _conflict(record, other.id, sure=False)
    earlier.append((record, words))
