"""Who is on record, and serving them only when a text names them or points to them alone.

A person is the sum of their records.
"""

from collections.abc import Iterable, Sequence

from memvet.language.chinese import simplified
from memvet.language.name_guesses import possible_names
from memvet.language.names import is_named, name_key, names_in, plain, short_name
from memvet.language.roles import is_addressed, pointing_words, role_in
from memvet.model.kinds import PEOPLE
from memvet.model.kinds.person import About
from memvet.model.record import Record, digest_of
from memvet.model.scope import View
from memvet.storage.store import Store

_ON_A_SHORT_CARD = 5
_SHORT_CARDS = 3


class Person:
    def __init__(self, id: str, name: str) -> None:
        self.id, self.name = id, name
        self.nicknames: list[str] = []
        self.aliases: list[str] = []
        self.records: list[Record] = []  # of every status, oldest first

    @property
    def keys(self) -> set[str]:
        return set(map(name_key, (self.name, *self.nicknames, *self.aliases)))

    @property
    def current(self) -> list[Record]:
        return [record for record in self.records if record.status == "active"]

    @property
    def telling(self) -> Record | None:
        """The record that best says who they are."""
        claims = [record for record in self.current if not About.of(record).name]
        return min(claims, key=lambda record: About.of(record).type != "relationship", default=None)

    @property
    def is_known(self) -> bool:
        return any(record.status != "revoked" for record in self.records)


def everyone(store: Store) -> list[Person]:
    """Oldest first. A record that gives only a name belongs to the first person of that name."""
    people: dict[str, Person] = {}
    first: dict[str, str] = {}
    today = store.today()
    for record in store.ledger.people.records():
        if not record.subject or (record.kind == "alias" and not About.of(record).name):
            continue
        key = name_key(record.subject)
        id = About.of(record).person or first.get(key) or digest_of(key)[:12]
        first.setdefault(key, id)
        _add(people.setdefault(id, Person(id, record.subject)), record.on(today), store)
    return list(people.values())


def _add(person: Person, record: Record, store: Store) -> None:
    person.records.append(record)
    if record.status != "active":
        return
    person.name = record.subject or person.name
    name = About.of(record).name
    # An edit of the text may have taken the name out.
    if name and name in record.text and store.may_see(record.scope):
        (person.aliases if record.kind == "alias" else person.nicknames).append(name)


def known(store: Store) -> list[Person]:
    return [person for person in everyone(store) if person.is_known]


def waiting(store: Store) -> list[Person]:
    """Those whom a pending card is about, with the other names that it gives them."""
    people: dict[str, Person] = {}
    for draft in (change.draft for change in store.ledger.people.changes("pending")):
        about = About.of(draft)
        person = people.setdefault(about.person or "", Person(about.person or "", draft.subject or ""))
        person.nicknames += [about.name] if about.name else []
    return list(people.values())


def named(people: Sequence[Person], text: str) -> list[Person]:
    """Those whom the text names. A name that several share names them all."""
    if not people:
        return []
    whole = {key for person in people for key in person.keys}
    short = {person.id: short_name(person.name) or "" for person in people}
    found = names_in(text, whole, short.values())
    return [person for person in people if found & person.keys or short[person.id] in found - whole]


def described(people: Sequence[Person], text: str, view: View) -> list[Person]:
    """The one person to whom a title, role or company in the text points, if there is just one."""
    people = [person for person in people if person.current]
    addressed = [person for person in people if is_addressed(person.name, text)]
    if len(addressed) == 1:
        return addressed
    pointed = [(person, words) for person in addressed or people if (words := _pointing(person, text, view))]
    return [
        person
        for person, words in pointed
        if all(other is person or theirs < words for other, theirs in pointed)
    ]


def _pointing(person: Person, text: str, view: View) -> set[str]:
    from memvet.language.personal import private_matter

    words: set[str] = set()
    for record in person.records:
        role = (
            role_in(record.text, person.name)
            if record.scope in view.scopes and record.holds(view.day)
            else None
        )
        # Nobody is found by their illness or their debts.
        if (
            role
            and (found := pointing_words(text, role, record.keywords))
            and not private_matter(record.text)
        ):
            words |= found
    return words


def may_name_someone(store: Store, text: str) -> bool:
    """A quick sieve, since most prompts name nobody."""
    names = store.ledger.people.names()
    lower = simplified(plain(text)).lower() if names else ""
    return any(
        simplified(short_name(name) or name_key(name)) in lower or is_addressed(name, text) for name in names
    )


def when_named(store: Store, text: str, view: View, found: Iterable[Record]) -> list[Record]:
    """What a search found, less the people whom the text does not name, plus a short card of those it does."""
    # A team's server holds no people.
    if view.kind or store.shared:
        return list(found)
    found = list(found)
    concerned = any(record.kind in PEOPLE for record in found) or may_name_someone(store, text)
    people = everyone(store) if concerned else []
    meant = named(people, text) or described(people, text, view)
    withheld = {record.id for person in people for record in person.records}
    withheld -= {record.id for person in meant for record in person.records}
    served = {record.id: record for record in found if record.id not in withheld and _may_serve(record, text)}
    for person in [] if view.tag else meant[:_SHORT_CARDS]:
        served |= {record.id: record for record in _short_card(person, view) if record.id not in served}
    return list(served.values())


def _may_serve(record: Record, text: str) -> bool:
    """A person's record that gives no subject is about whoever its text seems to name."""
    names = possible_names(record.text) if record.kind == "person" and not record.subject else []
    return not names or any(is_named(name, text) for name in names)


def _short_card(person: Person, view: View) -> list[Record]:
    """Who they are to the owner, then the latest."""
    held = [each for each in reversed(person.records) if each.scope in view.scopes and each.holds(view.day)]
    held.sort(key=lambda each: (About.of(each).type != "relationship", bool(About.of(each).name)))
    return held[:_ON_A_SHORT_CARD]
