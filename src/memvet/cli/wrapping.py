"""Wrapping by what a terminal shows: Chinese is twice as wide, and breaks between any two characters."""

import re
import unicodedata
from itertools import pairwise

_WIDE = "\u2e80-\u9fff\uac00-\ud7af\uff00-\uff60"
# A closing mark stays with what it follows, and an opening one with what it precedes. A command stays whole.
_PIECE = (
    f"[（“《]?(?:`[^`]{{1,40}}`[.,:;]?|[{_WIDE}]|[^\\s{_WIDE}]{{1,200}})[，。、；：！？）”》]{{0,3}} *|\\s"
)


def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def breaks(line: str, width: int) -> list[int]:
    """The offsets at which a new line starts. A word wider than the line, such as a path, stays whole."""
    found, used = [], 0
    for piece in re.finditer(_PIECE, line):
        if used and used + cells(piece[0].rstrip()) > width:
            found.append(piece.start())
            used = 0
        used += cells(piece[0])
    return found


def wrap(text: str, width: int) -> list[str]:
    lines = []
    for line in text.split("\n"):
        cuts = [0, *breaks(line, width), len(line)]
        lines += [line[start:end].rstrip() for start, end in pairwise(cuts)]
    return lines
