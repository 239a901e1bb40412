"""Printing. Text goes through `printable`, and is never read as markup."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from memvet.model.results import Progress
from memvet.model.serial import to_json
from memvet.text.fold import printable
from memvet.text.language import label

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Text, or text with its style: "bold", "dim" or a colour.
Part = str | tuple[str, str]


def print_json(result: object) -> None:
    unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    text = json.dumps(to_json(result), ensure_ascii=not unicode, default=os.fspath)
    # JSON leaves these control characters as they are, and a terminal would obey them.
    click.echo(re.sub("[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", text))


def _styled(part: Part) -> str:
    text, style = (part, "") if isinstance(part, str) else part
    if not style or os.environ.get("NO_COLOR"):
        return printable(text)
    look: dict[str, Any] = {style: True} if style in ("bold", "dim") else {"fg": style}
    return click.style(printable(text), **look)


def say(*parts: Part) -> None:
    click.echo("".join(map(_styled, parts)))


def warn(text: str, *, style: str = "yellow") -> None:
    click.echo(_styled((text, style)), err=True)


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def draw(*things: "RenderableType") -> None:
    for thing in things:
        console().print(thing)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Long cells wrap; a column of short cells, such as ids, is never broken."""
    from rich.table import Table

    cells = [[printable(cell) for cell in row] for row in rows]
    grid = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for column, heading in enumerate(headings):
        grid.add_column(heading, overflow="fold", no_wrap=all(len(row[column]) <= 16 for row in cells))
    for row in cells:
        grid.add_row(*row)
    draw(grid)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, shown only at a terminal and only once there is progress to report."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(stage: str, done: int, total: int) -> None:
            if not bars:
                from rich.progress import Progress as Bar

                bar = Bar(console=console(stderr=True), transient=True, redirect_stdout=False)
                bars.extend((stack.enter_context(bar), bar.add_task("")))
            bars[0].update(bars[1], description=label(stage), completed=done, total=total or None)

        yield report if sys.stderr.isatty() else lambda stage, done, total: None
