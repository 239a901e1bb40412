"""Requests to replace or retire a record: "change that to", "that's done"."""

import re

from memvet.language.cues.speech import Sentence
from memvet.language.cues.wording import (
    CONDITION,
    NOT_ASKING,
    STOPS,
    Request,
    after_fillers,
    clause_of,
    for_script,
    may_hold,
    openings,
    opens_with,
)
from memvet.language.patterns import regex

REPLACE_WORDS = "change|update|correct|replace|改成|改为|换成|更正为|更新为"
RETIRE_WORDS = (
    "done|finished|complete|s over|e over|now over|cancel|outdated|out of date|obsolete|no longer|anymore|retire"
    "|archive|forget|完了|完啦|完成|搞定|结束|过时|作废|失效|取消|不适用|不再|忘掉|忘记"
)
_RECORD = r"(?:rule|memory|preference|note|record|goal|fact|decision)"
_TAKE = r"(?:请你?|帮我|麻烦你?)*+[把将]?+"
_REPLACE = (
    r"(?:(?:change|update|correct) (?:that|this|it)(?: one)? to|replace (?:that|this|it) with)\b",
    r"(?:change|update|correct|replace) (?P<about>(?:the|my|our|that|this|your) "
    rf"(?:[^,]{{0,80}}? )?{_RECORD}\b[^,]{{0,80}}?)"
    r" (?:to|with)\b(?: say(?: that)?)?",
    r"(?:change|update|correct) (?P<about>[^,:]{1,80}?) to(?=:)",
    r"(?P<stated>(?:change|update) (?P<about>(?:my|our) [^,]{1,80}?) to)\b",
    r"把?(?:这|那|它|刚才那)一?[条个]?(?:改成|改为|换成|更正为|更新为)",
    _TAKE + r"(?P<about>[^,。]{1,60}?)"
    r"(?:(?:那一?条|这一?条|的?记录|的?记忆|的?规则),?(?:改成|改为|换成|更正为|更新为)|(?:改成|改为)(?=:))",
    r"(?:改成|改为)",
    _TAKE + r"(?P<stated>(?P<about>[^,。]{1,60}?),?(?:改成|改为|更正为))",
)
_NOT_CHANGING = r"不要|不用|不能|不必|不许|别|没|如果|要是|怎么|如何|为什么|是否|说|可能|也许|假设"
_CODE = (
    r"\x00|\w\.[a-z]{1,4}\b|\w_\w|按钮|函数|变量|文件|代码|这段|这行|这句|这里|颜色|字体|标题"
    r"|样式|方法|类名|字段|参数|注释|组件|循环|页面|背景"
)
_OVER = (
    r"(?:done|finished|completed?|over|cancell?ed|outdated|out of date|obsolete"
    r"|no longer (?:true|valid|relevant|needed|the case|current)|not (?:true|valid|relevant) anymore)"
)
_DISMISS = (
    r"(?: now| already)?(?:[,;] ?(?:so |and )?(?:please |you can )?"
    r"(?:archive|retire|drop|remove|forget|close|take|cross) (?:it|that)(?: (?:off|from)[\w ]{0,20})?)?"
    r"(?:[.!\s]*$|, (?:now|next|let's) )"
)
_ZH_DISMISS = (
    r"(?:,(?:可以|请|帮我)?(?:把它)?(?:归档|删掉|去掉|移除|划掉)(?:一下|[了吧])?)?"
    r"(?:[。!.\s]*$|,接下来)"
)
# A remark may follow the plain cue, unless it takes part of it back or asks something.
_REMARK = r", (?![^?]{0,200}(?:\?|\b(?:but|except|though|although|only|apart|still|not|right|if|think|guess)\b|n't))"
_ZH_REMARK = r",(?![^?]{0,200}(?:[?吗吧但只还就才再没剩差]|不过|除了|可是|对不|是不))"
_ABOUT = r"(?P<about>[^,;]{1,100}?)"
_ZH_OVER = r"(?:[做写读学办弄]完|完成|搞定|结束|过时|作废|失效|取消|不适用)[了啦]"
_ZH_THAT = r"(?:[这那]一?(?:个|条|件事))?(?:已经)?"
# The substrings without which a pattern is not compiled, and the pattern.
_RETIRE = (
    (
        "that's|that is|it's|it is",
        rf"(?:about |as for |re:? )?(?P<about>[^,;]{{1,100}}?)(?:[,:]| -| ?\u2014) ?(?:that|it)(?:'s| is) {_OVER}"
        rf"(?:{_DISMISS}|{_REMARK})",
    ),
    (":| -|—", rf"(?:that|this)(?: one)?(?:'s| is) {_OVER}(?::| -| ?\u2014) ?{_ABOUT}{_DISMISS}"),
    ("mark ", rf"mark {_ABOUT} as {_OVER}{_DISMISS}"),
    (
        "'s | is | are | has been|no longer|anymore",
        rf"(?:that's done, )?{_ABOUT}"
        rf"(?:(?:'s| is| are| has been)(?: now| all| already| finally)? {_OVER}| no longer (?:applies|holds)"
        rf"| (?:doesn't|does not) (?:apply|hold) anymore){_DISMISS}",
    ),
    ("that's|that is", rf"(?P<about>that)(?:'s| is) done{_REMARK}"),
    (
        "done with|finished |completed ",
        r"(?:i|we)(?:(?:'m|'re| am| are) (?:done|finished) with|(?:'ve| have)?(?: already)? (?:finished|completed)) "
        rf"{_ABOUT}{_DISMISS}",
    ),
    (
        "retire|archive|forget",
        rf"(?:retire|archive|forget) (?P<about>(?:the|my|our|that|this) (?:[^,]{{0,80}}? )?{_RECORD}\b[^,]{{0,80}}?)"
        rf"{_DISMISS}",
    ),
    ("forget", rf"forget (?:that|what i (?:said|told you) about) {_ABOUT}{_DISMISS}"),
    (
        "了|啦|不再|已",
        rf"(?P<about>[^,。]{{0,60}}?)(?:,{_ZH_THAT})?我?(?:已经?|都|也|终于)*(?:{_ZH_OVER}"
        rf"|不再(?:适用|有效)了?|已(?:完成|过时|作废|结束|失效)){_ZH_DISMISS}",
    ),
    ("做完了|过时了", rf"(?P<about>[^,。]{{2,60}}?)(?:已经?|都|也|终于)*(?:做完|过时)了{_ZH_REMARK}"),
    (
        "了:|啦:|我",
        rf"(?:{_ZH_THAT}{_ZH_OVER}:|我们?(?:已经|终于)*(?:做完|完成)了(?![再就才会以之后]))"
        rf"(?P<about>[^,。]{{2,60}}?){_ZH_DISMISS}",
    ),
    ("忘", rf"(?:忘掉|忘记(?!了))(?P<about>[^,。了]{{1,60}}?)吧?{_ZH_DISMISS}"),
)
# Among the words before "is done": it is not done yet, or not all of it.
_NOT_OVER = (
    r"\b(?:if|when|once|until|after|before|unless|whether|sure|ensure|check|hope|think|guess|not|nothing|none|neither"
    r"|half(?= of| the|$)"
    r"|most|part|some|how|what|as soon as|wish|assume|doubt|don't|so that)\b"
    r"|如果|要是|等|没|快|差不多|几乎|基本|一半|部分|确保|确认|检查|是否|以为|应该|大概|[就不未才]$"
)
_POINTER = r"(?:that|this|it|those|these|they)(?: one)?|[这那它]?一?(?:个|条|件事?)?"


def replacements(sentence: Sentence, before: str) -> list[Request]:
    for head, part in openings(sentence) if may_hold(REPLACE_WORDS, sentence) else ():
        if head.own and regex(CONDITION).search(head.own):
            break
        part = after_fillers(part)
        for pattern in for_script(_REPLACE, part):
            if cue := opens_with(pattern, part):
                return _replacement(cue, part, after_fillers(head).text.strip(STOPS) or before)
    return []


def _replacement(cue: re.Match[str], part: Sentence, before: str) -> list[Request]:
    named = cue.groupdict()
    if regex(_NOT_CHANGING).search(part.own, 0, cue.end()):
        return []
    if "stated" in named and regex(_CODE).search(named["about"]):
        return []
    # In 报价有效期改成7天 the new value says nothing without its subject.
    clause = clause_of(part[cue.start("stated") if "stated" in named else cue.end() :])
    about = part.text[slice(*cue.span("about"))] if "about" in named else f"{before} {clause}".strip()
    return [Request("replace", clause, about)]


def retirements(sentence: Sentence, before: str) -> list[Request]:
    if not may_hold(RETIRE_WORDS, sentence):
        return []
    sentence = after_fillers(sentence.stripped())
    for words, pattern in _RETIRE:
        if not (cue := may_hold(words, sentence) and opens_with(pattern, sentence)):
            continue
        if regex(f"{_NOT_OVER}|{NOT_ASKING}|:").search(cue["about"]):
            return []
        pointer = regex(_POINTER).fullmatch(cue["about"])
        about = before if pointer else sentence.text[slice(*cue.span("about"))]
        return [Request("retire", sentence.text.strip(STOPS), about)]
    return []
