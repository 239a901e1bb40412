"""What the core asks about people: whom a draft names, and which of several namesakes is meant."""

import re
from collections.abc import Sequence
from dataclasses import replace

from memvet.model.errors import MemvetError, Problem, shown
from memvet.model.record import Record, new_id
from memvet.recall.people import Person, known, may_name_someone, named
from memvet.store import Store
from memvet.text.fold import one_line
from memvet.text.language import tr
from memvet.text.names import name_key, short_name

# In place of a person's id: someone else of the same name.
NEW = "new"


def names_someone(store: Store, draft: Record) -> bool:
    """Whether the draft names a known person, in which case no mode saves it without a card."""
    labels = (draft.subject, draft.key, draft.task, draft.write_reason, *draft.tags, *draft.read_trigger)
    words = (
        draft.text,
        draft.body,
        *draft.sections.values(),
        *labels,
        *(each.quote for each in draft.source),
    )
    text = " | ".join(filter(None, words))
    return may_name_someone(store, text) and bool(named(known(store), text))


def wrong_tool(target: Record | None) -> list[Problem]:
    """The ordinary tool must not be a way round the stricter one."""
    if not target or target.kind != "person":
        return []
    message = tr(
        "This record is about a person. Use propose_person, with its id as an item's target.",
        "这条记录是关于某个人的。请使用 propose_person，并把它的 id 作为条目的 target。",
    )
    return [Problem("wrong_tool", message)]


def called(people: Sequence[Person], name: str) -> list[Person]:
    """Those with exactly this name, nickname or alias, or with an id that starts so."""
    key = name_key(name)
    by_name = [person for person in people if key in person.keys]
    return by_name or [person for person in people if len(key) >= 4 and person.id.startswith(key)]


def resembling(people: Sequence[Person], name: str) -> list[Person]:
    """Those whose name is a longer or a shorter form of this one."""
    key, short = name_key(name), short_name(name)
    return [person for person in people if key == short_name(person.name) or short == name_key(person.name)]


def one_person(people: Sequence[Person], name: str) -> Person:
    found = called(people, name) or [each for each in people if name_key(name) == short_name(each.name)]
    if len(found) > 1:
        raise ambiguous(name, found)
    if not found:
        raise unknown(name)
    return found[0]


def unknown(name: str) -> MemvetError:
    return MemvetError(
        "unknown_person",
        tr(
            f"Nobody called {shown(name)} is on record. `memvet person list` shows who is.",
            f"没有叫 {shown(name)} 的人物记录。可用 `memvet person list` 查看已有的人物。",
        ),
    )


def ambiguous(name: str, choices: Sequence[Person], mend: str = "") -> MemvetError:
    listed = "; ".join(map(_choice, choices[:10]))
    mend = mend or tr("Give the id in place of the name.", "请用 id 代替名字。")
    return MemvetError(
        "ambiguous_person",
        tr(
            f"It is unclear who {shown(name)} is: {listed}. {mend}",
            f"无法确定 {shown(name)} 指谁：{listed}。{mend}",
        ),
    )


def _choice(person: Person) -> str:
    telling = person.telling
    return f"{person.id} {one_line(person.name)}" + (f" ({one_line(telling.text, 60)})" if telling else "")


def _as_alias(store: Store, draft: Record) -> Record:
    """A known person's alias, if the text is just that or holds one handle."""
    found = called(known(store), draft.subject) if draft.subject else []
    names = re.findall(r"(?<![\w.])@[\w-]+", draft.text, re.ASCII) or re.findall(
        r"^[\w.-]{2,40}$", draft.text
    )
    if len(found) != 1 or len(names) != 1 or "name" in draft.details or named(found, names[0]):
        return draft
    details = {"person": found[0].id, "type": "alias", "name": names[0]}
    return replace(draft, subject=found[0].name, details=draft.details | details)


def identified(store: Store, draft: Record) -> Record:
    """The owner's own record about a person, tied to that person. Its subject may be a name or an id."""
    if draft.kind != "person":
        return _as_alias(store, draft) if draft.kind == "alias" else draft
    people = known(store)
    found = called(people, draft.subject) if draft.subject else named(people, draft.text)
    found = [person for person in found if person.id == draft.details.get("person")] or found
    if len(found) > 1 and draft.subject:
        raise ambiguous(draft.subject, found)
    if len(found) == 1:
        return replace(draft, subject=found[0].name, details=draft.details | {"person": found[0].id})
    return replace(draft, details={"person": new_id()} | draft.details) if draft.subject else draft
