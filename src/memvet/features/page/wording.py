"""The core's problems for a reader who has buttons and forms, and no use for flags, field names or bare ids."""

import re

from memvet.features.page.sight import Sight
from memvet.language.messages import tr
from memvet.model.describe import FIELDS
from memvet.model.errors import Problem, shown
from memvet.model.headings import brief

# A problem gives its cause and then the next step, which is for the terminal if it names a command or a flag.
_TERMINAL_STEP = re.compile(r"(?<=[.。])\s*[^.。]*(?:`memvet |`?--(?:from|replaces)\b)[^“”]*$")
_FIELD = re.compile(
    r"^(?:text|body|tags|subject|key|reason|q)\b|\b(?:valid_from|valid_until|write_reason|as_of)\b"
)
# An id in backticks is part of a command.
_ID = re.compile(r"`[^`]*`|(?<![\w/.-])([a-f][0-9a-f]{11})(?![0-9a-z/-]|\.\w)", re.ASCII)

_STEPS = {
    "key_taken": ("Replace or retire that record, or give this one a later first day or another key.",
                  "请替换或归档那条记录，或给这一条更晚的生效日期、另一个键。"),
    "never_holds": ("Replace it with an earlier “Holds from”.", "请替换它，并填写更早的“生效日期”。"),
    "both_served": ("If that one no longer holds, retire it on its page.", "若后者已不成立，请在它的页面上归档。"),
    "dependent_withheld": ("If it still holds, confirm it on its page.", "若仍然成立，请在它的页面上确认。"),
    "target_changed": ("Look at its page as it is now.", "请查看它现在的页面。"),
    "later_changes": ("Undo that first, in the audit log.", "请先在审计日志中撤回那些变更。"),
    "nothing_to_undo": ("The audit log shows which.", "详见审计日志。"),
    "already_decided": ("The audit log shows who decided it.", "由谁处理的，见审计日志。"),
}  # fmt: skip
_NAMES = FIELDS | {
    "text": ("The text", "内容"),
    "body": ("Body", "正文"),
    "write_reason": ("Reason", "理由"),
    "reason": ("Reason", "原因"),
    "q": ("The search", "搜索词"),
    "as_of": ("As of", "截至日期"),
}


def for_the_page(sight: Sight, problem: Problem) -> str:
    message = problem.message
    if problem.code in _STEPS:
        step = tr(" ", "") + tr(*_STEPS[problem.code])
        message = _TERMINAL_STEP.sub(lambda _: step, message)
    if problem.code.startswith(("bad_", "too_", "missing_")):
        message = _FIELD.sub(lambda name: f"“{tr(*_NAMES[name[0]])}”", message)
    return with_texts(sight, message)


def with_texts(sight: Sight, message: str) -> str:
    """Each record is called by its words, unless the message quotes them already."""

    def words(found: re.Match[str]) -> str:
        record = sight.seen(found[1]) if found[1] else None
        if not record:
            return found[0]
        return tr("Another record", "另一条记录") if shown(record.text) in message else f"“{brief(record)}”"

    return _ID.sub(words, message)
