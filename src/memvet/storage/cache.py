"""Answers that are slow to work out. Deleting them loses nothing."""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from memvet.storage.atomic import write_file

FOLDER = "cache"


class Cache:
    def __init__(self, home: Path, about: Path) -> None:
        self._path = home / FOLDER / f"{zlib.crc32(bytes(about)):08x}.json"
        self._about = str(about)
        self.answers: dict[str, Any] = {}
        with suppress(OSError, ValueError, TypeError, KeyError):
            self.answers = dict(json.loads(self._path.read_bytes())[self._about])

    def save(self) -> None:
        with suppress(OSError):
            write_file(self._path, json.dumps({self._about: self.answers}), durable=False)
