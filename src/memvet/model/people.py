"""What an agent may say about a person, and what the owner is shown of people."""

from memvet.frozen import field, frozen
from memvet.model.errors import Problem
from memvet.model.record import Record

# For abstaining.
REASONS = (
    "not_continuity_valued",
    "insufficient_owner_evidence",
    "bad_timing",
    "authorization_boundary",
    "already_registered_or_pending",
    "privacy_boundary",
)
# What a deferral may rest on.
SOURCES = ("message", "attachment", "transcription")
# The items on one card.
MOST = 3
# The text of these two is just the other name.
NAMES = ("nickname", "alias")
TYPES = ("fact", "assessment", "relationship", "interaction", *NAMES)
FIELDS = ("text", "occurred_at", "duration")
CONTINUITY = ("identity", "relationship", "correction", "future_use", "interaction", "assessment")


@frozen
class Entry:
    id: str
    name: str
    nicknames: list[str]
    aliases: list[str]
    current: int  # how many of their records hold
    summary: str | None


@frozen
class Deferred:
    id: str
    status: str
    name: str | None
    created_at: str
    messages: list[str]


@frozen
class Directory:
    people: list[Entry]
    deferrals: list[Deferred]
    abstentions: dict[str, int]


@frozen
class Timeline(Entry):
    records: list[Record]  # what holds now, other than interactions
    timeline: list[Record]  # everything, history included, in the order in which it happened


@frozen
class Exit:
    status: str  # abstained, refused, or that of the deferral
    deferral_id: str | None = None
    problems: list[Problem] = field(default_factory=list)
