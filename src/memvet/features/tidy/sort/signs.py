"""What an entry says of itself in so many words. Whatever it only hints at has no sign here, and stays."""

from datetime import date

from memvet.features.tidy.read.prose import regex
from memvet.language.dates import find_dates
from memvet.language.negation import is_negated
from memvet.language.patterns import narrow

_HEDGE = (
    r"\b(?:maybe|perhaps|tentativ\w+|tbd|undecided|unconfirmed|(?:we|you|i) (?:could|might)"
    r"|suggested|we suggest|proposed|(?:assistant|agent|ai) (?:suggest|propos|recommend)\w+"
    r"|not (?:yet )?(?:decided|accepted|agreed|confirmed))\b"
    r"|^\W{0,3}(?:consider \w+ing|(?:suggestion|idea|proposal) ?[:\]])"
    r"|也许|或许|要不要|可以考虑|^\W{0,3}(?:建议(?!零售|价|书)|想法:)|(?:助手|AI) ?(?:建议|提)|提议|(?<![模虚草])拟[将把]"
    r"|暂定|待定|待确认|[未没]有?(?:采纳|确认|决定)"
)
_HEDGED_HEADING = (
    r"\W*(?:(?:\w+ )?(?:ideas?|suggestions?)|open questions|to confirm"
    r"|.{0,2}(?:想法|建议)|待(?:确认|定|议|讨论))\W*"
)
_PERSONAL = (
    r"^\W{0,3}prefers?\b|\b(?:i|user|owner) (?:\w+ )?(?:prefer|like|want|dislike|hate)s?\b"
    r"|(?:^|我(?!们)|用户)[更最很不]?(?:喜欢|偏好|习惯|希望|讨厌)"
)
_PERSONAL_HEADING = r"(?:^|user |my |personal )preferences$|about me|(?:^|用户|个人|我的)(?:偏好|习惯|情况)$"
_LIKING = r"\b(?:prefer\w*|likes|dislikes|wants)\b|喜欢|偏好|习惯|讨厌"
_STANDING = (
    r"\b(?:always|never|must|should|do not|don't|when(?:ever)?|if|once|after|before|until|unless|every|each|so)\b"
    r"|^\W{0,4}(?:use|run|keep|mark)\b|必须|应[当该]|一律|统一|默认|每"
    r"|不要|不得|禁止|[须需](?!求)|如果|才|先.{1,20}再|[之以完成][后前时]"
)
_DONE = r"done|completed|finished|resolved|shipped|merged|fixed|sent|submitted|delivered|migrated|launched"
_WHEN = r"(?: (?:to \w+ )?(?:(?:on|in|last) [^,;]{1,24}|yesterday|[\d/-]{8,10}))?\W*$"
_FINISHED = (
    rf"\b(?:was|were|ha(?:s|ve) been|already) (?:{_DONE})(?: to \w+)?{_WHEN}"
    rf"|(?:\b(?:is|are) (?:now )?|[:(—–-] ?)(?:done|completed?|finished){_WHEN}|\b(?:{_DONE}) ?✅$"
    rf"|^\W{{0,4}}(?:[\d/-]{{8,10}}\W+)?(?:we |i )?(?:(?:{_DONE}) (?:the|an?|all|our|\w+ing)\b|(?:done|completed):)"
    r"(?!.*\b(?:is|are)\b)"
    r"|已经?(?:于[^,。;]{1,16}?)?(?:完成|结束|上线|发[出送给]|寄出|提交|交付|修复|解决)(?!的)[^,;]*$"
    r"|[做写改]完了|^(?:[\d/-]{8,10} ?)?(?:完成|修复)了"
    rf"|^\W{{0,4}}(?:{_DONE}) [^,;]{{1,60}} on [\d/-]{{8,10}}\W*$"
)
_OPEN = (
    r"^\W{0,2}\[ \]|\b(?:todo|wip|in progress|next steps?|working on|waiting (?:for|on)|blocked|still|currently \w+ing)\b"
    r"|(?<!\d)\d\d? ?%|\b(\d+) ?(?:of|/) ?(?!\1\b)\d+\b(?![/\d])(?<!\d{4})|待办|进行中|正在|下一步|[还仍]在|一半|部分"
)
_FINISHED_HEADING = (
    r"\W*(?:(?:done|completed)(?: \w+)?|archived?|history|已(?:完成|归档).{0,3}|历史(?:记录|入口)?)\W*"
)
_NO_LONGER = r"deprecated|obsolete|outdated|superseded|已?(?:废弃|作废|过时|失效)"
_OBSOLETE = rf"^~~[^~]+~~\W{{0,3}}$|^\W{{0,2}}(?:{_NO_LONGER})[:\]】]|[(\[【](?:{_NO_LONGER})\W{{0,3}}$"
_ENDS_AT = r"(?:\b(?:until|through|by|due|deadline\b.{0,30}|expires)(?: is| on)?|[至到]|截止.{0,3})[: ]{0,2}$"
_UP_TO = r" ?(?:[之以]?前(?![^,。;]{1,6}的)|截止|到期|为止)"


def _says(pattern: str, text: str) -> bool:
    return bool(regex(pattern).search(narrow(text[:2000]).replace("**", "")))


def _is_under(pattern: str, headings: tuple[str, ...]) -> bool:
    return any(regex(pattern).fullmatch(narrow(each)) for each in headings)


def is_hedged(text: str, headings: tuple[str, ...] = ()) -> bool:
    return _says(_HEDGE, text) or _is_under(_HEDGED_HEADING, headings)


def is_personal(text: str, headings: tuple[str, ...] = ()) -> bool:
    """Whether it is the owner's own preference, which belongs to no one project."""
    return _says(_PERSONAL, text) or any(_says(_PERSONAL_HEADING, each) for each in headings)


def outlives_its_project(text: str) -> bool:
    return _says(
        r"\b(?:unlike|lessons?|(?:all|every) projects?|from now on)\b|经验|教训|所有项目|以后|今后", text
    )


def is_obsolete(text: str) -> bool:
    """Whether it is struck out, or marked as no longer holding."""
    return _says(_OBSOLETE, text)


def is_finished(text: str, headings: tuple[str, ...] = ()) -> bool:
    """Under a heading such as "Check before every merge", nothing is."""
    if any(_says(_STANDING, each) or _says("checklist|清单", each) for each in headings[-1:]):
        return False
    if _says(r"^\W{0,2}\[x\]", text):
        return True
    if is_negated(text) or any(
        _says(pattern, text) for pattern in (_OPEN, _STANDING, _LIKING, _HEDGE, r"\?")
    ):
        return False
    return _says(_FINISHED, text) or _is_under(_FINISHED_HEADING, headings)


def last_day(text: str) -> date | None:
    """The deadline or the end that it names."""
    text = narrow(text[:2000])
    for span in reversed(find_dates(text)):
        is_end = _says(_ENDS_AT, text[max(span.start - 50, 0) : span.start]) or regex(_UP_TO).match(
            text, span.end
        )
        # "Until March the limit was 5; now it is 9" is about now.
        if is_end and not _says(r"\b(?:now|after|then)\b|现在|[之此以]后", text[span.end :]):
            return span.last
    return None


def sort_of(text: str, headings: tuple[str, ...] = ()) -> str | None:
    """None where the words give no sign."""
    if is_hedged(text, headings) and not _says(r"\b(?:always|never|must)\b|必须|禁止|不得", text):
        return "suggestion"
    if _says(_LIKING, text) or _says(_PERSONAL, text):
        return "preference"
    if is_finished(text, headings):
        return "progress"
    if last_day(text):
        return "fact"
    if _says(_OPEN, text) and not _says(r"%(?! done)", text):
        return "progress"
    return (
        "preference"
        if is_personal("", headings) or (_says(_STANDING, text) and not _says(r"\d", text))
        else None
    )
