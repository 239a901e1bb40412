"""A record as a file: a YAML header, then the text, the body and the sections."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from memvet.frozen import replace
from memvet.language.messages import language_of, tr
from memvet.model.drafts import STORED, read_draft
from memvet.model.errors import MemvetError
from memvet.model.kinds import heading
from memvet.model.record import Record
from memvet.model.serial import compact
from memvet.sources.text import BadSyntax, load_yaml, split_front_matter

_BODY = "<!-- body -->"
_MARK = r"(?:<!-- body -->|## [^\n<]*<!-- section: (\w+) -->)[ \t]*$"
_DIVIDER = re.compile(f"^{_MARK}", re.MULTILINE)
# A line of the record's own that looks like a divider gains a backslash, and loses it when read.
_LOOKALIKE = re.compile(rf"^(?=\\*{_MARK})", re.MULTILINE)
_ESCAPED = re.compile(rf"^\\(?=\\*{_MARK})", re.MULTILINE)

# What every YAML reader takes for a plain string, a day or an instant.
_PLAIN = re.compile(r"[^\W\d_](?:[\w./-]|[ :](?=\w))*|\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?")
_KEYWORDS = frozenset(("null", "true", "false", "yes", "no", "on", "off", "y", "n"))
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_json = json.JSONEncoder(ensure_ascii=False).encode


def without_private(record: Record) -> Record:
    """The record as a repository may hold it: the owner's words are named, not quoted."""
    spoken = ("message", "relayed")
    return replace(record, source=[replace(e, quote=None) if e.type in spoken else e for e in record.source])


def render(record: Record, *, shared: bool = False) -> str:
    header = compact(without_private(record) if shared else record)
    parts = [_escape(header.pop("text"))]
    if body := header.pop("body", None):
        parts += [_BODY, _escape(body)]
    for key, content in header.pop("sections", {}).items():
        title = heading(record.kind, key, language_of(record.text))
        parts += [f"## {title} <!-- section: {key} -->", _escape(content)]
    return (
        "---\n" + "".join([_field(*each) for each in header.items()]) + "---\n\n" + "\n\n".join(parts) + "\n"
    )


def _escape(content: str) -> str:
    return _LOOKALIKE.sub(r"\\", content) if "<!--" in content else content


def _field(name: str, value: Any) -> str:
    if isinstance(value, dict):
        return f"{name}:\n" + "".join([f"  {_word(key)}: {_word(item)}\n" for key, item in value.items()])
    if isinstance(value, list):
        return f"{name}:\n" + "".join([f"  - {_item(item)}\n" for item in value])
    return f"{name}: {_word(value)}\n"


def _item(item: Any) -> str:
    if isinstance(item, dict):
        pairs = [
            f"{key}: {_encode(each) if type(each) is list else _word(each)}" for key, each in item.items()
        ]
        return "\n    ".join(pairs)
    return _word(item)


@lru_cache(maxsize=1024, typed=True)
def _word(value: str | float) -> str:
    # Written by hand because a version is known by its bytes, which a library's upgrade could change.
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _KEYWORDS:
        return value
    return str(value) if type(value) is int else _encode(value)


def _encode(value: object) -> str:
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", _json(value))


def set_aside(header: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The fields that memvet can use, and as lines for the body those that people write their own way."""
    odd = [name for name in ("id", "scope", "source", "status") if not _is_readable(name, header.get(name))]
    odd += [name for name in header if name not in STORED]
    lines = {
        name: f"{name}: {value if isinstance(value, str) else _json(value)}"
        for name in odd
        if (value := header[name])
    }
    return {name: value for name, value in header.items() if name not in odd}, lines


def _is_readable(name: str, value: Any) -> bool:
    try:
        return value is None or STORED[name](name, value) is not None
    except MemvetError:
        return False


def parse(text: str, *, by_hand: bool = False) -> Record:
    """The record in a file's text. A fault is raised as `BadSyntax`, with its line."""
    header, rest = split_front_matter(text)
    try:
        fields = load_yaml(header) if header else None
    except BadSyntax as error:
        raise BadSyntax(error.code, str(error), error.line + 1) from None
    if not isinstance(fields, dict):
        message = tr(
            "A record file starts with a header of `name: value` lines between two `---` lines.",
            "记录文件应以两行 `---` 之间的“名称: 值”头部开始。",
        )
        raise BadSyntax("bad_header", message, 1)
    parts = _parts(rest)
    if by_hand:
        usable, lines = set_aside({name: fields[name] for name in ("scope", "source") if name in fields})
        fields = {name: value for name, value in fields.items() if name not in ("scope", "source")} | usable
        parts["body"] = "\n\n".join(filter(None, (parts["body"], *lines.values())))
    record, problems = read_draft(fields | parts, STORED)
    for name, found in problems.items():
        at = re.search(rf"(?m)^{re.escape(name)}[ \t]*:", text)
        before = text[: at.start()] if at else text.removesuffix(rest)
        raise BadSyntax(found[0].code, found[0].message, before.count("\n") + 1)
    return record


def _parts(rest: str) -> dict[str, Any]:
    first, *divided = _DIVIDER.split(rest)
    parts: dict[str | None, str] = {}
    for key, content in zip(divided[::2], divided[1::2], strict=True):
        parts[key] = parts.get(key, "") + _ESCAPED.sub("", content)
    return {"text": _ESCAPED.sub("", first), "body": parts.pop(None, None), "sections": parts}
