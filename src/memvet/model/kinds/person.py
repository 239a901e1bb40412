"""What is known of a third party, and the other names that they go by."""

from typing import NamedTuple

from memvet.language.messages import tr
from memvet.model.errors import Problem
from memvet.model.kinds.kind import Kind, with_details
from memvet.model.record import Record


class About(NamedTuple):
    """The details of a record about a person."""

    person: str | None = None  # their id, which tells namesakes apart
    type: str | None = None  # fact, assessment, relationship, interaction, nickname or alias
    name: str | None = None  # the nickname or alias that it gives them
    occurred_at: str | None = None
    said_on: str | None = None
    duration: str | None = None
    continuity: str | None = None  # why it was worth keeping

    @classmethod
    def of(cls, record: Record) -> "About":
        return cls(*map(record.details.get, cls._fields))

    def on(self, record: Record) -> Record:
        return with_details(record, self._asdict())


def is_discreet(record: Record) -> bool:
    """It may tell of someone's private life: a search finds it, but no opening context, index or repository has it."""
    return "served" in record.details


def discreetly(record: Record, is_so: bool) -> Record:
    return with_details(record, {"served": "only_when_sought" if is_so else None})


class _AboutSomeone(Kind):
    private = needs_a_card = True

    def as_saved(self, draft: Record, earlier: Record | None) -> Record:
        """If the text no longer holds the name that it gave, the name is what now stands in its place."""
        about = About.of(draft)
        if not earlier or not about.name or draft.text == earlier.text:
            return draft
        before, _, after = earlier.text.rpartition(about.name)
        framed = draft.text.startswith(before) and draft.text.endswith(after)
        guesses = (
            draft.text.removeprefix(before).removesuffix(after).strip() if framed else "",
            about.name if about.name in draft.text else "",
            _new_words(earlier.text, draft.text, about.name),
        )
        name = next((each for each in guesses if each and is_just_a_name(each)), None)
        return about._replace(name=name).on(draft)


class Person(_AboutSomeone):
    name, chinese = "person", "人物"
    card = "person"

    def problems(self, draft: Record) -> list[Problem]:
        message = tr(
            "Use propose_person for what concerns a person.", "有关某个人的内容请使用 propose_person。"
        )
        return [Problem("wrong_tool", message)]


class Alias(_AboutSomeone):
    name, chinese = "alias", "别名"


def is_just_a_name(text: str) -> bool:
    """A sentence could carry a private fact into a shared alias."""
    chinese = sum("\u4e00" <= each <= "\u9fff" for each in text)
    return len(text.split()) <= 4 and chinese <= 6 and set(text).isdisjoint(",;，；。")


def _new_words(old: str, new: str, name: str) -> str:
    """Of a text that was worded anew: all of it if it is short, or else the words that the old one did not have."""
    if len(new) <= len(name) + 2:
        return new
    if added := [word for word in new.split() if word not in old.split()] if " " in new else []:
        return " ".join(added).strip(".。")
    # Unspaced, a new name often keeps a character of the old, as 王董 does of 王总.
    at = new.rfind(name[0])
    return new[at : at + len(name)] if at >= 0 and new[at : at + len(name)] not in old else ""
