"""What the owner sees of people: the list, and one person's timeline."""

from datetime import date

from memvet.core.admit.person_names import one_person
from memvet.core.serve.people import Person, everyone, known
from memvet.features.people import deferrals
from memvet.features.people.clerk import messages_of
from memvet.features.people.items import read_phrase
from memvet.language.dates import find_dates
from memvet.model.kinds.person import About
from memvet.model.people import REASONS, Deferred, Directory, Entry, Timeline
from memvet.model.record import UNDONE, Record
from memvet.model.time import day_of
from memvet.storage.ledger.people import Deferral
from memvet.storage.store import Store


def directory(store: Store) -> Directory:
    people = everyone(store)
    names = {person.id: person.name for person in people}
    counts = store.ledger.people.abstentions()
    return Directory(
        sorted((_entry(each) for each in people if each.is_known), key=lambda entry: entry.name.casefold()),
        [_deferred(store, each, names.get(each.person_id)) for each in deferrals.waiting(store)],
        {code: counts.get(code, 0) for code in REASONS},
    )


def _deferred(store: Store, deferral: Deferral, name: str | None) -> Deferred:
    said = [message.text for message in messages_of(store, deferral)]
    return Deferred(deferral.id, deferral.status, name, deferral.created_at, said)


def _entry(person: Person) -> Entry:
    telling = person.telling
    return Entry(
        person.id,
        person.name,
        person.nicknames,
        person.aliases,
        len(person.current),
        telling.text if telling else None,
    )


def timeline(store: Store, name: str) -> Timeline:
    person = one_person(known(store), read_phrase("name", name))
    return Timeline(
        **vars(_entry(person)),
        records=[each for each in person.current if About.of(each).type != "interaction"],
        timeline=sorted((each for each in person.records if each.reason != UNDONE), key=_place),
    )


def _place(record: Record) -> str:
    """A vague time is placed at its start for the order alone."""
    said = About.of(record).said_on or day_of(record.starts)
    try:
        spans = find_dates((About.of(record).occurred_at or ""), date.fromisoformat(said))
    except ValueError:
        return day_of(record.starts)
    return min(spans[0].first.isoformat(), said) if spans else said
