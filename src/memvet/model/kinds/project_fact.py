"""A project fact is one statement that could be proved wrong: no wish, and no guess."""

from memvet.language.messages import tr
from memvet.language.patterns import narrow, regex
from memvet.model.errors import Problem
from memvet.model.kinds.kind import ProjectKind, Section
from memvet.model.record import Record

_QUOTED = r"`[^`]{0,200}`|\"[^\"]{0,200}\"|“[^“”]{0,200}”|「[^「」]{0,200}」"
_WISH = (
    r"\b(?:wish(?:es)?|hopes?|(?:is|are) hoping) (?:to|that|for|we|it|the)\b|\bwould (?:like|love|prefer)\b"
    r"|\b(?:i|we|the team) (?:really )?(?:wish(?:es)?|hopes?|suggests?|proposes?|recommend|wants? to|would (?:like|love)"
    r"|(?:plans?|intends?) to|should|ought to|might|could(?! not))\b|\b(?:i|we)'d (?:like|love)\b"
    r"|(?: would|'d| might) be (?:nicer?|good|better|great|worth|faster|easier|simpler|cleaner)\b"
    r"|\bshould (?:probably|consider|maybe|perhaps|be (?:rewritten|refactored|redesigned))\b"
    r"|^(?:let's(?! encrypt)|consider|suggest|how about|why not)\b|^(?:suggestion|idea|proposal|wish|todo):"
    r"|\b(?:ideally|hopefully|someday)\b"
    r"|^(?:最好[能把是用改]|应该[把将改换]|不妨|不如|要是|可以考虑"
    r"|考虑(?!到))|我们?(?:应该|想)"
    r"|(?<![的有])(?:希望|期望|但愿|建议|打算)(?!小学|工程|零售|书|列表|功能|框|的|值|[是为])|就好了|(?<! )\?$"
)
_GUESS = (
    r"\b(?:i|we) (?:think|guess|suspect|believe|feel)\b|^(?:maybe|perhaps|apparently)\b|\bprobably\b"
    r"|^(?:it|this|that) (?:seems|looks like|(?:might|could) be (?:an?|the|because|due))\b"
    r"|^(?:(?!\b(?:when|if|that)\b).)*\bseem(?:s|ed)? (?:to|like|that)\b"
    r"|\b(?:saw|seen|noticed|observed|happened|failed|crashed)(?: it| this)?(?: only)? once\b(?! (?:per|a|an|each|every)\b)"
    r"|\b(?:could not|couldn't) (?:be )?reproduce|\b(?:i|we) (?:cannot|can't) reproduce"
    r"|我们?(?:觉得|猜|感觉)|也许|或许|好像|似乎|^(?:可能|大概)是|(?:出现|见|遇到|发生|失败)过一次|未能复现|无法复现"
)


class ProjectFact(ProjectKind):
    name, chinese = "project_fact", "项目事实"
    may_end = True
    hint = ("one statement that could be proved wrong", "一句可以被证伪的陈述")
    sections = {
        "applies": Section(
            ("Where it applies", "适用范围"),
            ("where it applies, and where it does not", "适用于哪里，不适用于哪里"),
        ),
        "check": Section(
            ("How to check it", "核验方式"),
            (
                "the authoritative file, and the command that checks it with its exit status",
                "权威文件，以及核验命令和它的退出码",
            ),
        ),
        "refresh": Section(
            ("What outdates it", "失效与复核"),
            ("what outdates it, and who rechecks it", "什么会让它过时，由谁复核"),
        ),
    }

    def problems(self, draft: Record) -> list[Problem]:
        return super().problems(draft) + _not_a_fact(draft)


def _not_a_fact(draft: Record) -> list[Problem]:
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
