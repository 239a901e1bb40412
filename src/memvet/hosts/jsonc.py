"""Edits to JSON with comments that leave every other character where it was."""

import json
import re
from collections.abc import Sequence
from typing import Any

from memvet.handles.hooks.machine import parse_json

Keys = Sequence[str | int]

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"


class _Node:
    def __init__(self, start: int, opening: int, end: int = 0) -> None:
        self.start = start  # of its key, in an object
        self.opening = opening  # of its value
        self.end = end
        self.comma: int | None = None
        self.items: dict[str | int, _Node] = {}


def _blanked(text: str) -> str:
    """Comments as spaces, so that positions and line numbers stay."""
    return re.sub(f"({_STRING})|{_COMMENT}", lambda match: match[1] or re.sub(r"[^\n]", " ", match[0]), text)


def load(text: str) -> Any:
    return parse_json(re.sub(rf"({_STRING})|,(?=\s*+[\]}}])", lambda match: match[1] or " ", _blanked(text)))


def _tree(text: str) -> _Node:
    """The positions in a text that `load` has accepted."""
    stack, last = [_Node(0, 0)], _Node(0, 0)
    key: re.Match[str] | None = None
    for token in re.finditer(rf'({_STRING})\s*+:|{_STRING}|[^\s,\[\]{{}}"]++|\S', _blanked(text)):
        if token[1]:
            key = token
        elif token[0] == ",":
            last.comma = token.start()
        elif token[0] in "]}":
            last = stack.pop()
            last.end = token.end()
        else:
            last = _Node((key or token).start(), token.start(), token.end())
            stack[-1].items[json.loads(key[1]) if key else len(stack[-1].items)] = last
            key = None
            if token[0] in "[{":
                stack.append(last)
    return stack[0].items[0]


def _at(node: _Node, keys: Keys) -> _Node:
    for key in keys:
        node = node.items[key]
    return node


def _indent(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]


def insert(text: str, keys: Keys, key: str | None, value: Any) -> str:
    """Add a last member to the object at `keys`, or with no `key` to the list there."""
    root = _tree(text)
    parent = _at(root, keys)
    step = next((_indent(text, item.start) for item in root.items.values()), "") or "  "
    label = "" if key is None else f"{json.dumps(key, ensure_ascii=False)}: "
    last = max(parent.items.values(), key=lambda item: item.start, default=None)
    outer, closing = _indent(text, parent.opening), parent.end - 1
    at = len(text[:closing].rstrip())
    one_line = "\n" not in text[parent.opening : closing]
    if last and one_line:
        item = f" {label}{json.dumps(value, ensure_ascii=False)}"
    else:
        indent = _indent(text, last.start) if last else outer + step
        item = f"\n{label}{json.dumps(value, ensure_ascii=False, indent=step)}".replace("\n", f"\n{indent}")
    if not last:
        return text[:at] + item + (f"\n{outer}" if one_line else text[at:closing]) + text[closing:]
    if last.comma is not None:
        return f"{text[:at]}{item},{text[at:]}"
    return f"{text[: last.end]},{text[last.end : at]}{item}{text[at:]}"


def delete(text: str, keys: Keys) -> str:
    parent = _at(_tree(text), keys[:-1])
    node = parent.items.pop(keys[-1])
    before, after = text[: node.start], text[node.end :]
    if node.comma is not None:
        after = text[node.end : node.comma] + text[node.comma + 1 :]
    elif parent.items:
        comma = max(item.comma or 0 for item in parent.items.values())
        before = before[:comma] + before[comma + 1 :]
    # A line break may be what ends a comment, so it goes only if another follows.
    before = before.rstrip() if after.startswith("\n") else before.rstrip(" ")
    if len(before.rstrip()) == parent.opening + 1 and after.lstrip()[0] in "]}":
        return before.rstrip() + after.lstrip()
    return before + after
