"""Whether a source's statement backs an entry, gives another value, or is about something else."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from memvet.text.conflicts import relation
from memvet.text.conflicts.slots import weight
from memvet.text.conflicts.words import Word, other_ways, words
from memvet.text.dates import find_dates
from memvet.text.numbers import overlap
from memvet.text.tokens import tokens
from memvet.tidy.read.prose import plain, regex

_MATTER = frozenset({"word", "name", "facet", "role", "kin", "verb", "one", "many", "lead"})
_LIGHT = frozenset(
    {"prefer", "like", "want", "have", "need", "default", "默认", "希望", *"习惯中内时自起之日"}
)
# What a company calls its customer quotes, its policy calls standard quotes. Chinese words go by their last character.
_ORDINARY = frozenset(tokens("standard normal regular ordinary general company customer client sales")) | set(
    "准通规司户外售"
)
_EVERYDAY = r"\b(?:standard|default|normal|regular|ordinary|general)\b|标准|默认|普通|常规|一般"
_EVERYWHERE = ("weekday", "daypart", "frequency", "city", "country")
_FAMILIES = dict.fromkeys(("second", "day", "workday", "month"), "time")
_FAMILIES |= dict.fromkeys(("dollar", "euro", "pound", "yuan", "number"), "amount")
_ASIDE = (
    r" ?[(（](?:[^()（）]{0,60}(?:\d{4}|\.md|see |per |source|confirmed|来源|出处|依据|见|确认)[^()（）]{0,60})[)）]"
    r"|^\[[ x]\] |[,，;；]? ?(?:\b(?:see|per|source:)|[详参]?见|来源[:：]) ?`?[\w/.\u4e00-\u9fff-]{1,80}\.\w{2,4}`?"
)
_RESPELLED = (
    # "Stand-up" is one word, and "conclusion first" gives no number.
    (r"(?<=[a-z])-(?=(?:up|off|out|in|on)s?\b)| first(?=\W*$|[,;]| in )", ""),
    (r"\b(?:bi-?weekly|fortnightly|every (?:other|second) week)\b|每?隔周|每?双周", " every 14 days "),
    (r"\b(once|twice|times) (?:a|per) (?=hour|day|week|month|quarter|year)", r"\1 every "),
    (r"(?<=[\d两二三四 ]周)一次", " 1 次"),
    (r"\bquotation", "quote"),
    (r"[国境]内", " domestic "),
    (r"国际|[国境海]外", " international "),
)
_FREQUENCIES = {
    "every 1 day": "daily",
    "every 86400 second": "daily",
    "every 7 day": "weekly",
    "every 1 month": "monthly",
    "every 3 month": "quarterly",
    "every 12 month": "yearly",
}


class Match(NamedTuple):
    agrees: bool
    closeness: float


class _Gist(NamedTuple):
    row: tuple[Word, ...]  # subject matter and values, in order
    terms: frozenset[str]
    values: dict[str, set[str]]  # by unit or sort
    negated: bool
    modifiers: dict[str, Word]  # by the key of the word that each stands right before


def without_asides(text: str) -> str:
    """An entry less its stamp and its pointers: "(2026-03-01)", "see policy.md"."""
    text = regex(_ASIDE).sub("", plain(text))
    stamp = next(iter(find_dates(text[:30])), None)
    if not stamp or stamp.start > 1:
        return text
    return regex(r"^(?: \d\d:\d\d)?[:：\]— -]*").sub("", text[stamp.end :])


def lacks_a_subject(text: str) -> bool:
    """Whether it gives a figure but does not say for what, as in "valid for 90 days"."""
    gist = _gist(text)
    is_general = (word.role in ("facet", "verb") or word.key[0].isdigit() for word in gist.row)
    return bool(gist.terms and gist.values) and all(is_general)


def other_words(text: str) -> list[str]:
    """What a statement on the same matter may say instead: "pnpm" for "npm". A long text needs no such help."""
    gist = _gist(text)
    telling = (word for word in gist.row if word.sort not in _EVERYWHERE) if weight(gist.terms) <= 3 else ()
    return [other for word in telling for other in other_ways(word)]


def _words(text: str, as_frequency: bool) -> list[Word]:
    """Here "every two weeks" is a length of time, unless it is set against a frequency such as daily."""
    for pattern, plainly in _RESPELLED:
        text = regex(pattern).sub(plainly, text)
    said = words(text)
    for at, (before, word) in enumerate(pairwise(said), 1):
        if as_frequency and before.key in ("every", "每") and _FAMILIES.get(word.sort) == "time":
            key = f"every {word.key} {word.sort}"
            said[at] = Word(_FREQUENCIES.get(key, key), "value", "frequency")
    return said


@lru_cache(maxsize=8192)
def _gist(text: str, as_frequency: bool = False) -> _Gist:
    said = _words(text[:600], as_frequency)
    amounts = [at for at, word in enumerate(said) if word.role == "value" and word.key[0].isdigit()]
    # In "Room 12 seats 8 people", the first number says which room.
    for at in amounts[:-1]:
        if at and said[at].sort == "number" and said[at - 1].role in ("word", "name", "facet"):
            said[at] = Word(said[at].key, "name")
    row = [w for w in said if (w.role in _MATTER and w.key not in _LIGHT) or w.role == "value"]
    found: dict[str, set[str]] = defaultdict(set)
    for word in (each for each in row if each.role == "value"):
        found[word.sort].add(word.key)
    terms = frozenset(word.key for word in row if word.role != "value")
    modifiers = {
        after.key: word for word, after in reversed(list(pairwise(said))) if word.role in ("word", "name")
    }
    return _Gist(
        tuple(row), terms, dict(found), any(word.role in ("not", "ended") for word in said), modifiers
    )


def compare(entry: str, statement: str, context: str = "") -> Match | None:
    """`context` is the statement's headings, which may name what it leaves unsaid."""
    ours, theirs, around = _gist(entry), _gist(statement), _gist(context).terms
    if "frequency" in ours.values or "frequency" in theirs.values:
        ours, theirs = _gist(entry, True), _gist(statement, True)
    shared = weight(ours.terms & theirs.terms)
    covered = weight(ours.terms & (theirs.terms | around)) / (weight(ours.terms) or 1)
    closeness = covered + shared / (weight(ours.terms | theirs.terms) or 1)
    closeness += 0.3 * bool(regex(_EVERYDAY).search(statement))
    if ours.row and ours.row == theirs.row and ours.negated == theirs.negated:
        return Match(True, 3)
    if (ours.terms and covered < 0.4) or _is_another_thing(ours, theirs, around):
        return None
    same, other = _values(ours, theirs)
    is_about_it = covered >= 0.6 or (covered >= 0.5 and shared >= 2)
    if other:
        is_plain = len(other) == 1 and is_about_it
        clashes = not _is_another_slot(ours, theirs) and (
            is_plain or relation(statement, entry) == "conflict"
        )
        return Match(False, closeness) if clashes else None
    # With no value to differ in, it takes a negation or a whole word: one Chinese character is a turn of phrase.
    may_clash = ours.negated != theirs.negated or weight(ours.terms - theirs.terms - around) >= 1
    if may_clash and relation(statement, entry) == "conflict":
        return Match(False, closeness)
    if not is_about_it or same < ours.values.keys() - {"date"} or _is_another_slot(ours, theirs):
        return None
    if (ours.row == theirs.row and ours.negated != theirs.negated) or _is_another_role(ours, theirs):
        return Match(False, closeness)
    is_same = bool(same) or (ours.negated == theirs.negated and not _goes_otherwise(ours, theirs))
    return Match(True, closeness + 0.01) if is_same else None


def _values(ours: _Gist, theirs: _Gist) -> tuple[set[str], set[str]]:
    """The entry's sorts of value that the statement repeats, and those to which it gives another."""
    same, other = set(), set()
    for sort, keys in ours.values.items():
        kin = {each for each in theirs.values if _FAMILIES.get(each, each) == _FAMILIES.get(sort, sort)}
        alike = [theirs.values[each] for each in kin if each == sort or "number" in (each, sort)]
        if any(all(overlap({key}, each) for key in keys) for each in alike):
            same.add(sort)
        elif alike or kin - ours.values.keys():
            other.add(sort)
    return same, other


def _is_another_thing(ours: _Gist, theirs: _Gist, around: frozenset[str]) -> bool:
    """Each has a name of its own, or a word before the first that they share: "enterprise quotes"."""
    first = next((word.key for word in ours.row if word.key in theirs.terms), None)
    names = [
        {w.key for w in a.row if _is_name(w)} - b.terms - around for a, b in ((ours, theirs), (theirs, ours))
    ]
    # Two names tell two things apart where a value is at stake; elsewhere the name may be the value.
    if first is None or (all(names) and ours.values and theirs.values):
        return all(names)
    mine, yours = (gist.modifiers.get(first) for gist in (ours, theirs))
    if not mine or not yours or {mine.key, yours.key} & _LIGHT:
        return False
    is_apart = mine.key not in theirs.terms | around and yours.key not in ours.terms
    return is_apart and not {mine.key, yours.key} <= _ORDINARY


def _is_name(word: Word) -> bool:
    return word.role == "name" or (word.role == "word" and word.key[-1].isdigit())


def _is_another_slot(ours: _Gist, theirs: _Gist) -> bool:
    """A quote's validity is not its deadline, and a minimum is no maximum."""
    slots = [
        {w.key for w in a.row if w.role in ("facet", "verb")} - b.terms
        for a, b in ((ours, theirs), (theirs, ours))
    ]
    bounds = {"least", "limit"}
    return bool(slots[0] & bounds and slots[1] & bounds) or bool(
        slots[0] - bounds and slots[1] - bounds and len(ours.terms) < 4
    )


def _is_another_role(ours: _Gist, theirs: _Gist) -> bool:
    """All else being equal, one gives the say to a manager and the other to a director."""
    mine, yours = ([w for w in a.row if w not in b.row] for a, b in ((ours, theirs), (theirs, ours)))
    return all(
        any(word.role in ("role", "name") for word in own[:2])
        and len(own) <= 2
        and own[0] not in (ours.row[0], theirs.row[0])
        for own in (mine, yours)
    )


def _own_runs(gist: _Gist, other: _Gist) -> Iterator[tuple[str, str]]:
    """The shared words on either side of each whole word that only this one has."""
    shared = [at for at, word in enumerate(gist.row) if word.key in other.terms]
    for start, end in pairwise(shared):
        if weight({word.key for word in gist.row[start + 1 : end]}) >= 1:
            yield gist.row[start].key, gist.row[end].key


def _goes_otherwise(ours: _Gist, theirs: _Gist) -> bool:
    """Both go on from the same word to one of their own: "sent by email", "sent by post"."""
    if set(_own_runs(ours, theirs)) & set(_own_runs(theirs, ours)):
        return True
    last = next((word.key for word in reversed(ours.row) if word.key in theirs.terms), None)
    after = [next((b.key for a, b in pairwise(gist.row) if a.key == last), None) for gist in (ours, theirs)]
    return all(after) and after[1] not in ours.terms
