"""Recognising what is being forgotten in any other text, and taking it out of what stays."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from memvet.core.serve.people import Person
from memvet.language.chinese import simplified
from memvet.language.fold import squeeze
from memvet.language.names import may_be_a_word, name_key, names_in, plain, short_name
from memvet.language.quotes import find_quote, means_something
from memvet.model.cards import Change, Related
from memvet.model.kinds.person import About
from memvet.model.record import Evidence, Record
from memvet.model.serial import compact
from memvet.storage.folder.tombstones import ids_in

# Lists and tables shorten a long text, so its opening stands for it.
_OPENING = 70
# A body's short lines, such as headings, are in many a record.
_TELLING_LINE = 30
_ENTRY = r"(?:[ \t]*(?:[#|]|---|<!--).*\n?|.+\n?(?:(?![ \t]*(?:[-*+#|]|<!--|\d+[.)]|\r?\n)).+\n?)*|\n)"
_FREE_TEXT = ("task", "key", "owner", "write_reason", "reason", "thread", "body")
_FREE_LISTS = ("paths", "commands", "tags", "keywords", "read_trigger", "validity", "revision_or_revocation")
_FIXED = frozenset(
    ("id", "type", "kind", "scope", "status", "state", "action", "basis", "relation", "continuity")
)


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings([item for name, item in value.items() if name not in _FIXED])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from strings(item)


def _words(text: str) -> str:
    """The same whatever case, markup, escapes or hyphens it was written with."""
    return squeeze(" ".join(re.findall(r"[^\W_]+", plain(text).casefold())))


def _phrases(texts: Iterable[str | None]) -> set[str]:
    whole = (_words(text) for text in texts if text and means_something(text))
    return {text if len(text) <= _OPENING else re.sub(r" \S{0,20}$", "", text[:_OPENING]) for text in whole}


def _holds(text: str, phrases: set[str]) -> bool:
    words = _words(text) if phrases else ""
    return any(phrase in words and find_quote(phrase, words) is not None for phrase in phrases)


@dataclass(frozen=True)
class Names:
    """One person's names, among everyone's. A name that they share tells nothing."""

    own: frozenset[str] = frozenset()
    whole: frozenset[str] = frozenset()
    short: frozenset[str] = frozenset()

    @classmethod
    def of(cls, person: Person, people: Sequence[Person]) -> "Names":
        others = [each for each in people if each.id != person.id]
        taken = {key for each in others for key in (*_every_key(each), short_name(each.name) or "")}
        theirs = {key for each in others for key in _every_key(each)}
        # Erasing takes no guesses.
        short = {each for each in [short_name(person.name)] if each and not may_be_a_word(each)} - taken
        return cls(
            frozenset((_every_key(person) - theirs) | short),
            frozenset(_every_key(person) | theirs),
            frozenset(short),
        )

    def are_in(self, text: str) -> bool:
        lower = plain(text).lower() if self.own else ""
        folded = simplified(lower)
        held = any(key in lower for key in self.own) or any(key in folded for key in self._in_either_script)
        return held and bool(self.own & names_in(text, self.whole, self.short))

    @cached_property
    def _in_either_script(self) -> set[str]:
        """Unless the other spelling is on record as someone else."""
        return set(map(simplified, self.own)) - set(map(simplified, self.whole - self.own))


def _every_key(person: Person) -> set[str]:
    """Former names, and those of other projects, too."""
    past = (name for each in person.records for name in (each.subject, About.of(each).name) if name)
    return person.keys | set(map(name_key, past))


@dataclass
class Traces:
    names: Names = field(default_factory=Names)
    ids: set[str] = field(default_factory=set)  # of records
    message_ids: set[str] = field(default_factory=set)
    _texts: set[str] = field(default_factory=set)
    _quotes: set[str] = field(default_factory=set)

    def add(self, record: Record) -> None:
        lines = "\n".join((record.body or "", *record.sections.values())).splitlines()
        self.ids |= {record.id} - {""}
        self.message_ids |= {each.message_id for each in record.source if each.message_id}
        self._texts |= _phrases([record.text])
        self._quotes |= _phrases([line for line in lines if len(line.encode()) >= _TELLING_LINE])
        self._quotes |= _phrases(each.quote for each in record.source)

    def names_file(self, path: Path | str) -> bool:
        """A record's file ends in its id."""
        return Path(path).stem[-12:] in self.ids

    def said_in(self, text: str) -> bool:
        """Whether the text says what is forgotten, or names who is."""
        return self.names.are_in(text) or _holds(text, self._texts)

    def echoed_in(self, value: object) -> bool:
        """Also by its quotes or its body."""
        text = "\n|\n".join(strings(value))
        return self.names.are_in(text) or _holds(text, self._texts) or _holds(text, self._quotes)

    def listed_in(self, text: str) -> bool:
        """Also by an id, as on a page or in a table."""
        return not self.ids.isdisjoint(ids_in(text)) or self.echoed_in(text)

    def cleaned(self, record: Record) -> Record:
        """A record that stays. Its own words go only where they name the person, or cite what is erased."""
        source = [self._evidence(each) for each in record.source]
        cites = any(each.record_id in self.ids for each in record.source)
        if source == record.source and not self.names.are_in("\n|\n".join(strings(compact(record)))):
            return record
        goes = self.said_in if cites else self.names.are_in
        fields: dict[str, Any] = {
            name: _rest(getattr(record, name) or "", goes) or None for name in _FREE_TEXT
        }
        fields |= {name: [each for each in getattr(record, name) if not goes(each)] for name in _FREE_LISTS}
        for name in ("sections", "details"):
            kept = {
                key: text if key in _FIXED else _rest(text, goes)
                for key, text in getattr(record, name).items()
            }
            fields[name] = {key: text for key, text in kept.items() if text}
        return replace(record, source=source, **fields)

    def _evidence(self, cited: Evidence) -> Evidence:
        gone = cited.record_id in self.ids or cited.message_id in self.message_ids
        words = (cited.quote, cited.speaker, cited.path, cited.url, cited.command)
        if not gone and not (any(words) and self.echoed_in(words)):
            return cited
        return Evidence(cited.type, basis=cited.basis, supports=cited.supports, erased=True)

    def cleaned_change(self, change: Change) -> Change:
        return replace(
            change,
            draft=self.cleaned(change.draft),
            related=self.cleaned_related(change.related),
            reason=without(change.reason or "", self.echoed_in) or None,
            origin=self.blanked(change.origin),
        )

    def cleaned_related(self, related: Sequence[Related]) -> list[Related]:
        kept = (each for each in related if each.id not in self.ids and not self.said_in(each.text))
        return [replace(each, source=list(map(self._evidence, each.source))) for each in kept]

    def blanked(self, value: Any) -> Any:
        """What a card keeps for itself, in the same shape."""
        if isinstance(value, dict):
            return {name: item if name in _FIXED else self.blanked(item) for name, item in value.items()}
        if isinstance(value, list):
            return list(map(self.blanked, value))
        return without(value, self.echoed_in) if isinstance(value, str) else value


def without(text: str, goes: Callable[[str], bool], stays: Callable[[str], bool] | None = None) -> str:
    """Less each paragraph, bullet, heading or table row that goes. An entry may be wrapped over several lines."""
    if not text or not goes(text):
        return text
    entries = re.findall(_ENTRY, text)
    return "".join(entry for entry in entries if not goes(entry) or (stays and stays(entry)))


def _rest(text: str, goes: Callable[[str], bool]) -> str:
    """With no blank lines at its ends, which its file would lose: two machines would then never agree."""
    return without(text, goes).lstrip("\n").rstrip()
