"""What the modules that scan text share."""

import re
from functools import cache

# Kana, Chinese characters and Hangul, for use in a character class.
CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: " ", 0xA0: " ", 0x2019: "'"}


def narrow(text: str) -> str:
    """Full-width forms as ASCII. Unlike NFKC, it leaves every character at its offset."""
    return text if text.isascii() else text.translate(_NARROW)


@cache
def regex(pattern: str) -> re.Pattern[str]:
    """Compiled on first use, ignoring case. Only ASCII counts as a word, so Chinese is a boundary."""
    return re.compile(pattern, re.ASCII | re.IGNORECASE)


def mentions(lower: str, words: str) -> bool:
    """Whether one of the `|`-separated words occurs. Far cheaper than compiling a pattern to find out."""
    return any(map(lower.__contains__, _split(words)))


@cache
def _split(words: str) -> list[str]:
    return words.split("|")
