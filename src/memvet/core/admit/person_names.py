"""Whom a name or a draft means. A name that could be two people is refused with the choices."""

import re
from collections.abc import Sequence

from memvet.core.serve.people import Person, known, may_name_someone, named, waiting
from memvet.frozen import replace
from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.language.name_guesses import is_spoken_of_as_a_person, possible_names
from memvet.language.names import is_nameable, name_key, short_name
from memvet.model.errors import MemvetError, Problem, shown
from memvet.model.kinds.person import About
from memvet.model.record import Record, new_id
from memvet.storage.store import Store

# In place of a person's id: someone else of the same name.
_NEW = "new"


def names_someone(store: Store, draft: Record) -> bool:
    """Whether the draft names a known person, in which case no mode saves it without a card."""
    labels = (draft.subject, draft.key, draft.task, *draft.tags, *draft.keywords)
    reasons = (
        draft.write_reason,
        draft.reason,
        *draft.read_trigger,
        *draft.validity,
        *draft.revision_or_revocation,
    )
    words = (
        draft.text,
        draft.body,
        *draft.sections.values(),
        *labels,
        *reasons,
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


def subject_of(store: Store, name: str, person_id: str | None) -> Person:
    """A known person, one whose first card waits, or a new one."""
    if not is_nameable(name):
        message = tr(
            f"A card is about one person who can be named, which {shown(name)} is not. Ask who is meant, or abstain.",
            f"一张卡片只能写一个有名有姓或有称呼的人，{shown(name)}不符合。请先问清是谁，或放弃记录。",
        )
        raise MemvetError("not_nameable", message)
    if person_id == _NEW:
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
            f'Ask the owner, then give that id as person_id, or "{_NEW}" for someone else.',
            f'请先问清所有者，再把对应的 id 填入 person_id；若是另一个人，填 "{_NEW}"。',
        )
        raise ambiguous(name, exact or choices, mend)
    return next(iter(called(waiting(store), name)), Person(new_id(), name))


def _chosen(choices: Sequence[Person], name: str, person_id: str) -> Person:
    found = [person for person in choices if person.id.startswith(person_id.lower())]
    if len({person.id for person in found}) != 1:
        message = tr(
            f"Nobody called {shown(name)} has the id {shown(person_id)}. Leave person_id out to be given the choices.",
            f"叫{shown(name)}的人里没有 id 为{shown(person_id)}的。去掉 person_id 即可看到候选。",
        )
        raise MemvetError("unknown_person", message)
    return found[0]


def unknown(name: str) -> MemvetError:
    return MemvetError(
        "unknown_person",
        tr(
            f"Nobody called {shown(name)} is on record. `memvet person list` shows who is.",
            f"没有关于{shown(name)}的人物记录。可用 `memvet person list` 查看已有的人物。",
        ),
    )


def ambiguous(name: str, choices: Sequence[Person], mend: str = "") -> MemvetError:
    listed = "; ".join(map(_choice, choices[:10]))
    mend = mend or tr("Give the id in place of the name.", "请用 id 代替名字。")
    return MemvetError(
        "ambiguous_person",
        tr(
            f"It is unclear who {shown(name)} is: {listed}. {mend}",
            f"无法确定{shown(name)}指的是谁：{listed}。{mend}",
        ),
    )


def _choice(person: Person) -> str:
    telling = person.telling
    return f"{person.id} {one_line(person.name)}" + (f" ({one_line(telling.text, 60)})" if telling else "")


def identified(store: Store, draft: Record) -> Record:
    """The owner's own record about a person, tied to that person. Its subject may be a name or an id."""
    if draft.kind != "person":
        return _as_alias(store, draft) if draft.kind == "alias" else draft
    people, about = known(store), About.of(draft)
    subject = draft.subject or _newcomer(people, draft.text)
    found = called(people, subject) if subject else named(people, draft.text)
    found = [person for person in found if person.id == about.person] or found
    if len(found) > 1 and draft.subject:
        raise ambiguous(draft.subject, found)
    if len(found) != 1 and not subject:
        return draft
    # The record that it replaces was about somebody else, if that person does not go by this name.
    person = found[0] if len(found) == 1 else Person(new_id(), subject or "")
    return about._replace(person=person.id).on(replace(draft, subject=person.name))


def _newcomer(people: Sequence[Person], text: str) -> str | None:
    """Whom "Ann is my manager" or "My manager is Ann" is about: the name that opens it, or else its only one."""
    names = [each for each in possible_names(text) if is_spoken_of_as_a_person(each, [text])]
    alone = names[0] if len(names) == 1 and not named(people, text) else None
    name = next((each for each in names if text.startswith(each)), alone)
    return None if name and named(people, name) else name


def about_nobody(record: Record) -> list[Problem]:
    """Only a known person's name makes an agent's proposal wait for a card."""
    if record.kind != "person" or About.of(record).person:
        return []
    message = tr(
        f"It is unclear whom this is about. Say so with `memvet remember TEXT --subject NAME --replaces {record.id}`.",
        f"无法确定这条记录说的是谁。请用 `memvet remember 内容 --subject 姓名 --replaces {record.id}` 指明。",
    )
    return [Problem("no_person", message)]


def _as_alias(store: Store, draft: Record) -> Record:
    """A known person's alias, if the text is just that or holds one handle."""
    found, about = called(known(store), draft.subject) if draft.subject else [], About.of(draft)
    if about.person and all(each.id != about.person for each in found):
        draft = about._replace(person=found[0].id if len(found) == 1 else new_id()).on(draft)
    handles = re.findall(r"(?a)(?<![\w.])@[\w-]+", draft.text)
    names = handles or re.findall(r"^[\w.-]{2,40}$", draft.text)
    if len(found) != 1 or len(names) != 1 or About.of(draft).name or named(found, names[0]):
        return draft
    return About(found[0].id, "alias", names[0]).on(replace(draft, subject=found[0].name))
