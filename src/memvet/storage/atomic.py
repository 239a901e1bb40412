"""Writing files so that a reader, or a crash, never meets half of one."""

import os
import sys
import time
from pathlib import Path
from typing import BinaryIO

# Seconds between tries.
_PAUSES = (0.01, 0.05, 0.2, 0.5) if sys.platform == "win32" else ()


def write_file(
    path: Path,
    content: str | bytes,
    *,
    private: bool = True,
    durable: bool = True,
    locked: bool = False,
    keep_mode: bool = False,
) -> None:
    """Under the ledger's lock, the partial file has one name, so a retry clears what a crash left."""
    partial = path.with_name(f".{'writing' if locked else os.urandom(6).hex()}.partial")
    try:
        with _created(partial, 0o600 if private else 0o666) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                file.flush()
                _to_disk(file.fileno())
        if keep_mode and path.exists():
            partial.chmod(path.stat().st_mode)
        _replace(partial, path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise


def _to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl
        from contextlib import suppress

        # There fsync leaves the data in the drive's cache. Network drives refuse this.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _replace(partial: Path, path: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has the file open."""
    for pause in _PAUSES:
        try:
            partial.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    partial.replace(path)


def _created(path: Path, mode: int) -> BinaryIO:
    # Exclusively, so that a link in its place is never followed.
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        return os.fdopen(os.open(path, flags, mode), "wb")
    except (FileNotFoundError, FileExistsError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        return os.fdopen(os.open(path, flags, mode), "wb")
