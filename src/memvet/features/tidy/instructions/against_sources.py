"""The lines of an instruction file that an accepted source contradicts. That no source backs a line is no finding."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from memvet.features.tidy.instructions.report import Outdated
from memvet.model.tidying import Row
from memvet.sources.text import read_text

_NUMBER = re.compile(r"(\d+(?:[.,]\d+)*)")


def contradicted(path: Path, rows: Sequence[Row]) -> Iterator[Outdated]:
    lines = read_text(path).split("\n")
    for row in rows:
        if row.action == "replace" and row.source:
            line = lines[row.line - 1]
            yield Outdated(path, row, line, _other_number(line, row), [row.reason] * 2)


def _other_number(line: str, row: Row) -> list[tuple[int, int, str]]:
    """The mend is exact only where the source has the very same words, with other numbers."""
    old, new = _NUMBER.split(row.text), _NUMBER.split(row.new_text or "")
    start = line.find(row.text)
    is_exact = start >= 0 and old[::2] == new[::2]
    return [(start, start + len(row.text), row.new_text or "")] if is_exact else []
