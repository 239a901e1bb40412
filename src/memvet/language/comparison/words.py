"""A text as a row of words, each with its part in the statement."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from memvet.language.comparison.lexicon import GRAMMAR, MATTER, RIVALS, VALUES
from memvet.language.negation import NEGATION
from memvet.language.numbers import values_and_dates
from memvet.language.patterns import CJK, regex
from memvet.language.vocabulary import BASE_FORMS

_LETTER = rf"(?u:[^\W{CJK}])"
# Code, addresses and paths are single names, whatever numbers they hold.
_CODE = (
    r"`[^`\n\d][^`\n]{0,200}`|(?<![\w/.~@-])(?=[\w/.~-]{0,40}[/.@:])"
    r"(?:https?://[!-~]*[\w/]|[~.]{0,2}/[\w./-]*\w|[a-z][\w-]*(?:[./@][\w-]+)*[./@][a-z][\w-]+)"
)
_PIECE = rf"(?-i:'(?:s|m|re|ve|ll|d)\b|{_LETTER}+(?:\+\+|#)?|[{CJK}]|[;!?。\n]|\.(?= |$)|[,:](?![a-zA-Z0-9])|(?<![ -~])[,:])"
# An article's number, or the time at which a line was written.
_NUMBERING = r"^\W*(?:第[\d一二三四五六七八九十]+[条款]|\d{4}[-/.]\d\d[-/.]\d\d[ T]\d\d:\d\d)"
# "Once a day" is every day, and 每周一次 is not on Mondays.
_ONCE = r"\bonce (?:a|per|every) |(每[^,。]{0,5}?[天日周月年度时])一次"
_MARKS = ",.:;!?。\n"
_LONGEST_PHRASE = 4
_FREQUENCIES = {"3600 second": "hourly", "1 day": "daily", "7 day": "weekly", "1 month": "monthly"}
_FREQUENCIES |= {"3 month": "quarterly", "12 month": "yearly"}


class Word(NamedTuple):
    key: str  # the same for all its forms and synonyms
    role: str  # one of the lexicon's, or "word", "name", "value", "not" or "break"
    sort: str = ""  # a value's unit, or a set of rivals
    past: bool = False


def words(text: str) -> list[Word]:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    text = regex(_ONCE).sub(lambda once: once[1] or "every ", regex(_NUMBERING).sub("", text))
    found: list[Word] = []
    at = 0
    for start, end, word in [*_literals(text), (len(text), len(text), Word("", "break"))]:
        opens = not found or found[-1].role == "break"
        found += [*_look_up(regex(_PIECE).findall(text, at, start), opens), word]
        at = end
    return found


def alternatives(word: Word) -> tuple[str, ...]:
    """Its synonyms and rivals."""
    return _families().get(word.sort or word.key, ())


def _literals(text: str) -> list[tuple[int, int, Word]]:
    """Code, negations and amounts, which are found by their shape."""
    found = []
    for match in regex(f"({_CODE})|{NEGATION}").finditer(text):
        name = match[0].strip("`").casefold()
        if name != match[0].casefold() or not _is_in_a_name(text, match.start()):
            known = _lexicon()[0].get((name,), Word(name, "name"))
            code = known if known.sort else Word(name, "name")
            found.append((*match.span(), code if match[1] else Word("not", "not")))
            text = text[: match.start()] + "|" * len(match[0]) + text[match.end() :]
    for value in values_and_dates(text):
        word, start = Word(value.amount, "value", value.unit or "number"), value.start
        if every := regex(r"(?:every|每隔?) ?$").search(text, max(start - 6, 0), start):
            period = f"{value.amount} {value.unit}"
            word, start = Word(_FREQUENCIES.get(period, period), "value", "frequency"), every.start()
        found.append((start, value.end, word))
    return sorted(found)


def _is_in_a_name(text: str, at: int) -> bool:
    """As the Never of "the author of Never Let Me Go"."""
    return text[at : at + 2].istitle() and at > 1 and text[at - 2].isalpha()


def _look_up(pieces: list[str], opens: bool) -> Iterator[Word]:
    plain = tuple(map(str.casefold, pieces))
    stems = tuple(map(_stem, plain))
    at = 0
    while at < len(pieces):
        word, size = _longest(plain, stems, at)
        if pieces[at] in _MARKS:
            word = Word(pieces[at], "break" if _ends_clause(pieces, at) else "filler")
        elif not word.sort and _is_name(pieces, at, word, opens):
            word, size = Word(stems[at], "name"), 1
        elif plain[at] in BASE_FORMS or plain[at].endswith("ed"):
            word = word._replace(past=not plain[at].endswith("s"))
        elif word.key == "have" and "".join(plain[at + 1 : at + 2]).endswith(("ed", "en")):
            word = Word("have", "filler")  # "Has moved" owns nothing.
        yield word
        opens = word.role == "break"
        at += size


def _longest(plain: tuple[str, ...], stems: tuple[str, ...], at: int) -> tuple[Word, int]:
    as_written, inflected = _lexicon()
    for size in range(min(_LONGEST_PHRASE, len(plain) - at), 0, -1):
        if word := as_written.get(plain[at : at + size]) or inflected.get(stems[at : at + size]):
            return word, size
    return Word(stems[at], "word"), 1


def _is_name(pieces: list[str], at: int, word: Word, opens: bool) -> bool:
    piece, after = pieces[at], "".join(pieces[at + 1 : at + 2])
    if not piece[0].isupper() or piece == "I" or (piece.isupper() and word.role in ("modal", "slot")):
        return False
    # A sentence opens with a capital anyway, so there the next word has to tell.
    is_followed = after == "'s" or (after[:1].isupper() and after != "I")
    return not opens or (is_followed and word.role == "word")


def _ends_clause(pieces: list[str], at: int) -> bool:
    """Names hold commas and stops of their own: "Washington, D.C.", "Robert A. Heinlein"."""
    before, after = "".join(pieces[at - 1 : at]), "".join(pieces[at + 1 : at + 2])
    if pieces[at] == ".":
        return not (before[:1].isupper() and len(before) < 3)
    return not (pieces[at] in ",!" and before[:1].isupper() and after[:1].isupper() and after != "I")


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    import Stemmer

    return str(Stemmer.Stemmer("english", 0).stemWord(BASE_FORMS.get(word, word)))


def _entries(table: str) -> Iterator[tuple[str, list[str]]]:
    for line in table.strip().splitlines():
        head, _, entries = line.partition(": ")
        yield from ((head, entry.split("/")) for entry in entries.split(", "))


@cache
def _lexicon() -> tuple[dict[tuple[str, ...], Word], dict[tuple[str, ...], Word]]:
    """The phrases that match as written, and those that match by their stems."""
    split = regex(_PIECE).findall
    as_written = {tuple(split(f)): Word(forms[0], role) for role, forms in _entries(GRAMMAR) for f in forms}
    for table, role in ((VALUES, "value"), (RIVALS, "name")):
        for sort, forms in _entries(table):
            spellings = (form + ending for form in forms for ending in ("", "s"))
            as_written |= {tuple(split(each)): Word(forms[0], role, sort) for each in spellings}
    inflected = {
        tuple(map(_stem, split(form))): Word(_stem(forms[0]), role)
        for role, forms in _entries(MATTER)
        for form in forms
    }
    return as_written, inflected


@cache
def _families() -> dict[str, tuple[str, ...]]:
    found = {
        _stem(forms[0]): tuple(forms) for role, forms in _entries(MATTER) if role != "many" and forms[1:]
    }
    for sort, forms in _entries(RIVALS):
        found[sort] = (*found.get(sort, ()), *forms)
    return found | {"move": found["live"]}
