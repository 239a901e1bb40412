"""Which passages most likely speak of an entry, in whatever words. It only chooses what to compare and to show."""

import math
from collections.abc import Sequence, Set
from functools import lru_cache

from memvet.features.tidy.check.finder import Finder, sought, without_figures, words_of
from memvet.features.tidy.check.synonyms import synonyms
from memvet.features.tidy.read.prose import regex
from memvet.features.tidy.read.sources import Statement
from memvet.language.numbers import values_and_dates
from memvet.language.terms import is_unspaced
from memvet.language.vocabulary import GENERIC_WORDS, STRAY

_CANDIDATES = 32
# Beside an entry's very word in the passage: a synonym, a word above it, and one in the sentence before.
_SYNONYM, _ABOVE, _BEFORE = 0.8, 0.8, 0.5
_ROOTS = 0.5  # their part of a rank, beside whole words
# What figures add: of the same sort, in the same unit, of the same amount.
_MEASURED = (0.35, 0.25, 0.2)
# Of a word's weight, what is left if no passage has it, and if any text might.
_UNKNOWN, _GENERIC = 0.4, 0.3
_LENGTH, _HEADING = 0.05, 0.6
_DURATIONS = dict.fromkeys(("second", "day", "workday", "month"), "duration")


class Ranking:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._finder = Finder({each: _tokens(each.text) | _tokens(_around(each)) for each in statements})
        self._unknown = max(1, math.log(2 + len(statements)) * _UNKNOWN)

    def shares(self, text: str, *passages: str) -> list[float]:
        """How much of the text's very words each has. A rare one counts for more, and one that none has for little."""
        weights = {word: self._finder.rarity({word}) or 1 for word in sorted(words_of(without_figures(text)))}
        total = sum(weights.values()) or 1
        return [sum(weights[word] for word in weights if word in words_of(each)) / total for each in passages]

    def ranked(self, text: str) -> list[tuple[Statement, float]]:
        """The best first. One that has all its words has a rank of about 1."""
        asked = without_figures(text)
        words, roots = self._weights(words_of(asked)), self._weights(_roots(asked))
        ours = _measures(text)

        def rank(passage: Statement) -> float:
            parts = {
                1: _tokens(passage.text),
                _ABOVE: _tokens(_around(passage)),
                _BEFORE: _tokens(passage.before),
            }
            found = (1 - _ROOTS) * _held(words, parts) + _ROOTS * _held(roots, parts)
            alike = zip(_MEASURED, ours, _measures(passage.text), strict=True)
            found *= 1 + sum(weight * len(a & b) / len(a) for weight, a, b in alike if a)
            # A heading says nothing itself, and a long passage holds many words by chance.
            found *= (
                _HEADING if passage.above.endswith(passage.text) or passage.text == passage.caption else 1
            )
            return found - _LENGTH * math.log(max(len(words_of(passage.text)) / 20, 1))

        near = self._finder.near(sought(text).union(roots, *map(synonyms, words)), _CANDIDATES)
        return sorted(((each, rank(each)) for each in near), key=lambda each: -each[1])

    def _weights(self, tokens: frozenset[str]) -> dict[str, float]:
        rarity = self._finder.rarity
        return {
            each: (rarity({each}) or rarity(synonyms(each)) or self._unknown) ** 1.5
            * (_GENERIC if each in GENERIC_WORDS or each in STRAY else 1)
            for each in sorted(tokens)
        }


def _around(passage: Statement) -> str:
    return f"{passage.above} {passage.label}"


def _held(weights: dict[str, float], parts: dict[float, frozenset[str]]) -> float:
    """`parts` are the passage and what is near it, by how much each counts."""
    held: dict[str, float] = {}
    for near, tokens in parts.items():
        for each in weights if tokens else ():
            if each in tokens or not tokens.isdisjoint(synonyms(each)):
                held[each] = max(held.get(each, 0), near * (1 if each in tokens else _SYNONYM))
    return sum(weights[each] * held[each] for each in held) / (sum(weights.values()) or 1)


@lru_cache(maxsize=8192)
def _tokens(text: str) -> frozenset[str]:
    """With the initials of its names: HR for Human Resources."""
    names = regex(r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+){1,3})").findall(text)
    return words_of(text).union(_roots(text), ("".join(filter(str.isupper, each)).lower() for each in names))


def _roots(text: str) -> frozenset[str]:
    """What a word shares with its kin: "probation" with "probationary", and 调薪 with 调两次薪."""
    return frozenset(root for word in words_of(text) for root in (word if is_unspaced(word) else [word[:5]]))


@lru_cache(maxsize=8192)
def _measures(text: str) -> tuple[Set[object], ...]:
    units = {unit for unit, _ in figures(text)}
    return {_DURATIONS.get(unit, unit) for unit in units if unit}, units, figures(text)


@lru_cache(maxsize=8192)
def figures(text: str) -> set[tuple[str, object]]:
    # Contracts give a figure twice: "fifteen (15) days".
    once = regex(r"[a-z-]+ \((\d[\d,.]*%?)\)").sub(r"; \1", text)
    return {(each.unit, each.amount) for each in values_and_dates(once)}
