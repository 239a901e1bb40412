"""Telling a mended slip from a changed meaning."""

import re

from memvet.language.fold import fold

_WORD = r"[a-z]+|\d+(?:[.,]\d+)*|[^\W_]|[<>=+%$€£¥-]"
_SLIPS = 2


def is_respelled(old: str, new: str, quoted: str = "") -> bool:
    """Whether only punctuation and spelling differ. `quoted` is what the old text rests on."""
    if abs(len(old) - len(new)) > 8:
        return False
    from difflib import SequenceMatcher

    from memvet.language.differences import differences

    was, now, said = (re.findall(_WORD, fold(each)) for each in (old, new, quoted))
    edits = [
        each for each in SequenceMatcher(None, was, now, autojunk=False).get_opcodes() if each[0] != "equal"
    ]
    if len(edits) > _SLIPS or (edits and differences(new, old)):
        return False
    return all(
        # With a word on each side, so that one Chinese character has some context.
        _nears(was[max(a - 1, 0) : b + 1], now[max(c - 1, 0) : d + 1], said, b - a + d - c)
        or _is_a_slip(was[a:b], now[c:d], said)
        for _, a, b, c, d in edits
    )


def _nears(was: list[str], now: list[str], said: list[str], changed: int) -> bool:
    """A small edit that brings the text into line with its quote."""
    line = f" {' '.join(said)} "
    return changed <= 2 * _SLIPS and f" {' '.join(now)} " in line and f" {' '.join(was)} " not in line


def _is_a_slip(was: list[str], now: list[str], said: list[str]) -> bool:
    """Letters swapped, doubled or dropped inside a word. Short words differ by as little: npm and pnpm."""
    one, other = "".join(was), "".join(now)
    if not (one + other).isascii() or not one.isalpha() or not other.isalpha():
        return False
    if len(one) == len(other):
        apart = [at for at in range(len(one)) if one[at] != other[at]]
        swapped = len(apart) == 2 and apart[1] == apart[0] + 1 and sorted(one) == sorted(other)
        return not apart or swapped or (len(apart) == 1 and apart[0] > 0 and len(one) > 6 and one not in said)
    short, long = sorted((one, other), key=len)
    return len(long) > 4 and any(long[:at] + long[at + 1 :] == short for at in range(1, len(long)))
