"""Readers of single values from outside. Each takes a field's name and value, and returns it or refuses."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from memvet.language.fold import unix_lines
from memvet.language.messages import tr
from memvet.language.secrets import find_secret
from memvet.model import limits
from memvet.model.errors import MemvetError, Problem, shown

Reader = Callable[[str, Any], Any]

_INVISIBLE = " \t\n\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def bad_value(name: str, english: str, chinese: str) -> MemvetError:
    return MemvetError("bad_value", tr(f"{name} must be {english}.", f"{name} 必须是{chinese}。"))


def _string(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise bad_value(name, "text", "文本")
    if _UNSTORABLE.search(value):
        raise bad_value(name, "valid Unicode text with no NUL character", "不含 NUL 字符的有效 Unicode 文本")
    return unix_lines(value)


def text(name: str, value: object) -> str:
    if isinstance(value, str):
        limits.within_characters(name, value.strip(), limits.TEXT)
    content = _string(name, value).strip()
    return content if content.strip(_INVISIBLE) else ""


def label(name: str, value: object) -> str:
    """A short text, which people also write as a number."""
    return text(name, str(value) if type(value) in (int, float) else value)


def markdown(name: str, value: object) -> str:
    if isinstance(value, str):
        limits.within_bytes(name, len(value), limits.BODY)
    # Indentation at the start means something in Markdown.
    content = _string(name, value).rstrip().lstrip("\n")
    limits.within_bytes(name, len(content.encode()), limits.BODY)
    return content


def labels(name: str, value: object) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    limits.within_items(name, len(items), limits.LIST)
    return list(dict.fromkeys(filter(None, (label(name, item) for item in items))))


def mapping_of(read: Reader) -> Reader:
    def read_mapping(name: str, value: object) -> dict[str, str]:
        if not isinstance(value, Mapping) or not all(re.fullmatch(r"\w{1,40}", str(key)) for key in value):
            raise bad_value(name, "an object whose keys are single words", "以单个词为键的对象")
        limits.within_items(name, len(value), limits.LIST)
        if find_secret(" ".join(map(str, value))):
            raise bad_value(name, "an object with no secret in its keys", "键名中不含机密的对象")
        pairs = ((str(key), read(f"{name}.{key}", item)) for key, item in value.items() if item is not None)
        return {key: item for key, item in pairs if item}

    return read_mapping


def number(name: str, value: object, low: float, high: float) -> float:
    try:
        amount = (
            float(value) if isinstance(value, int | float | str) and type(value) is not bool else math.nan
        )
    except (ValueError, OverflowError):
        amount = math.nan
    if not low <= amount <= high:
        span = (f"{low:,.0f}", f"{high:,.0f}")
        raise bad_value(name, "a number from {} to {}".format(*span), " {} 到 {} 之间的数".format(*span))
    return amount


def flag(name: str, value: object) -> bool:
    word = str(value).lower()
    if word not in ("true", "false", "on", "off", "yes", "no"):
        raise bad_value(name, "true or false", " true 或 false")
    return word in ("true", "on", "yes")


def one_of(choices: Collection[str]) -> Reader:
    def read_choice(name: str, value: object) -> str:
        if not isinstance(value, str) or value not in choices:
            listed = ", ".join(choices)
            raise MemvetError(
                "bad_value",
                tr(
                    f"{name} cannot be {shown(value)}. Use one of: {listed}.",
                    f"{name} 不能是 {shown(value)}。可选值：{listed}。",
                ),
            )
        return value

    return read_choice


def read_fields(
    given: Mapping[str, Any], readers: Mapping[str, Reader]
) -> tuple[dict[str, Any], dict[str, list[Problem]]]:
    """The values that could be read, and the problems of each field that could not."""
    limits.within_items(tr("The input", "输入"), len(given), limits.LIST)
    values: dict[str, Any] = {}
    problems: dict[str, list[Problem]] = {}
    for name, value in given.items():
        if name not in readers:
            problems[name] = [_unknown(name, readers)]
        elif value is not None and value != "":
            try:
                values[name] = readers[name](name, value)
            except MemvetError as error:
                problems[name] = error.problems
    return {name: value for name, value in values.items() if value != ""}, problems


def _unknown(name: str, known: Collection[str]) -> Problem:
    from difflib import get_close_matches

    close = next(iter(get_close_matches(str(name)[:100], known, 1)), None)
    mend = (
        tr(f"Did you mean {close}?", f"是想写 {close} 吗？") if close else tr("Leave it out.", "请去掉它。")
    )
    return Problem(
        "unknown_field", tr(f"{shown(name)} is not a field here. ", f"这里没有 {shown(name)} 字段。") + mend
    )
