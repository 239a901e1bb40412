"""What the owner asked memvet to do in a message. This decides what may be saved without a card."""

from dataclasses import replace

from memvet.language.cues.changing import REPLACE_WORDS, RETIRE_WORDS, replacements, retirements
from memvet.language.cues.keeping import KEEP_WORDS, STANDING_WORDS, UPDATE_WORDS, news_in, to_keep
from memvet.language.cues.reach import clauses_of, heads_list, lead_in, narrowing
from memvet.language.cues.speech import HIDDEN, Sentence, sentences
from memvet.language.cues.wording import (
    DECLINED_AFTER,
    DECLINED_WORDS,
    STOPS,
    Request,
    after_fillers,
    may_hold,
    openings,
    opens_with,
)
from memvet.language.fold import fold
from memvet.language.patterns import regex

_LONGEST = 4_000
_REACH = 3
_HANDOFF_WORDS = "handoff|hand-off|hand off|handover|hand-over|hand over|交接"
_HANDOFF = (
    r"(?:let's )?(?:write|create|make|prepare|draft|leave|save|do|give me)(?: up| me)? (?:an? |the |your )?(?:\w+ )?"
    r"hand[- ]?(?:off|over)(?: (?:note|doc|document|summary|record)s?)?(?=\s*(?:[.,!:]|$)| "
    r"(?:for|so|before|now|of|to|and|on|about|with)\b)"
    r"|(?:写|做|生成|整理|准备|留)个?(?:一下|一份|一个|份|下|好)?(?:工作|任务)?交接(?!功能|模块|函数|页面|接口)"
)
_ANY_WORDS = "|".join((KEEP_WORDS, STANDING_WORDS, UPDATE_WORDS, REPLACE_WORDS, RETIRE_WORDS, _HANDOFF_WORDS))
_COURTESY = r"(?:,\s*(?:please|thanks|thank you|ok|okay|alright|got it|谢谢|好吗|好不好|知道了?吗)| please)[.!?。\s]*$"
_TAKEN_BACK_WORDS = (
    "jok|jk|kidding|mind|scratch|ignore|disregard|forget|cancel|second thought|back|actually|wait"
    "|开玩笑|算了|没说|说错|不对"
)
_TAKEN_BACK = (
    r"\b(?:just kidding|just joking|was a joke|jk|(?<!i )never ?mind|(?:scratch|ignore|disregard"
    r"|(?<!n't )(?<!not )(?<!ver )forget|cancel) (?:that|it)\W*$|on second thought"
    r"|i take (?:that|it) back|(?:actually|wait),? (?:no|don't)\b|no,? wait)"
    r"|开玩笑|(?<![预计结打核估换算])算了|当我没说|说错了|不对[,。]"
)
# What may open or close a clause without being part of what it says.
_PADDING = (
    r"^(?:(?:please|i want you to|from now on|going forward),? |请(?=[用不别先把按都在叫回写给帮]|使用|务必|保持)"
    r"|(?:以后|今后|从现在开始),?|都(?=[用要按别不]))+"
    r"|,? (?:from now on|going forward)$|[哦啊呀吧]$"
)


def requests(text: str) -> list[Request]:
    return requests_in(sentences(text))


def requests_in(said: list[Sentence]) -> list[Request]:
    found: list[Request] = []
    for index, sentence in enumerate(said):
        if len(sentence.own) <= _LONGEST and may_hold(_ANY_WORDS, sentence):
            found += _in_context(said, index)
    return list(dict.fromkeys(found))


def is_whole_clause(text: str, request: Request) -> bool:
    """Word for word, up to case, white space, end punctuation, tags and words such as "please"."""
    # Not at the top, since the prompt hook has no use for it.
    from memvet.language.marks import read_marks

    marked = read_marks(request.clause)
    clause = _comparable(request.clause)
    untagged = clause if marked.days or marked.at else _comparable(marked.text)
    return bool(clause) and _comparable(text) in (clause, f"to {clause}", untagged)


def _comparable(text: str) -> str:
    text = fold(text).replace("’", "'").rstrip(" .。!,;")
    quoted = regex(r'["“「]([^"“”「」]+)["”」]').fullmatch(text)
    return regex(_PADDING).sub("", quoted[1].rstrip(" .。!") if quoted else text)


def _in_context(said: list[Sentence], index: int) -> list[Request]:
    sentence = said[index].stripped()
    if courtesy := regex(_COURTESY).search(sentence.own):
        sentence = sentence[: courtesy.start()]
    if sentence.is_question:
        return []
    found = _asked(sentence, said, index)
    after = said[index + 1 : index + 1 + _REACH]
    if not found or _is_withdrawn(sentence, after):
        return []
    lead, limits = lead_in(said, index), "" if heads_list(said[index]) else narrowing(after)
    if not lead and not limits:
        return found
    # The conditions stand in other sentences, so they are part of the clause.
    tail = said[index].text[len(said[index].text.rstrip(STOPS)) :]
    return [
        replace(request, clause=request.clause and (lead + request.clause + tail + limits).rstrip(STOPS))
        for request in found
        if request.action != "retire"
    ]


def _asked(sentence: Sentence, said: list[Sentence], index: int) -> list[Request]:
    if (news := news_in(sentence)) is not None:
        clauses = clauses_of(news, said, index)
        found = [Request("add", c) for c in clauses] + [Request("replace", c, c) for c in clauses]
        return found + retirements(news[: len(news.own.rstrip(STOPS))], "")
    handoff = may_hold(_HANDOFF_WORDS, sentence) and any(
        opens_with(_HANDOFF, part) for _, part in openings(sentence)
    )
    found = [Request("handoff", "")] if handoff else []
    if (kept := to_keep(sentence)) is not None:
        clauses = clauses_of(kept, said, index)
        changes = [change for change in replacements(kept.stripped(), "") if change.about != change.clause]
        return found + [Request("add", clause) for clause in clauses] + changes + retirements(kept, "")
    before = said[index - 1].text.strip(STOPS) if index and HIDDEN not in said[index - 1].own else ""
    return found or replacements(sentence, before) or retirements(sentence, before)


def _is_withdrawn(sentence: Sentence, after: list[Sentence]) -> bool:
    # What opens the sentence, as in "Never mind, remember…", takes back an earlier one.
    return any(
        may_hold(words, part) and regex(pattern).search(part.own)
        for part in (after_fillers(sentence)[2:], *after)
        for words, pattern in (
            (_TAKEN_BACK_WORDS, _TAKEN_BACK),
            (DECLINED_WORDS, DECLINED_AFTER),
        )
    )
