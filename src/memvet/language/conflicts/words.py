"""A text as a row of words, each with its part in the statement."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from memvet.language.conflicts.lexicon import CONTENT_WORDS, FUNCTION_WORDS, OPPOSITES, RIVALS
from memvet.language.names import CHINESE_TITLES, SURNAMES
from memvet.language.numbers import values_and_dates
from memvet.language.patterns import CJK, regex
from memvet.language.vocabulary import BASE_FORMS

_LETTER = rf"(?u:[^\W{CJK}])"
# Addresses, paths, code and identifiers with digits are single names, whatever numbers they hold.
_CODE = (
    r"`[^`\n]{1,200}`|(?<![\w/.~@-])(?=[\w/.~-]{0,40}[/.@:-])(?:https?://[!-~]*[\w/]|[~.]{0,2}/[\w./-]*\w"
    r"|[a-z][\w-]*(?:[./@][\w-]+)*[./@][a-z][\w-]+|[a-z]+(?:-[a-z]+)+-\d\w*)"
)
_PERSON = rf"[老小][{SURNAMES}]|[{SURNAMES}](?:{CHINESE_TITLES})"
_PIECE = (
    rf"(?-i:n't\b|'(?:s|m|re|ve|ll|d)\b|{_LETTER}+?(?=n't\b)|{_LETTER}+(?:\+\+|#)?|[{CJK}]"
    r"|[;!?。\n]|\.(?= |$)|[,:](?![a-zA-Z0-9])|(?<![ -~])[,:])"
)
_CLIPPED = {"ca": "can", "wo": "will", "sha": "shall"}
_JOINS = frozenset({"but", "because", "although", "though", "whereas", "但", "但是", "因为", "所以", "不过"})
# "Went" tells of a trip, where "goes" only gives a value.
_BASES = BASE_FORMS | {"went": "went", "saw": "see"}
_PAST = _BASES.keys() - {"goes", "children", "men", "women", "feet", "teeth", "mice"}


class Word(NamedTuple):
    """`role` is one of grammar.py's, or "name", "value" or "break". `sort` is a unit or a sort of rivals."""

    key: str
    role: str
    sort: str = ""
    past: bool = False


# Values only where they end a phrase: "caching is on", but not "is on Monday".
_STATES = {"on": Word("enabled", "value", "switch"), "off": Word("disabled", "value", "switch")}
_STATES |= dict.fromkeys(("requir", "need"), Word("mandatory", "value", "need"))
_Lexicon = dict[tuple[str, ...], Word]


def words(text: str) -> list[Word]:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    found: list[Word] = []
    at = 0
    for start, end, word in _literals(text):
        found += [*_look_up(regex(_PIECE).findall(text, at, start), opens=_is_open(found)), word]
        at = end
    found += _look_up(regex(_PIECE).findall(text, at), opens=_is_open(found))
    return [word for at in range(len(found)) for word in _in_context(found, at)]


def are_opposites(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    shorter, longer = sorted(("".join(ours), "".join(theirs)), key=len)
    is_prefixed = len(shorter) > 3 and longer in {prefix + shorter for prefix in ("un", "in", "non", "dis")}
    return is_prefixed or frozenset((ours, theirs)) in _opposites()


@cache
def _opposites() -> set[frozenset[frozenset[str]]]:
    """Each pair by the keys that tell its sides apart: 手 and 自 for 手动 and 自动."""
    pairs = (
        [frozenset(word.key for word in words(side)) for side in pair.split("/")]
        for pair in OPPOSITES.replace(",", "").split()
    )
    return {frozenset((one - other, other - one)) for one, other in pairs}


def other_ways(word: Word) -> tuple[str, ...]:
    """Its synonyms and rivals: what a statement about the same slot may say instead."""
    return _families().get(word.sort or word.key, ())


@cache
def _families() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for head, entry in _entries(CONTENT_WORDS):
        role, _, concept = head.partition(" ")
        if concept and role not in ("set", "many", "against"):
            found[concept] = (*found.get(concept, ()), entry)
    for sort, entry in _entries(RIVALS):
        found[sort] = (*found.get(sort, ()), *entry.split("/"))
    return found


def _in_context(row: list[Word], at: int) -> tuple[Word, ...]:
    """What a word comes to beside its neighbours, which may be nothing."""
    word, before, after = row[at], row[at - 1].role if at else "", row[at + 1 : at + 3]
    if word.role == "against":
        return Word("not", "not"), word._replace(role="many")
    ends = all(w.role in ("break", "link", "change") and w.key != "by" for w in after[:1])
    if word.key in _STATES and ends and before not in ("value", "self", ""):
        return (_STATES[word.key],)
    if word.key in ("上", "内", "后", "里", "底") and before in ("value", "name"):
        return ()  # 三天内
    if word.role == "word" and before == "self" and after[:1] and after[0].key == "'s":
        return (word._replace(role="kin"),)  # "My assistant's rate" is not mine.
    if word.key == "have":
        verb = next((later for later in after if later.role not in ("filler", "change", "not")), None)
        if verb and (verb.past or verb.key == "been"):
            return ()  # "Has moved" owns nothing.
    return (word,)


def _is_open(found: list[Word]) -> bool:
    return not found or found[-1].role == "break"


def _literals(text: str) -> list[tuple[int, int, Word]]:
    codes = []
    for match in regex(f"{_CODE}|{_PERSON}").finditer(text):
        name = match[0].strip("`").casefold()
        known = _lexicon()[0].get((name,))
        if not name[:1].isdigit():
            codes.append((*match.span(), known if known and known.sort else Word(name, "name")))
            text = text[: match.start()] + "|" * len(match[0]) + text[match.end() :]
    amounts = [(v.start, v.end, Word(v.amount, "value", v.unit or "number")) for v in values_and_dates(text)]
    return sorted(codes + amounts)


def _look_up(pieces: list[str], opens: bool) -> Iterator[Word]:
    plain = tuple(_CLIPPED.get(folded, folded) for folded in map(str.casefold, pieces))
    stems = tuple(map(_stemmer(), plain))
    at = 0
    while at < len(pieces):
        word, size = _longest(plain, stems, at)
        piece = pieces[at]
        if piece in ",.:;!?。\n":
            word = Word(piece, "break" if _ends_clause(pieces, at) else "filler")
        elif piece[0].isupper() and not word.sort and _is_name(pieces, at, word, opens):
            word, size = Word(stems[at], "name"), 1
        elif word.key in _JOINS:
            word = Word(word.key, "break")
        elif plain[at] in _PAST or (plain[at].endswith("ed") and stems[at] != plain[at]):
            word = word._replace(past=True)
        yield word
        opens = word.role == "break"
        at += size


def _longest(plain: tuple[str, ...], stems: tuple[str, ...], at: int) -> tuple[Word, int]:
    as_written, inflected = _lexicon()
    for size in range(min(_phrase_lengths().get(stems[at], 1), len(plain) - at), 0, -1):
        if word := as_written.get(plain[at : at + size]) or inflected.get(stems[at : at + size]):
            return word, size
    return Word(stems[at], "word"), 1


def _is_name(pieces: list[str], at: int, word: Word, opens: bool) -> bool:
    piece, after = pieces[at], pieces[at + 1] if at + 1 < len(pieces) else ""
    if piece == "I" or (piece.isupper() and word.role in ("not", "modal", "role", "facet")):
        return False
    if not opens:
        return True
    # A sentence opens with a capital anyway, so there the next words have to tell.
    if word.role in ("the", "filler", "self", "facet", "role"):
        return False
    if word.role == "word":
        return after == "'s" or (after[:1].isupper() and after != "I")
    rest = (later for later in pieces[at + 1 : at + 8] if not later[0].isupper() and later != "n't")
    return next(rest, "") in ("is", "was", "'s")


def _ends_clause(pieces: list[str], at: int) -> bool:
    """Names hold commas and stops of their own: "Washington, D.C.", "Robert A. Heinlein"."""
    before, after = pieces[at - 1] if at else "", pieces[at + 1] if at + 1 < len(pieces) else ""
    if pieces[at] == ".":
        return not (before[:1].isupper() and len(before) < 3) and not after[:1].islower()
    if pieces[at] in ",!?":
        return not (before[:1].isupper() and (after[:1].isupper() or after in ("is", "was")) and after != "I")
    return True


@cache
def _stemmer() -> Callable[[str], str]:
    import Stemmer

    # With no cache of its own, one stemmer can serve every thread.
    stem = Stemmer.Stemmer("english", 0).stemWord
    return lru_cache(maxsize=8192)(lambda word: stem(_BASES.get(word, word)))


@cache
def _lexicon() -> tuple[_Lexicon, _Lexicon]:
    """The words that match as written, and those that match by their stems."""
    as_written: _Lexicon = {_split(join): Word(join, "break") for join in _JOINS}
    inflected: _Lexicon = {}
    for head, entry in _entries(FUNCTION_WORDS):
        as_written[_split(entry)] = Word(entry, head)
    for head, entry in _entries(CONTENT_WORDS):
        role, _, concept = head.partition(" ")
        stems = tuple(map(_stemmer(), _split(entry)))
        word = Word(concept or "".join(stems), role)
        if role in ("facet", "role", "kin"):
            as_written |= _with_plural(entry, word)  # "Manager" shares its stem with "manage".
        else:
            inflected[stems] = word
    for sort, entry in _entries(RIVALS):
        names = entry.split("/")
        for name in names:
            as_written |= _with_plural(name, Word(names[0], "value", sort))
    return as_written, inflected


@cache
def _phrase_lengths() -> dict[str, int]:
    """By the stem of a phrase's first word, the most words that need looking at."""
    phrases = sorted((phrase for table in _lexicon() for phrase in table if len(phrase) > 1), key=len)
    return {_stemmer()(phrase[0]): len(phrase) for phrase in phrases}


def _with_plural(entry: str, word: Word) -> _Lexicon:
    *firsts, last = _split(entry)
    return {(*firsts, last + ending): word for ending in ("", "s")[: 1 + entry.isascii()]}


def _entries(table: str) -> Iterator[tuple[str, str]]:
    for line in table.strip().splitlines():
        head, _, entries = line.partition(": ")
        yield from ((head, entry) for entry in entries.split(", "))


def _split(entry: str) -> tuple[str, ...]:
    if entry.isalpha():
        return (entry,) if entry.isascii() else tuple(entry)
    return tuple(_CLIPPED.get(piece, piece) for piece in regex(_PIECE).findall(entry))
