"""What the owner asked memvet to do in a message. This decides what may be saved without a card.

Nothing here tries to know every wording: what it passes over still becomes a card, through `asked`. So it reads
only the start of a message, and stops at the first sign that the words are someone else's.
"""

from memvet.frozen import replace
from memvet.language.cues import changing, keeping
from memvet.language.cues.speech import HIDDEN, ITEM, Sentence, sentences
from memvet.language.cues.wording import ALSO, STOPS, Request, less_manners, words
from memvet.language.fold import fold
from memvet.language.negation import NEGATION
from memvet.language.patterns import mentions, regex

_MOST_SENTENCES, _LONGEST = 60, 2_000
# Words that open another errand, and so end a request.
_ERRAND = r"(?:now|next|anyway|can you|could you|let's)\b|现在|接下来|帮我"
# An order about the code, which no sentence beside it can be the object of.
_WORK = (
    r"(?:fix|run|add|update|remove|delete|rename|refactor|implement|write|commit|push|deploy|build|install|merge)"
    r" (?:the|an?|all|my|our|\S*[\x00_/.]\w*)\s|把.+[修改删加跑]|(?:修复?|改|删|跑|运行|提交|部署|重构)(?:一?下|掉|好)"
)
# What is done to a text, or what a text is called: the request may be a part of that text.
_OF_A_TEXT = (
    r"\b(?:translat|summar|proofread|re(?:phras|word|writ)|grammar|spelling|typo|wording)"
    r"|\b(?:e?mail|message|ticket|issue|draft|comment|text|sentence|paragraph|reply|response|post|letter|memo|his|her)\b"
    r"|翻译|总结|润色|改写|语法|错别字|邮件|消息|工单|评论|回复|[他她]|[这那][段句封条]"
)
# After a request, a pronoun that stands alone may be the request itself: "is this true?"
_POINTS_BACK = (
    r"\b(?:this|that)(?:\W*$| (?:an?|in|into|to|for|mean|true|right|correct|ok)\b)|这[是对样]|什么意思"
)
_TYPED, _BESIDES, _REMARK = 60, 20, 5  # words: in all, beside what is to be kept, and in a remark before it
# Words that go on with the sentence before.
_GOES_ON = (
    r"[\s(]*(?:(?:but|except|unless|only|however|otherwise|or|not|never|if|because|so|it|they|that)\b"
    r"|但|不过|除|只|仅|否则|如果|因为|不要)"
)
# Before a request, this may introduce someone else's words, or set a condition.
_MAY_LEAD_IN = (
    r"[:<\n]|\b(?:this|these|here|below|following|said|says|wrote)\b|^(?:if|when|for|in|unless)\b"
    r"|这|下面|以下|说|如果|的话|时候"
)
# A sentence with one of these is no order, such as "translate it", that the rest might be the object of.
_A_REMARK = r"\b(?:is|are|was|were|that's|it's|worked|works|wrong|again)\b|^.{0,2}(?:不对|错了|可以了|好了)"
# Later words take it back, or show that it was pasted: "translate the above".
_TAKEN_BACK = (
    r"\b(?:kidding|joke|joking|never ?mind\W*$|scratch that|ignore that|on second thought)"
    r"|\b(?:the|text|from) above\b|^\^|上面|上述|开玩笑|算了(?:[,。]|$)|当我没说"
)
_SECOND_THOUGHT = r"(?:(?:no|nope|wait|sorry|actually|不对|right(?=\?))[\s,.!?。]*)+"
_DECLINED = rf"(?:{NEGATION})(?: need)?(?: to)? ?(?:remember|save (?:this|that|it)\W*$|用?记[住了这]|用保存)"
_OF_KEEPING = (
    "remember|memor|mind|forget|note|jot|record|save|future|forward|now on|today on|here on|point on|hence"
    "|as of |starting |update my|update what|handoff|hand-off|handover"
    "|记|記|忘|存|以后|今后|往后|从现在|从今|更新|交接"
)
_OF_ENDING = "over|cancel|no longer|anymore|完|取消|不再"
# What may open or close a clause without being part of what it says.
_PADDING = (
    r"^(?:(?:please|i want you to|from now on|going forward),? |请(?=[用不别先把按都在叫回写给]|使用|务必)"
    r"|(?:以后|今后|从现在开始),?|都(?=[用要按别不]))+|,? (?:from now on|going forward)$|[哦啊呀吧]$"
)


def requests(text: str) -> list[Request]:
    return requests_in(sentences(text))


def requests_in(said: list[Sentence]) -> list[Request]:
    if not any(
        mentions(each.own.lower(), f"{keeping.CUES}|{changing.CUES}") for each in said[:_MOST_SENTENCES]
    ):
        return []
    whole = said
    said = [
        each for each in said[:_MOST_SENTENCES] if less_manners(each).own.strip(STOPS) or "\n" in each.own
    ]
    if not said or len(said[0].own) > _LONGEST:
        return []
    found = _in_parting(said) or _opening(said, is_first=True) or _further_on(said)
    if found and (_may_be_pasted(whole, found) or regex(_SECOND_THOUGHT).fullmatch(whole[-1].own)):
        found = [replace(each, clause="") for each in found]
    is_taken_back = found and (declines(said) or any(regex(_TAKEN_BACK).search(each.own) for each in said))
    return [] if is_taken_back else list(dict.fromkeys(found))


def _may_be_pasted(said: list[Sentence], found: list[Request]) -> bool:
    """Nothing marks a bare paste. Only a short message that is little more than its requests was surely typed."""
    own = "".join(each.own for each in said).strip()
    length = words(Sentence(own, own))
    asked = sum(words(Sentence(clause, clause)) for clause in {each.clause for each in found})
    return length > _TYPED or length - asked > _BESIDES or len(regex(r"\n\s*\n").findall(own)) > 1


def may_ask(text: str, action: str) -> bool:
    """Whether it so much as touches on a request, wherever and however. That earns a card, and never a save."""
    signs = _OF_KEEPING if action == "add" else f"{_OF_KEEPING}|{changing.CUES}|{_OF_ENDING}"
    said = sentences(text)
    return not declines(said) and any(
        mentions(each.own.lower(), signs) and not each.is_question for each in map(less_manners, said)
    )


def declines(said: list[Sentence]) -> bool:
    """Whether the owner says not to remember something."""
    return any(
        mentions(each.own.lower(), "remember|save|记|保存") and regex(_DECLINED).search(each.own)
        for each in said
    )


def is_whole_clause(text: str, request: Request) -> bool:
    """Word for word, up to case, white space, end punctuation, tags and words such as "please"."""
    # Not at the top, since the prompt hook has no use for it.
    from memvet.language.marks import read_marks

    marked = read_marks(request.clause)
    clause = _comparable(request.clause)
    untagged = clause if marked.days or marked.at else _comparable(marked.text)
    return bool(clause) and _comparable(text) in (clause, untagged)


def _comparable(text: str) -> str:
    text = fold(text).replace("’", "'").rstrip(" .。!,;")
    quoted = regex(r'["“「]([^"“”「」]+)["”」]').fullmatch(text)
    return regex(_PADDING).sub("", quoted[1].rstrip(" .。!") if quoted else text)


def _further_on(said: list[Sentence]) -> list[Request]:
    """On the same line, after one remark, question or order about the code: "Fix the test. Remember that…"."""
    whole = sum(said[1:], said[0])
    also = regex(rf"[,;]\s*(?=(?:{ALSO})[^.。]{{0,20}}?(?:{keeping.CUES}))").search(said[0].own[:300])
    lead = whole[: also.end() if also else len(said[0].own)]
    is_a_remark = words(lead) <= _REMARK and regex(_A_REMARK).search(lead.own)
    is_the_owners = is_a_remark or lead.is_question or _is_work(lead)
    if not is_the_owners or "\n" in whole.text or regex(f"{_MAY_LEAD_IN}|{_OF_A_TEXT}").search(lead.own):
        return []
    rest = sentences(whole.text[len(lead.own) :])
    # Between two other sentences, it is the middle of a text.
    is_last = all(keeping.to_keep(each, is_alone=True) or not less_manners(each).own for each in rest[1:])
    actions = ("add", "replace") if is_a_remark else ("add",)
    found = (each for each in _opening(rest, is_first=False) if each.action in actions)
    return [each if is_last else replace(each, clause="") for each in found]


def _in_parting(said: list[Sentence]) -> list[Request]:
    """A handoff is mostly asked for after a few words of leave: "That's all for today. Write a handoff."."""
    if len(said) != 2 or "\n" in said[0].text or regex(_OF_A_TEXT).search(said[0].own):
        return []
    change = changing.change_in(said[0].stripped(STOPS) + Sentence(", ", ", ") + less_manners(said[1]))
    return [change] if change and change.action == "handoff" and not said[1].is_question else []


def _is_work(sentence: Sentence) -> bool:
    return bool(regex(_WORK).match(f"{less_manners(sentence).own} "))


def _opening(said: list[Sentence], is_first: bool) -> list[Request]:
    """The requests with which these sentences begin."""
    if not said or less_manners(said[0]).is_question:
        return []
    first, rest = said[0], said[1:]
    if kept := keeping.to_keep(first, is_alone=is_first and (not rest or _is_plainly_next(rest[0]))):
        return _kept(kept, first, rest)
    if (
        rest
        and (kept := keeping.to_keep(rest[0], is_alone=False))
        and not kept.said.own
        and "\n" not in first.text
    ):
        # "We use tabs. Remember that."
        joined = first.stripped(STOPS) + Sentence(", ", ", ") + less_manners(rest[0])
        return (_opening([joined], is_first) if not rest[1:] else []) or [Request("add", "")]
    if not (change := changing.change_in(first)):
        return []
    if change.action == "retire" and len(rest) == 1 and (then := _further_on(said)):
        return then  # "That's out of date. Change it to…"
    return [change if _ends_before(rest) else replace(change, clause="")]


def _kept(kept: keeping.Kept, first: Sentence, rest: list[Sentence]) -> list[Request]:
    if not kept.said.own and rest and first.own.rstrip().endswith((":", "!")):
        return [Request("add", clause) for clause in _listed(rest)] or [Request("add", "")]
    said = kept.said
    if kept.is_whole and rest and regex(_GOES_ON).match(rest[0].own) and "\n\n" not in first.own:
        said += first[len(first.own.rstrip(STOPS)) :] + rest[0].stripped(STOPS)
        first, rest = rest[0], rest[1:]
    leads_on = first.own.rstrip().endswith(":") or regex(rf"[,;] ?(?:and |then )?(?:{_ERRAND})").search(
        said.own
    )
    clause = said.text if kept.is_whole and not leads_on and _ends_before(rest) else ""
    found = [Request("add", clause)]
    if kept.is_news:
        found += filter(None, [Request("replace", clause, clause), changing.change_in(said)])
    return found + (_opening(rest, is_first=True) if clause else [])


def _ends_before(rest: list[Sentence]) -> bool:
    """Whether what follows is plainly the owner's next matter, and neither more of a paste nor a word about one."""
    if not rest:
        return True
    after = rest[0]
    others = [each for each in rest if not keeping.to_keep(each, is_alone=True)]
    if (
        regex(_GOES_ON).match(after.own)
        or HIDDEN in after.own[:1]
        or len(others) > 2
        or any(regex(f"{_OF_A_TEXT}|{_POINTS_BACK}").search(each.own) for each in others)
    ):
        return False
    return after.is_question or _is_plainly_next(after) or _is_work(after)


def _is_plainly_next(after: Sentence) -> bool:
    return bool(
        keeping.to_keep(after, is_alone=True)
        or regex(rf"(?:{ALSO})?\W*(?:please |请)?(?:{_ERRAND})").match(after.own)
    )


def _listed(rest: list[Sentence]) -> list[str]:
    """What stands under "Remember:": one line, or a plain list whose every item is whole."""
    end = next((at for at, each in enumerate(rest, 1) if "\n\n" in each.own), len(rest))
    lines = sum(rest[1:end], rest[0]).stripped()
    items = [lines[slice(*line.span())] for line in regex(r".+").finditer(lines.own)]
    marks = [regex(ITEM).match(item.own) for item in items]
    if not _ends_before(rest[end:]) or (end > 1 and not all(marks)):
        return []
    items = [item[mark.end() if mark else 0 :] for item, mark in zip(items, marks, strict=True)]
    is_plain = not any(regex(r"(?:but|except|unless)\b|但|不过|除|.*:$").match(item.own) for item in items)
    whole = [item.stripped(STOPS) for item in items if is_plain and HIDDEN not in item.own[:1]]
    return [item.text if keeping.is_whole(item) else "" for item in whole]
