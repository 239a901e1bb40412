"""Wrapping that may break between any two Chinese characters. click and rich break only at spaces."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult
    from rich.measure import Measurement
    from rich.text import Text

_WIDE = "\u2e80-\u9fff\uac00-\ud7af\uff00-\uff60"
# A closing mark stays with what it follows, and an opening one with what it precedes. A command stays whole.
_PIECE = (
    f"[（“《]?(?:`[^`]{{1,40}}`[.,:;]?|[{_WIDE}]|[^\\s{_WIDE}]{{1,200}})[，。、；：！？）”》]{{0,3}} *|\\s"
)


def cell_len(text: str) -> int:
    """Its width in a terminal. Plain ASCII needs none of rich's tables."""
    if text.isascii() and text.isprintable():
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _breaks(line: str, width: int) -> list[int]:
    """The offsets at which a new line starts. A word wider than the line, such as a path, stays whole."""
    if 2 * len(line) <= width:
        return []
    found, used = [], 0
    for piece in re.finditer(_PIECE, line):
        if used and used + cell_len(piece[0].rstrip()) > width:
            found.append(piece.start())
            used = 0
        used += cell_len(piece[0])
    return found


def wrap(text: str, width: int) -> list[str]:
    lines = []
    for line in text.split("\n"):
        cuts = [0, *_breaks(line, width), len(line)]
        lines += [line[start:end].rstrip() for start, end in pairwise(cuts)]
    return lines


class Cell:
    """Texts one under another in a cell of rich's table."""

    def __init__(self, *texts: "Text") -> None:
        self._lines = [line for text in texts for line in text.split(allow_blank=True)]

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        for line in self._lines:
            for piece in line.divide(_breaks(line.plain, options.max_width)):
                piece.rstrip()
                yield piece

    def __rich_measure__(self, console: "Console", options: "ConsoleOptions") -> "Measurement":
        from rich.measure import Measurement

        return Measurement(2, max((line.cell_len for line in self._lines), default=2))
