"""What the larger jobs return. Apart from `results`, so that the prompt hook does not pay to load them."""

from memvet.frozen import field, frozen
from memvet.model.cards import Change
from memvet.model.record import Record
from memvet.model.results import Event, Receipt


@frozen(kw_only=True)
class Explained(Record):
    """A record with its other versions, oldest first, and what was done to it."""

    history: list[Record] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    stale: bool = False
    why_stale: str | None = None
    dependents: list[Record] = field(default_factory=list)  # the current records that rest on it
    times_fired: int = 0  # how often its commands and paths have matched, in any of its versions
    last_fired_at: str | None = None


@frozen
class Finding:
    """Something that needs the owner's attention, with the command that mends it."""

    code: str
    message: str
    mend: str | None = None
    id: str | None = None
    path: str | None = None
    line: int | None = None
    warning: bool = False  # worth knowing, but no failure


@frozen
class Skipped:
    line: int
    reason: str
    path: str | None = None


@frozen
class Imported:
    format: str
    entries: list[Change]
    skipped: list[Skipped]
    proposal_id: str | None = None
    receipt: Receipt | None = None


@frozen
class Exchanged:
    """What a sync with the remote did, in records."""

    url: str
    sent: int = 0
    received: int = 0
    erased: int = 0  # they were forgotten on another machine
    kept_here: int = 0  # they are about people
    rivals: int = 0  # they wait on a card
    findings: list[Finding] = field(default_factory=list)
    receipt: Receipt | None = None


@frozen
class Synced:
    proposal_id: str | None
    changes: list[Change]
    findings: list[Finding]
    receipt: Receipt | None = None
    remote: Exchanged | None = None


@frozen
class Embedded:
    model: str
    embedded: int  # the vectors that were made


@frozen
class Rebuilt:
    records: int  # restored, or to be restored in a preview
    present: int  # in the ledger already
    findings: list[Finding]
    not_in_folder: list[str]
    receipt: Receipt | None = None


@frozen(kw_only=True)
class Forgotten:
    """Counts of what went or, in a preview, would go."""

    status: str  # preview or forgotten
    records: int
    cards: int
    messages: int
    deferrals: int
    files: int
    other_records: int  # they stay, less the evidence and the lines that held it
    ids: list[str]
    left: list[str]  # other records that say the same, or name a namesake
    unreachable: list[str]
    # Only in a preview:
    going: list[Record] = field(default_factory=list)
    dependents: list[Record] = field(default_factory=list)  # the current records that rest on them
    paths: list[str] = field(default_factory=list)  # the files that change, besides the records' own
