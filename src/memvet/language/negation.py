"""The one reading of "not", in English and Chinese."""

from memvet.language.patterns import narrow, regex

NEGATION = (
    r"\b(?:no longer|no more(?! than)|no(?! (?:more|less|fewer|later) than)|not(?! only| exceed| more than)"
    r"|never|none|nobody|nothing|neither|nor|cannot|without"
    r"|(?:ca|wo|sha|do|does|did|is|are|was|were|has|have|had|could|would|should|must|need)n['’]?t"
    r"|avoid(?:s|ed)?|stop(?:s|ped)?|quit|forbid(?:s|den)?|prohibit(?:s|ed)?|banned|excludes?|dislikes?"
    r"|cancell?ed|g[ia]ven? up)\b"
    # The characters that are looked past make another word of it: 不错, 级别, 未来. 不超过 is a limit.
    r"|不(?![错过仅但断少管论同]|[得能]?(?:超过|[高低多少晚]于))[再要得能准许必]?|[没沒](?!问题)有?"
    r"|(?<![特级类识区分性告个派])[别別](?![人的名])|禁止|严禁|避免|停[止用]|取消了|放弃|勿|[无無][需法须]|未(?!来)|并非"
)


def negations(text: str) -> list[str]:
    """The negating words, as they are written."""
    return [text[slice(*match.span())] for match in regex(NEGATION).finditer(narrow(text))]


def is_negated(text: str) -> bool:
    return bool(negations(text))
