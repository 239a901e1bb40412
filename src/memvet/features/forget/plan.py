"""Working out all that one `forget` takes from the ledger. Nothing is changed here."""

from collections import Counter
from dataclasses import dataclass, field

from memvet.core.admit.person_names import ambiguous, called, resembling, unknown
from memvet.core.cards.edited_files import EditedFile
from memvet.core.serve.lookup import whole_id
from memvet.core.serve.people import Person, everyone, waiting
from memvet.features.forget.traces import Names, Traces
from memvet.features.people import rejections
from memvet.features.people.items import read_phrase
from memvet.language.fold import fold
from memvet.language.names import is_nameable, is_named, name_key
from memvet.language.terms import search_terms
from memvet.language.vocabulary import EVERYDAY_WORDS
from memvet.model.cards import Change
from memvet.model.kinds.person import About
from memvet.model.record import UNDONE, Record
from memvet.storage.ledger.erase import Eraser
from memvet.storage.store import Store


@dataclass
class Plan:
    traces: Traces
    records: list[Record] = field(default_factory=list)
    own: set[str] = field(default_factory=set)  # those of the records that are a person's own
    changes: list[Change] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    deferrals: list[str] = field(default_factory=list)
    cleaned: list[tuple[Record, Record]] = field(default_factory=list)  # other records, after and before
    left: list[Record] = field(default_factory=list)  # other records that say the same, or name a namesake


def for_record(store: Store, given: str) -> Plan:
    """A record with its earlier versions, or a suggestion. An id that is forgotten gives an empty plan."""
    records, cards = store.ledger.records, store.ledger.cards
    plan = Plan(Traces())
    if records.forgotten(given.strip().lower()) and not records.get(given.strip().lower()):
        plan.traces.ids.add(given.strip().lower())
        return plan
    id = whole_id(given, lambda prefix: records.starting(prefix) or cards.starting(prefix), "list")
    suggested = [change] if (change := cards.change(id)) else cards.changes(id, None)
    for start in (id, *(each.record_id or "" for each in suggested)):
        while (record := records.get(start)) and start not in plan.traces.ids:
            plan.records.append(record)
            plan.traces.add(record)
            start = record.supersedes or ""
    for record in _undone(store, plan):
        plan.records.append(record)
        plan.traces.add(record)
    plan.changes += suggested
    for each in suggested:
        if each.action in ("add", "replace"):
            plan.traces.add(each.draft)
    gone = {each.id for each in everyone(store) if plan.traces.ids.issuperset(r.id for r in each.records)}
    return _completed(store, plan, gone)


def _undone(store: Store, plan: Plan) -> list[Record]:
    """Versions and copies that were taken back with `undo`. The owner believes them gone already."""
    ids, texts = set(plan.traces.ids), {(each.scope, fold(each.text)) for each in plan.records}
    found = []
    for each in store.ledger.records.each():
        undone = each.reason == UNDONE and each.id not in ids
        if undone and (each.supersedes in ids or (each.scope, fold(each.text)) in texts):
            found.append(each)
            ids.add(each.id)
    return found


def for_person(store: Store, given: str) -> Plan:
    """Their records, and every other whose text or subject names them."""
    name, people = read_phrase("person", given), everyone(store)
    pending = waiting(store)
    person = _person(people, pending, name)
    person.nicknames += _loose_aliases(store, person)
    # Someone else's first card is not theirs, though that name may hold this one.
    others = [each for each in pending if name_key(each.name) not in person.keys]
    plan = Plan(Traces(Names.of(person, people + others)), own={record.id for record in person.records})
    for record in store.ledger.records.each():
        if record.id in plan.own or plan.traces.names.are_in(_heading(record)):
            plan.records.append(record)
            plan.traces.add(record)
        elif is_named(person.name, record.text):
            plan.left.append(record)
    namesakes = len(called(people, person.name)) > 1
    digests = set() if namesakes else {rejections.name_digest(store, key) for key in person.keys}
    plan.changes += [
        each
        for each in store.ledger.people.changes("rejected")
        if rejections.Rejected.of(each).name in digests
    ]
    _completed(store, plan, {person.id})
    if not (plan.records or plan.changes or plan.messages or plan.cleaned):
        raise unknown(name)
    return plan


def _loose_aliases(store: Store, person: Person) -> list[str]:
    """Those that were saved before anyone of that name was on record, and so are tied to nobody."""
    loose = (
        each for each in store.ledger.people.records() if each.kind == "alias" and not About.of(each).name
    )
    theirs = (each.text for each in loose if name_key(each.subject or "") in person.keys)
    return [text for text in theirs if len(text) > 1 and " " not in text]


def _person(people: list[Person], pending: list[Person], name: str) -> Person:
    """Erasing takes no guesses. Someone who has no record may still be in cards, messages and notes."""
    found = called(people, name)
    if len(found) > 1 or (not found and resembling(people, name)):
        raise ambiguous(name, found or resembling(people, name))
    if not found and not is_nameable(name):
        raise unknown(name)
    person = next(iter(found or called(pending, name)), Person("", name))
    # Names that still wait on a card are theirs too.
    person.nicknames += [other for each in pending if each.id == person.id for other in each.nicknames]
    return person


def _own_words(store: Store, records: list[Record]) -> set[str]:
    """The search tokens that no other record has. Passing messages that hold one go too."""
    counts = Counter(token for record in records for token in set(search_terms(_heading(record))))
    telling = [token for token in counts if len(token.encode()) > 3 and token not in EVERYDAY_WORDS]
    scopes = sorted({group.scope for group in store.ledger.records.counts(store.today())})
    found = store.ledger.search.postings.read(scopes, telling)
    return {token for token in found if found[token].size <= counts[token]}


def _heading(record: Record) -> str:
    return f"{record.text} | {record.subject or ''}"


def _completed(store: Store, plan: Plan, people: set[str]) -> Plan:
    own_words = _own_words(store, plan.records)
    eraser, traces = Eraser(store.ledger.db), plan.traces
    chosen = {change.id for change in plan.changes}
    plan.changes += [
        each for each in eraser.changes() if each.id not in chosen and _concerns(each, traces, people)
    ]
    for change in plan.changes:
        if not change.record_id:
            traces.message_ids |= {each.message_id for each in change.source if each.message_id}
    traces.message_ids |= rejections.once_cited(
        store, plan.changes, (each.id for each, _ in eraser.messages())
    )
    deferrals = store.ledger.people.deferrals()
    traces.message_ids |= {id for each in deferrals if each.person_id in people for id in each.message_ids}
    for message, cited in eraser.messages():
        passing = own_words and not cited and not own_words.isdisjoint(search_terms(message.text))
        if passing or message.id in traces.message_ids or traces.echoed_in((message.text, message.thread)):
            plan.messages.append(message.id)
    traces.message_ids.update(plan.messages)
    plan.deferrals += [
        e.id for e in deferrals if e.person_id in people or traces.message_ids.issuperset(e.message_ids)
    ]
    for record in (each for each in store.ledger.records.each() if each.id not in traces.ids):
        if (kept := traces.cleaned(record)) != record:
            plan.cleaned.append((kept, record))
        words = "\n|\n".join((kept.text, kept.body or "", *kept.sections.values()))
        if traces.said_in(words) and record not in plan.left:
            plan.left.append(kept)
    return plan


def _concerns(change: Change, traces: Traces, people: set[str]) -> bool:
    draft = change.draft
    if not traces.ids.isdisjoint((change.record_id, change.target, draft.id, EditedFile.of(change).id)):
        return True
    theirs = traces.names.whole and About.of(draft).person in people
    return bool(theirs) or traces.said_in(_heading(draft))
