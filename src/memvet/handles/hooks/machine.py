"""What set-up needs of this machine: the hosts' settings files, and the project that the owner stands in."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from memvet.model import limits
from memvet.model.errors import MemvetError
from memvet.model.failures import disk_errors
from memvet.model.serial import load_json
from memvet.sources.text import BadSyntax, read_bytes
from memvet.storage.atomic import write_file
from memvet.storage.identity import is_too_wide, locate, main_checkout


def project_folder() -> Path | None:
    """The root of the project, or else the working directory, unless that holds all the owner's files."""
    cwd = Path.cwd().resolve()
    place = locate(cwd)
    return place.root if place else None if is_too_wide(cwd) else cwd


def is_in_a_project() -> bool:
    return locate(Path.cwd().resolve()) is not None


def checkouts(root: Path) -> list[Path]:
    """The folder, and its main checkout if it is a git worktree."""
    return list(dict.fromkeys((root, main_checkout(root))))


def parse_json(text: str) -> Any:
    return load_json(text)


def place_of(path: Path, error: MemvetError) -> str:
    return f"{path}:{error.line}" if isinstance(error, BadSyntax) else str(path)


def read_settings(path: Path) -> str:
    """With Unix line ends. Bytes that are not UTF-8 come back as they were when it is written."""
    data = read_bytes(path, limits.IMPORT_FILE) if path.exists() else b""
    return data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")


def write_settings(path: Path, text: str, private: bool = True) -> None:
    """In one step, through any link, keeping the file's mode, line ends and byte-order mark."""
    with disk_errors(path):
        path = path.resolve()
        old = path.read_bytes() if path.exists() else b""
        encoding = "utf-8-sig" if old.startswith(b"\xef\xbb\xbf") else "utf-8"
        text = text.replace("\n", "\r\n") if b"\r\n" in old else text
        mode = path.stat().st_mode if path.exists() else None
        write_file(path, text.encode(encoding, "surrogateescape"), private=mode is not None or private)
        if mode is not None:
            path.chmod(mode)


def delete_settings(path: Path, top: Path) -> None:
    """With the folders below `top` that this leaves empty."""
    with disk_errors(path):
        path.unlink()
    with suppress(OSError):
        for folder in path.parents:
            if top not in folder.parents:
                break
            folder.rmdir()
