"""Reads the chat logs that developers published with SpecStory, from clones of their repositories."""

import re
import subprocess
from pathlib import Path

SPEAKER = re.compile(r"^_\*\*(User|Assistant|Agent)\b[^\n]*\*\*_[ \t]*$", re.MULTILINE)


def log_in(clone: Path, blob: str) -> str:
    """A log is named by its git blob, since its file name repeats the first message."""
    shown = subprocess.run(
        ["git", "-C", str(clone), "cat-file", "blob", blob], capture_output=True, check=True
    )
    return shown.stdout.decode("utf-8", "replace").replace("\r\n", "\n")


def turns(log: str) -> list[tuple[str, str]]:
    """Each turn's speaker and text."""
    parts = SPEAKER.split(log)[1:]
    return [(who, text.strip().rstrip("-\n ")) for who, text in zip(parts[::2], parts[1::2], strict=True)]


def user_turns(log: str) -> list[str]:
    return [text for who, text in turns(log) if who == "User"]
