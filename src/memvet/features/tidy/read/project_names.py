"""The project that some words name."""

from memvet.features.tidy.read.prose import plain, regex
from memvet.language.dates import find_dates
from memvet.language.patterns import narrow

NOUN = r"project|engagement|campaign|pilot|programme|program|initiative|contract|account|rollout|trial"
ZH_NOUN = "项目|活动|试点|工程|专项"
PROPER = r"(?-i:[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,2})"
_NAMES = (
    rf"\bproject:? [\"“'`]?({PROPER})",
    rf"({PROPER})[\"”'`]?(?: [a-z-]+){{0,2}}? (?:{NOUN})\b",
    # These end while their subject goes on, so the name is the whole phrase.
    rf"({PROPER} (?:launch|migration|event|redesign|rebrand|promotion|tender))\b",
    r"^([\u4e00-\u9fff]{2,8}?(?:促销|大促|展会))(?=已|于| ?$)",
    r"项目 ?:? ?[“「]?((?-i:[A-Z])[\w-]*)",
    rf"(?:^|[ :“「《【(]|关于)((?:(?![ :“「《【(])[\w\u4e00-\u9fff-]){{1,12}}?)[”」》】]? ?(?:{ZH_NOUN})",
    rf"^\W{{0,3}}({PROPER})\W{{1,3}}(?:close-?out|closure|wrap-?up|retrospective)\b",
    rf"\bthe ([a-z-]+(?: [a-z-]+)?) (?:{NOUN})\b",
)
_NO_NAME = (
    rf"\b(?:the|this|our|that|all|an?(?= )|{NOUN}|status|name|notes?"
    r"|close-?out|closure|closed|completed?|finished|past|old|current"
    r"|active|archived?|clean-?up|audit|structure|setup|plans?|goals?|conventions?|guidelines?|context|info\w*|background"
    r"|layout|details?|history|management|standards?|decisions?|progress"
    r"|specific|limits?|constraints?|facts?|preferences?|rules?|memory|overview"
    r"|summary|report|list)\b ?|^(?:[本该此各]|这个|所有|以下|当前|历史|已.*)$"
)


def project_in(text: str) -> str | None:
    """The project that the words name, if they call it one."""
    text = narrow(plain(text[:300]))
    for span in reversed(find_dates(text)):
        text = f"{text[: span.start]} {text[span.end :]}"
    names = (match[1] for pattern in _NAMES for match in regex(pattern).finditer(text))
    return next(filter(None, (regex(_NO_NAME).sub("", name).strip() for name in names)), None)
