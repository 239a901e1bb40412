"""Whether a meeting took place, or was only planned, wondered about or denied."""

from collections.abc import Set

from memvet.language.hearsay import around, touches
from memvet.language.patterns import regex
from memvet.language.terms import tokens

_OCCASION = r"(?: an?)? (?:lunch|dinner|breakfast|coffee|drinks?|call|meeting|chat|talk)"
_MEET = (
    r"(?:(?:meet|see(?! eye)|call|ring|phone|talk|speak|chat|visit|interview)(?:t?ing)?|catch(?:ing)? up"
    rf"|(?:have|having|grab|get){_OCCASION})\b"
)
_MET = (
    rf"(?:met|seen|saw|called|phoned|talked|spoken?|chatted|visited|interviewed|caught up|had{_OCCASION})\b"
)
_FILLER = r"(?: (?:be|ever|yet|actually|also|probably|even))* "
_AHEAD = r".{0,60}\b(?:tomorrow|next \w+)\b(?!')"
_NOT_YET = (
    r"(?:\b(?:will|shall|might|(?:going|about|due|supposed|yet|like|need|want|hope|plan)(?:s|ning)? to"
    rf"|(?:if|should|shall) (?:i|we))|'ll){_FILLER}{_MEET}|(?:\bnever|\bnot|n't){_FILLER}(?:{_MEET}|{_MET})"
    rf"|(?:\b(?:am|is|are)|'m|'re) {_MEET}{_AHEAD}|\b(?:i|we) have{_OCCASION}\b{_AHEAD}"
)
_ZH_MEET = r"(?:[和跟与给找约同][^了过]{1,8}?)?(?:见|聊|谈|吃|喝|碰面|开会|打过?电话|联系|拜访)"
_ZH_NOT_YET = (
    rf"(?:没有?|从未|未曾|不曾)去?{_ZH_MEET}"
    r"|(?:明[天早晚]|后天|下(?:个?月|(?:周|个?星期)[一二三四五六日天]?)|打算|准备|计划|将|(?<![主重])要|想|如果)"
    rf"(?:[上中下]午|晚上|[我们要会去再]){{0,6}}{_ZH_MEET}(?!.{{0,12}}?[了过])"
)
_CLAUSE = (
    r"[,;]|\b(?:but|since|because|after|until|when|that|who|so|and)\b|(?=\b(?:if |(?:i|we)(?:'ll| will) ))"
    r"|但是?|不过|所以|(?<=答应)"
)


def never_happened(claim: str, quote: str, said: str, names: Set[str]) -> bool:
    """Only if the owner reports nothing else that the claim could mean. `said` is the text around the quote."""
    clauses = {each for sentence in around(quote, said) for each in regex(_CLAUSE).split(sentence.own)}
    reported = [each for each in clauses if not regex(f"{_NOT_YET}|{_ZH_NOT_YET}").search(each)]
    wanted = set(tokens(claim)) - names
    return len(reported) < len(clauses) and not any(
        touches(wanted, each) or _is_a_doing(each, names) for each in reported
    )


def _is_a_doing(clause: str, names: Set[str]) -> bool:
    """As in "Ann rang", and not "Ann is my manager"."""
    words = set(tokens(clause))
    return bool(words & names and words - names) and not regex(r"\b(?:is|are)\b|是").search(clause)
