"""Requests to keep something: "remember", "from now on", "update my profile"."""

import re

from memvet.language.cues.speech import Sentence
from memvet.language.cues.wording import (
    CONDITION,
    DECLINED,
    NOT_ASKING,
    NOTHING,
    STOPS,
    after_fillers,
    for_script,
    less_joins,
    may_hold,
    openings,
    opens_with,
)
from memvet.language.patterns import mentions, regex

KEEP_WORDS = (
    "remember|memoriz|memoris|memory|in mind|forget|a note|note down|note this|note that down|note it down|note for"
    "|jot |record this|record for|save this|save for|future reference|for the record|记|記住|别忘|不要忘"
)
STANDING_WORDS = (
    "starting to|starting now|as of |now on|today on|here on|point on|henceforth|ing forward|in future|the future"
    "|以后|今后|往后|从现在|从今"
)
UPDATE_WORDS = "update my|update your|update the mem|update mem|update what|更新我|更新一下|更新记忆"
_IT = (
    r"(?:(?:this|that|it|these|the following)(?: (?:one|(?:rule|fact|thing|preference|point|decision|choice|convention)s?))?"
    r"|(?:one|two|three|a few|a couple of) (?:more )?(?:thing|rule|point)s?)"
)
_THAT = r"(?: (?:this|that|it|these|the following)(?: one| rule| fact| preference)?)"
_LATER = r"(?: (?:for (?:later|next time|the future|future \w+|me)|from now on|going forward|too|as well))?"
_EN_KEEP = (
    rf"(?:remember|memori[sz]e|(?:do not|don't|dont|never)(?: ever)? forget|(?:keep|bear){_THAT}? in mind"
    rf"|(?:make|take) a note(?: of)?|(?:note|jot){_THAT}? down"
    rf"|(?:note|record|save)(?= this:| (?:this )?for (?:later|next time|the future)[:,])"
    rf"|(?:save|add|store|commit|put|write){_THAT}? (?:to|in|into) (?:your |my "
    r"|long-term )?memory(?= that|\s*[:,.!]|\s*$)"
    r"|for future reference|for the record(?=,))\b"
)
_ZH_IT = r"(?:这一?[点条个些]|[这一]件事|[一两三几](?:点|件事|条)|以下(?:几点|内容|规则)?|下面(?:几点|这些))"
_ZH_KEEP = (
    rf"(?:把?{_ZH_IT}(?:你?要|请|帮我)?)?(?:记住|記住|牢记|谨记|切记|记好了?|记着|记下来?"
    r"|记一[下笔]|别忘了|别忘记|不要忘记|不要忘了"
    r"|(?:记|存|写|保存|加)(?:到|进|入)记忆[里中]?|记录(?:一下|下来|下|(?=\s*[:,我])"
    r"|(?![显表里中的了在数是已太不没有为都要也还会被]|功能)(?=[^,。]{2,}?(?:是(?![不没很])|(?<!是)不|都|必须|一律)))"
    r"|记得(?=[:,]|要|用|先|把|不要|别|每次|以后))"
)
KEEP = (
    rf"{_EN_KEEP}{_LATER}(?: {_IT}{_LATER}(?=\s*(?:[:,.!\u2014]|-\s|$))| that\b(?!')| to\b)?(?::?\*\*)?",
    rf"{_ZH_KEEP}(?:了?[啊哦哈]|了(?=[:,]\s*[^我谢好\s]))?(?:{_ZH_IT}(?=\s*(?:[:,。!]|$)))?(?::?\*\*)?",
)
_STORY = r"(?:time|days?) (?:we|when|i|you|that|he|she|they|it|the)\b"
# After "remember that", only these are no statement.
_NOT_A_STATEMENT = rf" (?:{_STORY}|(?:is|was)\b)"
# After any other cue: reminiscing, the name of a feature, or an acknowledgement.
_NOT_TO_KEEP = (
    rf"[\s,]*(?:when (?:we|i|you|it|they)\b[^,]*$|(?:the )?{_STORY}"
    r"|(?:how|what|why|where|who|me|button|checkbox|function|method|command|tool|is|was|nothing|none)\b)"
    r"|[-_(./]\w|\(|了(?!解)|的|不住|我?(?:密码|登录状态)?(?:功能|按钮|选项|复选框)|[^,。我]{0,10}(?:很难|太难|不容易)"
)
_LOGGING = r"日志|\blog|耗时|报错|错误信息|堆栈|埋点|请求参数|返回值|到文件|到数据库|控制台"
_STANDING = (
    r"\b(?:"
    r"from (?:now|today|here|this point) on(?:wards?| out)?|henceforth)\b|^(?:starting|as of) (?:today|now),"
    r"|(?:^|(?<=, ))(?:(?:going|moving) forward,?(?= (?!with|to|is|in|on|and|the \w+ of)\w)"
    r"|in (?:the )?future(?: (?:sessions|conversations|chats))?"
    r"(?=,? (?:please|always|never|don't|do not|use|ask|run|write|keep|check|make sure)\b))"
    r"|\bgoing forward(?=[.!\s]*$)"
    r"|从(?:现在|今天|今)(?:开始|起|以后|往后)"
    r"|(?:^|(?<=[,我们你请那]))(?:以后|今后|往后)(?!再|有机会|有空|可能|也许|我?[会可想]|的事)"
    r"(?=,?(?:用|叫|写|回|说|按|只|每|先)|[^。]{0,20}?(?:都(?!会|可以|能)|一律|统一|不要|不许"
    r"|不准|(?<![特分告区])别|请(?![教假])|必须|默认|记得))"
)
_AND_ALSO = r"(?:and|also|then|btw|by the way|please)\b|另外|还有|对了|顺便|然后|并且|请"
_A_WHILE = r"\b(?:second|minute|hour|day|week|month|year)s? $"
_UPDATE = (
    r"(?:update (?:my (?:profile|situation|status|details|preferences?)|(?:your |the )?memory|what you know about me)\b"
    r"(?=\s*(?:[:,.!—]|$))|更新(?:一下)?我的(?:情况|近况|资料|档案|信息|偏好)|更新(?:一下)?记忆)"
)


def to_keep(sentence: Sentence) -> Sentence | None:
    """The sentence less its cue, or None if it has none."""
    for head, part in openings(sentence) if may_hold(KEEP_WORDS, sentence) else ():
        if not (cue := _cue(part)):
            continue
        rest = part[cue.end() :]
        if _means_something_else(cue[0], rest, sentence):
            return None
        if not rest.own.strip(STOPS):
            return _less_standing(after_fillers(head))
        rest = less_joins(rest)
        # What precedes the cue may limit the clause, unless it is plainly another errand.
        if regex(_AND_ALSO).match(part.own) and not regex(CONDITION).search(head.own):
            head = NOTHING
        return _less_standing(after_fillers(head) + rest)
    return _standing(sentence)


def news_in(sentence: Sentence) -> Sentence | None:
    """What stands around "update my profile", which may add a record or replace one."""
    for head, part in openings(sentence) if may_hold(UPDATE_WORDS, sentence) else ():
        if cue := opens_with(_UPDATE, part):
            return after_fillers(head) + less_joins(part[cue.end() :])
    return None


def _cue(sentence: Sentence) -> re.Match[str] | None:
    cues = (opens_with(pattern, sentence) for pattern in for_script(KEEP, sentence))
    return next(filter(None, cues), None)


def is_bare_cue(sentence: Sentence) -> bool:
    cue = _cue(sentence)
    return bool(cue and not sentence.own[cue.end() :].strip(STOPS))


def _means_something_else(cue: str, rest: Sentence, sentence: Sentence) -> bool:
    if regex(_NOT_A_STATEMENT if cue.lower().endswith(" that") else _NOT_TO_KEEP).match(rest.own):
        return True
    may_be_logging = mentions(cue, "记录|记下|记一下") and not rest.own.startswith((":", ",", "我们"))
    return may_be_logging and bool(regex(_LOGGING).search(sentence.own))


def _standing(sentence: Sentence) -> Sentence | None:
    if not may_hold(STANDING_WORDS, sentence):
        return None
    sentence = after_fillers(sentence)
    cue = regex(_STANDING).search(sentence.own)
    if not cue or regex(DECLINED).search(sentence.own):
        return None
    head, rest = sentence[: cue.start()], sentence[cue.end() :]
    if regex(NOT_ASKING + r"|:\s*$").search(head.own) or less_joins(rest).is_question:
        return None
    if rest.own.startswith(" the ") and regex(_A_WHILE).search(head.own):
        return None  # "It expires an hour from now on the server."
    if not head.own or head.own.rstrip().endswith(","):
        return head + less_joins(rest)
    return head.stripped() + rest


def _less_standing(sentence: Sentence) -> Sentence:
    """A sentence can hold two cues, as in "Remember: from now on, use tabs"."""
    return _standing(sentence) or sentence
