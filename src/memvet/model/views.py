"""A card in words, as every door draws it. The card's type fills these in; a door only lays them out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Choice(NamedTuple):
    verb: Literal["accept", "edit", "unconfirmed", "vouch", "take", "reject"]
    key: str
    words: str
    replaces: str | None = None  # the record that gives way to this one
    text: str | None = None  # for `take`: the change is accepted with this text


class RowView(NamedTuple):
    """One change."""

    action: str  # a stable code, such as add or history
    action_words: str
    kind: str
    status: str = ""  # what it would be saved as, unless that is active
    place: str = ""  # where it came from: a line, a file, an agent
    reason: str = ""
    was: str | None = None  # the text that it would replace
    facts: Sequence[tuple[str, str]] = ()  # what only this type of card knows, by name
    prose: Sequence[str] = ()  # the whole change in sentences, to be shown in place of its fields
    notes: Sequence[str] = ()  # beside the text, where a door draws the quotes itself and not the prose
    source_caution: str = ""  # shown in place of whether its evidence was verified


class Unread(NamedTuple):
    """A source that could not be read, with the lines that rest on it."""

    path: str
    reason: str
    lines: Sequence[int] = ()


class Traced(NamedTuple):
    question: str
    answer: str
    sources: Sequence[str] = ()


class CardView(NamedTuple):
    title: str
    file: str = ""  # what it was made from
    is_bare: bool = False  # its one change says it all, so it needs no heading
    gaps: Sequence[Unread] = ()
    # What followed on accepting it:
    traced: Sequence[Traced] = ()
    files: Sequence[tuple[str, str]] = ()  # each in words, and its path
