"""Whom a card is about. A name that could be two people is refused with the choices."""

from collections.abc import Sequence
from datetime import timedelta

from memvet.gates.people import NEW, ambiguous, called, resembling
from memvet.model.errors import MemvetError, Problem, shown
from memvet.model.record import Evidence, new_id
from memvet.model.time import instant
from memvet.recall.people import Person, known, waiting
from memvet.store import Store
from memvet.text.language import tr
from memvet.text.names import is_nameable, is_named

# How long a "she" may follow the name.
_SPOKEN_OF = timedelta(hours=12)


def subject_of(store: Store, name: str, person_id: str | None) -> Person:
    """A known person, one whose first card waits, or a new one."""
    if not is_nameable(name):
        message = tr(
            f"A card is about one person who can be named, which {shown(name)} is not. Ask who is meant, or abstain.",
            f"一张卡片只能关于一个叫得出名字的人，{shown(name)} 不是。请问清是谁，或放弃记录。",
        )
        raise MemvetError("not_nameable", message)
    if person_id == NEW:
        return Person(new_id(), name)
    people = known(store)
    exact = called(people, name)
    choices = exact + [each for each in resembling(people, name) if each not in exact]
    if person_id:
        return _chosen(choices + called(waiting(store), name), name, person_id)
    if len(exact) == 1:
        return exact[0]
    if choices:
        mend = tr(
            f'Ask the owner, then give that id as person_id, or "{NEW}" for someone else.',
            f'请先问清所有者，再把对应的 id 填入 person_id；若是另一个人，填 "{NEW}"。',
        )
        raise ambiguous(name, exact or choices, mend)
    return next(iter(called(waiting(store), name)), Person(new_id(), name))


def _chosen(choices: Sequence[Person], name: str, person_id: str) -> Person:
    found = [person for person in choices if person.id.startswith(person_id.lower())]
    if len({person.id for person in found}) != 1:
        message = tr(
            f"Nobody called {shown(name)} has the id {shown(person_id)}. Leave person_id out to be given the choices.",
            f"叫 {shown(name)} 的人里没有 id 为 {shown(person_id)} 的。去掉 person_id 即可看到候选。",
        )
        raise MemvetError("unknown_person", message)
    return found[0]


def unsaid(store: Store, person: Person, source: Sequence[Evidence]) -> list[Problem]:
    """A new person's name must have come from the owner."""
    if person.records or not source:
        return []
    cited = [store.ledger.messages.get(each.message_id or "") for each in source]
    recent = store.ledger.messages.since(store.scope, instant(store.clock() - _SPOKEN_OF))
    said = [each.quote or "" for each in source] + [message.text for message in (*cited, *recent) if message]
    if any(is_named(person.name, text) for text in said):
        return []
    message = tr(
        f"The owner did not say {shown(person.name)}. Use the name as they gave it, and quote where they did.",
        f"所有者没有说过 {shown(person.name)}。请照用其说的名字，并引用说到它的原话。",
    )
    return [Problem("name_not_said", message)]
