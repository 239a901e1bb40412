"""What adding keywords in bulk returns."""

from memvet.frozen import field, frozen
from memvet.model.errors import Problem


@frozen
class KeywordsAdded:
    proposal_id: str | None  # the card on which they wait
    lacking: dict[str, str]  # the next records that have none: each one's text, by its id
    left: int  # how many have none in all
    problems: list[Problem] = field(default_factory=list)
