"""What the hosts' readers share."""

import io
import json
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import zstandard

from memvet.model.time import instant

LONGEST = 8 * 1024 * 1024  # a line
_OPENING = 200  # lines within which a transcript names its folder
_STEP = 1024 * 1024

Row = dict[str, Any]
# What a row of an unexpected shape raises.
MISSHAPEN = (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError)


class IsOurs(Protocol):
    """Whether a folder is the project's. Its git remote, where a host noted it, tells even when it is gone."""

    def __call__(self, folder: str, remote: str = "") -> bool: ...


class Typed(NamedTuple):
    text: str
    at: str
    conversation: str
    answered: str = ""  # what the agent had last said


@dataclass
class Reading:
    """What one pass over the transcripts came across."""

    conversations: set[str] = field(default_factory=set)  # scripted ones too
    skipped: int = 0
    unread: list[str] = field(default_factory=list)
    done: int = 0  # bytes
    tell: Callable[[int], None] = lambda done: None

    def rows(self, path: Path) -> Generator[Row, None, None]:
        lines = self._lines(path)
        for line in lines:
            if len(line) == LONGEST:
                while line and not line.endswith(b"\n"):
                    line = next(lines, b"")
                self.skipped += 1
            elif (row := _parsed(line)) is not None:
                yield row
            elif line.strip():
                self.skipped += 1

    def typed(self, rows: Iterable[Row], take: Callable[[Row], Iterable[Typed]]) -> Iterator[Typed]:
        for row in rows:
            try:
                yield from (each for each in take(row) if each.text)
            except MISSHAPEN:
                self.skipped += 1

    def _lines(self, path: Path) -> Iterator[bytes]:
        """Progress is counted in bytes on disk, which are fewer in a compressed file."""
        with path.open("rb") as stored:
            file, start = _unpacked(stored) if path.suffix == ".zst" else stored, self.done
            try:
                while line := file.readline(LONGEST):
                    before, self.done = self.done, start + stored.tell()
                    if before // _STEP < self.done // _STEP:
                        self.tell(self.done)
                    yield line
            except zstandard.ZstdError as error:
                raise OSError(path) from error


class Transcript(NamedTuple):
    path: Path
    size: int
    read: Callable[[Path, Reading], Iterable[Typed]]


def _unpacked(stored: io.BufferedReader) -> io.BufferedReader:
    reader: Any = zstandard.ZstdDecompressor().stream_reader(stored, read_across_frames=True)
    return io.BufferedReader(reader)


def _parsed(line: bytes) -> Row | None:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def home_of(variable: str, usual: str = "") -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual).expanduser()


def listed(paths: Iterable[Path], read: Callable[[Path, Reading], Iterable[Typed]]) -> Iterator[Transcript]:
    for path in sorted(paths):
        with suppress(OSError):
            if path.is_file():
                yield Transcript(path, path.stat().st_size, read)


def opening(path: Path, folder_of: Callable[[Row], object]) -> Row | None:
    """The first row that names a folder."""
    with suppress(OSError), closing(Reading().rows(path)) as rows:
        for row in islice(rows, _OPENING):
            with suppress(*MISSHAPEN):
                if isinstance(folder_of(row), str):
                    return row
    return None


def words_in(content: Any) -> str:
    """A message's text, whether it is a string or a list of parts. Half a surrogate pair cannot be stored."""
    parts = [{"text": content}] if isinstance(content, str) else content
    text = "\n".join(part["text"] for part in parts if "text" in part and not part.get("thought"))
    return text.encode(errors="replace").decode().replace("\x00", "")


def is_a_command(entry: str) -> bool:
    """To the host or its shell, in a list of all that was entered."""
    return bool(re.match(r"!|/[\w:-]+(?:\s|$)", entry))


def when(stamp: Any) -> str:
    """From ISO 8601, or from milliseconds."""
    moment = (
        datetime.fromisoformat(stamp) if isinstance(stamp, str) else datetime.fromtimestamp(stamp / 1000, UTC)
    )
    if not 2000 <= moment.year < 9000:
        raise ValueError(stamp)
    return instant(moment)
