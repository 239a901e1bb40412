"""What a host loads: instruction files, and the files that they import."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from memvet.model.errors import MemvetError
from memvet.sources.text import read_text

_AT = re.compile(r"@((?:\\ |[^\s,;()，。；（）`])+)")
_HOPS = 5  # as deep as Claude Code and Gemini CLI follow imports
# An imported package.json is code, and is not read as prose.
_PROSE = ("", ".md", ".mdc", ".markdown", ".txt")


def with_imports(files: Iterable[Path], within: Path | None = None) -> list[Path]:
    """The real paths, each once, so that a CLAUDE.md which links to AGENTS.md is not read twice."""
    found: dict[Path, None] = {}
    level = list(files)
    for _ in range(_HOPS + 1):
        real = [Path(os.path.realpath(each)) for each in level]
        real = [each for each in real if not within or each.is_relative_to(within)]
        new = [each for each in dict.fromkeys(real) if each not in found and os.path.isfile(each)]  # noqa: PTH113
        found |= dict.fromkeys(new)
        level = [imported for each in new for imported in _imported(each)]
    return list(found)


def _imported(file: Path) -> Iterator[Path]:
    try:
        text = read_text(file)
    except MemvetError:
        return
    # The parser is slow to load, so it is asked only if something after an `@` is a file.
    if any(os.path.isfile(_named(file, name.rstrip(".:!?*"))) for name in _AT.findall(text)):  # noqa: PTH113
        from memvet.sources.outline import imports

        named = (_named(file, name) for _, name in imports(text))
        yield from (each for each in named if each.suffix in _PROSE)


def _named(file: Path, name: str) -> Path:
    return file.parent / os.path.expanduser(name.replace("\\ ", " "))  # noqa: PTH111
