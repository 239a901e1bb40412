"""Whether the owner says something on their own account and as a fact, or passes it on, plans it or denies it."""

from collections.abc import Set
from typing import NamedTuple

from memvet.language.cues.speech import Sentence, sentences
from memvet.language.fold import squeeze
from memvet.language.negation import NEGATION, is_negated
from memvet.language.patterns import regex
from memvet.language.terms import search_terms, split
from memvet.language.vocabulary import BASE_FORMS

_RUMOUR = r"\b(?:(?:i|we)(?:'ve)? (?:heard?|(?:was|were) told)|apparently|reportedly|rumou?r|according to)\b|听说|据说|传闻"
_TELLING = (
    r"\b(?:says|said|(?:tells|told) (?:me|us)|mention(?:s|ed)|claimed|thinks)\b|告诉我|声称|提到"
    r"|(?<![小来会你白])说(?![明服话实])"
)
# Before a word of telling, when it is the owner who tells.
_OWNER_TELLS = r"(?:\b(?:i|we)(?:'ve| \w+)? |(?<![跟和对向])我们?(?:[跟和对向][^,。]{1,4})?)$"
_SET_ASIDE = r"(?:\b(?:whatever|no matter|despite)\b|不管|无论)[^,]*$"
_OWNER_AGAIN = r"(?:\b(?:so|but|then)|, and) (?:i|we)\b|(?:所以|于是|然后|但是?)我"
_OPINION = r"^(?:i (?:think|feel)|in my (?:opinion|view))\b|^(?:我(?:觉得|感觉|认为)|在我看来)"
_AHEAD = r"\b(?:will|going to|plan to|want to|tomorrow|next)\b|'ll|明天|后天|下周|下个月|(?:打算|准备|计划)(?![了过])"
_PAST = r"\b(?:had|saw|rang|yesterday|ago|\w+[^e\W]ed)\b|[了过刚昨]|前天|上周|上个月"
# What a meeting is about may well lie ahead.
_ITS_TOPIC = r"(?:(?<= )about (?!to\b)|讨论|商量|聊).*"
_CLAUSE = r"[,;]|\b(?:but|since|because|that|so|and(?= (?:i|we|s?he|they)\b))\b|但是?|不过|所以"


class Hearsay(NamedTuple):
    rumour: bool  # nobody is named as having said it to the owner
    lead_in: str  # the owner's own words before it, which name the speaker if anything does


def hearsay(claim: str, quote: str, said: str, ignored: Set[str] = frozenset()) -> Hearsay | None:
    """None if the owner vouches for most of the claim. `said` is the text that the quote was taken from."""
    wanted = set(search_terms(claim)) - ignored
    own, heard, found = set[str](), set[str](), None
    for sentence in _around(quote, said):
        firsthand, source = _firsthand(sentence.own)
        own |= wanted.intersection(search_terms(firsthand))
        if passed_on := wanted.intersection(search_terms(sentence.text)) - own - heard:
            heard, found = heard | passed_on, source
    return found if len(heard - own) >= max(len(own), 1) else None


def _firsthand(own: str) -> tuple[str, Hearsay]:
    """What a sentence says on the owner's account, and how it brings in the rest."""
    markers = regex(f"(?P<rumour>{_RUMOUR})|{_TELLING}").finditer(own)
    told = (each for each in markers if each["rumour"] or not _is_not_passed_on(own[: each.start()]))
    if not (marker := next(told, None)):
        return own, Hearsay(False, own)
    before, after, rumour = own[: marker.start()], own[marker.end() :], bool(marker["rumour"])
    if ("," in before or rumour) and len(search_terms(after)) <= rumour:
        return "", Hearsay(rumour, before.rpartition(",")[2])  # "Ann has left, Tom says."
    again = regex(_OWNER_AGAIN).search(after)
    return f"{before} | {after[again.start() :] if again else ''}", Hearsay(rumour, before)


def _is_not_passed_on(before: str) -> bool:
    """By what stands before a word of telling: "I said", "whatever he says", "she never says"."""
    return bool(regex(f"{_OWNER_TELLS}|{_SET_ASIDE}").search(before[-30:])) or is_negated(before[-7:])


def never_happened(claim: str, quote: str, said: str, names: Set[str]) -> bool:
    """Whether every clause that speaks of it is a plan, a question or a denial. In doubt, the owner will see."""
    wanted = _words(claim) - names - set("".join(names))
    unreal = []
    for sentence in _around(quote, said):
        for clause in regex(_CLAUSE).split(sentence.own):
            signs = regex(f"{NEGATION}|{_AHEAD}").finditer(regex(_ITS_TOPIC).sub("", clause))
            # "Stopped" denies nothing in a headline that says "stopped by".
            sign = next((each for each in signs if not (_is_past(each[0]) and each[0] in claim)), None)
            # What follows "I met Ann" does not undo it, and "Ann rang" may be the event in other words.
            told = clause[: sign.start()] if sign else clause
            is_asked = Sentence(clause, clause.strip()).is_question
            if _is_past(told) and not is_asked and _words(told) & (wanted if sign else wanted | names):
                return False
            if wanted & _words(clause):
                unreal.append(bool(sign) or sentence.is_question)
    return bool(unreal) and all(unreal)


def _words(text: str) -> set[str]:
    return {*split(text).words, *split(text).characters}


def _is_past(text: str) -> bool:
    return bool(regex(_PAST).search(text)) or not BASE_FORMS.keys().isdisjoint(text.lower().split())


def tells_of_themselves(said: str) -> bool:
    """As in "Ann says she is the best", and not "Ann says what she thinks"."""
    return bool(regex(rf"(?:{_TELLING})(?: that)?\W?(?:(?:s?he|they|his|her)\b|[他她]|自己)").search(said))


def is_opinion(quote: str) -> bool:
    return bool(regex(_OPINION).search(squeeze(quote)))


def _around(quote: str, said: str) -> list[Sentence]:
    """The sentences that the quote reaches into."""
    every, wanted = sentences(said), "".join(squeeze(quote).split())
    packed = ["".join(squeeze(sentence.text).split()) for sentence in every]
    start, at, found = "".join(packed).find(wanted), 0, []
    for sentence, text in zip(every, packed, strict=True):
        if at < start + len(wanted) and start < at + len(text):
            found.append(sentence)
        at += len(text)
    return found if start >= 0 else sentences(quote)
