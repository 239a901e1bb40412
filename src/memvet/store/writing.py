"""Writing files so that a reader, or a crash, never meets half of one."""

import os
from pathlib import Path


def write_file(
    path: Path, content: str | bytes, *, private: bool = True, durable: bool = True, locked: bool = False
) -> None:
    """Under the ledger's lock, the partial file has one name, so a retry clears what a crash left."""
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{'writing' if locked else os.urandom(6).hex()}.partial")
    mode = 0o600 if private else 0o666
    try:
        if locked:
            partial.unlink(missing_ok=True)
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
