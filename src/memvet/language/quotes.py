"""Finding a quote in its source."""

import re
import unicodedata

from memvet.language.fold import squeeze
from memvet.language.patterns import CJK

_NUMERALS = "〇零一二两三四五六七八九十百千万亿"


def means_something(quote: str) -> bool:
    """Whether a quote is too long to be found by chance. A Chinese character counts as two letters."""
    words = re.findall(rf"[{CJK}]|[^\W{CJK}]+", squeeze(quote))
    weight = sum(2 if "\u3040" <= word[0] <= "\ud7af" else len(word) for word in words)
    return weight >= (5 if len(words) > 1 else 8)


def _runs_on(inside: str, outside: str) -> bool:
    """Whether the quote's edge cuts a word or a number: "7 days" is not in "17 days" or "1.7 days"."""
    if not outside:
        return False
    if inside.isdigit() and re.fullmatch(r"[.,]\d", outside):
        return True
    if inside in _NUMERALS:
        return outside[0] in _NUMERALS
    return all(each.isalnum() and each < "\u2e80" for each in (inside, outside[0]))


def find_quote(quote: str, squeezed: str) -> int | None:
    """Where the quote starts in a text that has been through `squeeze`."""
    wanted = squeeze(quote)
    at = squeezed.find(wanted) if wanted else -1
    while at >= 0:
        end = at + len(wanted)
        before, after = squeezed[max(at - 2, 0) : at][::-1], squeezed[end : end + 2]
        if not _runs_on(wanted[0], before) and not _runs_on(wanted[-1], after):
            return at
        at = squeezed.find(wanted, at + 1)
    return None


def line_of_quote(quote: str, text: str) -> int | None:
    squeezed = squeeze(text)
    at = find_quote(quote, squeezed)
    if at is None:
        return None
    # Squeezing changes only white space, so the characters before the quote can be counted off.
    before = at - squeezed.count(" ", 0, at)
    for number, line in enumerate(unicodedata.normalize("NFKC", text).split("\n"), 1):
        before -= sum(map(len, line.split()))
        if before < 0:
            return number
    return None
