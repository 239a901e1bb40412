"""The core's problems for a reader who has buttons and forms, and no use for flags, field names or bare ids."""

import re

from memvet.features.page.sight import Sight
from memvet.language.messages import tr
from memvet.model.describe import FIELDS
from memvet.model.errors import Problem, shown
from memvet.model.headings import brief

# Someone's words in quotes are matched first, so that they are left alone.
_QUOTED = r"“.*?”|(?<!\w)'.*?'(?!\w)"
_COMMAND = re.compile(rf"{_QUOTED}|(?P<run>[Rr]un |运行 )?`memvet (?P<name>\w+)[^`]*`")
# In backticks, a flag at the start is memvet's. Any other belongs to the command around it.
_FLAG = re.compile(rf"{_QUOTED}|`(--[a-z-]+)([^`]*)`|`[^`]*`|(--[a-z][a-z-]+)")
_SENTENCE = re.compile(rf"(?:{_QUOTED}|`[^`]*`|.)+?(?:。|\.(?=\s)|$)", re.DOTALL)
_FIELD = re.compile(
    r"^(?:text|body|tags|subject|key|reason|q)\b|\b(?:valid_from|valid_until|write_reason|as_of)\b"
)
# An id in backticks is part of a command.
_ID = re.compile(r"`[^`]*`|(?<![\w/.-])([a-f][0-9a-f]{11})(?![0-9a-z/-]|\.\w)", re.ASCII)

# What stands for a command here. One that the page cannot do, such as `memvet rebuild`, is still named.
_PLACES = {
    "show": ("its page", "它的页面"),
    "log": ("the audit log", "审计日志"),
    "review": ("the inbox", "收件箱"),
    "inbox": ("the inbox", "收件箱"),
    "list": ("Records", "“记录”页"),
    "check": ("Health", "“运行状况”页"),
    "accept": ("“Edit”", "“修改”"),
    "remember": ("“Add a record” or “Replace”", "“添加记录”或“替换”"),
    "confirm": ("“Confirm” on its page", "它页面上的“确认”"),
    "retire": ("“Retire”", "“归档”"),
    "restore": ("“Restore” on its page", "它页面上的“恢复”"),
    "forget": ("“Forget” on its page", "它页面上的“抹除”"),
}
_FLAGS = {
    "--from": FIELDS["valid_from"],
    "--until": FIELDS["valid_until"],
    "--command": FIELDS["commands"],
    "--path": FIELDS["paths"],
    "--as-of": ("As of", "截至日期"),
    "--kind": ("Kind", "类型"),
    "--replaces": ("Replace", "替换"),
}
_NAMES = FIELDS | {
    "text": ("The text", "内容"),
    "body": ("Body", "正文"),
    "write_reason": ("Reason", "理由"),
    "reason": ("Reason", "原因"),
    "q": ("The search", "搜索词"),
    "as_of": ("As of", "截至日期"),
}


def for_the_page(sight: Sight, problem: Problem) -> str:
    message = _COMMAND.sub(_place, without_flags(problem.message))
    if problem.code.startswith(("bad_", "too_", "missing_")):
        message = _FIELD.sub(lambda name: f"“{tr(*_NAMES[name[0]])}”", message)
    return with_texts(sight, message)


def _place(found: re.Match[str]) -> str:
    if found["name"] not in _PLACES:
        return found[0]
    verb = {"Run ": "Use ", "run ": "use ", "运行 ": "使用"}.get(found["run"], "")
    return verb + tr(*_PLACES[found["name"]])


def without_flags(message: str) -> str:
    """A flag is called by its field's name. Advice about one that has no field here is left out."""

    def flag(found: re.Match[str]) -> str:
        return found[1] or found[3] or ""

    def named(found: re.Match[str]) -> str:
        if flag(found) not in _FLAGS:
            return found[0]
        value = "" if flag(found) == "--replaces" else found[2] or ""
        return f"“{tr(*_FLAGS[flag(found)])}”{value}"

    cause, *steps = _SENTENCE.findall(message) or [""]
    usable = (step for step in steps if all(flag(each) in ("", *_FLAGS) for each in _FLAG.finditer(step)))
    return _FLAG.sub(named, cause + "".join(usable))


def with_texts(sight: Sight, message: str) -> str:
    """Each record is called by its words, unless the message quotes them already."""

    def words(found: re.Match[str]) -> str:
        record = sight.seen(found[1]) if found[1] else None
        if not record:
            return found[0]
        return tr("Another record", "另一条记录") if shown(record.text) in message else f"“{brief(record)}”"

    return _ID.sub(words, message)
