"""What goes into an admission, and what comes out of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from memvet.frozen import field, frozen
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.cards import Change
from memvet.model.drafts import read_draft
from memvet.model.errors import MemvetError, Problem
from memvet.model.record import Record, Turn
from memvet.model.results import Outcome

_ASKING: dict[str, values.Reader] = {
    "action": values.one_of(("add", "replace", "retire")),
    "target": values.label,
    "asked": values.flag,
}
_REMOVABLE = (
    *("subject", "key", "tags", "keywords", "paths", "commands", "task", "owner", "read_trigger"),
    *("valid_until", "review_by", "body"),
)


@frozen(kw_only=True)
class Submission:
    """A draft, who brings it, and what they want done with it."""

    draft: Record
    agent: str | None = None  # with none, the owner typed it
    action: str = "add"
    target: str | None = None  # an id, or the start of one
    asked: bool = False  # the agent's word that the owner asked for it
    turn: Turn = field(default_factory=Turn)
    emptied: tuple[str, ...] = ()  # the fields that a replacement is not to inherit
    unread: Mapping[str, list[Problem]] = field(default_factory=dict)  # by the argument that has them

    @classmethod
    def by_agent(cls, agent: str, given: Mapping[str, Any], turn: Turn) -> "Submission":
        asking, unread = values.read_fields({name: given.get(name) for name in _ASKING}, _ASKING)
        target = asking.get("target")
        action = asking.get("action", "replace" if target else "add")
        if (action == "add") == bool(target) and not unread:
            unread["target"] = [_bad_target()]
        fields = {name: value for name, value in given.items() if name not in (*_ASKING, "request_id")}
        if action == "retire":
            # The card shows what would be retired, whatever the agent calls it.
            fields |= {"text": "-", "kind": None, "scope": None}
        draft, problems = _read(fields)
        return cls(
            draft=draft,
            agent=agent,
            action=action,
            target=None if unread.keys() - {"asked"} else target,
            asked=asking.get("asked", False),
            turn=turn,
            unread=problems | unread,
        )

    @classmethod
    def by_owner(cls, given: Mapping[str, Any], replaces: str | None) -> "Submission":
        """A field that is given as an empty text is taken away."""
        draft, unread = _read(given)
        emptied = tuple(name for name in _REMOVABLE if given.get(name) in ("", [""], ("",)))
        action = "replace" if replaces else "add"
        return cls(draft=draft, action=action, target=replaces or None, emptied=emptied, unread=unread)


class Refuse(NamedTuple):
    problems: list[Problem]


class Duplicate(NamedTuple):
    outcome: Outcome  # names the record or the card that says it already


class Card(NamedTuple):
    change: Change
    type: str = "proposal"
    asked: bool = False  # by the owner, on the agent's word
    outdates: Change | None = None  # the same text, waiting without the target that this one names


class Save(NamedTuple):
    change: Change  # its draft names who accepts it
    target: Record | None
    same: Record | None  # what says it already, but is unconfirmed or stale, or has yet to end the target
    warnings: list[Problem]
    outdates: Change | None = None
    answers_a_request: bool = False  # and the only one of its turn


Verdict = Refuse | Duplicate | Card | Save


def _read(given: Mapping[str, Any]) -> tuple[Record, dict[str, list[Problem]]]:
    try:
        return read_draft(given)
    except MemvetError as error:
        return Record(text=""), {"text": error.problems}


def _bad_target() -> Problem:
    message = tr(
        "replace and retire need the record's id as target, and add takes none. recall gives the ids.",
        "replace 和 retire 需要在 target 中给出记录的 id，add 则不需要。可用 recall 查到 id。",
    )
    return Problem("bad_target", message)
