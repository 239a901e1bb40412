"""Requests to replace or retire a record, or to write a handoff."""

from memvet.language.cues.speech import Sentence
from memvet.language.cues.wording import STOPS, Request, less_manners, words
from memvet.language.negation import is_negated
from memvet.language.patterns import mentions, narrow, regex

_CHANGE, _ZH_CHANGE = "change|update|correct|replace", "改成|改为|换成|更正为"
_DONE, _ZH_DONE = "done|finished|completed|complete", "做完|写完|完成|搞定|结束"
_OUTDATED = "outdated|out of date|obsolete|no longer true|no longer applies|no longer holds"
_ZH_OUTDATED = "过时|作废|失效|不适用"
_FORGET, _HANDOFF = "forget|retire|archive|忘掉", "handoff|hand-off|handover|交接"
CUES = f"{_CHANGE}|{_ZH_CHANGE}|{_DONE}|{_ZH_DONE}|{_OUTDATED}|{_ZH_OUTDATED}|{_FORGET}|{_HANDOFF}"

_A_MEMORY = r"\b(?:rule|memory|preference|goal)\b|[那这]一?条(?:规则|记忆|记录)?$|记忆"
_ABOUT = r"(?P<about>[^,;:。]{1,80}?)"
# To say what follows from its end takes nothing back.
_REMARK = (
    r"(?:,(?: (?:so )?(?:you can |please )?(?:archive|retire|forget) (?:it|that)"
    r"|(?:可以|请)?归档[了吧]?)|(?P<remark>[,:].*))?"
)
_PATTERNS = (
    ("handoff", _HANDOFF, (
        r"(?:(?P<about>.{0,80}), |\w+ and )?(?:(?:please|let's|now|then) )*"
        rf"(?:write|create|make|prepare|leave|save) (?:me |up )?(?:an? |the )?(?:\w+ )?(?:{_HANDOFF})"
        r"(?: (?:note|doc|summary))?(?: (?:for|so|before|now|and)\b.*|,.*)?"
        r"|(?:(?P<lead>.{0,40}), ?(?:请|帮我)*)?(?:写|做|生成|整理)(?:一?[下份个])?"
        r"(?:工作)?(?:交接| ?handoff)(?:文档|记录)?吧?(?:,.*)?"
    )),
    ("replace", _CHANGE, rf"(?:{_CHANGE}) (?:that|this|it|{_ABOUT}) (?:to|with)\b:? ?(?:say )?(?P<new>.+)"),
    ("replace", _ZH_CHANGE, rf"把?(?:[这那它]一?[条个]?|{_ABOUT})??,?(?:{_ZH_CHANGE}):?(?P<new>.+)"),
    ("retire", f"{_DONE}|{_OUTDATED}", rf"mark {_ABOUT} as (?:{_DONE}|{_OUTDATED})"),
    ("retire", f"{_DONE}|{_OUTDATED}", (
        rf"{_ABOUT}(?:[,:] (?:that|it))?(?:'s| is| are| has been)?(?: now| all| finally)?"
        rf" (?:{_DONE}|{_OUTDATED})(?: now)?{_REMARK}"
    )),
    ("retire", _DONE, rf"(?:i|we)(?:'ve| have|'m| am|'re| are)?(?: just| finally)? (?:{_DONE})(?: with)? {_ABOUT}"),
    ("retire", _ZH_DONE, rf"我们?(?:已经|终于)?(?:{_ZH_DONE})了{_ABOUT}"),
    ("retire", _FORGET, rf"(?:{_FORGET}) ?(?:that |about )?{_ABOUT}吧?"),
    ("retire", f"{_ZH_DONE}|{_ZH_OUTDATED}", (
        rf"{_ABOUT}??(?:,[这那]一?[条个])?(?:已经?|都|终于)*(?:{_ZH_DONE}|{_ZH_OUTDATED})[了啦]{_REMARK}"
    )),
)  # fmt: skip
# It is not so yet, or not all of it.
_NOT_YET = (
    r"\b(?:if|when|once|until|after|before|sure|check|think|almost|nearly|most|half of)\b"
    r"|如果|等|快|差不多|几乎|基本|一半|部分|确保|应该"
)
# Before an order, these make it someone else's, or one for another time.
_NOT_NOW = r":|\b(?:if|when|once|whenever|after|said|says|wrote)\b|如果|等|的话|时候|[以之]后|说"


def says_outdated(request: Request) -> bool:
    """Rather than done."""
    return mentions(request.clause.replace(request.about, "").lower(), f"{_OUTDATED}|{_ZH_OUTDATED}")


def change_in(sentence: Sentence) -> Request | None:
    said = less_manners(sentence).stripped(STOPS)
    for action, cues, pattern in _PATTERNS:
        if not (mentions(said.own.lower(), cues) and (match := regex(pattern).fullmatch(said.own))):
            continue
        if action == "handoff":
            return (
                None
                if regex(_NOT_NOW).search(match["about"] or match["lead"] or "")
                else Request("handoff", "")
            )
        about = said[slice(*match.span("about"))] if match["about"] else said[:0]
        if regex(_NOT_YET).search(about.own) or is_negated(about.own[-4:]):
            return None
        names_a_record = bool(regex(_A_MEMORY).search(about.own))
        if action == "retire":
            is_plain = not match.groupdict().get("remark")
            names_a_record |= bool(regex("^forget that|no longer").search(said.own))
            return Request("retire", said.text if is_plain else "", about.text, names_a_record)
        new = said[match.start("new") :]
        if about.own and not names_a_record and ":" not in said.own[: match.start("new")]:
            new = said[match.start("about") :] if not said.own.isascii() else said[:0]  # 报价有效期改成7天
        clause = new.text if words(Sentence(new.text, narrow(new.text))) > 2 else ""
        return (
            Request("replace", clause, about.text or clause, names_a_record, is_a_correction=not about.own)
            if clause or names_a_record
            else None
        )
    return None
