"""Whether a source's statement backs an entry, gives another value, or is about something else."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from memvet.text.amounts import overlap
from memvet.text.conflicts import leads, relation
from memvet.text.dates import find_dates
from memvet.text.numbers import values
from memvet.text.patterns import narrow
from memvet.text.slots import weight
from memvet.text.tokens import tokens
from memvet.text.words import Word, words
from memvet.tidy.sentences import plain, regex

Item = TypeVar("Item")

_MATTER = frozenset({"word", "name", "facet", "role", "kin", "verb", "one", "many", "lead"})
_LIGHT = frozenset(
    {"prefer", "like", "want", "have", "need", "default", "默认", "希望", *"习惯中内时自起之日"}
)
# What a company calls its customer quotes, its policy calls standard quotes. Stems, and last characters.
_ORDINARY = frozenset(
    {
        "standard",
        "normal",
        "regular",
        "ordinari",
        "general",
        "compani",
        "custom",
        "client",
        "sale",
        *"准通规司户外售",
    }
)
_EVERYDAY = r"\b(?:standard|default|normal|regular|ordinary|general)\b|标准|默认|普通|常规|一般"
_FAMILIES = dict.fromkeys(("second", "day", "workday", "month"), "time")
_FAMILIES |= dict.fromkeys(("dollar", "euro", "pound", "yuan", "number"), "amount")
_ASIDE = (
    r" ?[(（](?:[^()（）]{0,60}(?:\d{4}|\.md|see |per |source|confirmed|来源|见|确认)[^()（）]{0,60})[)）]"
    r"|^\[[ x]\] |[,，;；]? ?(?:\b(?:see|per|source:)|[详参]?见|来源[:：]) ?`?[\w/.\u4e00-\u9fff-]{1,80}\.\w{2,4}`?"
)
_FORMER = (
    r" ?[(（](?:previously|formerly|was|down from|up from|not|instead of|no longer|原|此前|之前|不再)[^()（）]{0,60}[)）]"
    r"|,? (?:instead of|rather than|down from|up from|replacing) (?:(?! (?:for|in|when) )[^,.;]){1,40}"
    r"|, (?:not|no longer|previously) [^,.;]{0,12}\d[^,.;]{0,20}"
    r"|[，,](?:不再是|而不是|而非|原为|原来是|此前为)[^，。；]{1,20}"
)
_PAST = (
    r"^\W*(?:previously|formerly|before|until now|under the (?:old"
    r"|previous)|the (?:old|previous|former|earlier) )|\bused to\b"
    r"|\b(?:issued|sent|signed|made|placed|created) before\b|\b(?:was|were) valid\b"
    r"|^\W*(?:原(?![则料始件因])|旧|此前|之前|以前|过去)|[日月]之?前(?:已|发出|签)"
)
_RESPELLED = (
    # "Stand-up" is one word, and "conclusion first" gives no number.
    (r"(?<=[a-z])-(?=(?:up|off|out|in|on)s?\b)| first(?=\W*$|[,;]| in )", ""),
    (r"\b(?:bi-?weekly|fortnightly|every (?:other|second) week)\b|每?隔周|每?双周", " every 14 days "),
    (r"\b(once|twice|times) (?:a|per) (?=hour|day|week|month|quarter|year)", r"\1 every "),
    (r"(?<=[\d两二三四 ]周)一次", " 1 次"),
    (r"\bquotation", "quote"),
)
_FREQUENCIES = {
    "every 1 day": "daily",
    "every 86400 second": "daily",
    "every 7 day": "weekly",
    "every 1 month": "monthly",
    "every 3 month": "quarterly",
    "every 12 month": "yearly",
}
_CANDIDATES = 12
# A word that so many statements hold does not tell them apart, and following it up would be quadratic.
_COMMON = 200


class Match(NamedTuple):
    agrees: bool
    closeness: float


class _Gist(NamedTuple):
    row: tuple[Word, ...]  # subject matter and values, in order
    terms: frozenset[str]
    values: dict[str, set[str]]  # by unit or sort
    negated: bool
    modifiers: dict[str, Word]  # by the key of the word that each stands right before


def gist_text(text: str) -> str:
    """An entry less its stamp and its pointers: "(2026-03-01)", "see policy.md"."""
    text = regex(_ASIDE).sub("", plain(text))
    stamp = next(iter(find_dates(text[:30])), None)
    return text[stamp.end :].lstrip(":：]—- ") if stamp and stamp.start <= 1 else text


def present_text(text: str) -> str | None:
    """A statement less the value that it gives up; None if it is only about the past."""
    if regex(_PAST).search(narrow(text)):
        return None
    text = regex(_FORMER).sub("", text)
    if not regex(r"\bfrom\b|[由从]").search(text):
        return text
    for old, new in pairwise(values(text)):
        lead = regex(r"(?:\bfrom|[由从](?:原来的|原先的|原)?) ?$").search(text[: old.start])
        between = text[old.end : new.start]
        is_change = regex(
            r"chang|reduc|rais|cut|short|extend|increas|lower|mov|drop|ris|go(?:es)? |[改调缩延提降增减变]"
        )
        if (
            lead
            and len(between) < 12
            and regex(r"\bto\b|[为至到成]").search(between)
            and is_change.search(text)
        ):
            return text[: lead.start()] + between.lstrip() + text[new.start :]
    return text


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
        is_other_case = len(other) > 1 or not is_about_it or _is_another_slot(ours, theirs)
        return (
            Match(False, closeness) if not is_other_case or relation(statement, entry) == "conflict" else None
        )
    # With no value to differ in, it takes a negation or a whole word: one Chinese character is a turn of phrase.
    may_clash = ours.negated != theirs.negated or weight(ours.terms - theirs.terms - around) >= 1
    if may_clash and relation(statement, entry) == "conflict":
        return Match(False, closeness)
    if not is_about_it or same < ours.values.keys() - {"date"} or _is_another_slot(ours, theirs):
        return None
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


class Finder(Generic[Item]):
    """The few of many texts that share the most telling words with another."""

    def __init__(self, items: Sequence[Item], texts: Iterable[str]) -> None:
        self._items = items
        self._holding: dict[str, list[int]] = defaultdict(list)
        for at, text in enumerate(texts):
            for token in set(tokens(text)):
                self._holding[token].append(at)

    def near(self, text: str, limit: int = _CANDIDATES) -> list[Item]:
        if not self._items:
            return []
        asked = dict.fromkeys(tokens(f"{text} {', '.join(leads(text[:200]))}"))
        lists = sorted(filter(None, map(self._holding.get, asked)), key=len)
        scores: Counter[int] = Counter()
        for holding in [each for each in lists if len(each) <= _COMMON] or lists[:1]:
            rarity = math.log(1 + len(self._items) / len(holding))
            scores.update(dict.fromkeys(holding[:_COMMON], round(rarity * 100)))
        best = heapq.nlargest(limit, scores, key=scores.__getitem__)
        return [self._items[at] for at in best if scores[at] * 3 >= scores[best[0]]]
