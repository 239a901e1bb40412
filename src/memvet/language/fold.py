"""The forms in which texts are compared and shown."""

import re
import unicodedata

_WIDE = "\u3001-\u30ff\u3400-\u9fff"
# Chinese has no spaces, so a line wrapped between two characters is the same text.
_WRAP = f"(?<=[{_WIDE}]) | (?=[{_WIDE}])"
CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]"


def squeeze(text: str) -> str:
    """NFKC with white space folded: the form in which quotes match."""
    folded = " ".join(unicodedata.normalize("NFKC", text).split())
    return folded if folded.isascii() or " " not in folded else re.sub(_WRAP, "", folded)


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
