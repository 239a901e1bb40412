"""What a tidy's card and each of its rows store."""

from typing import Any

from memvet.frozen import field, frozen
from memvet.model.cards import Payload


@frozen
class TidyTable(Payload):
    path: str = ""  # of the index
    digests: list[str] = field(default_factory=list)  # the index's, and then that of each rewrite
    original: str = ""  # where the index is saved before it is rewritten
    review: str = ""  # where the review table goes
    cwd: str = ""
    agent: str | None = None
    basis: str = ""  # equal for runs that propose the same
    sources: list[str] = field(default_factory=list)  # their digests
    parts: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # of each split entry, by its line
    whole: list[int] = field(default_factory=list)  # the first lines of the lists that are one row
    gaps: list[dict[str, Any]] = field(default_factory=list)  # `Gap`s, as JSON
    checks: list[dict[str, Any]] = field(default_factory=list)  # `Check`s, as JSON


@frozen
class TidyRow(Payload):
    """The fields of `Row`, and what applying it needs."""

    place: list[int] = field(
        default_factory=list
    )  # the entry's first line, and which part of the entry this is
    line: int = 0
    text: str = ""
    sort: str = "fact"
    root: str | None = None
    action: str = "confirm"
    finding: str = ""
    reasons: list[str] = field(default_factory=list)  # in English and in Chinese
    causes: list[str] | None = None  # the reasons less who should decide, for the rewritten index
    new_text: str | None = None
    offer: str | None = None  # the closest passage's words, which the owner may take
    offered: dict[str, Any] | None = None  # its source's `Acceptance`, as JSON
    counts: bool = False  # the owner has since said so of that source, so accepting it takes the passage
    stays: bool = False  # it is only shown, and is on no card
    may_be_backed: bool = False  # as its `Finding` says
    source: list[dict[str, Any]] = field(default_factory=list)  # evidence, as JSON
    accepted_by: str | None = None
    effective: str | None = None
    version: str | None = None
    old: dict[str, Any] | None = None  # the entry as a draft, as JSON
    record: str | None = None  # in place of `old`, the id of the record that it already is
