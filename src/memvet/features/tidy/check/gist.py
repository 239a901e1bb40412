"""A sentence as its subject matter and its values."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from memvet.features.tidy.read.prose import plain, regex
from memvet.language.conflicts.slots import weight
from memvet.language.conflicts.words import Word, other_ways, words
from memvet.language.dates import find_dates
from memvet.language.names import SURNAMES

_MATTER = frozenset({"word", "name", "facet", "role", "kin", "verb", "one", "many", "lead"})
LIGHT = frozenset(
    {"prefer", "like", "want", "have", "need", "default", "window", "默认", "希望", *"习惯中内时自起之日"}
)
EVERYWHERE = ("weekday", "daypart", "frequency", "city", "country")
FAMILIES = dict.fromkeys(("second", "day", "workday", "month"), "time")
FAMILIES |= dict.fromkeys(("dollar", "euro", "pound", "yuan", "number"), "amount")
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
    # Whoever approves is one name, not two or three words.
    (rf"(?<=由)[{SURNAMES}][\u4e00-\u9fff]{{1,2}}?(?=审|批|签|负责|确认|对接)", r"`\g<0>`"),
    (r"(?<=晚)上限", "最多"),  # which holds no 晚上
    (r"差旅", "出差"),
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


class Gist(NamedTuple):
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
    gist = gist_of(text)
    is_general = (word.role in ("facet", "verb") or word.key[0].isdigit() for word in gist.row)
    return bool(gist.terms and gist.values) and all(is_general)


def other_words(text: str) -> list[str]:
    """What a statement on the same matter may say instead: "pnpm" for "npm". A long text needs no such help."""
    gist = gist_of(text)
    telling = (word for word in gist.row if word.sort not in EVERYWHERE) if weight(gist.terms) <= 3 else ()
    return [other for word in telling for other in other_ways(word)]


def _words(text: str, as_frequency: bool) -> list[Word]:
    """Here "every two weeks" is a length of time, unless it is set against a frequency such as daily."""
    for pattern, plainly in _RESPELLED:
        text = regex(pattern).sub(plainly, text)
    said = words(text)
    for at, (before, word) in enumerate(pairwise(said), 1):
        if as_frequency and before.key in ("every", "每") and FAMILIES.get(word.sort) == "time":
            key = f"every {word.key} {word.sort}"
            said[at] = Word(_FREQUENCIES.get(key, key), "value", "frequency")
    return said


@lru_cache(maxsize=8192)
def gist_of(text: str, as_frequency: bool = False) -> Gist:
    said = _words(text[:600], as_frequency)
    amounts = [at for at, word in enumerate(said) if word.role == "value" and word.key[0].isdigit()]
    # In "Room 12 seats 8 people", the first number says which room.
    for at in amounts[:-1]:
        if at and said[at].sort == "number" and said[at - 1].role in ("word", "name", "facet"):
            said[at] = Word(said[at].key, "name")
    row = [w for w in said if (w.role in _MATTER and w.key not in LIGHT) or w.role == "value"]
    found: dict[str, set[str]] = defaultdict(set)
    for word in (each for each in row if each.role == "value"):
        found[word.sort].add(word.key)
    terms = frozenset(word.key for word in row if word.role != "value")
    modifiers = {
        after.key: word for word, after in reversed(list(pairwise(said))) if word.role in ("word", "name")
    }
    return Gist(
        tuple(row), terms, dict(found), any(word.role in ("not", "ended") for word in said), modifiers
    )
