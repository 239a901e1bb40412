"""Whether a text points to a person without their name: by what they are, or by surname and title."""

import re
from collections.abc import Iterable

from memvet.language.chinese import simplified
from memvet.language.fold import fold
from memvet.language.names import AFTER_A_NAME, BEFORE_A_NAME, CHINESE_TITLES, SURNAMES, name_key, short_name
from memvet.language.patterns import regex
from memvet.language.terms import is_unspaced, search_terms
from memvet.language.vocabulary import EVERYDAY_WORDS, LIGHT_WORDS, STRAY

# What follows a name in a statement of who someone is, as opposed to how they are or what they did.
_IS = (
    r",? ?(?:is (?:now )?(?=(?:the|an?|my|our|\S+'s) |(?:\w+ ){1,3}(?:at|of) )"
    r"|works (?:at|for|as|in) |(?:head|lead|run|manage)s "
    r"|(?:现在)?(?:是|[担现升]?任|负责|在(?=.*(?:工作|上班|任职|担任|负责|[当做]))))"
)
# Or it stands beside the name: "Ann Lee, Acme's buyer", 周凯：星河的 CTO, "Ann joined Acme as a buyer".
_BESIDE = r" ?[,:(—-]+ ?(?!who\b|and\b)|\w+ (?=(?:\S+ ){1,3}as (?!\w+ as\b))"
# Or before it: "Our buyer is Ann Lee", 鼎丰的采购是陈力群.
_LEADS_TO_A_NAME = r"([^,.;。]+?)(?: is |[是叫]|: ?)$"
_WHO = r"\bwhom?\b|谁|哪位|叫什么"
# These titles begin ordinary words too: 总结, 工作, 董事.
_SHORT_TITLES = "总(?![结共是体计算额部])|工(?![作具程资单时厂])|董(?!事)"


def role_in(statement: str, name: str) -> str | None:
    """What the statement says that the person is: "Acme's buyer", 鼎丰的采购总监."""
    said = simplified(fold(statement))
    forms = (simplified(each) for each in (fold(name), short_name(name)) if each)
    # A statement that is filed under someone need not repeat their name.
    before, _, rest = next((said.partition(each) for each in forms if each in said), ("", "", said))
    if verb := regex(f"{_IS}| ?(?:{_BESIDE})").match(rest):
        return re.split(r"[,.;。)](?:\s|$)|[,;。)]", rest[verb.end() :])[0]
    leading = regex(_LEADS_TO_A_NAME).match(before)
    return leading[1] if leading else None


def pointing_words(text: str, role: str, other_words: Iterable[str] = ()) -> set[str]:
    """The words by which the text points to the role. None, unless it asks for it or spells it out."""
    asked, own = _words(text), _words(role)
    shared = asked & own.union(*map(_words, other_words))
    if role.startswith(("my ", "our ", "我")) and role.replace("的", "") in simplified(fold(text)).replace(
        "的", ""
    ):
        return own
    if shared <= EVERYDAY_WORDS:
        return set()
    spelt_out = _units(own) <= _units(shared) and len(own) > 1
    # "Who runs billing?" asks for a role, and "who broke the billing tests?" does not.
    enough = 0.5 if regex(_WHO).search(simplified(text)) else 1
    return shared if spelt_out or len(_units(shared)) >= enough * len(_units(asked)) else set()


def _words(text: str) -> set[str]:
    return {word for word in search_terms(text) if len(word) > 1} - LIGHT_WORDS - STRAY


def _units(words: set[str]) -> set[str]:
    """A pair may straddle two Chinese words, so those are compared by their characters."""
    return {unit for word in words for unit in (word if is_unspaced(word) else [word])}


def _surname(name: str) -> str | None:
    key = simplified(name_key(name))
    if key[:1] in SURNAMES and len(key) in (2, 3):
        return key[0]
    return key.rpartition(" ")[2] if " " in key else None


def is_addressed(name: str, text: str) -> bool:
    """As 陈总 or "Ms Lee"."""
    family, said = _surname(name), simplified(name_key(text))
    if not family or family not in said:
        return False
    titled = rf"\b(?:mrs?|ms|miss|dr|prof(?:essor)?)\.? {re.escape(family)}\b"
    if family in SURNAMES:
        titles = "|".join(each for each in CHINESE_TITLES.split("|") if each != "总")
        called = rf"(?:{family}副?(?:{titles}|{_SHORT_TITLES})|[老小]{family})"
        # In the midst of other characters it is rather the end of one word and the start of the next.
        titled = f"{BEFORE_A_NAME}{called}|{called}{AFTER_A_NAME}"
    return bool(re.search(titled, said))
