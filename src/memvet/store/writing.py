"""Writing files so that a reader, or a crash, never meets half of one."""

import os
from pathlib import Path


def write_file(path: Path, content: str | bytes, *, private: bool = True, durable: bool = True) -> None:
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode() if isinstance(content, str) else content
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        with open(
            partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)
        ) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
