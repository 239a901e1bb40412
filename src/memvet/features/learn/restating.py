"""Whether two remarks give one rule. In doubt they do not: a missed repeat costs a row, and a false one hides a rule."""

from functools import lru_cache
from itertools import groupby

from memvet.language.categories import TOOLS
from memvet.language.comparison import compare
from memvet.language.negation import is_negated
from memvet.language.patterns import narrow, regex
from memvet.language.terms import search_terms

_ALIKE = 0.6
# They say that something is a rule, and not which.
_INSISTING = (
    r"\b(?:always|never|ever|again|please|remember|use|using|stop|should|must|instead|told|said|wrong|forgot"
    r"|from now on|this (?:repo|project))\b"
    r"|以后|每次|记住|记得|一律|不要|必须|应该|使用|说过|说了|多少次|[请都用]"
)
# Every way to say "hands off" is one ban.
_HANDS_OFF = (
    r"\b(?:don'?t|do not|never|stop|quit) (?:touch|edit|chang|modif)\w*|\bleave (?=.{1,60} alone\b)|\balone\b"
    r"|(?:不要|不许|不准|禁止|别)再?(?:修改|改动|[动改碰])"
)


def terms_of(text: str) -> set[str]:
    return set(_in_order(text))


def is_a_repeat(earlier: str, text: str) -> bool:
    """Rules with the same words may be opposites."""
    if _choose_one_tool(earlier, text):
        return True
    ours, theirs = terms_of(earlier), terms_of(text)
    if not ours & theirs or 2 * len(ours & theirs) < _ALIKE * (len(ours) + len(theirs)):
        return False
    if min(len(ours), len(theirs)) == 1 and not (_is_hands_off(earlier) and _is_hands_off(text)):
        return ours == theirs and _forbids(earlier) == _forbids(text)
    return not (
        _fill_one_frame(_in_order(earlier), _in_order(text))
        or ((found := compare(_as_a_ban(earlier), _as_a_ban(text))) and found.clashes)
    )


@lru_cache(maxsize=4_096)
def _in_order(text: str) -> tuple[str, ...]:
    return tuple(search_terms(regex(f"{_HANDS_OFF}|{_INSISTING}").sub(" ", narrow(text))))


def _is_hands_off(text: str) -> bool:
    return bool(regex(_HANDS_OFF).search(narrow(text)))


def _forbids(text: str) -> bool:
    return _is_hands_off(text) or is_negated(text)


def _as_a_ban(text: str) -> str:
    return regex(_HANDS_OFF).sub("never change ", narrow(text), 1)


def _fill_one_frame(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """Alike but for one place, as "lint before you commit" and "test before you commit" are: two rules."""
    shared = set(ours) & set(theirs)
    frames = [
        [key for key, _ in groupby(term if term in shared else "" for term in each)]
        for each in (ours, theirs)
    ]
    return frames[0] == frames[1] and frames[0].count("") == 1


def _choose_one_tool(earlier: str, text: str) -> bool:
    """Each says little more than which tool, and they want the same one."""
    return bool(wanted := _tool_wanted(earlier)) and wanted == _tool_wanted(text)


@lru_cache(maxsize=4_096)
def _tool_wanted(text: str) -> frozenset[str]:
    lower = narrow(text).lower()
    rest = regex(r"\w+").sub(lambda word: "" if word[0] in TOOLS else word[0], lower)
    if rest == lower or len(terms_of(rest)) > (1 if text.isascii() else 2):
        return frozenset()
    clauses = regex(r"(?<=[,;.!?。])|(?=\bnot\b|\binstead of\b|\brather than\b|不|别)").split(lower)
    wanted = (
        each for each in clauses if not (is_negated(each) or regex(r"\?|instead of|rather than").search(each))
    )
    return frozenset(word for each in wanted for word in regex(r"\w+").findall(each) if word in TOOLS)
