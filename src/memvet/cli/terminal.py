"""Printing lines, tables and JSON. Text goes through `printable`, and is never read as markup."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from memvet.cli.wrapping import Cell, cell_len, padded, wrap
from memvet.language.fold import printable
from memvet.language.messages import label, tr
from memvet.model.reports import Imported
from memvet.model.results import Progress, no_progress
from memvet.model.serial import to_json

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

# Text, or text with its style: "bold", "dim" or a colour.
Part = str | tuple[str, str]

_WORTH_A_BAR = 50


def print_json(result: object) -> None:
    unicode = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    encode = json.JSONEncoder(ensure_ascii=not unicode, default=os.fspath).encode
    for piece in _pieces(result, encode):
        # JSON leaves these control characters as they are, and a terminal would obey them.
        sys.stdout.write(re.sub("[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", piece))
    click.echo()


def _pieces(result: object, encode: Callable[[object], str]) -> Iterator[str]:
    """Lists item by item, since an import's can be too long to hold twice."""
    shallow = vars(result) if isinstance(result, Imported) else result
    yield "{"
    for number, (name, value) in enumerate(
        (shallow if isinstance(shallow, dict) else to_json(result)).items()
    ):
        yield f"{', ' if number else ''}{encode(name)}: "
        if isinstance(value, list):
            yield "["
            yield from (f"{', ' if place else ''}{encode(to_json(item))}" for place, item in enumerate(value))
            yield "]"
        else:
            yield encode(to_json(value))
    yield "}"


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


def _width() -> int:
    """In a pipe, text stays on its line, for grep."""
    if not sys.stdout.isatty():
        return 10**6
    from shutil import get_terminal_size

    return get_terminal_size().columns


def say_beside(lead: Part, text: Part) -> None:
    """Long text wraps under itself."""
    words, style = (text, "") if isinstance(text, str) else text
    indent = cell_len(lead if isinstance(lead, str) else lead[0])
    width = max(_width() - indent, 20)
    for number, line in enumerate(wrap(printable(words), width)):
        say(" " * indent if number else lead, (line, style))


def fields(rows: Sequence[tuple[str, str]]) -> None:
    width = max((cell_len(name) for name, _ in rows), default=0) + 2
    for name, value in rows:
        say_beside((padded(name, width), "dim"), value)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.table import Table

    body = list(rows)
    grid = Table(box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for column, heading in enumerate(headings):
        # Ids and dates are never broken.
        grid.add_column(heading, overflow="fold", no_wrap=all(cell_len(row[column]) <= 16 for row in body))
    for row in body:
        grid.add_row(*(Cell(plain(cell)) for cell in row))
    screen = console(width=_width())
    with screen.capture() as drawn:
        screen.print(grid)
    for line in drawn.get().splitlines():
        click.echo(line.rstrip())


def plain(text: str, style: str = "") -> "Text":
    from rich.text import Text

    return Text(printable(text).replace("\t", " "), style)


def console(**settings: Any) -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, **settings)


def _stage(name: str) -> str:
    named = {"records": tr("saving", "保存"), "files": tr("writing files", "写入文件")}
    return (named.get(name) or label(name)).capitalize()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, shown only at a terminal and for a long job."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich.progress import Progress as Bar

    with Bar(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", visible=False)
        yield lambda stage, done, total: bar.update(
            task,
            description=_stage(stage),
            completed=done,
            total=total or None,
            visible=not 0 < total < _WORTH_A_BAR,
        )
