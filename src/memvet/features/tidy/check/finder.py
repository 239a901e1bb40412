"""The few of many texts that are worth comparing with another."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from functools import lru_cache
from typing import Generic, TypeVar

from memvet.language.comparison import other_words
from memvet.language.numbers import values_and_dates
from memvet.language.terms import search_terms
from memvet.language.vocabulary import GENERIC_WORDS, STRAY

Item = TypeVar("Item")

# A word that so many texts hold does not tell them apart, and following it up would be quadratic.
_COMMON = 200


class Finder(Generic[Item]):
    def __init__(self, tokens: Mapping[Item, Set[str]]) -> None:
        self._size = len(tokens)
        self._holding: dict[str, list[Item]] = defaultdict(list)
        for item, held in tokens.items():
            for token in held:
                self._holding[token].append(item)

    def near(self, asked: Set[str], limit: int) -> list[Item]:
        """Those that share the most telling tokens with it."""
        lists = sorted(filter(None, map(self._holding.get, sorted(asked))), key=len)
        scores = Counter[Item]()
        for holding in [each for each in lists if len(each) <= _COMMON] or lists[:1]:
            rarity = math.log(1 + self._size / len(holding))
            scores.update(dict.fromkeys(holding[:_COMMON], round(rarity * 100)))
        best = heapq.nlargest(limit, scores, key=scores.__getitem__)
        return [item for item in best if scores[item] * 3 >= scores[best[0]]]

    def rarity(self, tokens: Set[str]) -> float:
        """Of holding any of them; 0 if no text does."""
        holding = sum(len(self._holding.get(each, ())) for each in tokens)
        return math.log(2 + self._size / holding) if holding else 0


def sought(text: str) -> frozenset[str]:
    """The words by which to look for a text on the same matter."""
    return words_of(", ".join((without_figures(text), *other_words(text))))


@lru_cache(maxsize=8192)
def words_of(text: str) -> frozenset[str]:
    return frozenset(search_terms(text))


def topic_of(text: str) -> frozenset[str]:
    """The words that say what it is about: no figures, and none that any text might have."""
    return frozenset(each for each in words_of(text) - GENERIC_WORDS - STRAY if not each[0].isdigit())


@lru_cache(maxsize=16)
def without_figures(text: str) -> str:
    """A figure is what a source changes, so it does not say which passage is meant. A bare number may."""
    for each in reversed(values_and_dates(text[:2000])):
        if each.unit or not text[each.end - 1].isdigit():
            text = f"{text[: each.start]} {text[each.end :]}"
    return text
