"""A query as terms: what each of its words, characters and dates is worth, and which may find a record."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import islice

from memvet.ledger.postings import Occurrences
from memvet.ledger.profiles import period_tokens
from memvet.ledger.search import THOROUGH, Search, Term, rarest, rarity
from memvet.model.scope import View
from memvet.text.dates import find_dates
from memvet.text.tokens import is_unspaced, split, tokens
from memvet.text.vocabulary import GENERIC_WORDS, LIGHT_WORDS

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


class Query:
    def __init__(self, search: Search, text: str, view: View) -> None:
        self.words, characters, fragments = split(text)
        words = list(dict.fromkeys(self.words))
        spans = find_dates(text, date.fromisoformat(view.day.iso))[:_MOST_PERIODS]
        periods = [period_tokens(span.first, span.last) for span in spans]
        stems = [word for word in words if _may_have_kin(word)][:_MOST_KIN]
        shorter = [stem[:end] for stem in stems for end in range(_KIN_LETTERS, len(stem))]
        wanted = {*words, *characters, *fragments, *shorter, *(token for each in periods for token in each)}
        self._total = search.total(view.scopes)
        self._found = search.postings.read(view.scopes, list(wanted), stems)

        generic = self._generic(words, text)
        # One character finds a record only if it is all that was asked, or was typed as a word.
        singles = {word for word in words if len(word) == 1 and is_unspaced(word)}
        self._weak = generic | singles.difference(words if len(words) == 1 else text.split())
        sentence = {*characters, *singles} if fragments or len(words) > 1 else set()
        self._enough = [(sentence.difference(*generic), max(2, len(sentence) / 2)), (generic, 2)]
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
        term = self._term([word], _LIGHT if word in LIGHT_WORDS else 1, word not in self._weak)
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

    def _generic(self, words: list[str], text: str) -> set[str]:
        """When nothing holds "database", "which database do we use" is not answered by "we use pnpm"."""
        unknown = (word for word in words if word not in self._found and word not in GENERIC_WORDS)
        if not any(len(word) > 1 for word in unknown):
            return set()
        # "Go" in the middle of a sentence is a name.
        names = tokens(" ".join(word for word in text.split()[1:] if word.isascii() and word.istitle()))
        return {word for word in words if word in GENERIC_WORDS and word not in names}

    def by_weak_words(self) -> dict[int, float]:
        """Records that hold enough of what finds nothing alone, as 一只猫，叫咪咪 does of 猫叫什么."""
        found: dict[int, float] = {}
        for weak, least in self._enough:
            counts: Counter[int] = Counter()
            held = [self._found[each] for each in weak if each in self._found]
            for occurrences in held if len(held) >= least else ():
                counts.update(seq for seq, _ in islice(occurrences.newest(), THOROUGH // len(held)))
            found |= {seq: count for seq, count in counts.items() if count >= least}
        return found


def _may_have_kin(word: str) -> bool:
    return len(word) >= _KIN_LETTERS and word.isascii() and word.isalpha()
