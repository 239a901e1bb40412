"""What the owner must see before it is kept: personal identifiers, and what concerns another person."""

from memvet.core.admit.person_names import called, names_someone
from memvet.core.serve.people import Person, known, named, waiting
from memvet.frozen import replace
from memvet.language.fold import fold
from memvet.language.messages import label, tr
from memvet.language.personal import may_be_about_someone, private_matter
from memvet.model.cards import Change
from memvet.model.errors import Problem
from memvet.model.kinds import kind_named
from memvet.model.kinds.person import About
from memvet.model.record import Record, new_id
from memvet.model.scope import GLOBAL, project_of
from memvet.storage.store import Store

MATTER, KNOWN = "personal_matter", "names_person"
_TO_WARN_OF = ("personal_identifier", "internal_url", MATTER)


def personal_flags(store: Store, draft: Record, *, by_agent: bool) -> list[str]:
    lines = "\n".join((draft.text, draft.body or "", *draft.sections.values())).splitlines()
    about = f"{draft.subject}: " if draft.subject and not draft.subject.isascii() else ""
    found = {
        MATTER: draft.kind != "person" and any(private_matter(about + line) for line in lines),
        KNOWN: by_agent and names_someone(store, draft),
    }
    return [flag for flag, holds in found.items() if holds]


def may_concern_someone(store: Store, draft: Record) -> bool:
    """Whatever it says of them. Only the project's own name is known to be no person's."""
    names, project = may_be_about_someone(draft.text), fold(project_of(store.scope) or "")
    return names is not None and not (names and all(fold(name) in project for name in names))


def filed_under_the_person(store: Store, change: Change) -> Change:
    """A private matter becomes that person's record, which is served only when they are named."""
    draft = change.draft
    is_plain = not (change.target or kind_named(draft.kind).sections or draft.commands or draft.paths)
    if not is_plain or store.shared:
        return change
    people, matter = known(store), private_matter(draft.text)
    name = matter.name if matter else None
    meant = called(people + waiting(store), name) if name else named(people, draft.text)
    if len({each.id for each in meant}) > 1 or not (meant or name):
        return change
    person = meant[0] if meant else Person(new_id(), name or "")
    draft = replace(draft, kind="person", scope=GLOBAL, subject=person.name)
    return replace(change, draft=About(person.id, "fact").on(draft))


def warnings(change: Change, id: str) -> list[Problem]:
    """For the owner's own save, which takes no card."""
    found = [flag for flag in change.flags if flag in _TO_WARN_OF]
    if not found:
        return []
    listed = tr(", ", "、").join(map(label, found))
    message = tr(
        f"Look out: {listed}. Agents will be given it, and `memvet forget {id}` erases it.",
        f"请留意：{listed}。它会提供给智能体；可用 `memvet forget {id}` 彻底抹除。",
    )
    if MATTER in found:
        message += tr(
            " With `--kind person` it is served only when that person is named.",
            "加上 `--kind person`，则只在提到此人时才提供。",
        )
    return [Problem(found[0], message)]
