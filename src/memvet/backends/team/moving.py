"""Records in bulk: imports and exports of a connected project, and moving one up to its team or back."""

from pathlib import Path
from typing import Any

from memvet.backends.local import Backend
from memvet.backends.team.client import LONG, write
from memvet.backends.team.connections import Team, reviewer, team_here, teams
from memvet.backends.team.places import MOVED, is_own, records_from, warn
from memvet.backends.team.wire import load
from memvet.core import kinds
from memvet.core.admit import authority, evidence
from memvet.core.admit.person_names import names_someone
from memvet.core.decide.imports import Place, bring_in
from memvet.core.decide.write import writing
from memvet.features.transfer import transfer
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model.record import Record
from memvet.model.reports import Imported, Skipped
from memvet.model.results import Progress, no_progress
from memvet.model.serial import compact
from memvet.storage.folder.layout import is_shared
from memvet.storage.store import Store, TeamRecords


class Moving(Backend):
    def import_path(self, path: Path, **options: Any) -> Imported:
        return super().import_path(path, into=_bring_in, **options)

    def export(self, **options: Any) -> transfer.Exported:
        """An export that lacks the team's records would pass for whole, so it fails instead."""
        theirs = [
            record
            for team in teams(self.store, everywhere=options.get("format") == "jsonl")
            for record in records_from(team, "export", LONG)
        ]
        return transfer.export(replace(self.store, from_team=TeamRecords(theirs)), **options)


def _is_for(store: Store, team: Team, record: Record) -> bool:
    return record.scope == team.scope and is_shared(record) and not names_someone(store, record)


def _sent(store: Store, team: Team, records: list[Record], **options: object) -> Imported:
    """A skipped entry's line is its place in the list, from 1."""
    checked = (evidence.labelled(store, each) for each in records)
    bare = (replace(each, source=[replace(e, message_id=None) for e in each.source]) for each in checked)
    return load(
        Imported, write(reviewer(store, team), "import", LONG, records=list(map(compact, bare)), **options)
    )


def _bring_in(
    store: Store, entries: list[tuple[Place, Record]], *, progress: Progress = no_progress, **options: Any
) -> Imported:
    """What is the project's goes to its team, and the rest stays here."""
    team, own, theirs = team_here(store), [], []
    for place, given in entries if team else ():
        draft = kinds.completed(store, given)
        if team and _is_for(store, team, draft) and not authority.secrets_in(draft):
            theirs.append((place, draft))
        else:
            own.append((place, given))
    if not team or not theirs:
        return bring_in(store, entries, progress=progress, **options)
    shared = _sent(store, team, [draft for _, draft in theirs], **options)
    places = ((theirs[each.line - 1][0], each.reason) for each in shared.skipped)
    kept = bring_in(store, own, progress=progress, **options)
    if apart := kept.proposal_id or (kept.receipt and kept.receipt.id):
        warn(
            tr(
                f"{len(kept.entries):,} of these are private or of another scope, and stay on this machine: {apart}.",
                f"其中 {len(kept.entries):,} 条属于私人内容或其他范围，只留在本机：{apart}。",
            )
        )
    skipped = [Skipped(place.line, reason, place.path) for place, reason in places] + kept.skipped
    card, receipt = shared.proposal_id or kept.proposal_id, shared.receipt or kept.receipt
    return Imported("", shared.entries + kept.entries, skipped, card, receipt)


def movable(store: Store, team: Team) -> list[Record]:
    return [
        each
        for each in store.ledger.records.each([team.scope])
        if is_own(each) and _is_for(store, team, each)
    ]


def move_up(store: Store, team: Team, *, send: bool) -> tuple[int, list[Skipped]]:
    """With their ids and history. Whatever the team has, sent or not, is archived here, so that it has one life."""
    if not (records := movable(store, team)):
        return 0, []
    skipped = _sent(store, team, records, title=team.project, accept=True).skipped if send else []
    there = records_from(team, "export", LONG)
    known = {each.id for each in there} | {(each.digest, each.status) for each in there}
    taken = {each.id for each in records if not known.isdisjoint((each.id, (each.digest, each.status)))}
    # The repository's files would tell other clones that the record is finished.
    with writing(store, "move") as change, change.at_home_only():
        for record in filter(None, map(store.ledger.records.get, taken)):
            left = replace(record, details=record.details | {MOVED: team.url})
            if record.status in ("active", "candidate"):
                left = replace(left, status="archived", ended_at=change.at)
            change.put(left, record)
    refused = ((records[each.line - 1].id, each) for each in skipped)
    return len(taken), [replace(each, path=id) for id, each in refused if id not in taken]


def move_back(store: Store, team: Team) -> int:
    """A copy of all the team's records, in place of those that a move left behind."""
    records, count = store.ledger.records, 0
    theirs = records_from(team, "export", LONG)
    with writing(store, "move") as change:
        for record in (each for each in theirs if not records.forgotten(each.id)):
            if (before := records.get(record.id)) != record:
                change.put_copy(record, before)
                count += 1
    return count
