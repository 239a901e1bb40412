"""Which records only repeat the instruction files that a host has loaded by itself."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from memvet.language.fold import fold
from memvet.model.errors import MemvetError
from memvet.model.record import Record
from memvet.sources.pins import pin_of
from memvet.sources.text import read_text

# What an import puts between a heading and its entry.
_AFTER_A_TITLE = re.compile(": |：| › ")


class Loaded:
    def __init__(self, files: Sequence[Path], root: Path | None, part: Callable[[str], str] = str) -> None:
        self._files, self._root = set(files), root or Path()
        self.lines: set[str] = set()
        for file in files:
            with suppress(MemvetError):
                self.lines |= set(map(_bare, part(read_text(file)).split("\n"))) - {""}

    def says(self, record: Record) -> bool:
        if any(pin_of(each) and self._root / (each.path or "") in self._files for each in record.source):
            return True
        is_imported = any(each.type == "file" and not each.quote for each in record.source)
        starts = [0, *(found.end() for found in _AFTER_A_TITLE.finditer(record.text) if is_imported)]
        return not record.body and any(_bare(record.text[start:]) in self.lines for start in starts)


def _bare(line: str) -> str:
    return fold(line).lstrip("-*+ ").rstrip(".。")
