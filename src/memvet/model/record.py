"""A record, its evidence, and when it holds."""

import os
import re
from functools import cached_property
from typing import NamedTuple, Self

from memvet.frozen import field, frozen, replace
from memvet.language.fold import fold
from memvet.language.messages import tr
from memvet.model.time import Day, day_of, days_after

STATUSES = ("candidate", "active", "superseded", "expired", "revoked", "archived")
# `owner` is what the owner typed or vouched for; an agent cannot cite it.
EVIDENCE_TYPES = ("message", "file", "record", "command", "url", "attachment", "relayed", "owner")
BASES = ("reported_fact", "user_assessment", "quoted_third_party", "document", "agent_inference")

# The reason on a record whose making was undone.
UNDONE = "undone"
_PLACES = {"page": "第 {} 页", "paragraph": "第 {} 段", "table": "表 {}", "row": "第 {} 行"}
# The reason on a candidate that met another machine's version of the same thing.
RIVAL = "rival"
_NEVER = "9999-12-31"


def new_id() -> str:
    # The first character is a letter, so that no tool reads an id as a number.
    return "abcdef"[os.urandom(1)[0] % 6] + os.urandom(6).hex()[1:]


def digest_of(*parts: str) -> str:
    import hashlib  # loads OpenSSL, which most hooks never need

    return hashlib.sha256("\x1f".join(parts).encode()).hexdigest()[:32]


@frozen
class Evidence:
    type: str
    quote: str | None = None
    basis: str = "reported_fact"
    path: str | None = None
    line: int | None = None
    verified: bool = False
    digest: str | None = None
    message_id: str | None = None
    record_id: str | None = None
    url: str | None = None
    command: str | None = None
    speaker: str | None = None  # whose words a `quoted_third_party` quote is
    supports: list[str] = field(default_factory=list)
    checked_by: str | None = None
    erased: bool = False
    place: str | None = None  # in a document, which has no lines: "page 3", "sheet Fees, row 4"

    def where(self) -> str:
        """The file, with the line or the place in it."""
        if not self.place:
            return f"{self.path or ''}{f':{self.line}' if self.line else ''}"
        chinese = re.sub(
            r"(page|paragraph|table|row) (\d+)(?=,|$)", lambda it: _PLACES[it[1]].format(it[2]), self.place
        )
        chinese = re.sub("^header$", "页眉", re.sub("^sheet ", "工作表 ", chinese)).replace(", ", "，")
        return tr(f"{self.path}, {self.place}", f"{self.path} {chinese}")

    def attribution(self) -> str:
        who = self.speaker or tr("a third party", "第三方")
        return tr(f"in the words of {who}", f"转引自{who}")


@frozen(kw_only=True)
class Record:
    """One remembered statement. Until it is saved it is a draft, whose id, kind and scope may be empty."""

    id: str = ""
    text: str
    kind: str = ""
    scope: str = ""
    status: str = "active"
    paths: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)  # patterns of the shell commands that it bears on
    enforce: str | None = None  # what a matching command or edit meets; a reminder unless it says `block`
    task: str | None = None
    subject: str | None = None
    key: str | None = None
    tags: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)  # searched, and never served as its content
    created_at: str | None = None
    observed_at: str | None = None
    verified_at: str | None = None
    valid_from: str | None = None
    valid_until: str | None = None
    review_by: str | None = None
    owner: str | None = None
    proposed_by: str | None = None
    accepted_by: str | None = None
    accepted_at: str | None = None
    write_reason: str | None = None
    read_trigger: list[str] = field(default_factory=list)
    validity: list[str] = field(default_factory=list)
    revision_or_revocation: list[str] = field(default_factory=list)
    supersedes: str | None = None
    superseded_by: str | None = None
    ended_at: str | None = None  # when it was replaced, retired or revoked; it does not hold on that day
    reason: str | None = None  # and why
    # When its status, and any other field, last changed in place. By these its copies are merged.
    status_changed_at: str | None = field(default=None, compare=False)
    edited_at: str | None = field(default=None, compare=False)
    thread: str | None = None
    score: float | None = None
    details: dict[str, str] = field(default_factory=dict)  # what only its kind has
    source: list[Evidence] = field(default_factory=list)
    body: str | None = None
    sections: dict[str, str] = field(default_factory=dict)

    @property
    def starts(self) -> str:
        return self.valid_from or self.observed_at or self.accepted_at or self.created_at or ""

    @cached_property
    def digest(self) -> str:
        """Equal for duplicates."""
        narrowing = (fold(self.subject or ""), fold(self.task or ""), *sorted(self.paths))
        # Namesakes are not one person, nor are two lunches on different days one lunch.
        occasion = (
            self.details[name] for name in ("person", "occurred_at", "said_on") if name in self.details
        )
        return digest_of(self.scope, fold(self.text), *narrowing, *occasion)

    def says_the_same(self, other: "Record") -> bool:
        """As a version does that only gained a tag or a date."""
        return (fold(self.text), self.body, self.sections) == (fold(other.text), other.body, other.sections)

    def slot_in(self, scope: str) -> str | None:
        return digest_of(scope, fold(self.subject or ""), fold(self.key)) if self.key else None

    def status_on(self, day: Day) -> str:
        if self.status not in ("active", "superseded", "archived"):
            return self.status
        ran_out = self.valid_until is not None and self.valid_until < day.iso
        if self.status != "active" and (not self.ended_at or day.has_reached(self.ended_at)):
            return self.status
        return "expired" if ran_out else "active"

    def on(self, day: Day) -> Self:
        """The record with the status that it has on that day."""
        status = self.status_on(day)
        return self if status == self.status else replace(self, status=status)

    def holds(self, day: Day) -> bool:
        return self.status_on(day) == "active" and day.has_reached(self.starts)

    def span(self) -> tuple[str, str]:
        """The first day on which it holds and the first on which it no longer does."""
        first = day_of(self.starts)
        if self.status != "active" and not (self.status in ("superseded", "archived") and self.ended_at):
            return first, first
        ran_out = days_after(self.valid_until, 1) if self.valid_until else _NEVER
        return first, min(ran_out, day_of(self.ended_at or _NEVER))

    def overlaps(self, other: "Record") -> bool:
        (first, end), (other_first, other_end) = self.span(), other.span()
        return max(first, other_first) < min(end, other_end)


@frozen
class Message:
    """What the owner said, as a hook or `observe` captured it."""

    id: str
    text: str
    scope: str
    at: str
    cue: str | None = None
    thread: str | None = None
    turn: str | None = None
    scripted: bool = False


class Turn(NamedTuple):
    """What a host says about the turn in which an agent makes a call."""

    id: str | None = None
    scripted: bool = False
    in_chat: bool = False  # the call came from a host, whose hooks may or may not capture messages
