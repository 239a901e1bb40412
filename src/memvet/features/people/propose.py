"""An agent's person card, through the gates. No mode saves any of it without the owner."""

from collections.abc import Mapping, Sequence
from typing import Any

from memvet.core.admit import authority, timing
from memvet.core.admit.person_names import subject_of
from memvet.core.admit.related import related
from memvet.core.decide.propose import answered_once
from memvet.core.decide.write import Write
from memvet.core.serve.lookup import find_record
from memvet.core.serve.people import Person
from memvet.features.people import deferrals, evidence, filing, items
from memvet.features.people.items import Item
from memvet.frozen import replace
from memvet.language.messages import tr
from memvet.model import values
from memvet.model.cards import Change
from memvet.model.errors import MemvetError, Problem, all_of, refuse
from memvet.model.people import CONTINUITY
from memvet.model.record import Record, Turn
from memvet.model.results import Outcome
from memvet.storage.store import Store

_READERS: dict[str, values.Reader] = {
    "name": items.read_phrase,
    "continuity": values.one_of(CONTINUITY),
    "items": items.read_items,
    **dict.fromkeys(("person_id", "deferral", "replaces"), values.label),
}


def propose_person(store: Store, agent: str, given: Mapping[str, Any], turn: Turn) -> Outcome:
    fields = {name: value for name, value in given.items() if name != "request_id"}
    # Prefixed, so that an id that was used with `propose` does not fetch that answer.
    request = given.get("request_id") and f"person:{given['request_id']}"
    return answered_once(store, agent, request, lambda write: _propose(write, fields, turn))


def _propose(write: Write, given: Mapping[str, Any], turn: Turn) -> Outcome:
    store = write.store
    card, problems = _read(given)
    deferral = deferrals.draftable(store, card["deferral"]) if "deferral" in card else None
    earlier = filing.replaceable(store, card["replaces"]) if "replaces" in card else None
    person_id = deferral.person_id if deferral else card.get("person_id")
    person = subject_of(store, card["name"], person_id)
    problems += authority.authority(store, write.actor, store.scope)
    changes, continuity = [], card.get("continuity", "")
    for item in card["items"]:
        try:
            backed, details = evidence.supported(store, person, item, deferral)
            changes.append(change_for(write, person, backed, details | {"continuity": continuity}))
        except MemvetError as error:
            problems += error.problems
    problems += evidence.name_unsaid(store, person, [each for change in changes for each in change.source])
    if earlier or continuity == "correction":
        problems += filing.correction_as_event(store, changes, earlier)
    refuse(list(dict.fromkeys(problems)))
    return filing.file(write, changes, turn, earlier, deferral)


def _read(given: Mapping[str, Any]) -> tuple[dict[str, Any], list[Problem]]:
    """The card, with those of its problems that do not keep its items from being checked."""
    card, unread = values.read_fields(given, _READERS)
    listed: Sequence[Item] = card.get("items", ())
    said = [text for item in listed for text in (item.text, item.occurred_at, item.duration)]
    cited = Record(text="", source=[each for item in listed for each in item.source])
    problems = all_of(unread)
    absent = {"name", "continuity", "items"} - unread.keys() - {name for name in card if card[name]}
    if "name" in absent:
        problems.append(Problem("missing_field", tr("Give the person's name.", "请给出这个人的 name。")))
    if "items" in absent:
        problems += evidence.bare_name().problems
    if "continuity" in absent:
        choices = ", ".join(CONTINUITY)
        message = tr(
            f"Say why it will matter later, with continuity: {choices}. If none fits, abstain.",
            f"请用 continuity 说明以后为何用得上：{choices}。都不符合就放弃记录。",
        )
        problems.append(Problem("missing_continuity", message))
    secrets = authority.secrets(card.get("name"), *said) or authority.secrets_in(cited)
    if secrets or not (card.get("name") and listed):
        refuse(problems + secrets)
    return card, problems


def change_for(write: Write, person: Person, item: Item, details: Mapping[str, str]) -> Change:
    store = write.store
    target = _target(store, person, item) if item.target else None
    draft = replace(items.draft_of(store, person, item, details), proposed_by=write.actor)
    if target and item.action == "retire":
        kept = {"person": person.id} | target.details
        draft = replace(draft, text=target.text, kind=target.kind, scope=target.scope, details=kept)
    others = [] if item.action == "retire" else related(store, draft, target.id if target else None)
    return Change(
        action=item.action,
        draft=draft,
        target=target.id if target else None,
        related=[other for other in others if any(other.id == own.id for own in person.records)],
        flags=authority.flags(replace(draft, details={})),
    )


def _target(store: Store, person: Person, item: Item) -> Record:
    target = find_record(store, item.target or "", as_agent=True)
    if all(target.id != record.id for record in person.records):
        message = tr(
            f"{target.id} is not one of this person's records. recall with their name gives the ids.",
            f"{target.id} 不是这个人的记录。用其名字调用 recall 可查到 id。",
        )
        raise MemvetError("bad_target", message)
    refuse(timing.changeable(target, item.action))
    return target
