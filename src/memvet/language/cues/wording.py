"""What a request is, and the words that may stand around one."""

from typing import Literal

from memvet.frozen import frozen
from memvet.language.cues.speech import Sentence
from memvet.language.patterns import regex

STOPS = " \t\n,:;—.。!*"
# Words that add a second matter to a message.
ALSO = r"(?:and|also|btw|by the way|one more thing|p\.?s)\b|另外|还有|对了|顺便(?:说一[下句])?"
_POLITE = (
    r"(?:please|pls|ok|okay|oh|hey|hi|so|just|yes|no|actually|thanks|thank you|(?:looks )?(?:good|great)|important"
    r"|note(?=[:,])|claude|codex|i(?: want| need|'d like| would like) you to)\b"
    r"|[请請]你?|麻烦你?|你?(?:[帮幫]我|给我)|你要|你(?=记)|一定要|务必|好的|嗯|谢谢|注意"
    # A verdict on the last answer, or a word of stress, that stands by itself.
    r"|(?:(?:good|great|nice)(?: work| job)?|perfect|got it|cool|right|sorry|nope|wait|(?:this is|that's|it's) important"
    r"|不?对|很?好|不错|可以|行|这个?很重要)(?=[,.!。]|$)"
)
_OPENING = rf"(?:[\s,:!.。*]++|{ALSO}|{_POLITE}){{0,12}}"
_CLOSING = r"(?:,\s*(?:please|thanks|thank you|ok|okay|谢谢|好吗|知道了?吗)| please)[.!?。\s]*$"


@frozen
class Request:
    """Something that the owner asks of memory.

    `clause` is their words, less the cue, where those are beyond doubt whole and lasting. If it is empty, a card
    is needed.
    `about` is the words that point at a record. They may as well point at the code, so a replacement or a
    retirement is a request only if such a record exists.
    """

    action: Literal["add", "replace", "retire", "handoff"]
    clause: str
    about: str = ""
    names_a_record: bool = False  # "the Redis rule", not just "Redis"
    is_a_correction: bool = False  # "change that to", and not news that may stand beside the old

    @property
    def needs_no_target(self) -> bool:
        return self.action in ("add", "handoff")


def less_manners(sentence: Sentence) -> Sentence:
    """Without the "please" and "also" before it, and the "thanks" after it."""
    opening, closing = regex(_OPENING).match(sentence.own), regex(_CLOSING).search(sentence.own)
    return sentence[opening.end() if opening else 0 : closing.start() if closing else None]


def words(sentence: Sentence) -> float:
    """How many it has, at two Chinese characters a word."""
    return (
        len(regex(r"[\w'.-]+|\x00+").findall(sentence.own))
        + len(regex(r"[^\x00-\x7f。、]").findall(sentence.own)) / 2
    )
