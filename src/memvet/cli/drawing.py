"""The pieces that rich lays out in columns."""

from collections.abc import Sequence

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.table import Table
from rich.text import Text

from memvet.cli.wrapping import breaks, cells
from memvet.text.fold import printable


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text).replace("\t", " "), style)


class Cell:
    """Texts one under another. rich alone breaks only at spaces, which leaves Chinese ragged."""

    def __init__(self, *texts: Text) -> None:
        self._lines = [line for text in texts for line in text.split(allow_blank=True)]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self._lines:
            for piece in line.divide(breaks(line.plain, options.max_width)):
                piece.rstrip()
                yield piece

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(2, max((line.cell_len for line in self._lines), default=2))


def wrapped_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    """A column of short cells, such as ids, is never broken."""
    grid = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for column, heading in enumerate(headings):
        grid.add_column(heading, overflow="fold", no_wrap=all(cells(row[column]) <= 16 for row in rows))
    for row in rows:
        grid.add_row(*(Cell(plain(cell)) for cell in row))
    return grid
