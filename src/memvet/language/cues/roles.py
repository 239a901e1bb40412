"""The role that a prompt asks the agent to take."""

from memvet.language.cues.speech import HIDDEN, Sentence, sentences
from memvet.language.patterns import mentions, regex

_NAME = r"(?P<name>[^\s,.;:!?。][^\n,;:!?。]{0,60}?)"
_ENDS = (
    r"(?= role\b| (?:and|to|for|who|that|when|while|with|on|in|now|please)\b|\s*(?:[,;:!?。\n]|\.(?!\w)|$))"
)
_ASKING = r"(?:^|[,;:] ?|\b(?:please|now|and|you|you to|you'll|you will|you should|let's) )"
_ZH_ENDS = r"(?=的?(?:角色|身份)|来|帮|去|给|[,;:!?。\n]|\s*$)"
_ROLES = (
    r"@[!?]?role://(?P<name>[^\s,;:!?。)\x00]{1,80})",
    r"@[!?]?file://(?:[^\s,;。]{0,300}/)?(?P<name>[^\s/.,;:!?。)\x00]{1,80})",
    rf"{_ASKING}(?:act(?:ing)? as|(?:take on|take|assume|play|adopt) the role of|switch to (?:the )?role:?)"
    rf" (?!if\b|though\b)(?:(?:an?|the|my|our) )?{_NAME}{_ENDS}",
    rf"{_ASKING}(?:switch to|take on|assume|adopt) the {_NAME} role\b",
    rf"(?<!不要)(?<!不用)(?<!别)(?:代入|扮演)角色[: ]*{_NAME}{_ZH_ENDS}",
    r"(?:^|[,请你]|现在)(?:代入|作为|扮演|切换到|切换为|以(?![下上前后及]))(?:一[个名位]"
    rf"|我的)? ?{_NAME} ?的?(?:角色|身份(?!证|验证|认证))",
    rf"(?:^|[,请你]|现在)扮演(?:一[个名位]|我的)? ?{_NAME}{_ZH_ENDS}",
)


def role_named(text: str) -> str | None:
    """The role that the owner asks the agent to take, as they wrote it; for a file, its name less the suffix."""
    if not mentions(text.lower(), "act as|acting as|role|file://|角色|扮演|身份"):
        return None
    said = [_with_names(sentence) for sentence in sentences(text)]
    for pattern in _ROLES:
        for sentence in said:
            if (match := regex(pattern).search(sentence)) and HIDDEN not in match["name"]:
                return match["name"].strip(" .")
    return None


def _with_names(sentence: Sentence) -> str:
    """The owner's own words, where a name in quotes right after "act as" counts as theirs."""
    quoted = regex(r"(?:act as(?: an?| the)? |role of |代入(?:角色)?:?|作为|扮演) ?(\x00{3,60})(?!\x00)")
    if not (match := quoted.search(sentence.own)):
        return sentence.own.strip()
    start, end = match.span(1)
    return (sentence.own[:start] + sentence.text[start + 1 : end - 1] + sentence.own[end:]).strip()
