"""What a tidy returns."""

from memvet.frozen import field, frozen
from memvet.model.errors import Problem
from memvet.model.record import Evidence
from memvet.model.results import Receipt

# Beside a tidied file: the folder of its originals, and how the name of each review table ends.
HISTORY = "memory-history"
REVIEW = ".review.md"
ACTIONS = ("replace", "history", "confirm", "keep")


# Nothing is wrong with an entry that has one of these findings, but that no source was found.
UNSOURCED = ("no_source", "not_given")


@frozen(kw_only=True)
class Row:
    """One entry, and what is proposed for it. A row with no id is on no card: its entry is left alone."""

    id: str | None = None
    file: str | None = None
    line: int
    end_line: int | None = None
    text: str
    sort: str  # preference, fact, progress or suggestion
    action: str
    finding: str  # the cause, as a stable code
    reason: str
    new_text: str | None = None
    commit: str | None = None  # for the finding `drift`: the one that outdated it
    source: list[Evidence] = field(default_factory=list)
    accepted_by: str | None = None
    effective: str | None = None
    flags: list[str] = field(
        default_factory=list
    )  # what the owner should notice, such as a personal identifier

    @property
    def is_wrong(self) -> bool:
        return self.action != "keep" and self.finding not in (*UNSOURCED, "gap")


@frozen
class Gap:
    """A source that could not be read, with the lines of the entries that rest on it."""

    path: str
    reason: str
    lines: list[int] = field(default_factory=list)


@frozen
class Check:
    question: str
    answer: str
    sources: list[str]
    passed: bool


@frozen(kw_only=True)
class Tidied:
    proposal_id: str | None
    entries: list[Row]
    gaps: list[Gap]
    checks: list[Check] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)  # the files that were read
    files: list[str] = field(default_factory=list)  # the instruction files that were checked
    # Once it is applied:
    receipt: Receipt | None = None
    original: str | None = None
    review: str | None = None
