"""What the owner must see before it is kept: personal identifiers, and what concerns another person."""

from memvet.core.admit.person_names import called, names_someone
from memvet.core.serve.people import Person, known, named, waiting
from memvet.frozen import replace
from memvet.language.fold import fold
from memvet.language.messages import label, tr
from memvet.language.personal import is_personal, may_be_about_someone, private_matter
from memvet.model.cards import WRITING, Change
from memvet.model.errors import Problem
from memvet.model.kinds import kind_named
from memvet.model.kinds.person import About, discreetly, is_discreet
from memvet.model.record import Record, new_id
from memvet.model.scope import GLOBAL, project_of
from memvet.storage.store import Store

MATTER, KNOWN = "personal_matter", "names_person"
# The other kinds are meant to name people, or are never in the opening context.
_STATEMENTS = ("note", "rule", "preference", "goal", "ongoing", "project_fact")
_TO_WARN_OF = ("personal_identifier", "internal_url", MATTER)


def personal_flags(store: Store, draft: Record, *, by_agent: bool, is_new: bool = False) -> list[str]:
    lines = "\n".join((draft.text, draft.body or "", *draft.sections.values())).splitlines()
    about = f"{draft.subject}: " if draft.subject and not draft.subject.isascii() else ""
    is_a_matter = any(private_matter(about + line) for line in lines) or (
        is_new and draft.kind in _STATEMENTS and is_personal(draft.text, draft.kind == "rule")
    )
    found = {
        MATTER: draft.kind != "person" and is_a_matter,
        KNOWN: by_agent and names_someone(store, draft),
    }
    return [flag for flag, holds in found.items() if holds]


def may_concern_someone(store: Store, draft: Record) -> bool:
    """Whatever it says of them. Only the project's own name is known to be no person's."""
    names, project = may_be_about_someone(draft.text), fold(project_of(store.scope) or "")
    return names is not None and not (names and all(fold(name) in project for name in names))


def kept_discreetly(store: Store, change: Change, *, by_agent: bool) -> Change:
    """A private matter becomes that person's record. Where either is in doubt, it only stays out of plain view."""
    draft = change.draft
    if change.action not in WRITING or store.shared:
        return change
    is_private = by_agent and MATTER in change.flags and not kind_named(draft.kind).is_a_report
    if is_private and (person := _whose(store, change)):
        draft = About(person.id, "fact").on(replace(draft, kind="person", scope=GLOBAL, subject=person.name))
    elif is_private or is_discreet(draft):
        # A replacement inherits the mark, and drops it once it says nothing personal.
        draft = discreetly(draft, MATTER in change.flags)
    return replace(change, draft=draft)


def _whose(store: Store, change: Change) -> Person | None:
    draft, matter = change.draft, private_matter(change.text)
    if not matter or change.target or kind_named(draft.kind).sections or draft.commands or draft.paths:
        return None
    people = known(store)
    meant = called(people + waiting(store), matter.name) if matter.name else named(people, draft.text)
    if meant:
        return meant[0] if len({each.id for each in meant}) == 1 else None
    return Person(new_id(), matter.name) if matter.name else None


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
