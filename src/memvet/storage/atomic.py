"""Writing files so that a reader, or a crash, never meets half of one."""

import os
from pathlib import Path
from typing import BinaryIO


def write_file(
    path: Path, content: str | bytes, *, private: bool = True, durable: bool = True, locked: bool = False
) -> None:
    """Under the ledger's lock, the partial file has one name, so a retry clears what a crash left."""
    partial = path.with_name(f".{'writing' if locked else os.urandom(6).hex()}.partial")
    try:
        with _created(partial, 0o600 if private else 0o666) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def _created(path: Path, mode: int) -> BinaryIO:
    # Exclusively, so that a link in its place is never followed.
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        return os.fdopen(os.open(path, flags, mode), "wb")
    except (FileNotFoundError, FileExistsError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        return os.fdopen(os.open(path, flags, mode), "wb")
