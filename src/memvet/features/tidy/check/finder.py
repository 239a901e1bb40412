"""The few of many texts that are worth comparing with another."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Generic, TypeVar

from memvet.language.comparison import other_words
from memvet.language.terms import tokens

Item = TypeVar("Item")

# A word that so many texts hold does not tell them apart, and following it up would be quadratic.
_COMMON = 200


class Finder(Generic[Item]):
    def __init__(self, texts: Mapping[Item, str]) -> None:
        self._size = len(texts)
        self._holding: dict[str, list[Item]] = defaultdict(list)
        for item, text in texts.items():
            for token in set(tokens(text)):
                self._holding[token].append(item)

    def near(self, text: str, limit: int) -> list[Item]:
        """Those that share the most telling words with it."""
        if not self._size:
            return []
        asked = dict.fromkeys(tokens(", ".join((text, *other_words(text)))))
        lists = sorted(filter(None, map(self._holding.get, asked)), key=len)
        scores = Counter[Item]()
        for holding in [each for each in lists if len(each) <= _COMMON] or lists[:1]:
            rarity = math.log(1 + self._size / len(holding))
            scores.update(dict.fromkeys(holding[:_COMMON], round(rarity * 100)))
        best = heapq.nlargest(limit, scores, key=scores.__getitem__)
        return [item for item in best if scores[item] * 3 >= scores[best[0]]]

    def share(self, text: str, other: str) -> float:
        """How much of a text the other has, the rarer words counting for more."""
        found = set(tokens(other))
        weights = {
            each: math.log(2 + self._size / (len(self._holding.get(each, ())) or 3)) for each in tokens(text)
        }
        return sum(weight for each, weight in weights.items() if each in found) / (sum(weights.values()) or 1)
