"""What `check` finds, in every project's repository, and with the records that each finding concerns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memvet.core.cards import edited_files
from memvet.features.page.sight import Sight, within
from memvet.features.page.wording import with_texts
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.model.reports import Finding
from memvet.storage.folder.layout import repository_of
from memvet.storage.folder.scan import broken_file, scan
from memvet.storage.store import Store

_ON_A_RECORD = re.compile(
    r"memvet (?:remember TEXT --)?(confirm|retire|revoke|restore|replace)s? ([0-9a-f]{12})"
)


class Trouble(NamedTuple):
    finding: Finding
    message: str
    records: list[tuple[Record, list[str]]]  # each with the verbs that would mend it
    card: str | None  # where it is decided, if it concerns a change that waits
    other_mends: list[str]


def trouble(sight: Sight, finding: Finding) -> Trouble:
    own, change = sight.seen(finding.id), sight.store.ledger.cards.change(finding.id or "")
    records: dict[str, tuple[Record, list[str]]] = {own.id: (own, [])} if own else {}
    others = []
    for mend in filter(None, (finding.mend or "").split(" | ")):
        if (step := _ON_A_RECORD.fullmatch(mend)) and (record := sight.seen(step[2])):
            records.setdefault(record.id, (record, []))[1].append(step[1])
        elif not change:
            others.append(mend)
    if change:
        records[change.id] = change.draft, []
    card = change.proposal_id if change else None
    return Trouble(finding, with_texts(sight, finding.message), list(records.values()), card, others)


def broken_elsewhere(store: Store) -> Iterator[Finding]:
    """`check` reads the caller's own repository alone, but the page serves every project."""
    for project in store.ledger.projects.all():
        if project.scope != store.scope and (root := repository_of(store, project.scope)):
            theirs = within(store, project.scope)
            found = scan(theirs, root)
            yield from found.broken
            for edit in found.edits:
                try:
                    edited_files.read(theirs, edit)
                except MemvetError as error:
                    yield broken_file(edit.path, error)
