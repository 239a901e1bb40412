"""What `learn` found in the owner's past conversations."""

from memvet.frozen import field, frozen
from memvet.model.errors import Problem


@frozen
class Said:
    quote: str  # the typed message, with secrets masked
    at: str
    conversation: str


@frozen
class Candidate:
    """Something that the owner said, with each time that they said it, newest first."""

    text: str
    said: list[Said]
    action: str = "add"  # or replace or retire, which have a target
    target: str | None = None


@frozen(kw_only=True)
class Learned:
    proposal_id: str | None = None
    candidates: list[Candidate] = field(default_factory=list)  # the likeliest to last first
    messages: int = 0
    conversations: int = 0
    skipped: int = 0  # lines that were not understood
    unread: list[str] = field(default_factory=list)  # files


@frozen
class Handed:
    """A message as an agent is given it."""

    text: str
    times: int
    last: str  # the day
    answered: str | None = None  # the end of what the agent had said before it


@frozen(kw_only=True)
class LearningPage:
    proposal_id: str | None = None
    filed: int = 0  # rows on that card
    problems: list[Problem] = field(default_factory=list)
    messages: list[Handed] = field(default_factory=list)
    left: int = 0  # at most this many come after the page
    records: dict[str, str] = field(default_factory=dict)  # rules and goals by id, on a call without rules
