"""The role that a prompt asks the agent to take. It loads only if it has records, so a wrong guess costs nothing."""

from memvet.language.cues.speech import HIDDEN, before_paste, sentences
from memvet.language.patterns import mentions, narrow, regex

_ASKS = "act as|acting as|the role of|switch to|as a|as an|as the|as my|as our"
_ZH_ASKS = "代入|扮演|作为|切换到|以"
_LINKS = "role://|file://"
_NAME = r"(?P<name>[^\s,.;:!?。][^\n,;:!?。]{0,60}?)"
_PATTERNS = {
    _LINKS: r"@[!?]?(?:role://|file://(?:[^\s,;。]{0,300}/)?)(?P<name>(?<=role://)[^\s,;:!?。)]{1,80}|[^\s/.,;:!?。)]{1,80})",
    _ASKS: (
        r"(?:^|[,;:] ?|\b(?:please|now|and|you|you to|you'll|you will|you should|let's|take|take on|play|assume|adopt) )"
        rf"(?:{_ASKS}) (?!if\b|though\b)(?:(?:an?|the|my|our|role:?) )?{_NAME}"
        r"(?= role\b| (?:and|to|for|who|that|when|while|with|on|in|now|please)\b|\s*(?:[,;:!?\n]|\.(?!\w)|$))"
    ),
    _ZH_ASKS: (
        rf"(?:^|[,请你]|现在)(?:{_ZH_ASKS})(?<!以(?=[下上前后及]))(?:角色:?|一[个名位]|我的)? ?{_NAME} ?"
        r"(?=的?(?:角色|身份)|[来帮去给请,;:!?。\n]|\s*$)"
    ),
}


def role_named(text: str) -> str | None:
    """As the owner wrote it; for a file, its name less the suffix."""
    patterns = [pattern for cues, pattern in _PATTERNS.items() if mentions(text.lower(), cues)]
    said = before_paste(sentences(text)) if patterns else []
    for match, sentence in ((regex(p).search(each.own), each) for p in patterns for each in said):
        if match and (match["name"].strip(HIDDEN) or "\n" not in sentence.text[slice(*match.span("name"))]):
            return narrow(sentence.text[slice(*match.span("name"))]).strip(" .\"'`“”「」") or None
    return None
