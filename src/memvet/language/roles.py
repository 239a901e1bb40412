"""Whether a text points to a person without their name: by what they are, or by surname and title."""

import re
from collections.abc import Iterable

from memvet.language.fold import fold
from memvet.language.names import CHINESE_TITLES, SURNAMES, name_key
from memvet.language.patterns import regex
from memvet.language.terms import is_unspaced, search_terms
from memvet.language.vocabulary import EVERYDAY_WORDS, LIGHT_WORDS, STRAY

# What follows a name in a statement of who someone is, as opposed to how they are or what they did.
_IS = (
    r",? ?(?:is (?:now )?(?=(?:the|an?|my|our|\S+'s) |(?:\w+ ){1,3}(?:at|of) )"
    r"|works (?:at|for|as|in) |(?:head|lead|run|manage)s "
    r"|(?:现在)?(?:是|[担现升]?任|负责|在(?=.*(?:工作|上班|任职|担任|负责|[当做]))))"
)
_WHO = r"\bwhom?\b|[谁誰]|哪位"


def role_in(statement: str, name: str) -> str | None:
    """What the statement says that the person is: "Acme's buyer", 鼎丰的采购总监."""
    _, named, rest = fold(statement).partition(fold(name))
    verb = regex(_IS).match(rest) if named else None
    return re.split(r"[,.;。](?:\s|$)|[,;。]", rest[verb.end() :])[0] if verb else None


def pointing_words(text: str, role: str, other_words: Iterable[str] = ()) -> set[str]:
    """The words by which the text points to the role. None, unless it asks for it or spells it out."""
    asked, own = _words(text), _words(role)
    shared = asked & own.union(*map(_words, other_words))
    if role.startswith(("my ", "our ", "我")) and role.replace("的", "") in fold(text).replace("的", ""):
        return own
    if shared <= EVERYDAY_WORDS:
        return set()
    spelt_out = _units(own) <= _units(shared) and len(own) > 1
    return shared if spelt_out or _units(asked) <= _units(shared) or regex(_WHO).search(text) else set()


def _words(text: str) -> set[str]:
    return {word for word in search_terms(text) if len(word) > 1} - LIGHT_WORDS - STRAY


def _units(words: set[str]) -> set[str]:
    """A pair may straddle two Chinese words, so those are compared by their characters."""
    return {unit for word in words for unit in (word if is_unspaced(word) else [word])}


def surname(name: str) -> str | None:
    key = name_key(name)
    if key[:1] in SURNAMES and len(key) in (2, 3):
        return key[0]
    return key.rpartition(" ")[2] if " " in key else None


def is_addressed(name: str, text: str) -> bool:
    """As 陈总 or "Ms Lee"."""
    family = surname(name)
    if not family or family not in name_key(text):
        return False
    titled = rf"\b(?:mrs?|ms|miss|dr|prof(?:essor)?)\.? {re.escape(family)}\b"
    if family in SURNAMES:
        titled = rf"{family}副?(?:{CHINESE_TITLES}|董|工)|[老小]{family}"
    return bool(regex(titled).search(name_key(text)))
