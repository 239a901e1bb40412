"""A query as terms: what each of its words, characters and dates is worth, and which may find a record."""

import re
from collections import Counter
from collections.abc import Iterator, Set
from datetime import date
from itertools import chain, islice

from memvet.language.categories import categories_named
from memvet.language.dates import find_dates
from memvet.language.terms import is_unspaced, search_terms, split
from memvet.language.vocabulary import EVERYDAY_WORDS, GENERIC_WORDS, LIGHT_WORDS, OTHER_FORM, STRAY
from memvet.model.scope import View
from memvet.storage.ledger.indexing import period_tokens
from memvet.storage.ledger.postings import Occurrences
from memvet.storage.ledger.search import THOROUGH, Search, Term, rarest, rarity

# What a match is worth, where one of the query's words is 1.
_LIGHT = 0.5
_KIN = 0.7
_MEMBER = 0.4
_FRAGMENT = 0.5
_PERIOD = 2.0
# One stem that starts with another is often its kin (photo, photograph), and surely so from six letters on.
_KIN_LETTERS = 4
_SURE_KIN_LETTERS = 6
_MOST_KIN = 12
_MOST_PERIODS = 4
_MOST_LONE = 4
_LONE_HOLDERS = 200
# Verbs of one character, which pair with whatever stands beside them: 平时喝什么, 喜欢喝咖啡.
_VERB_ASKED = "([吃喝住玩穿养叫])(?:什么|什麼|啥|在?哪)"
_WHEN = (
    "when d",
    "when w",
    "when is",
    "how long ago",
    "what year",
    "which year",
    "什么时候",
    "何时",
    "哪天",
    "哪年",
)
# Korean joins these to a word of one syllable, which the index then holds as a pair.
_JOINED = "이가에도의고아어"


class Wording:
    """A query's words, sorted by how much they say. A weak one adds to a record's score, but finds none."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.in_order, characters, fragments = split(text)
        self.words = set(self.in_order)
        self.characters, self.fragments = set(characters), set(fragments)
        self.singles = {word for word in self.words if len(word) == 1 and is_unspaced(word)}
        self.stray = self.words & STRAY | {word for word in self.singles if "ぁ" <= word <= "ー"}
        self.asks_when = any(each in text.lower() for each in _WHEN)
        self.categories = list(categories_named(self.words))
        self._asked_for = {word for category in self.categories for word in category.name}
        # "Go" in the middle of a sentence is a name.
        names = search_terms(" ".join(word for word in text.split()[1:] if word.isascii() and word.istitle()))
        self.everyday = (self.words & EVERYDAY_WORDS).difference(names)
        self.topics = self._topics()
        self.generic = self._outweighed()
        # What is all that was asked, or was typed as a word, finds a record however little it says.
        typed = self.words if len(self.words) == 1 else set(text.split()) - STRAY
        self.weak = self.generic | (self.stray | self.singles if self.topics else self.stray) - typed

    def _topics(self) -> set[str]:
        """What the query is about, apart from the category that it asks for."""
        plain = self.everyday | self._asked_for
        # A pair that runs into one of those is seldom a word itself, as 目用 in 项目用.
        taken = set("".join(filter(is_unspaced, plain)))
        return {word for word in self.words - plain - self.stray - self.singles if taken.isdisjoint(word)}

    def _outweighed(self) -> set[str]:
        """A generic word finds only where little else is asked: "What do I like?", not "What is Mars like?"."""
        if self.topics:
            return self.everyday & GENERIC_WORDS
        if self.categories:
            return self.everyday & GENERIC_WORDS - self._asked_for
        return self.everyday & LIGHT_WORDS if self.everyday - GENERIC_WORDS else set()

    def enough(self) -> Iterator[tuple[Set[str], float]]:
        """Weak tokens, and how many of them find a record together."""
        if self.fragments or len(self.in_order) > 1:
            sentence = self.characters | self.singles
            yield sentence.difference(self.stray, *self.generic), max(2, len(sentence) / 2)
        yield self.generic, 2
        if self.characters:
            yield set(re.findall(_VERB_ASKED, self.text)), 1

    def lone_characters(self) -> set[str]:
        openers = self.characters.intersection(_bare(each[:2]) for each in self.text.split())
        return (self.singles | openers) - self.stray - STRAY


class Query:
    def __init__(self, search: Search, text: str, view: View) -> None:
        self._search, self._view = search, view
        self.wording = wording = Wording(text)
        words = list(dict.fromkeys(wording.in_order))
        periods, only_periods = _periods(text, view)
        stems = [word for word in words if _may_have_kin(word)][:_MOST_KIN]
        wanted = wording.words.union(
            wording.characters,
            wording.fragments,
            filter(None, map(OTHER_FORM.get, words)),
            (stem[:end] for stem in stems for end in range(_KIN_LETTERS, len(stem))),
            *(category.members for category in wording.categories),
            *periods,
        )
        self._total = search.total(view.scopes)
        self._found = search.postings.read(view.scopes, list(wanted), stems)
        self.terms = rarest(
            chain(
                (term for word in words for term in self._word(word, word in stems)),
                (self._term([each], 1) for each in sorted(wording.characters - wording.words)),
                (self._term([each], _FRAGMENT) for each in sorted(wording.fragments - wording.words)),
                (self._term(each.members, _MEMBER, not wording.topics) for each in wording.categories),
                (self._term(period, _PERIOD, only_periods) for period in periods),
            )
        )

    def _rarity(self, token: str) -> float:
        return rarity(self._found.get(token, Occurrences()).size, self._total)

    def _term(self, forms: list[str], weight: float, finds: bool = False) -> Term:
        found = [self._found[form] for form in forms if form in self._found]
        worth = weight * rarity(sum(each.size for each in found), self._total)
        return Term([(each, worth) for each in found], finds)

    def _word(self, word: str, with_kin: bool) -> Iterator[Term]:
        forms = [word, OTHER_FORM[word]] if word in OTHER_FORM else [word]
        term = self._term(forms, _LIGHT if word in LIGHT_WORDS else 1, word not in self.wording.weak)
        doubtful = Term([], finds=False)
        for other in sorted(self._found) if with_kin else ():
            if other != word and (other.startswith(word) or word.startswith(other)) and _may_have_kin(other):
                worth = _KIN * min(self._rarity(word), self._rarity(other))
                is_sure = min(len(word), len(other)) >= _SURE_KIN_LETTERS
                (term if is_sure else doubtful).forms.append((self._found[other], worth))
        yield term._replace(everyday=word in self.wording.everyday)
        yield doubtful

    def by_weak_words(self) -> dict[int, float]:
        """Records that hold enough of what finds nothing alone, as 一只猫，叫咪咪 does of 猫叫什么."""
        found = dict.fromkeys(self._by_lone_characters(), 1.0)
        for weak, least in self.wording.enough():
            counts: Counter[int] = Counter()
            held = [self._found[each] for each in weak if each in self._found]
            for occurrences in held if len(held) >= least else ():
                counts.update(seq for seq, _ in islice(occurrences.newest(), THOROUGH // len(held)))
            found |= {seq: count for seq, count in counts.items() if count >= least}
        return found

    def _by_lone_characters(self) -> Iterator[int]:
        """A character that is a word in both: 车 of 我的车是什么牌子 is in 我的车很旧, and not in 火车票."""
        for character in sorted(self.wording.lone_characters() & self._found.keys())[:_MOST_LONE]:
            holders = dict(islice(self._found[character].newest(), THOROUGH))
            sketches = self._search.best_in_view(holders, self._view, _LONE_HOLDERS)
            yield from (seq for seq, each in sketches.items() if character in map(_bare, each.words.split()))


def _periods(text: str, view: View) -> tuple[list[list[str]], bool]:
    """The tokens of each period named, and whether they are all that is asked: "What happened yesterday?"."""
    spans = find_dates(text, date.fromisoformat(view.day.iso))[:_MOST_PERIODS]
    for span in reversed(spans):
        text = f"{text[: span.start]} {text[span.end :]}"
    alone = bool(spans) and set(search_terms(text)) <= {*LIGHT_WORDS, "happen", "发生", "做"}
    return [period_tokens(span.first, span.last) for span in spans], alone


def _bare(word: str) -> str:
    return word[0] if len(word) == 2 and word[1] in _JOINED else word


def _may_have_kin(word: str) -> bool:
    return len(word) >= _KIN_LETTERS and word.isascii() and word.isalpha() and word not in LIGHT_WORDS
