"""What every kind of document is read into."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memvet.language.messages import tr
from memvet.model import limits


class Passage(NamedTuple):
    """A paragraph, a heading or a table's row."""

    text: str
    place: str | None = None  # "page 3", "paragraph 12" or "sheet Fees, row 4"
    line: int = 0  # in a file that has lines
    level: int = 0  # a heading's
    cells: Sequence[str] = ()
    columns: Sequence[str] = ()  # the names of the cells, below a table's first row


class Unreadable(Exception):
    """Its message is the cause, and what to do about it."""


def table(rows: Iterable[Passage]) -> Iterator[Passage]:
    """Rows that have only their cells, made whole. The first with several cells names the columns."""
    columns: Sequence[str] = ()
    for row in rows:
        cells = [" ".join(cell.split()) for cell in row.cells]
        filled = list(filter(None, cells))
        text = row.text or "\t".join(filled)
        if len(filled) == 1:
            # A title above the columns, or a caption among the rows.
            is_title = len(filled[0]) <= 60 and not any(mark in filled[0] for mark in ":：。")
            yield row._replace(text=text, cells=(), level=6 * (is_title and len(cells) > 1))
        elif filled:
            yield row._replace(text=text, cells=cells, columns=columns)
            # A row with a figure for a cell is data, and no header.
            if not columns and not any(cell.lstrip("$€£¥")[:1].isdigit() for cell in filled):
                columns = cells


def encrypted() -> Unreadable:
    return Unreadable(
        tr("it is encrypted. Save a copy with no password.", "它已加密。请另存一份不带密码的副本。")
    )


def too_large() -> Unreadable:
    size = limits.UNPACKED >> 20
    return Unreadable(
        tr(f"it unpacks past the limit of {size} MB. Split it.", f"它展开后超过 {size} MB 的上限。请拆分。")
    )
