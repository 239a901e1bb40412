"""Whether the owner says something on their own account, or passes on another's words."""

from collections.abc import Set
from typing import NamedTuple

from memvet.text.cues.speech import Sentence, sentences
from memvet.text.fold import squeeze
from memvet.text.patterns import regex
from memvet.text.strangers import possible_names
from memvet.text.tokens import tokens

_RUMOUR = (
    r"\b(?:(?:i|we)(?:'ve| have| just)? (?:hear|heard|gather|(?:was|were|am|been) told)"
    r"(?! (?:back )?from(?!(?: \w+){1,3} that\b))|i'm told|(?:people|they) say"
    r"|apparently|reportedly|supposedly|allegedly|rumou?r|word is|according to)\b|听说|据说|据传|传闻|传言"
)
_TELLING = (
    r"(?<!\bi )(?<!\bwe )\b(?:says|said|tells? (?:me|us)|told (?:me|us)|mention(?:s|ed)|claim(?:s|ed)|reckons|thinks"
    r"|(?:wrote|reports|reported|e?mailed|texted)(?: me| us)? that)\b|告诉我|[跟和对]我们?(?:说|讲)|声称|透露"
    r"|(?<![我们小游演解来再虽话你实如单])说(?![明服话好了过到的起]|实[话在]|真的|一[下声])|说的(?=[。!\s]*$)"
    r"|(?<![我们])(?:提到|表示)|据[^,。]{1,6}[讲称]"
)
_OPINION = (
    r"(?:(?:honestly|personally),? )?(?:i (?:think|feel|reckon)|in my (?:opinion|view))\b"
    r"|我(?:个人)?(?:觉得|感觉|认为)|在我看来"
)
_SET_ASIDE = r"\b(?:whatever|no matter what|despite what)\b[^,]{1,40},|(?:不管|无论)[^,]{1,20},"
_OWNER_AGAIN = r"(?:\b(?:so|but|then)|, and) (?:i|we)\b|(?:所以|于是|然后|后来|但是?|不过)我"


class Hearsay(NamedTuple):
    rumour: bool  # nobody is named as having said it to the owner
    lead_in: str  # the owner's own words before it, which name the speaker if anything does


def hearsay(claim: str, quote: str, said: str, ignored: Set[str] = frozenset()) -> Hearsay | None:
    """None if the owner vouches for the claim. `said` is the text that the quote was taken from."""
    wanted = set(tokens(claim)) - ignored
    own, heard, rumour, lead_in = set[str](), set[str](), False, ""
    for sentence in _around(quote, said):
        firsthand, found = _firsthand(sentence.own)
        if firsthand != sentence.own:
            # To name the speaker is to vouch for nothing.
            wanted -= set(tokens(" | ".join(possible_names(found.lead_in)[-1:])))
        passed_on = wanted.intersection(tokens(sentence.text)).difference(tokens(firsthand))
        own |= wanted.intersection(tokens(firsthand))
        if passed_on - heard:
            rumour, lead_in = found
        heard |= passed_on
    return Hearsay(rumour, lead_in) if len(heard - own) > len(own) else None


def _firsthand(own: str) -> tuple[str, Hearsay]:
    """What a sentence says on the owner's account, and how it brings in the rest."""
    start = aside.end() if (aside := regex(_SET_ASIDE).search(own)) else 0
    marker = regex(f"(?P<rumour>{_RUMOUR})|{_TELLING}").search(own, start)
    if not marker:
        return own, Hearsay(False, own)
    before, after, rumour = own[: marker.start()], own[marker.end() :], bool(marker["rumour"])
    if marker[0].lower() == "according to" and "," not in after:
        return "", Hearsay(rumour, before)
    *earlier, last = before.split(",")
    if earlier and len(last.split()) < 4 and not any(map(str.isalnum, after)):
        # "Ann has left, Tom says": it is the clause before that was passed on.
        return ",".join(earlier[:-1]), Hearsay(rumour, last)
    again = regex(_OWNER_AGAIN).search(after)
    return f"{before} | {after[again.start() :] if again else ''}", Hearsay(rumour, before)


def is_opinion(quote: str) -> bool:
    return bool(regex(_OPINION).match(squeeze(quote)))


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
