"""The marked block of an instruction file, which `export --into` writes. It is memvet's, and the rest is not."""

import re
from contextlib import suppress
from pathlib import Path

from memvet.model.errors import MemvetError
from memvet.sources.text import read_text

BEGIN = "<!-- memvet:begin. Written by `memvet export --into`: edits inside this block are overwritten. -->"
END = "<!-- memvet:end -->"

_BEGIN = re.compile(r"(?m)(?:^|(?<=^\ufeff))<!-- memvet:begin\b[^\r\n]*-->")
_END = re.compile(rf"(?m)^{END}")


def marks(text: str) -> tuple[list[int], list[int]]:
    """Where each block begins, and where each ends."""
    return [each.start() for each in _BEGIN.finditer(text)], [each.end() for each in _END.finditer(text)]


def find_block(text: str) -> slice | None:
    """None too if a mark is missing or repeated."""
    begins, ends = marks(text)
    return slice(begins[0], ends[0]) if len(begins) == len(ends) == 1 and begins < ends else None


def without_block(text: str) -> str:
    """With blank lines in its place, so that line numbers hold."""
    block = find_block(text) if END in text else None
    return text[: block.start] + "\n" * text[block].count("\n") + text[block.stop :] if block else text


def has_block(path: Path) -> bool:
    with suppress(MemvetError):
        return bool(find_block(read_text(path)))
    return False
