"""The forms in which texts are compared and shown."""

import re
import unicodedata
from itertools import pairwise

CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]"


def squeeze(text: str) -> str:
    """NFKC with white space folded: the form in which quotes match."""
    words = unicodedata.normalize("NFKC", text).split()
    if text.isascii() or not words:
        return " ".join(words)
    # Chinese has no spaces, so a line wrapped between two characters is the same text.
    rest = (word if _is_wide(last[-1]) or _is_wide(word[0]) else f" {word}" for last, word in pairwise(words))
    return words[0] + "".join(rest)


def _is_wide(character: str) -> bool:
    return "\u3001" <= character <= "\u30ff" or "\u3400" <= character <= "\u9fff"


def fold(text: str) -> str:
    """`squeeze`, and case too: the form in which duplicates match."""
    return squeeze(text).casefold()


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """Control, direction and tag characters made visible: text must not drive a terminal, or hide from the owner."""
    return text if text.isprintable() else re.sub(CONTROL, lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, width: int = 0) -> str:
    line = printable(" ".join(text.split()))
    return line[: width - 1] + "…" if 0 < width < len(line) else line
