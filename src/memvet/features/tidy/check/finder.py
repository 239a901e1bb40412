"""The few of many texts that are worth comparing with another."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from memvet.language.comparison import other_words
from memvet.language.numbers import values
from memvet.language.terms import search_terms
from memvet.language.vocabulary import GENERIC_WORDS, STRAY

Item = TypeVar("Item")

# A word that so many texts hold does not tell them apart, and following it up would be quadratic.
_COMMON = 200


class Finder(Generic[Item]):
    def __init__(self, texts: Mapping[Item, str]) -> None:
        self._size = len(texts)
        self._holding: dict[str, list[Item]] = defaultdict(list)
        for item, text in texts.items():
            for token in words_of(text):
                self._holding[token].append(item)

    def near(self, text: str, limit: int) -> list[Item]:
        """Those that share the most telling words with it."""
        if not self._size:
            return []
        asked = dict.fromkeys(search_terms(", ".join((_without_figures(text), *other_words(text)))))
        lists = sorted(filter(None, map(self._holding.get, asked)), key=len)
        scores = Counter[Item]()
        for holding in [each for each in lists if len(each) <= _COMMON] or lists[:1]:
            rarity = math.log(1 + self._size / len(holding))
            scores.update(dict.fromkeys(holding[:_COMMON], round(rarity * 100)))
        best = heapq.nlargest(limit, scores, key=scores.__getitem__)
        return [item for item in best if scores[item] * 3 >= scores[best[0]]]

    def weights(self, text: str) -> dict[str, float]:
        """Each word's share of the text. A rare one counts for more, and one that no text has for little."""
        found = {
            word: math.log(2 + self._size / len(self._holding[word])) if word in self._holding else 1
            for word in words_of(_without_figures(text))
        }
        total = sum(found.values())
        return {word: weight / total for word, weight in found.items()}


@lru_cache(maxsize=8192)
def words_of(text: str) -> frozenset[str]:
    return frozenset(search_terms(text))


def topic_of(text: str) -> frozenset[str]:
    """The words that say what it is about: no figures, and none that any text might have."""
    return frozenset(each for each in words_of(text) - GENERIC_WORDS - STRAY if not each[0].isdigit())


@lru_cache(maxsize=16)
def _without_figures(text: str) -> str:
    """A figure is what a source changes, so it does not say which passage is meant. A bare number may."""
    for each in reversed(values(text[:2000])):
        text = f"{text[: each.start]} {text[each.end :]}" if each.unit else text
    return text
