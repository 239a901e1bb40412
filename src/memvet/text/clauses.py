"""A text as clauses: what each is about, what it says of that, and what it says no longer holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from memvet.text.words import Word, words

VERBS = frozenset({"verb", "one", "many", "lead", "set", "move"})
NOUNS = frozenset({"word", "name", "facet", "role", "kin"})
_TERMS = NOUNS | {"verb", "one", "many", "lead"}
_OPENS_PREDICATE = VERBS | {"be", "was", "modal", "not", "ended"}
_KEPT_IN_ORDER = NOUNS | VERBS | {"value", "link", "the", "be", "was"}
_FROM = ("from", "从", "由")
_TO = ("to", "到", "为")
_MOST_CLAUSES = 24

Values = dict[str, set[str]]


@dataclass(frozen=True, slots=True)
class Clause:
    subject: tuple[Word, ...]
    predicate: tuple[Word, ...]
    about: frozenset[str]  # The subject's keys.
    terms: frozenset[str]  # The keys of all subject matter but the values.
    values: Values  # By unit or sort.
    former: frozenset[str]  # The keys of what was given up: "from npm", "instead of tabs".
    roles: frozenset[str]
    negated: bool
    changed: bool
    attribute: bool  # The subject has one value: "my manager", "the capital of Peru".
    event: bool  # It happened once, and may happen again.


def clauses(text: str) -> list[Clause]:
    found: list[Clause] = []
    carried: list[Word] = []
    for row in _rows(words(text))[:_MOST_CLAUSES]:
        row, former = _without_former(row)
        subject, predicate = _split(row)
        if not any(word.role in NOUNS or word.role in ("self", "value") for word in subject):
            subject = carried + subject
        clause = _clause(*_holder_last(subject, predicate), former)
        carried = [word for word in subject if word.role in NOUNS or word.role == "value"][:12]
        # A heading or a "good news," says nothing by itself, but may be what the next clause is about.
        if predicate or clause.values or former:
            found.append(clause)
    return found


def _rows(row: list[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for is_break, group in groupby(row, lambda word: word.role == "break"):
        if is_break:
            continue
        part = list(group)
        if rows and part[0].role == "not" and _is_bare(part[1:]):
            rows[-1] += [Word("", "former"), *part[1:]]  # "Use pnpm, not npm."
        elif rows and part[0].role == "former" and _is_bare(part[1:]):
            rows[-1] += part
        else:
            rows += _coordinated(part)
    return rows


def _is_bare(row: list[Word]) -> bool:
    return bool(row) and not any(word.role in VERBS for word in row)


def _coordinated(row: list[Word]) -> Iterator[list[Word]]:
    """ "And" joins two clauses where each side has a verb of its own."""
    start, has_verb = 0, False
    for at, word in enumerate(row):
        if word.key == "and" and has_verb and any(w.role in _OPENS_PREDICATE for w in row[at + 1 : at + 5]):
            yield row[start:at]
            start, has_verb = at + 1, False
        has_verb = has_verb or word.role in _OPENS_PREDICATE
    yield row[start:]


def _without_former(row: list[Word]) -> tuple[list[Word], list[Word]]:
    """Takes out "from X" before "to Y", "instead of X", and the day from which a rule holds."""
    moves = any(word.role == "move" or word.key == "live" for word in row)
    for at, word in enumerate(row):
        rest = row[at + 1 :]
        if word.role == "former" and _is_bare(rest[:1]) and any(w.role in VERBS | {"be"} for w in row[:at]):
            return row[:at], rest
        if word.key in _FROM and rest and (moves or rest[0].sort == "date"):
            ends = (n for n, w in enumerate(rest) if w.key in _TO or w.role in VERBS)
            end = next(ends, len(rest)) if moves else 1
            return row[:at] + rest[end:], rest[:end] if moves else []
    return row, []


def _split(row: list[Word]) -> tuple[list[Word], list[Word]]:
    at = next((at for at in range(len(row)) if _opens_predicate(row, at)), None)
    if row and row[0].key == "the" and any(word.role == "relative" for word in row[:at]):
        # "The editor that Ana uses is Vim": the subject has a verb of its own.
        at = max((at for at, word in enumerate(row) if word.role in ("be", "was")), default=at)
    if at is None:
        at = next((at for at, word in enumerate(row) if at and word.role in ("link", "value")), len(row))
    return row[:at], row[at:]


def _opens_predicate(row: list[Word], at: int) -> bool:
    word, before = row[at], row[at - 1] if at else Word("", "")
    if word.role in VERBS:
        # "The release plan is ..." and 部署时间是: a verb's form, but part of the subject.
        after = row[at + 1].role if at + 1 < len(row) else ""
        is_noun = before.role == "the" or before.key in ("my", "our", "a") or after in ("be", "was")
        return not (is_noun or (after == "facet" and any(w.role == "be" for w in row[at + 2 : at + 4])))
    if word.role == "word" and word.key.isascii():
        return (before.role == "name" and word.past) or before.key in ("i", "we")
    return word.role in _OPENS_PREDICATE or word.key == "在"


def _holder_last(subject: list[Word], predicate: list[Word]) -> tuple[list[Word], list[Word]]:
    """ "Ana leads billing" and "Ana is the billing lead" both become "billing lead: Ana"."""
    said = [word for word in predicate if word.role in _KEPT_IN_ORDER or word.role == "self"]
    roles = [word.role for word in said]
    if not any(word.role in NOUNS for word in subject) or any(w.role in ("facet", "role") for w in subject):
        return subject, predicate
    is_passive = any(word.key in ("by", "由") for word in subject + said)
    leads = "lead" in roles[:2] and not is_passive and any(role in NOUNS for role in roles)
    is_definite = roles[:1] == ["be"] and ("the" in roles or "self" in roles)
    if not leads and not (is_definite and ("role" in roles or "lead" in roles or "facet" in roles[:3])):
        return subject, predicate
    slot = [word._replace(role="role") if word.role == "lead" else word for word in said]
    marks = [word for word in predicate if word.role in ("not", "ended", "also", "change")]
    return [word for word in slot if word.role != "be"], [*marks, Word("is", "be"), *subject]


def _clause(subject: list[Word], predicate: list[Word], former: list[Word]) -> Clause:
    subject = [_as_subject(subject, at) for at in range(len(subject))]
    row = subject + predicate
    roles = {word.role for word in row}
    values: Values = {}
    for word in row:
        if word.role == "value":
            values.setdefault(word.sort, set()).add(word.key)
    changed = bool(former) or not roles.isdisjoint(("move", "change", "ended"))
    happened = "done" in roles or (any(word.past for word in predicate[:1]) and "be" not in roles)
    return Clause(
        subject=tuple(word for word in subject if word.role in _TERMS),
        predicate=tuple(word for word in predicate if word.role in _KEPT_IN_ORDER),
        about=_keys(subject, _TERMS),
        terms=_keys(row, _TERMS),
        values=values,
        former=_keys(former, _TERMS | {"value"}),
        roles=frozenset(roles),
        negated=sum(word.role in ("not", "ended", "former") for word in row) % 2 == 1,
        changed=changed,
        attribute=_is_attribute(subject),
        event=happened and not changed and roles.isdisjoint(("one", "set")),
    )


def _is_attribute(subject: list[Word]) -> bool:
    if any(word.role in ("facet", "role") for word in subject):
        return True
    is_definite = bool(subject) and subject[0].key == "the"
    return is_definite and any(word.key == "of" or word.role == "relative" for word in subject)


def _as_subject(subject: list[Word], at: int) -> Word:
    """A value in the subject says which thing is meant: "room 12", "the Berlin office"."""
    word = subject[at]
    if word.role != "value":
        return word
    is_said_of = word.sort in ("weekday", "daypart", "frequency", "clock", "date") and (
        not word.key.isascii() or all(w.role not in NOUNS for w in subject[at + 1 :])
    )
    is_amount = word.key[0].isdigit() and (word.sort != "number" or "." in word.key)
    return word if is_said_of or is_amount else Word(word.key, "name", word.sort)


def _keys(row: Iterable[Word], roles: frozenset[str]) -> frozenset[str]:
    return frozenset(word.key for word in row if word.role in roles)
