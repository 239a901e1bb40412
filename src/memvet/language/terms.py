"""Search terms: stemmed words, and character pairs for scripts that are written without spaces."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import Stemmer

from memvet.language.chinese import simplified
from memvet.language.vocabulary import BASE_FORMS, FUNCTION_WORDS, PARTICLES, WHOLE_WORDS

# Thai and Lao, kana, Chinese characters, Hangul.
_UNSPACED = "([\u0e01-\u0eff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af]+)"
# Indic vowel signs are part of a word, though they are not letters.
_LETTERS = r"[\w\u0900-\u0963\u0966-\u0dff]{1,200}"
_WORD = re.compile(
    rf"{_LETTERS}(?:(?:[-.']|(?<=\d)[,:](?=\d\d)){_LETTERS}){{0,16}}(?:(?:\+\+|#)(?![a-zA-Z]))?"
)
_NUMBER = re.compile(r"v?(\d+(?:[.:]\d+)*)(?:st|nd|rd|th|([a-z]+))?")
_VERSIONED = re.compile(r"([a-z]{3,20})(\d\d?(?:\.\d+){0,2})")
_PART = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[-_,]|\.(?!\d)|(?<!\d)\.")
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$", re.IGNORECASE)
# Function words that are names when they are written so, unless they open a question.
_NAMES = frozenset(("May", "May's", "Will", "Will's", "US", "IT", "WHO"))
_ASKING = ("i", "you", "he", "she", "it", "we", "they", "the", "this", "that", "there", "my", "our", "be")
_PLAIN = dict.fromkeys([*range(0x300, 0x370), 0xAD, 0x200B, 0x200C, 0x200D, 0xFEFF]) | {0x2019: "'"}
_LONGEST = 64


class Terms(NamedTuple):
    words: list[str]  # each means something: a stem, a pair, or a character that stands alone
    characters: list[str]  # those of the pairs
    fragments: list[str]  # pairs that hold a particle, and so are seldom a word


def search_terms(text: str) -> list[str]:
    """The terms that carry the text's meaning, in order. Function words give none."""
    return split(text).words


def split(text: str) -> Terms:
    found = Terms([], [], [])
    if text.isascii():
        found.words.extend(_words(text))
        return found
    text = unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text).translate(_PLAIN))
    for index, run in enumerate(_unspaced().split(text)):
        if index % 2:
            _add_run(simplified(run), found)
        else:
            found.words.extend(_words(run))
    return found


def is_unspaced(token: str) -> bool:
    return not token.isascii() and bool(_unspaced().match(token))


@cache
def _unspaced() -> re.Pattern[str]:
    return re.compile(_UNSPACED)


def _add_run(run: str, found: Terms) -> None:
    whole: set[int] = set()
    for start, end in _between_particles(run):
        whole.update(range(start, end - 1))
        found.words.extend(run[at : min(at + 2, end)] for at in range(start, max(end - 1, start + 1)))
        if end - start > 1:
            found.characters.extend(run[start:end])
    found.fragments.extend(run[at : at + 2] for at in range(len(run) - 1) if at not in whole)


def _between_particles(run: str) -> Iterator[tuple[int, int]]:
    start = at = 0
    while at < len(run):
        if run[at : at + 2] in WHOLE_WORDS:
            at += 2
        elif run[at] in _openers() and (size := _particle_at(run, at)):
            if start < at:
                yield start, at
            start = at = at + size
        else:
            at += 1
    if start < len(run):
        yield start, len(run)


@cache
def _openers() -> frozenset[str]:
    return frozenset(particle[0] for particle in PARTICLES)


def _particle_at(run: str, at: int) -> int:
    return next((size for size in (4, 3, 2, 1) if run[at : at + size] in PARTICLES), 0)


def _words(text: str) -> list[str]:
    words = _WORD.findall(text)
    stems = list(map(_stems, words))
    if not _NAMES.isdisjoint(words) and not text.isupper():
        for index, (word, following) in enumerate(pairwise([*words, ""])):
            if word in _NAMES and (word.isupper() or following.lower() not in _ASKING):
                stems[index] = (word.removesuffix("'s").lower(),)
    return list(chain.from_iterable(stems))


@lru_cache(maxsize=50_000)
def _stems(word: str) -> tuple[str, ...]:
    """An identifier gives its parts and their join, so that max_retries finds maxRetries and "retries"."""
    if word.lower().endswith("n't"):
        return ()
    word = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", _CLITIC.sub("", word)).replace("'", "")
    parts = [part.casefold() for part in _PART.split(word) if part]
    stems = [stem for part in parts for stem in _part_stems(part)]
    if len(parts) > 1:
        stems.append(_stem("".join(parts)))
    return tuple(stems)


def _part_stems(part: str) -> list[str]:
    if part in FUNCTION_WORDS:
        return []
    if number := _NUMBER.fullmatch(part):
        # Version 3.11.7 is also 3.11, and 512mb is 512 mb.
        digits, unit = number[1][:_LONGEST], number[2]
        shorter = [digits.rpartition(".")[0]] if digits.count(".") > 1 else []
        return [digits, *shorter, *(_part_stems(unit) if unit else ())]
    if versioned := _VERSIONED.fullmatch(part):
        return [*_part_stems(versioned[1]), *_part_stems(versioned[2]), part]
    return [_stem(part)]


def _stem(word: str) -> str:
    # A stemmer cannot be shared between threads, and is cheap to make.
    stem: str = Stemmer.Stemmer("english", 0).stemWord(BASE_FORMS.get(word, word[:_LONGEST]))
    return stem
