"""Values that only hold a place. A word such as TODO inside a real sentence is none."""

from memvet.language.messages import tr
from memvet.language.patterns import narrow, regex
from memvet.model.errors import Problem
from memvet.model.record import Record

_FILLER = (
    r"(?:(?:to ?do|tbd|tba|tbc|fixme|placeholder|change ?me|x{2,9})(?: (?:todo|tbd|later|text|here|value))*"
    r"|lorem ipsum.*|to be (?:filled|determined|added|written|done|confirmed|decided)(?: in)?"
    r"|(?:fill|add|write)[ _](?:me|this|in|later)(?:[ _]in| out)?(?: later| here)?"
    r"|待定|待补充?|待填写?|待完善|待确认|占位符?|略|(?:请|此处|在此)填写.{0,20}|稍后补充|后续补充)"
)
# A reminder to write it, as opposed to a piece of work that is still to do.
_REMINDER = (
    r"(?:tbd|待补充|待填写?) ?[:-].*"
    r"|(?:todo|fixme)\W{1,3}(?:fill|describe|explain|write (?:this|me|it)|填写|补充).*"
)
_SLOT = r"<(?![a-z]+:|!--)[^<>@]{1,80}>|\{\{[^{}]{0,80}\}\}|\[(?:insert|your|fill|describe|填写)[^\]]{0,60}\]"
_NOTHING = r"n/?a|none|null|nil|unknown|无|暂无|未知|不适用"
_EDGES = " \t\n-*_.。!?:…[]()【】\"'“”"
_OPEN_POINTS = ("risks", "unknown")
# "None" is an honest answer to some questions, and no answer to these.
_NEED_AN_ANSWER = (
    *("text", "subject", "owner", "read_trigger", "applies", "context", "options", "reasons", "trace"),
    *("hypothesis", "question", "sources", "findings", "goal", "next_step", "check", "write_reason"),
)


def placeholders(draft: Record) -> list[Problem]:
    header = (
        "text",
        "subject",
        "owner",
        "write_reason",
        "read_trigger",
        "validity",
        "revision_or_revocation",
    )
    given = {name: getattr(draft, name) for name in header}
    given |= {f"sections.{key}": content for key, content in draft.sections.items()}
    return [
        Problem(
            "placeholder",
            tr(
                f"{name} holds a placeholder. Write what is really so.",
                f"{name} 还是占位内容。请写下实际情况。",
            ),
        )
        for name, value in given.items()
        if value
        and any(_holds_a_place(name, each) for each in ([value] if isinstance(value, str) else value))
    ]


def _holds_a_place(name: str, value: str) -> bool:
    value = regex(r"<!--(?:(?!<!--)[\s\S])*?-->").sub("", narrow(value))
    bare, key = value.strip(_EDGES), name.removeprefix("sections.")
    if not bare or regex(f"{_FILLER}|{_SLOT}").fullmatch(bare) or regex(_SLOT).fullmatch(value.strip()):
        return True
    if key in _NEED_AN_ANSWER and regex(_NOTHING).fullmatch(bare):
        return True
    if key not in _OPEN_POINTS and regex(_REMINDER).fullmatch(bare):
        return True
    # What is left of a form: every line is a label with nothing real after it.
    answers = [line.rpartition(":")[2].strip(_EDGES) for line in value.split("\n") if line.strip(_EDGES)]
    unfilled = [bool(regex(f"{_FILLER}|{_SLOT}").fullmatch(answer)) for answer in answers]
    return key not in _OPEN_POINTS and all(unfilled)
