"""The rules of project facts and research summaries."""

from itertools import groupby

from memvet.language.messages import tr
from memvet.language.patterns import narrow, regex
from memvet.model.errors import Problem
from memvet.model.record import Record

_QUOTED = r"`[^`]{0,200}`|\"[^\"]{0,200}\"|“[^“”]{0,200}”|「[^「」]{0,200}」"
_WISH = (
    r"\b(?:i|we|the team) (?:really )?(?:wish(?:es)?|hopes?|suggests?|proposes?|recommend|wants? to|would (?:like|love)"
    r"|(?:plans?|intends?) to|should|ought to|might|could(?! not))\b|\b(?:i|we)'d (?:like|love)\b"
    r"|(?: would|'d| might) be (?:nicer?|good|better|great|worth|faster|easier|simpler|cleaner)\b"
    r"|\bshould (?:probably|consider|maybe|perhaps|be (?:rewritten|refactored|redesigned))\b"
    r"|^(?:let's(?! encrypt)|consider|suggest|how about|why not)\b|^(?:suggestion|idea|proposal|wish|todo):"
    r"|\b(?:ideally|hopefully|someday)\b"
    r"|^(?:希望(?!小学|工程)|建议(?!零售|书|列表|功能|框)|最好[能把是用改]|应该[把将改换]|不妨|不如|要是|可以考虑"
    r"|考虑(?!到))|我们?(?:希望|建议|应该|想|打算)|就好了|(?<! )\?$"
)
_GUESS = (
    r"\b(?:i|we) (?:think|guess|suspect|believe|feel)\b|^(?:maybe|perhaps|apparently)\b|\bprobably\b"
    r"|^(?:it|this|that) (?:seems|looks like|(?:might|could) be (?:an?|the|because|due))\b"
    r"|^(?:(?!\b(?:when|if|that)\b).)*\bseem(?:s|ed)? (?:to|like|that)\b"
    r"|\b(?:saw|seen|noticed|observed|happened|failed|crashed)(?: it| this)?(?: only)? once\b(?! (?:per|a|an|each|every)\b)"
    r"|\b(?:could not|couldn't) (?:be )?reproduce|\b(?:i|we) (?:cannot|can't) reproduce"
    r"|我们?(?:觉得|猜|感觉)|也许|或许|好像|似乎|^(?:可能|大概)是|(?:出现|见|遇到|发生|失败)过一次|未能复现|无法复现"
)
_LONGEST_QUOTE = 1_000
_LONGEST_SECTION = 12_000


def not_a_fact(draft: Record) -> list[Problem]:
    said = regex(_QUOTED).sub("", narrow(draft.text)).strip()
    if regex(_WISH).search(said):
        message = tr(
            "This is a wish, a suggestion or a question. State what is so, or propose a decision.",
            "这是愿望、建议或疑问，不是事实。请陈述现状，或改为提议一项 decision。",
        )
    elif regex(_GUESS).search(said):
        message = tr(
            "A guess or a single observation is no fact. Check it first, or propose a lesson_candidate.",
            "猜测或只出现过一次的现象不是事实。请先核验，或改为提议一条 lesson_candidate。",
        )
    else:
        return []
    return [Problem("not_a_fact", message)]


def long_copies(draft: Record) -> list[Problem]:
    parts = {f"sections.{key}": content for key, content in draft.sections.items()} | {
        "body": draft.body or ""
    }
    return [
        Problem(
            "long_copy",
            tr(
                f"{name} holds a long copy. Keep the link and a short quote.",
                f"{name} 中有大段照抄的内容。请只保留链接和简短的引文。",
            ),
        )
        for name, content in parts.items()
        if len(content) > _LONGEST_SECTION or _longest_quote(content) > _LONGEST_QUOTE
    ]


def _longest_quote(content: str) -> int:
    runs = groupby(content.split("\n"), key=lambda line: line.lstrip().startswith(">"))
    blocks = [sum(map(len, lines)) for quoted, lines in runs if quoted]
    return max([*blocks, *map(len, regex('"[^"\n]*"|“[^“”]*”|「[^「」]*」').findall(content))], default=0)
