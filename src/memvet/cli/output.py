"""Printing. Text goes through `printable`, and is never read as markup."""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from memvet.cli.wrapping import cells, padded, wrap
from memvet.model.reports import Imported
from memvet.model.results import Progress, no_progress
from memvet.model.serial import to_json
from memvet.text.fold import printable
from memvet.text.language import label, tr

if TYPE_CHECKING:
    from rich.console import Console

# Text, or text with its style: "bold", "dim" or a colour.
Part = str | tuple[str, str]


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


def say_beside(lead: Part, text: Part) -> None:
    """At a terminal, long text wraps under itself. In a pipe it stays on its line, for grep."""
    words, style = (text, "") if isinstance(text, str) else text
    indent = cells(lead if isinstance(lead, str) else lead[0])
    width = max(shutil.get_terminal_size().columns - indent, 20) if sys.stdout.isatty() else sys.maxsize
    for number, line in enumerate(wrap(printable(words), width)):
        say(" " * indent if number else lead, (line, style))


def fields(rows: Sequence[tuple[str, str]]) -> None:
    width = max((cells(name) for name, _ in rows), default=0) + 2
    for name, value in rows:
        say_beside((padded(name, width), "dim"), value)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Short columns line up, with the last wrapping beside them. Several long ones share the width."""
    body = [[printable(cell) for cell in row] for row in rows]
    lines = [list(headings), *body] if any(headings) else body
    widths = [max(map(cells, column)) + 2 for column in zip(*lines, strict=True)][:-1]
    if sys.stdout.isatty() and sum(widths) > shutil.get_terminal_size().columns - 16:
        from memvet.cli.drawing import wrapped_table

        console().print(wrapped_table(headings, body))
        return
    for number, line in enumerate(lines):
        style = "dim" if any(headings) and not number else ""
        say_beside(("".join(map(padded, line, widths)), style), (line[-1], style))


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def _stage(name: str) -> str:
    named = {
        "read": tr("Reading", "读取"),
        "reading": tr("Reading", "读取"),
        "check": tr("Checking", "检查"),
        "records": tr("Saving", "保存"),
        "files": tr("Writing files", "写入文件"),
        "export": tr("Exporting", "导出"),
    }
    return named.get(name) or label(name)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, shown only at a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich.progress import Progress as Bar

    with Bar(console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", visible=False)
        yield lambda stage, done, total: bar.update(
            task, description=_stage(stage), completed=done, total=total or None, visible=True
        )
