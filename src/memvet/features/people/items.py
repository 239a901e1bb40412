"""One item of a person card: reading it, and making the record that it would become."""

from collections.abc import Mapping
from typing import Any

from memvet.core.serve.people import Person
from memvet.frozen import field, frozen
from memvet.language.messages import language_of, tr
from memvet.language.names import is_named
from memvet.model import limits, values
from memvet.model.drafts import read_source
from memvet.model.errors import MemvetError, all_of, refuse
from memvet.model.people import FIELDS, MOST, NAMES, TYPES
from memvet.model.record import Evidence, Record
from memvet.model.scope import GLOBAL
from memvet.storage.store import Store

_LONGEST_PHRASE = 80


@frozen
class Item:
    type: str = "fact"
    text: str = ""
    source: list[Evidence] = field(default_factory=list)
    occurred_at: str | None = None
    duration: str | None = None
    target: str | None = None
    action: str = "add"


def read_phrase(name: str, value: object) -> str:
    """A name, a time or a duration."""
    text = " ".join(values.label(name, value).split())
    limits.within_characters(name, text, _LONGEST_PHRASE)
    return text


def read_all(given: Mapping[str, Any], readers: Mapping[str, values.Reader]) -> dict[str, Any]:
    found, problems = values.read_fields(given, readers)
    refuse(all_of(problems))
    return found


def read_items(name: str, value: object) -> list[Item]:
    if not isinstance(value, list | tuple) or not all(isinstance(each, Mapping) for each in value):
        raise values.bad_value(name, "a list of objects", "对象的列表")
    limits.within_items(name, len(value), MOST)
    return [_read_item(each) for each in value]


_READERS: dict[str, values.Reader] = {
    "type": values.one_of(TYPES),
    "text": values.text,
    "source": read_source,
    "occurred_at": read_phrase,
    "duration": read_phrase,
    "target": values.label,
    "action": values.one_of(("add", "replace", "retire")),
}


def _read_item(given: Mapping[str, Any]) -> Item:
    found = read_all(given, _READERS)
    found.setdefault("action", "replace" if "target" in found else "add")
    item = Item(**found)
    if (item.action == "add") == bool(item.target):
        message = tr(
            "replace and retire need the record's id as target, and add takes none. recall gives the ids.",
            "replace 和 retire 需要在 target 中给出记录的 id，add 则不需要。可用 recall 查到 id。",
        )
        raise MemvetError("bad_target", message)
    if item.action != "retire" and not (item.text and "type" in found):
        raise MemvetError(
            "missing_field", tr("Each item needs a type and a text.", "每个条目都需要 type 和 text。")
        )
    if item.type in NAMES and not _is_just_a_name(read_phrase("text", item.text)):
        raise values.bad_value(
            "text", f"just the {item.type}, with no sentence around it", "这个称呼本身，不要写成句子"
        )
    for supported in (name for evidence in item.source for name in evidence.supports):
        values.one_of(FIELDS)("supports", supported)
    return item


def _is_just_a_name(text: str) -> bool:
    """A sentence could carry a private fact into a shared alias."""
    chinese = sum("\u4e00" <= each <= "\u9fff" for each in text)
    return len(text.split()) <= 4 and chinese <= 6 and set(text).isdisjoint(",;，；。")


def draft_of(store: Store, person: Person, item: Item, details: Mapping[str, str]) -> Record:
    """An alias belongs to the workspace; all else about a person is the owner's own."""
    alias = item.type == "alias"
    text = _statement(person, item)
    limits.within_characters("text", text, limits.TEXT)
    named = {"name": item.text} if item.type in NAMES else {}
    return Record(
        text=text,
        kind="alias" if alias else "person",
        scope=store.scope if alias else GLOBAL,
        subject=person.name,
        source=item.source,
        verified_at=store.now() if any(each.verified for each in item.source) else None,
        details={"person": person.id, "type": item.type, **named, **details},
    )


def _statement(person: Person, item: Item) -> str:
    """A text that makes sense alone. memvet words a name's itself, so that no private fact rides along."""
    name, text = person.name, item.text
    chinese = language_of(f"{name} {text}") == "zh"
    if item.type == "nickname":
        return f"{name}也叫{text}" if chinese else f"{name} is also called {text}"
    if item.type == "alias":
        return f"{name}在这里叫 {text}" if chinese else f"{name} goes by {text} here"
    if any(is_named(each, text) for each in (name, *person.nicknames)):
        return text
    return f"{name}：{text}" if chinese else f"{name}: {text}"
