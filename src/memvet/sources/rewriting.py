"""Changing a part of someone's file, so that every other byte stays."""

import codecs
from collections.abc import Callable
from pathlib import Path

from memvet.language.fold import unix_lines
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.sources.text import decode, read_bytes


def rewritten(path: Path, change: Callable[[str], str]) -> bytes:
    """`change` is given the text with its own line ends, and with its byte-order mark if it has one."""
    data = read_bytes(path, limits.SOURCE_FILE)
    text = decode(data, path)
    for encoding in ("utf-8", "utf-16-le", "utf-16-be", "gb18030", "cp1252"):
        read = codecs.decode(data, encoding, "replace")
        if unix_lines(read).removeprefix("\ufeff") == text and read.encode(encoding, "replace") == data:
            try:
                return change(read).encode(encoding)
            except UnicodeEncodeError:
                break
    message = tr(
        f"{path} cannot be written back in its own encoding. Save it as UTF-8.",
        f"无法按 {path} 原有的编码写回。请另存为 UTF-8。",
    )
    raise MemvetError("not_text", message)
