"""The keys and texts that the owner types, at a terminal or through a pipe."""

import sys
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import click

from memvet.cli.terminal import warn
from memvet.language.messages import tr
from memvet.model.errors import MemvetError, shown


class Keyboard:
    def key(self, offered: Collection[str]) -> str | None:
        """None at Ctrl-D."""
        while True:
            try:
                # An input method may send a full-width letter.
                pressed = unicodedata.normalize("NFKC", click.getchar()).lower()
            except EOFError:
                return None
            if pressed in offered or not pressed:
                return pressed or None
            if pressed.isalnum():
                warn(tr(f"Press one of: {' '.join(offered)}", f"请按这些键之一：{' '.join(offered)}"))

    def line(self, prompt: str, start: str = "") -> str | None:
        """None if the owner backs out."""
        try:
            with _prefilled(start):
                return input(prompt).strip()
        except (EOFError, KeyboardInterrupt):
            click.echo()
            return None


@contextmanager
def _prefilled(text: str) -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    import readline

    readline.set_startup_hook(lambda: readline.insert_text(text))
    try:
        yield
    finally:
        readline.set_startup_hook()


class PipedKeys:
    """Keys in a row or one a line. A text is the rest of its key's line, or else the next line."""

    def __init__(self) -> None:
        self._rest = ""

    def key(self, offered: Collection[str]) -> str | None:
        while not self._rest:
            if not (line := sys.stdin.readline()):
                return None
            self._rest = line.strip()
        pressed, self._rest = self._rest[0].lower(), self._rest[1:].lstrip()
        if pressed in offered:
            return pressed
        # Skipping it would apply every later key to the wrong card.
        message = tr(
            f"{shown(pressed)} is not a key for this card, so the review stopped here. Use: {' '.join(offered)}.",
            f"这张卡片没有 {shown(pressed)} 键，审阅到此为止。可用的键：{' '.join(offered)}。",
        )
        raise MemvetError("bad_key", message)

    def line(self, prompt: str, start: str = "") -> str | None:
        text, self._rest = self._rest or sys.stdin.readline(), ""
        return text.strip()
