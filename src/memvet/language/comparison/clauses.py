"""A text as clauses: what each is about, and what it says of that."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass
from functools import lru_cache

from memvet.language.comparison.words import Word, words

Row = list[Word]

NOUNS = frozenset({"word", "name", "slot"})
VERBS = frozenset({"verb", "one", "many", "holder"})
TERMS = NOUNS | VERBS | {"bound"}
SURE_VERBS = VERBS | {"be", "change"}
PREDICATES = SURE_VERBS | {"modal", "light", "not"}
_IN_ORDER = TERMS | {"value", "be", "link", "the", "change", "condition"}
LONGEST = 600


@dataclass(frozen=True, slots=True)
class Clause:
    row: tuple[Word, ...]  # the words that matter, in order
    subject: int  # how many of them say what it is about
    terms: frozenset[str]  # the keys of its subject matter, without the values
    values: dict[str, set[str]]  # by unit or sort
    former: frozenset[str]  # what it gives up: "from npm", "instead of tabs"
    roles: frozenset[str]
    negated: bool
    changed: bool  # it announces a change
    asserted: bool  # it is no question, report, example or tale of the past

    @property
    def about(self) -> frozenset[str]:
        return keys(self.row[: self.subject])

    @property
    def happened(self) -> bool:
        """It tells of an event, which may happen again. To be born or based somewhere is none."""
        return not self.changed and any(w.past and w.role != "one" for w in self.row[self.subject :][:1])

    def is_about_any(self, terms: Set[str]) -> bool:
        """Where no verb was found, only the first word is sure to be of the subject."""
        is_sure = has(self.row, SURE_VERBS)
        subject = enumerate(self.row[: self.subject])
        return any(
            w.key in terms and w.role in NOUNS and (is_sure or not at or w.key.isdigit()) for at, w in subject
        )


def keys(row: Iterable[Word]) -> frozenset[str]:
    return frozenset(word.key for word in row if word.role in TERMS)


def has(row: Iterable[Word], roles: Iterable[str]) -> bool:
    return not {word.role for word in row}.isdisjoint(roles)


def weight(terms: Iterable[str]) -> float:
    """A lone Chinese character is half a word."""
    return sum(0.5 if len(key) == 1 and key > "\u3000" else 1 for key in terms)


@lru_cache(maxsize=8192)
def clauses(text: str) -> tuple[Clause, ...]:
    found: list[Clause] = []
    topic: Row = []
    for whole, mark in _rows(words(text[:LONGEST])):
        row, former = _without_former(whole)
        at = _subject_length(row)
        if not has(row[:at], TERMS | {"self"}):
            row, at = topic + row, at + len(topic)
        topic = [word for word in row[:at] if word.role in TERMS][:12]
        if has(row, TERMS | {"value"}):
            found.append(_clause(row[:at], row[at:], former, asks=mark == "?"))
    return tuple(found)


def _rows(row: Row) -> list[tuple[Row, str]]:
    """Each clause with the mark that ends it. A label or a condition stays with the clause that it is for."""
    rows: list[tuple[Row, str]] = []
    waiting: Row = []
    for part, mark in _parts(row):
        opener = part[0].role
        is_setting = has(part, ["condition"]) or (
            opener in ("link", "report", "past") and not has(part, PREDICATES)
        )
        is_rejected = opener in ("not", "former") and 1 < len(part) < 6 and not has(part[1:], PREDICATES)
        if is_rejected and rows and not waiting:
            rows[-1][0].extend([Word("", "former"), *part[1:]])  # "Use pnpm, not npm."
        elif mark == ":":
            waiting += [*part, Word("is", "be")]
        elif is_setting and rows and rows[-1][1] == "," and mark != ",":
            rows[-1] = (rows[-1][0] + part, mark)
        elif mark == "," and (is_setting or not has(part, TERMS | {"value"})) and not has(part, ["value"]):
            waiting += part
        else:
            is_whole = waiting and waiting[-1].role == "be" and has(part, PREDICATES)
            rows.append(((waiting[:-1] if is_whole else waiting) + part, mark))
            waiting = []
    return rows or [(waiting, "")]


def _parts(row: Row) -> Iterator[tuple[Row, str]]:
    start = 0
    for at, word in enumerate(row):
        # An "and" joins two clauses where each side has a verb of its own.
        joins = word.key == "and" and has(row[start:at], PREDICATES) and has(row[at + 1 : at + 4], PREDICATES)
        if word.role == "break" or joins:
            if start < at:
                yield row[start:at], word.key
            start = at + 1


def _without_former(row: Row) -> tuple[Row, Row]:
    """Takes out "instead of X", and the "from X" of a change."""
    for at, word in enumerate(row):
        if word.role == "former" and at:
            stop = next((n for n in range(at + 2, len(row)) if row[n].role == "link"), len(row))
            return row[:at] + row[stop:], row[at + 1 : stop]
        if word.key in ("from", "by") and has(row, ["change"]):
            ends = (n for n in range(at + 2, len(row)) if row[n].key == "to" or row[n].role == "change")
            if end := next(ends, None):
                return row[:at] + row[end:], row[at + 1 : end]
    return row, []


def _subject_length(row: Row) -> int:
    """The words before the verb. A verb's form that "is" follows is a noun: "the release date is"."""
    firm = [at for at, word in enumerate(row) if word.role in ("be", "modal", "change", "not")]
    if firm and has(row[: firm[0]], ["relative"]) and row[0].role == "the":
        return firm[-1]  # "The editor that Ana uses is Vim."
    start = next(iter(firm or (at for at in range(len(row)) if _is_a_verb(row, at))), None)
    if start is not None:
        return start
    # The lexicon lacks the verb. In English, it is the word before the first link or value.
    ends = (at for at, w in enumerate(row) if at and w.role in ("link", "value") and not _is_label(row, at))
    end = next(ends, len(row))
    return end - (1 < end < len(row) and row[end - 1].role == "word" and row[end - 1].key.isascii())


def _is_a_verb(row: Row, at: int) -> bool:
    before = row[at - 1].role if at else ""
    if row[at].role in ("word", "bound"):
        return before == "self" or (row[at].past and before in NOUNS)
    return row[at].role in PREDICATES and before != "the"


def _is_label(row: Row, at: int) -> bool:
    """The first number of "Room 12 seats 8" says which room."""
    is_whole = row[at].sort == "number" and row[at].key.isdigit()
    return is_whole and 0 < at < 3 and row[at - 1].role in NOUNS and has(row[at + 2 :], ["value"])


def _says_which(subject: Row, at: int, predicate: Row) -> bool:
    """A value in the subject may only name the thing: "widget 3", "the 2025 budget", "the Monday meeting"."""
    if subject[at].role != "value":
        return False
    if subject[at].sort == "number" and subject[at].key.isdigit() and at and subject[at - 1].role in NOUNS:
        return has(predicate, TERMS | {"value"})
    return has(predicate, ["value", "name"]) and has(subject[at:], NOUNS)


def _clause(subject: Row, predicate: Row, former: Row, asks: bool) -> Clause:
    whole = subject + predicate
    subject = [
        Word(word.key, "name") if _says_which(subject, at, predicate) else word
        for at, word in enumerate(subject)
        if word.role in _IN_ORDER
    ]
    row = (*subject, *(word for word in predicate if word.role in _IN_ORDER))
    values: dict[str, set[str]] = {}
    for word in (each for each in row if each.role == "value"):
        values.setdefault(word.sort, set()).add(word.key)
    roles = frozenset("may" if word.key == "may" else word.role for word in whole)
    return Clause(
        row=row,
        subject=len(subject),
        terms=keys(row),
        values=values,
        former=frozenset(word.key for word in former if word.role in TERMS | {"value"}),
        roles=roles,
        negated=sum(word.role == "not" for word in whole) % 2 == 1,
        changed=bool(former) or has(predicate, ["change"]) or "now" in roles,
        asserted=not asks and roles.isdisjoint(("report", "past")),
    )
