"""Answers that are slow to work out, each kept for as long as its stamp stays the same. Deleting them loses nothing."""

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
        self.stamp, self.answers = "", dict[str, Any]()
        with suppress(OSError, ValueError, TypeError, KeyError):
            stamp, answers = json.loads(self._path.read_bytes())[self._about]
            self.stamp, self.answers = str(stamp), dict(answers)

    def renew(self, stamp: str) -> None:
        if stamp != self.stamp:
            self.stamp, self.answers = stamp, {}

    def save(self) -> None:
        with suppress(OSError):
            write_file(self._path, json.dumps({self._about: [self.stamp, self.answers]}), durable=False)
