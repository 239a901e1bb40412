"""How a request is worded around its cue: what may open it, and what shows that nothing is asked."""

import re
from dataclasses import dataclass
from typing import Literal

from memvet.language.cues.speech import HIDDEN, Sentence
from memvet.language.patterns import mentions, regex

NOTHING = Sentence("", "")
_JOINS = " \t\n,，:：;；—"
STOPS = _JOINS + ".。!！"
_EN_FILLER = (
    r"(?:(?:just )?so you(?= remember[,:])|please|pls|plz|kindly"
    r"|and|then|also|but|so|now|oh|ok|okay|hey|hi|btw|by the way|just|always|do|well|actually"
    r"|thanks|great|good|right|yes|yeah|no|alright|claude|codex|gemini|memvet|important|note|fyi|ps|p\.s\."
    r"|one (?:more|last) thing(?! to)|(?:i(?:'d| would) like|i want|i need) you to|you (?:should|must|need to)"
    r"|(?:make|be) sure (?:to|you)|it(?:'s| is) important to"
    r"|(?:some|one (?:more |last )?|another |a )thing to)\b"
)
_ZH_FILLER = (
    r"[请請]你?|麻烦你?|[帮幫]我|帮忙|给我|替我|你要|你得|务必|一定要|千万要?|要|另外|还有|对了|顺便|好的|好|嗯|哦|那么|也|再|先"
    r"|但是?|然后|并且|下次|注意|我希望你|我要你|你"
)
# What may stand before a cue.
_FILLER = rf"\d\d?[.)、]|[\s,:!*•+—-]++|{_EN_FILLER}|{_ZH_FILLER}"
# What may be dropped from the start of a clause: unlike "always" or "no", these never change its meaning.
_INTERJECTIONS = (
    r"(?:(?:[-*•+]|\d\d?[.)]) |(?:and|also|so|oh|ok|okay|hey|btw|by the way)\b[,:]? "
    r"|(?:actually|well|thanks|great|good|right|yes|yeah|no|alright|please|important|note|fyi|claude|codex"
    r"|(?:looks|sounds) (?:good|great)|nice|perfect|cool|sorry|anyway|thank you|thanks for [\w ]{1,30}|(?:good|great) news"
    r"|before (?:i forget|we (?:start|begin|go on|continue))|for next time|one more thing|quick note|heads up"
    r"|new rule|just so you know)[,:] "
    r"|(?:另外|还有|对了|(?:顺便|[跟和]你)说一[下声句]|好的|[很真]?好|不错|嗯|哦|那么|注意|谢谢|好消息|不对"
    r"|我?(?:之前|刚才)说错了)[,:]\s*|(?:那|请)(?=以后|今后|从)|please (?=from)){1,6}"
)
# Before the cue: the request is refused, reported, supposed or merely mentioned.
NOT_ASKING = (
    r"\b(?:said|says?|told|tells?|wrote|writes|claims?|asked|suggest(?:s|ed)?|suppose|imagine|pretend|wonder|whether"
    r"|maybe|perhaps|phrase|words?|example|think|thought|according to)\b"
    r"|(?<!小)说(?!明)|告诉|写道|写着|假设|假装|比如|例如|也许|可能|希望(?!你)|觉得"
)
# Before the cue: a negation that reaches it, as in "Don't go and remember".
_NEGATED = r"\b(?:don't|dont|do not|never|no need to)(?: [^,;—]*|,.*)$|(?:不要|不用|别)(?:[^,;—]*|,)$"
_EN_DECLINED = (
    r"\b(?:(?:do not|don't|dont|never|no need to|needn't|not to|(?:don't|do not) (?:need|have|want you) to|shouldn't)"
    r"(?: ever| bother to)? (?:remember|memori[sz]e|(?:save|store|record|keep|note) (?:any of )?"
    r"(?:this|that|it)(?! \w))|off the record)\b"
)
_ZH_DECLINED = (
    r"(?:不用|不要|不必|无需|不需要|没必要|(?<![特分])别|不许|请勿)"
    r"(?:你|再|帮我|去|把[^,。]{1,12}?)?(?:记(?![错混])|保存)"
)
DECLINED_WORDS = "remember|memori|save|store|record|keep|note|记|保存"
DECLINED = f"{_EN_DECLINED}|{_ZH_DECLINED}"
# In 记住：调试日志不要保存 it is the logs that are not to be kept.
DECLINED_AFTER = (
    rf"(?:{_EN_DECLINED}|(?!(?<=[^\s,;这个条些那就是先也你了请])[不别无没请].{{0,3}}保存){_ZH_DECLINED})"
    r"(?:住|下来?|录)?(?: (?:this|that|it)|这[个条些]?)?[了啦]?[.!。\s]*$"
)
CONDITION = (
    r"^\W*(?:for|in|on|at|with|during|within|inside|outside|as)\b"
    r"|\b(?:if|when|whenever|unless|until|once|after|before|while|only|except|provided|assuming|case)\b"
    r"|如果|假如|要是|若|只要|只有|除非|除了|一旦|万一|的话|对于|针对|^[在当等]|[时里中前后下][,\s]*$"
)


@dataclass(frozen=True)
class Request:
    """`clause` is empty when the owner points at something outside their own words."""

    action: Literal["add", "replace", "retire", "handoff"]
    clause: str
    about: str = ""


def may_hold(words: str, sentence: Sentence) -> bool:
    """Each `_WORDS` lists substrings without which its pattern cannot match, and is not compiled."""
    return mentions(sentence.own.lower(), words)


def for_script(patterns: tuple[str, ...], sentence: Sentence) -> list[str]:
    """English patterns for a sentence with Latin letters, Chinese ones for one with other characters."""
    latin, other = sentence.own.lower() != sentence.own.upper(), not sentence.own.isascii()
    return [pattern for pattern in patterns if (latin if pattern.isascii() else other)]


def opens_with(pattern: str, sentence: Sentence) -> re.Match[str] | None:
    """A match at the start of the sentence, or after words such as "please" and 请."""
    start = 0
    for _ in range(12):
        if match := regex(pattern).match(sentence.own, start):
            return match
        if not (filler := regex(_FILLER).match(sentence.own, start)):
            break
        start = filler.end()
    return None


def openings(sentence: Sentence) -> list[tuple[Sentence, Sentence]]:
    """Each place where a request could begin, as what precedes it and what follows."""
    sentence = after_fillers(sentence)
    joins = regex(r"[,;—]\s*| - | (?=and |then )|(?=然后|并且)").finditer(sentence.own)
    starts = [0, *(join.end() for join in joins)][:20]
    splits = [(sentence[:start], sentence[start:]) for start in starts]
    return [
        (head, rest)
        for head, rest in splits
        if not (head.own and regex(f"{NOT_ASKING}|{_NEGATED}").search(head.own))
    ]


def after_fillers(sentence: Sentence) -> Sentence:
    lead = regex(_INTERJECTIONS).match(sentence.own)
    return sentence[lead.end() :] if lead else sentence


def less_joins(sentence: Sentence) -> Sentence:
    rest = sentence.own.lstrip(_JOINS).removeprefix("- ")
    return sentence[len(sentence.own) - len(rest) :]


def clause_of(rest: Sentence) -> str:
    text = rest.text.strip(_JOINS).rstrip(STOPS)
    borrowed = not rest.own.strip(HIDDEN + STOPS) and ("\n" in text or not text.startswith(('"', "“", "「")))
    return "" if borrowed else text
