"""What calls return."""

from collections.abc import Callable
from typing import Any

from memvet.frozen import field, frozen
from memvet.model.cards import Related
from memvet.model.errors import Problem
from memvet.model.record import Record

# Called with the stage of a long job, the work done and the work in all.
Progress = Callable[[str, int, int], None]


def no_progress(stage: str, done: int, total: int) -> None:
    """For callers with nothing to show."""


@frozen
class Receipt:
    id: str
    action: str
    records: list[str]
    files: list[str]
    at: str
    warnings: list[Problem] = field(default_factory=list)


@frozen
class Outcome:
    status: str  # saved, pending, duplicate or refused
    record_id: str | None = None
    proposal_id: str | None = None
    related: list[Related] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    receipt: Receipt | None = None


@frozen
class Notice:
    """Why a record that matched was not served. It never holds the record's text."""

    id: str
    reason: str
    message: str


@frozen
class Answer:
    hits: list[Record]
    notices: list[Notice]
    weak: list[str] = field(default_factory=list)  # the ids of hits that share only one word of many


@frozen
class Context:
    text: str
    records: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    left_out: int = 0


@frozen
class Event:
    """One line of the audit log. It holds ids, codes and counts, never memory text."""

    at: str
    actor: str
    action: str
    scope: str
    receipt: str | None = None
    records: list[str] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
