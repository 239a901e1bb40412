"""A query as terms: what each of its words, characters and dates is worth, and which may find a record."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import islice

from memvet.ledger.postings import Occurrences
from memvet.ledger.profiles import period_tokens
from memvet.ledger.search import THOROUGH, Search, Term, rarest, rarity
from memvet.model.scope import View
from memvet.text.dates import find_dates
from memvet.text.fold import squeeze
from memvet.text.tokens import is_unspaced, split, tokens
from memvet.text.vocabulary import EVERYDAY_WORDS, GENERIC_WORDS, LIGHT_WORDS, OTHER_FORM, STRAY

_LIGHT = 0.5
_KIN = 0.7
_CHARACTER = 1.0
_FRAGMENT = 0.5
_PERIOD = 2.0
# One stem that starts with another is often its kin (photo, photograph), and surely so from six letters on.
_KIN_LETTERS = 4
_SURE_KIN_LETTERS = 6
_MOST_KIN = 12
_MOST_PERIODS = 4
_MOST_LONE = 4
_LONE_HOLDERS = 200
# The kind of thing that is asked for: which package manager, 什么颜色, 哪家公司, どんな音楽, 무슨 색.
_ASKED_FOR = (
    r"(?i)\b(?:what|which) (?:(?:kind|sort|type)s? of )?"
    r"((?:(?!(?:is|are|was|were|the|an?|of|about)\b)[\w-]{1,30} ){1,3}?)"
    r"(?:do|does|did|am|is|are|should|have|would|can)\b"
    r"|(?:什么|什麼|啥|哪|どの|どんな|何の|어떤 |무슨 |어느 )(\w{1,5})"
)
# Verbs of one character, which pair with whatever stands beside them: 平时喝什么, 喜欢喝咖啡.
_VERB_ASKED = "([吃喝住玩穿养叫])(?:什么|什麼|啥|在?哪)"
# Korean joins these to a word of one syllable, which the index then holds as a pair.
_JOINED = "이가에도의고아어"


class Query:
    def __init__(self, search: Search, text: str, view: View) -> None:
        self.words, characters, fragments = split(text)
        self._search, self._view = search, view
        words = list(dict.fromkeys(self.words))
        spans = find_dates(text, date.fromisoformat(view.day.iso))[:_MOST_PERIODS]
        periods = [period_tokens(span.first, span.last) for span in spans]
        stems = [word for word in words if _may_have_kin(word)][:_MOST_KIN]
        shorter = [stem[:end] for stem in stems for end in range(_KIN_LETTERS, len(stem))]
        others = [OTHER_FORM[word] for word in words if word in OTHER_FORM]
        wanted = {
            *words,
            *others,
            *characters,
            *fragments,
            *shorter,
            *(token for each in periods for token in each),
        }
        self._total = search.total(view.scopes)
        self._found = search.postings.read(view.scopes, list(wanted), stems)

        elsewhere = self._names_the_unknown(words, text)
        generic = _generic(words, text) if elsewhere else set()
        singles = {word for word in words if len(word) == 1 and is_unspaced(word)}
        stray = {word for word in words if word in STRAY or (word in singles and "ぁ" <= word <= "ー")}
        # What is all that was asked, or was typed as a word, finds a record however little it says.
        typed = words if len(words) == 1 else set(text.split()) - STRAY
        self._weak = generic | (stray | singles if elsewhere else stray).difference(typed)
        openers = {_bare(each[:2]) for each in text.split()}.intersection(characters)
        self._lone = sorted((singles | openers).intersection(self._found) - stray - STRAY)[:_MOST_LONE]
        sentence = {*characters, *singles} if fragments or len(words) > 1 else set()
        self._enough = [(sentence.difference(*generic), max(2, len(sentence) / 2)), (generic, 2)]
        if characters:
            self._enough.append((set(re.findall(_VERB_ASKED, text)), 1))
        terms = [term for word in words for term in self._word(word, word in stems)]
        terms += [self._term([each], _CHARACTER) for each in sorted({*characters} - {*words})]
        terms += [self._term([each], _FRAGMENT) for each in sorted({*fragments} - {*words})]
        # "What happened yesterday?" asks for a day's records; "yesterday's weather" does not.
        for span in reversed(spans):
            text = f"{text[: span.start]} {text[span.end :]}"
        only_dates = bool(spans) and set(tokens(text)) <= {*LIGHT_WORDS, "happen", "发生", "做"}
        terms += [self._term(period, _PERIOD, only_dates) for period in periods]
        self.terms = rarest(terms)

    def _worth(self, token: str) -> float:
        return rarity(self._found.get(token, Occurrences()).size, self._total)

    def _term(self, forms: list[str], weight: float, finds: bool = False) -> Term:
        found = [self._found[form] for form in forms if form in self._found]
        worth = weight * rarity(sum(each.size for each in found), self._total)
        return Term([(each, worth) for each in found], finds)

    def _word(self, word: str, with_kin: bool) -> Iterator[Term]:
        forms = [word, OTHER_FORM[word]] if word in OTHER_FORM else [word]
        term = self._term(forms, _LIGHT if word in LIGHT_WORDS else 1, word not in self._weak)
        doubtful = Term([], finds=False)
        for other in sorted(self._found) if with_kin and word not in LIGHT_WORDS else ():
            shared = min(len(word), len(other))
            if (
                other != word
                and shared >= _KIN_LETTERS
                and other[:shared] == word[:shared]
                and other.isalpha()
            ):
                worth = _KIN * min(self._worth(word), self._worth(other))
                (term if shared >= _SURE_KIN_LETTERS else doubtful).forms.append((self._found[other], worth))
        yield term
        yield doubtful

    def _names_the_unknown(self, words: list[str], text: str) -> bool:
        """Nothing holds "Mars", so "what is Mars like" is about something else than "I like sushi".

        "What food do I like" is not: an answer seldom repeats the kind of thing that was asked for.
        """
        unknown = (
            {word for word in words if len(word) > 1 and word not in self._found} - EVERYDAY_WORDS - STRAY
        )
        if not unknown:
            return False
        asked_for = tokens(" ".join(map("".join, re.findall(_ASKED_FOR, squeeze(text)))))
        # A pair that runs on from a generic word is seldom a word itself, as 目用 in 项目用.
        ends = {word[-1] for word in words if word in GENERIC_WORDS and is_unspaced(word)}
        return any(word[0] not in ends for word in unknown.difference(asked_for))

    def by_weak_words(self) -> dict[int, float]:
        """Records that hold enough of what finds nothing alone, as 一只猫，叫咪咪 does of 猫叫什么."""
        found: dict[int, float] = {}
        for weak, least in self._enough:
            counts: Counter[int] = Counter()
            held = [self._found[each] for each in weak if each in self._found]
            for occurrences in held if len(held) >= least else ():
                counts.update(seq for seq, _ in islice(occurrences.newest(), THOROUGH // len(held)))
            found |= {seq: count for seq, count in counts.items() if count >= least}
        return self._by_lone_characters() | found

    def _by_lone_characters(self) -> dict[int, float]:
        """A character that is a word in both: 车 of 我的车是什么牌子 is in 我的车很旧, and not in 火车票."""
        found = {}
        for character in self._lone:
            holders = dict(islice(self._found[character].newest(), THOROUGH))
            seqs = self._search.visible(holders, self._view, _LONE_HOLDERS)
            for seq, profile in self._search.profiles(seqs, self._view).items():
                if character in map(_bare, profile.words.split()):
                    found[seq] = 1.0
        return found


def _generic(words: list[str], text: str) -> set[str]:
    # "Go" in the middle of a sentence is a name.
    names = tokens(" ".join(word for word in text.split()[1:] if word.isascii() and word.istitle()))
    return {word for word in words if word in GENERIC_WORDS and word not in names}


def _bare(word: str) -> str:
    return word[0] if len(word) == 2 and word[1] in _JOINED else word


def _may_have_kin(word: str) -> bool:
    return len(word) >= _KIN_LETTERS and word.isascii() and word.isalpha()
