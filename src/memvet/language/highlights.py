"""Text in pieces, so that a page or a terminal can mark some of them and still escape them all."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from memvet.language.differences import Difference, differences
from memvet.language.patterns import regex

# Chinese has no spaces, so each character is a word.
_WORD = r"(?:[^\W\u3040-\u9fff]|(?<=\d)[.,:](?=\d))+\s*|\S\s*|\s+"


class Piece(NamedTuple):
    text: str
    mark: str = ""  # differs, removed or added


def marked(text: str, found: Iterable[Difference], side: str) -> list[Piece]:
    """The text with its side's differences marked, wherever one is not part of a longer word or number."""
    details = {each.text for each in found if each.side == side and each.text}
    wanted = "|".join(map(re.escape, sorted(details, key=len, reverse=True)))
    if not wanted:
        return [Piece(text)]
    edge = r"(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))"
    parts = re.split(f"{edge}({wanted}){edge}", text)
    return [Piece(part, "differs" if index % 2 else "") for index, part in enumerate(parts) if part]


def against(text: str, other: str) -> list[Piece]:
    """The text with the details marked that the other does not share."""
    return marked(text, differences(text, other), "claim")


def word_diff(old: str, new: str) -> list[Piece]:
    before, after = regex(_WORD).findall(old), regex(_WORD).findall(new)
    matcher = SequenceMatcher(None, [word.strip() for word in before], [word.strip() for word in after])
    # Scraps that two different sentences happen to share only make both harder to read.
    if matcher.ratio() < 0.4:
        return [Piece(old, "removed"), Piece(new, "added")]
    pieces = []
    for operation, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        gone, come = "".join(before[old_from:old_to]), "".join(after[new_from:new_to])
        if operation == "equal":
            pieces.append(Piece(come))
        else:
            space = " " if (come or gone)[-1].isspace() else ""
            pieces += [Piece(gone.rstrip(), "removed"), Piece(come.rstrip(), "added"), Piece(space)]
    return [piece for piece in pieces if piece.text]
