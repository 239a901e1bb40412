"""Requests to keep something: "remember", "from now on", "update my profile"."""

from typing import NamedTuple

from memvet.language.categories import TOOLS
from memvet.language.cues.speech import Sentence
from memvet.language.cues.wording import STOPS, less_manners, words
from memvet.language.negation import is_negated
from memvet.language.patterns import regex

_ASKS = (
    "remember|memorize|memorise|make a note|note down|note for next time|for future reference|note that down"
    "|note this down|save to memory|save this to memory|add to memory|add to your memory|always remember"
    "|记住|記住|牢记|切记|记录一下|记录|记一下|记下来|记下"
)
# These are as often said of the task in hand.
_REMINDS = "keep in mind|bear in mind|don't forget|dont forget|do not forget|别忘了|不要忘记|记得"
_STANDING = (
    "from now on|going forward|in future|in the future|从现在开始|从现在起|从今以后|从今天起|今后|以后"
)
PROFILE = "update my profile|update my situation|update your memory|更新我的情况|更新一下我的情况|更新记忆"
CUES = f"{_ASKS}|{_REMINDS}|{_STANDING}|{PROFILE}"

_THIS = r" (?:this|that|it|these|the following|\w+ things)|这一?[点条个些]|以下(?:几点|内容)?|[一两三几](?:点|件事)"
_FOR_LATER = r"(?: for (?:next time|later|the future)|[啊呀哦哈])?"
_OPENS = (
    rf"(?P<cue>{CUES})(?:(?:{_THIS})?{_FOR_LATER}(?P<mark>\s*[:,!—]| - |[.。\s]*$)"
    rf"|{_FOR_LATER} (?P<joint>that|to) (?!is\b|was\b))?"
)
_CLOSES = rf"(?:,\s*请?(?P<cue>{_ASKS}|{PROFILE})(?:{_THIS})?|,? (?:from now on|going forward))[.!。\s]*$"

_LASTING = (
    r"\b(?:always|never|whenever|from now on|(?:before|after) (?:every|each)"
    r"|(?:every|each) (?:time|\w*day|week|month|morning|night))\b|以后|今后|每(?:[次天周]|个?月)|一律|永远|始终"
)
# It points at something in the conversation, so it says nothing to a later reader.
_POINTS = (
    r"\b(?:(?:this|these|those)\b(?! (?:project|repo|repository|codebase|machine|team|week|month|quarter|year))"
    r"|here|(?:the|see) (?:above|below)|(?:above|below)(?! \W?\d)|earlier(?! than)|for now|today|tonight|yet"
    r"|that (?:one|way|file)|do (?:that|it|the same)"
    r"|(?:in|for) the (?:pr|task|diff|patch)(?! \w))\b|^(?:it|that|they|he|she|\w+ it)\b|^then\b"
    r"|^the (?:first|second|third|other|former|latter) \w+(?: is|$)|^第[一二三四][个种条]"
    r"|[这那](?!个?(?:项目|仓库|月|季度)|台|周)|刚才|[上下]面|上次|本次|暂时|今天|再.了$|^[它他她]|</[a-z]|<pasted"
)
# How things stand or have gone, which the grammar shows: a rule is in the simple present, and is not about "you".
_A_STATE = (
    r"(?:'[sm]|'re|\b(?:am|is|are)(?:n't)?) (?:not |\w+ly )?(?:(?!\w*(?:thing|string)|staging)\w{2,}ing\b|about to|out of)"
    r"|^(?:we|i|there)(?:'ve|'ll|'d| will| had| ha(?:ve|s)n't| was| were| did(?:n't)?| can't)\b"
    r"|^(?:we|i) (?:\w+ly )?(?!decided)\w+[^e ]ed\b"
    r"|^(?:we(?:'re| are| (?:only )?have)|there(?:'s| is| are))\b(?! an? \w+ (?:shop|team|company))"
    r"|^i(?:'m| am) (?:in|on|at)\b|^you\b(?! (?:must|should|may|can|are an?)\b)"
    r"|[了着呢]$|^你(?![要应必不只可是])|^是|正在?[^式常确则文]|[我们]在[^,]{1,4}[上里中](?:,|$)|^我们(?!.*[用都是不只按的有周司])"
)
# In a standing rule it may follow its noun: "show me the diff before applying it".
_A_LAST_IT, _A_NOUN = r" it$", r"\b(?:the|an?) "
# For a profile, this is the news. Anywhere else it may not last.
_AT_PRESENT = r"\b(?:right now|currently|at the moment)\b|目前|现在在"
# Whatever it names, it will not be so for long.
_SOON = (
    r"\b(?:soon|just \w+ed|(?:is|are|re|m) (?:still|in \w+ (?:minutes?|hours?))|(?:more|left) \w* ?to go"
    r"|when (?:done|finished))\b|刚[才刚改]|还[在有剩]|只剩|马上|[一待等]会|快要|(?:分钟|小时)后[开就]"
)
# A name, a number, code or a new choice: "we're on pnpm" gives a value, and "we're in a rush" none.
_A_VALUE = (
    rf"[\d\x00]|[^!-~](?-i:[A-Z](?![ ']))|(?-i: [A-HJ-Z]\b)|\b(?:{'|'.join(TOOLS)}|using)\b"
    r"|^we (?:switched|migrated) to (?!the|an?\b|another)|^我们?搬[到去]|(?<!先)[改换]用"
)
# A habit, or what something is set to.
_A_HABIT = (
    r"(?:i|we) (?!(?:am|are|have|had|need|want|said|can|got)\b)\w+ |\w+(?: \w+)? are\b|i(?:'m| am) (?:an?|\w+ to) "
    r"|(?:my|our) |我(?:们?的|们?[用不只都]|喜欢|习惯|[是对住叫])|.*(?:都|必须|禁止|[周期][一二三四五六日末])"
)
_SETTING = "when|whenever|if|in|on|for|at|as|before|after|once|during|now|usually|only|all"
# A step of the task in hand, or an order to edit something: "update the docstring", 把标题改掉.
_A_STEP = (
    rf"(?:^|\b(?:needs?|have|has) to )(?:(?:don'?t |do not )?(?!(?:{_SETTING}|use)\b)\w+ the"
    r"|add|fix|update|remove|delete|create|implement|change|(?:commit|push)(?= and|$))\b"
    r"|\b(?:(?:trying|going|want you) to|still (?:need|have|\w+ing)|asked|already|too)\b"
    r"|^(?:.{0,2}把|帮我|先[不别]|(?:修改|添加|删)(?![^,]*[前后时],?(?:要|必须|先|都)))|还[没要]|一下"
)
# "That" is an article in "remember that bug we had".
_A_THING = rf"(?!(?:{_SETTING})\b)\w+ (?:we|you|i|from)\b"
_OF_THE_OWNER = r"(?:i|we|my|our)\b(?!(?:'m|'re| am| are) \w+ing)|我"
_A_STATEMENT = (
    rf"^(?:{_OF_THE_OWNER})|\b(?:is|are|must)\b|\b(?:uses|runs|requires) (?!from|in\b|of|for|that)\w"
    r"|[是都]|必须|(?:项目|仓库)使?用"
)
# No program is told to log this.
_OF_ONESELF = r"我(?:的[^的,]{1,6}是(?![否不])|(?:不?喜欢|习惯|住|叫)[^的]*$)"
_AN_ORDER = (
    r",? ?(?:please|always|only|ask|use|prefer|keep|write|run|answer|reply)\b"
    r"(?!(?: \w+){0,2} (?:will|would|may|might|should)\b)"
    r"|,?[^,。]{0,12}?(?:都|一律|统一|请|记得|默认)|,?(?:用(?![户不得到])|[叫写只先]|每次|回[答复])"
)


# With no subject and no order, a few words only colour the request: "for later", "very important".
_A_SHORT_RULE = r"(?:use|no|never|always|avoid|prefer|don'?t|i|we|answer|reply|write|speak)\b|.*[^\x01-\x7f]"
_AN_ASIDE = r"(?:for|as)(?: \w+){1,3}$"

# A cue at the end reaches back no one knows how far.
_SHORT = 12
# After a question word, it is the answer that is to be kept: "see what the limit is, note that down".
_AN_OPEN_QUESTION = (
    r"\b(?:what|which|who|where|why|how|whether)\b|(?:多少|什么|怎[么样]|是否|[啥哪谁几])(?![^,]*[都也])"
)


class Kept(NamedTuple):
    said: Sentence  # less the cue
    is_whole: bool  # it lasts, and a later reader can make sense of it
    is_news: bool = False  # it may take the place of a line of the profile


def to_keep(sentence: Sentence, is_alone: bool) -> Kept | None:
    """None if the sentence asks for nothing. A weak cue counts only where it `is_alone`: no task comes with it."""
    plain = less_manners(sentence)
    if opens := regex(_OPENS).match(plain.own):
        cue, rest = opens["cue"].lower(), plain[opens.end() :].stripped(STOPS)
        if cue in _STANDING.split("|"):
            return _standing(cue, rest, is_alone)
        if opens["joint"] == "that" and regex(_A_THING).match(rest.own):
            return None
        # "Remember, …" is how people remind each other.
        is_plain = opens["joint"] == "that" or (opens["mark"] is not None and opens[0].lower() != "remember,")
        if is_plain and cue not in _REMINDS.split("|"):
            # In "note that down, good find" the cue has its object already.
            points_back = regex(r".* (?:this|that|it)\b.*,").match(opens[0])
            is_news = cue in PROFILE.split("|")
            return Kept(rest, is_whole(rest, is_news=is_news) and not points_back, is_news)
        # With no colon or "that", 记录 and "note down" are things that a program does.
        is_sure = cue in ("remember", "记住", "記住", "牢记", *_REMINDS.split("|"))
        is_sure = is_sure or is_plain or bool(regex(_OF_ONESELF).match(rest.own))
        # A reminder says how the task stands, unless it states a fact of the owner's. A bare ban may be for this edit.
        is_a_fact = (
            is_plain and regex(_OF_THE_OWNER).match(rest.own)
            if cue in _REMINDS.split("|")
            else _is_a_statement(rest)
            and not is_negated(rest.own[:1])
            and (regex(_A_HABIT).match(rest.own) or regex(_A_VALUE).search(rest.own))
        )
        lasts = (is_a_fact and opens["joint"] != "to") or regex(_LASTING).search(rest.own)
        return Kept(rest, True) if is_alone and is_sure and lasts and is_whole(rest) else None
    if is_alone and (closes := regex(_CLOSES).search(plain.own)):
        # From the start: "no" and "also" may belong to what is kept.
        rest, cue = sentence[: sentence.own.index(plain.own) + closes.start()].stripped(STOPS), closes["cue"]
        is_told = not regex(r":|\b(?:said|says|wrote)\b|说").search(rest.own)
        is_news = bool(cue) and cue.lower() in PROFILE.split("|")
        is_a_rule = _is_a_statement(rest) or regex(_LASTING).match(rest.own)
        states = is_a_rule and not regex(_AN_OPEN_QUESTION).search(rest.own)
        whole = is_whole(rest, is_news=is_news) and words(rest) <= _SHORT and (not cue or is_news or states)
        return Kept(rest, True, is_news) if is_told and whole else None
    return None


def is_whole(said: Sentence, lasts: bool = False, is_news: bool = False) -> bool:
    """Whether it is more than a fragment, stands by itself, and is no step or state of the task in hand."""
    lasts = lasts or bool(regex(_LASTING).search(said.own))
    return (
        not _is_a_fragment(said)
        and not regex(_POINTS).search(said.own)
        and (not regex(_A_LAST_IT).search(said.own) or (lasts and bool(regex(_A_NOUN).search(said.own))))
        and (is_news or not regex(_AT_PRESENT).search(said.own))
        and (lasts or not regex(_A_STEP).search(said.own))
        and (lasts or is_news or not _is_passing(said.own))
        and not said.is_question
        and "```" not in said.text
        and "[secret]" not in said.text  # with its secret masked, it says nothing
    )


def _is_passing(own: str) -> bool:
    return bool(regex(_SOON).search(own) or (regex(_A_STATE).search(own) and not regex(_A_VALUE).search(own)))


def _is_a_fragment(said: Sentence) -> bool:
    if len(said.text.split()) > 2 and said.text[0] in '"“「':
        return False
    return words(said) < (2 if regex(_A_SHORT_RULE).match(said.own) else 3) or bool(
        regex(_AN_ASIDE).match(said.own)
    )


def _is_a_statement(said: Sentence) -> bool:
    is_prose = not regex(r"(?:when|how|what|why|me)\b|[了的]|不住|密码").match(said.own)
    return is_prose and (bool(regex(_A_STATEMENT).search(said.own)) or is_negated(said.own))


def _standing(cue: str, rest: Sentence, is_alone: bool) -> Kept | None:
    """The shorter cues also speak of plans: "in future we may add search", 以后再说."""
    is_plain = cue == "from now on" or cue.startswith("从")
    is_an_order = regex(_AN_ORDER).match(rest.own) or is_negated(rest.own[:8])
    if is_plain or (is_alone and (is_an_order or (cue == "going forward" and _is_a_statement(rest)))):
        return Kept(rest, is_whole(rest, lasts=True))
    return None
