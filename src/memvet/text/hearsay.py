"""Whether the owner says something on their own account, or passes on another's words."""

from collections.abc import Set
from typing import NamedTuple

from memvet.text.fold import squeeze
from memvet.text.patterns import regex
from memvet.text.speech import Sentence, sentences
from memvet.text.tokens import tokens

_RUMOUR = (
    r"\b(?:(?:i|we)(?:'ve| have| just)? (?:hear|heard|gather|(?:was|were|am|been) told)(?! (?:back )?from)|i'm told"
    r"|apparently|reportedly|supposedly|allegedly|rumou?r|word is|according to)\b|听说|据说|据传|传闻|传言"
)
_TELLING = (
    r"(?<!\bi )(?<!\bwe )\b(?:says|said|tells? (?:me|us)|told (?:me|us)|mention(?:s|ed) that|claim(?:s|ed)|wrote that"
    r"|reckons|thinks)\b|告诉我|[跟和对]我们?(?:说|讲)|(?<![我们小游演解来再虽话])说(?![明服话好了过到的])|声称|据[^,。]{1,6}[讲称]"
)


class Hearsay(NamedTuple):
    rumour: bool  # nobody is named as having said it to the owner
    lead_in: str  # the owner's own words before it, which name the speaker if anything does


def hearsay(claim: str, quote: str, said: str, ignored: Set[str] = frozenset()) -> Hearsay | None:
    """None if the owner vouches for the claim. `said` is the text that the quote was taken from."""
    wanted = set(tokens(claim)) - ignored
    around = _around(quote, said)
    own, heard, rumour, lead_in = set[str](), set[str](), False, ""
    for sentence in around:
        marker = regex(f"(?P<rumour>{_RUMOUR})|{_TELLING}").search(sentence.own)
        firsthand = sentence.own[: marker.start()] if marker else sentence.own
        passed_on = wanted.intersection(tokens(sentence.text)).difference(tokens(firsthand))
        own |= wanted.intersection(tokens(firsthand))
        if passed_on - heard:
            rumour, lead_in = bool(marker and marker["rumour"]), firsthand
        heard |= passed_on
    return Hearsay(rumour, lead_in) if len(heard - own) > len(own) else None


def tells_of_talk(claim: str) -> bool:
    """Whether the event is the telling itself, as in "Ann told me of her move"."""
    return bool(
        regex(r"\b(?:told|said|talk|spoke|chat|discuss|mention|conversation)|告诉|[说聊谈讲]").search(claim)
    )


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
