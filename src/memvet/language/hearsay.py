"""Whether the owner says something on their own account and as a fact, or passes it on, plans it or denies it."""

from collections.abc import Set
from typing import NamedTuple

from memvet.language.cues.speech import Sentence, sentences
from memvet.language.fold import squeeze
from memvet.language.negation import is_negated
from memvet.language.patterns import regex
from memvet.language.terms import search_terms, split

_RUMOUR = r"\b(?:(?:i|we)(?:'ve)? (?:heard?|(?:was|were) told)|apparently|reportedly|rumou?r|according to)\b|听说|据说|传闻"
_TELLING = (
    r"\b(?:says|said|(?:tells|told) (?:me|us)|mention(?:s|ed)|claimed|thinks)\b|告诉我|声称|提到"
    r"|(?<![小来会你白])说(?![明服话实])"
)
# Before a word of telling, when it is the owner who tells.
_OWNER_TELLS = r"(?:\b(?:i|we)(?:'ve| \w+)? |(?<![跟和对向])我们?(?:[跟和对向][^,。]{1,4})?)$"
_OWNER_AGAIN = r"(?:\b(?:so|but|then)|, and) (?:i|we)\b|(?:所以|于是|然后|但是?)我"
_OPINION = r"^(?:i (?:think|feel)|in my (?:opinion|view))\b|^(?:我(?:觉得|感觉|认为)|在我看来)"
_AHEAD = r"\b(?:will|going to|plan to|want to|tomorrow|next)\b|'ll|明天|后天|下周|下个月|打算|准备|计划"
_CLAUSE = r"[,;]|\b(?:but|since|because|that|so)\b|但是?|不过|所以"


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
    """By what stands before a word of telling: "I said", "she never says"."""
    return bool(regex(_OWNER_TELLS).search(before[-30:])) or is_negated(before[-7:])


def never_happened(claim: str, quote: str, said: str, names: Set[str]) -> bool:
    """Whether every clause that speaks of it is a plan, a question or a denial."""
    wanted = set(split(claim).words + split(claim).characters) - names - set("".join(names))
    unreal = [
        sentence.is_question or is_negated(clause) or bool(regex(_AHEAD).search(clause))
        for sentence in _around(quote, said)
        for clause in regex(_CLAUSE).split(sentence.own)
        if not wanted.isdisjoint(split(clause).words + split(clause).characters)
    ]
    return bool(unreal) and all(unreal)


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
