"""What the jobs on whole files and folders return. Apart from `results`, so that no hook pays to load them."""

from dataclasses import dataclass

from memvet.model.cards import Change
from memvet.model.results import Finding, Receipt


@dataclass(frozen=True)
class Skipped:
    line: int
    reason: str
    path: str | None = None


@dataclass(frozen=True)
class Imported:
    format: str
    entries: list[Change]
    skipped: list[Skipped]
    proposal_id: str | None = None
    receipt: Receipt | None = None


@dataclass(frozen=True)
class Synced:
    proposal_id: str | None
    changes: list[Change]
    findings: list[Finding]
    receipt: Receipt | None = None


@dataclass(frozen=True)
class Embedded:
    model: str
    embedded: int  # the vectors that were made


@dataclass(frozen=True)
class Rebuilt:
    records: int  # restored, or to be restored in a preview
    present: int  # in the ledger already
    findings: list[Finding]
    not_in_folder: list[str]
    receipt: Receipt | None = None
