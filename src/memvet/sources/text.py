"""Reading people's files within the limits: text, JSON and YAML."""

import re
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from memvet.language.fold import unix_lines
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import BadSyntax as BadSyntax
from memvet.model.errors import MemvetError, shown

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
_FRONT_MATTER = r"(?sm)\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n?"


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        status = path.stat()
        # Opening a pipe or a device would wait for ever.
        if stat.S_ISREG(status.st_mode):
            limits.within_bytes(str(path), status.st_size, limit)
            return path.read_bytes()
        cause = tr("it is not an ordinary file", "它不是普通文件")
    except FileNotFoundError:
        cause = tr("there is no such file", "文件不存在")
    except OSError as error:
        cause = error.strerror or str(error)
    raise MemvetError(
        "unreadable_file",
        tr(f"Cannot read {path}: {cause}. Check the path.", f"无法读取 {path}：{cause}。请检查路径。"),
    )


def file_digest(content: str | bytes) -> str:
    """Line ends and a byte-order mark do not count."""
    import hashlib

    data = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")).hexdigest()[:32]


def decode(data: bytes, path: Path, encoding: str | None = None) -> str:
    try:
        text = data.decode(encoding or _encoding_of(data)).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        text = "\0"
    if "\0" in text:
        raise MemvetError(
            "not_text",
            tr(
                f"{path} is not text in {encoding or 'a known encoding'}. Save it as UTF-8.",
                f"{path} 不是{encoding or '已知'}编码的文本。请另存为 UTF-8。",
            ),
        )
    return unix_lines(text)


def _encoding_of(data: bytes) -> str:
    # chardet takes longer to load than a hook to run, and calls some UTF-8 binary, such as "ID3 tags".
    with suppress(UnicodeError):
        data.decode()
        return "utf-8"
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))["encoding"] or "utf-8"


def read_text(path: Path, limit: int = limits.SOURCE_FILE, encoding: str | None = None) -> str:
    return decode(read_bytes(path, limit), path, encoding)


def split_front_matter(text: str) -> tuple[str | None, str]:
    """The YAML header, if there is one, and the rest."""
    match = re.match(_FRONT_MATTER, text)
    return (match[1], text[match.end() :]) if match else (None, text)


def load_yaml(text: str) -> Any:
    """YAML with every scalar left as a string or None, so that `no`, `12:30` and `007` stay as written."""
    from ruamel.yaml import YAML, events
    from ruamel.yaml.error import YAMLError

    stream = YAML(typ="base", pure=True).parse(text)
    try:
        first = next((event for event in stream if isinstance(event, events.NodeEvent)), None)
        return _node(first, stream, 0) if first else None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        cause = shown(getattr(error, "problem", None) or error)
        message = tr(f"This is not valid YAML: {cause}.", f"这不是有效的 YAML：{cause}。")
        raise BadSyntax("bad_yaml", message, mark.line + 1 if mark else 1) from None


def _node(event: Any, stream: Iterator[Any], depth: int) -> Any:
    from ruamel.yaml import events

    line = event.start_mark.line + 1
    if isinstance(event, events.AliasEvent):
        message = tr("YAML aliases are not read. Write the value out.", "不支持 YAML 别名。请直接写出值。")
        raise BadSyntax("bad_yaml", message, line)
    if isinstance(event, events.ScalarEvent):
        return None if not event.style and event.value in ("", "~", "null") else event.value
    if depth >= limits.NESTING:
        raise limits.too_deep(line)
    items, lines = [], []
    while not isinstance(child := next(stream), events.CollectionEndEvent):
        items.append(_node(child, stream, depth + 1))
        lines.append(child.start_mark.line + 1)
    if isinstance(event, events.SequenceStartEvent):
        return items
    mapping = {}
    for key, value, key_line in zip(map(str, items[::2]), items[1::2], lines[::2], strict=True):
        if key in mapping:
            message = tr(
                f"{shown(key)} is given twice. Keep one.", f"{shown(key)} 出现了两次。请只保留一个。"
            )
            raise BadSyntax("bad_yaml", message, key_line)
        mapping[key] = value
    return mapping
