"""Whether the owner says something on their own account, or passes on another's words."""

from collections.abc import Set
from typing import NamedTuple

from memvet.language.cues.speech import Sentence, sentences
from memvet.language.fold import squeeze
from memvet.language.patterns import regex
from memvet.language.strangers import possible_names
from memvet.language.terms import split, tokens

_RUMOUR = (
    r"\b(?:(?:i|we)(?:'ve| have| just)? (?:hear|heard|gather|(?:was|were|am|been) told)"
    r"(?! (?:back )?from(?!(?: \w+){1,3} that\b)|(?: \w+){1,2} (?:speak|talk|present|sing|play)\b)"
    r"|i'm told|(?:people|they) say"
    r"|apparently|reportedly|supposedly|allegedly|rumou?r|word is|according to)\b|听说|据说|据传|传闻|传言"
)
_TELLING = (
    r"\b(?:says|said|tells? (?:me|us)|told (?:me|us)|mention(?:s|ed)|claimed|reckons|thinks"
    r"|claims(?= (?:that|to|he|she|they|the|(?-i:[A-Z]\w*))\b)"
    r"|(?<!\bthe )(?:wrote|reports|reported|e?mailed|texted)(?: me| us)? that)\b|告诉我|[跟和对]我们?(?:说|讲)|声称|透露"
    r"|(?<![小游演解来再虽话你实如单能爱])(?<!坦白|[^开晨周例]会)说(?![明服话好了过到的起得]|实[话在]|真的|一[下声])"
    r"|说的(?=[。!\s]*$)|提到|表示|据[^,。]{1,6}[讲称]"
)
# Before a word of telling, when it is the owner who tells.
_OWNER_TELLS = (
    r"(?:\b(?:i|we)(?:'ve| have| had| already| just| also| once)* "
    r"|(?<![跟和对向])我们?(?:[今昨前]天|刚[才刚]?|已经|也|还)*(?:[跟和对向][^,。他她]{1,4}|[跟和对向][他她])?)$"
)
_OPINION = (
    r"^(?:(?:honestly|personally),? )?(?:i (?:think|feel|reckon)|in my (?:opinion|view))\b"
    r"|, in my (?:opinion|view)\W*$"
    r"|^(?:我(?:个人)?(?:觉得|感觉|认为)|在我看来)"
)
_SET_ASIDE = r"\b(?:whatever|no matter what|despite what)\b[^,]{1,40},|(?:不管|无论)[^,]{1,20},"
_OWNER_AGAIN = (
    r"(?:\b(?:so|but|then|when|while)|, and) (?:i|we)\b|\band we\b|(?:所以|于是|然后|后来|但是?|不过)我"
)
# After it, a headline only says what the meeting was about.
_SUBJECT_MATTER = r"[,;:，；：]| (?:about|regarding|and (?:heard|learn\w+)) |得知|了解到"


class Hearsay(NamedTuple):
    rumour: bool  # nobody is named as having said it to the owner
    lead_in: str  # the owner's own words before it, which name the speaker if anything does


def hearsay(claim: str, quote: str, said: str, ignored: Set[str] = frozenset()) -> Hearsay | None:
    """None if the owner vouches for the claim. `said` is the text that the quote was taken from."""
    wanted = set(tokens(claim)) - ignored
    own, heard, rumour, lead_in = set[str](), set[str](), False, ""
    for sentence in around(quote, said):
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
    markers = regex(f"(?P<rumour>{_RUMOUR})|{_TELLING}").finditer(own, start)
    marker = next((each for each in markers if each["rumour"] or not _owner_tells(own, each.start())), None)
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


def _owner_tells(own: str, at: int) -> bool:
    return bool(regex(_OWNER_TELLS).search(own, max(at - 30, 0), at))


def touches(wanted: Set[str], text: str) -> bool:
    """Whether the text has one of the tokens. A Chinese verb may be one character, as 见 in 昨天见了."""
    found = split(text)
    return not wanted.isdisjoint(found.words + found.characters)


def event_of(headline: str) -> str:
    return regex(_SUBJECT_MATTER).split(headline)[0]


def is_opinion(quote: str) -> bool:
    return bool(regex(_OPINION).search(squeeze(quote)))


def tells_of_themselves(said: str) -> bool:
    """As in "Ann says she is the best", and not "Ann never says no"."""
    return bool(
        regex(rf"(?:{_TELLING})(?: that)?[ ,，]?(?:(?:he|she|they|his|her)\b|[他她]|自己)").search(said)
    )


def tells_of_talk(claim: str) -> bool:
    """Whether the claim is the telling itself, as in "Ann told me of her move"."""
    talk = r"\b(?:told|said|talk|spoke|chat|discuss|mention|conversation)|告诉|[说聊谈讲]"
    return bool(regex(talk).search(claim))


def around(quote: str, said: str) -> list[Sentence]:
    """The sentences that the quote reaches into."""
    every, wanted = sentences(said), "".join(squeeze(quote).split())
    packed = ["".join(squeeze(sentence.text).split()) for sentence in every]
    start, at, found = "".join(packed).find(wanted), 0, []
    for sentence, text in zip(every, packed, strict=True):
        if at < start + len(wanted) and start < at + len(text):
            found.append(sentence)
        at += len(text)
    return found if start >= 0 else sentences(quote)
