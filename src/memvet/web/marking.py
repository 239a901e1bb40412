"""Text in pieces, so that a template can mark some of them and still escape them all."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from memvet.text.differences import differences
from memvet.text.fold import printable, squeeze
from memvet.text.quotes import find_quote

_AROUND = 140
# Chinese has no spaces, so each character is a word.
_WORD = re.compile(r"(?:[^\W\u3040-\u9fff]|(?<=\d)[.,:](?=\d))+\s*|\S\s*|\s+")


class Piece(NamedTuple):
    text: str
    mark: str = ""  # differs, removed or added


def marked(text: str, details: Iterable[str]) -> list[Piece]:
    """The text with these details marked, wherever one is not part of a longer word or number."""
    wanted = "|".join(map(re.escape, sorted(filter(None, set(details)), key=len, reverse=True)))
    if not wanted:
        return [Piece(text)]
    edge = r"(?:(?<![A-Za-z0-9])|(?![A-Za-z0-9]))"
    parts = re.split(f"{edge}({wanted}){edge}", text)
    return [Piece(part, "differs" if index % 2 else "") for index, part in enumerate(parts) if part]


def against(text: str, other: str) -> list[Piece]:
    """The text with the details marked that the other does not share."""
    return marked(text, (each.text for each in differences(text, other) if each.side == "claim"))


def word_diff(old: str, new: str) -> list[Piece]:
    before, after = _WORD.findall(old), _WORD.findall(new)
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


def surroundings(quote: str, text: str) -> tuple[str, str, str] | None:
    """What comes before the quote, the quote as it stands in the text, and what follows."""
    squeezed = squeeze(text)
    at = find_quote(quote, squeezed)
    if at is None:
        return None

    def letters_until(end: int) -> int:
        return _letters(text[:end])

    # Squeezing changes only white space and forms of letters, so the letters can be counted off.
    skipped, places = _letters(squeezed[:at]), range(len(text) + 1)
    start = bisect_right(places, skipped, key=letters_until) - 1
    end = bisect_left(places, skipped + _letters(quote), key=letters_until)
    before, after = (re.sub("\n\n+", "\n", each) for each in (text[:start].lstrip(), text[end:].rstrip()))
    if len(before) > _AROUND:
        before = "…" + re.sub(r"^[A-Za-z]+", "", before[-_AROUND:])
    if len(after) > _AROUND:
        after = re.sub(r"[A-Za-z]+$", "", after[:_AROUND]) + "…"
    return before, text[start:end], after


def _letters(text: str) -> int:
    return len("".join(unicodedata.normalize("NFKC", text).split()))


@cache
def _parser() -> MarkdownIt:
    # A link stays as it was written, so that its address is in plain sight and nothing can be loaded.
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    return parser.disable(["link", "image", "autolink", "reference"])


def markdown(text: str) -> Markup:
    """As it was written, if rendering would drop words: a table's spare cells, or those after a code fence."""
    parser, text = _parser(), printable(text)
    tokens = parser.parse(text)
    for token in tokens:
        token.attrs.pop("style", None)
        if token.type.startswith("heading_"):
            token.tag = "h4"
    languages = (token.info for token in tokens if re.fullmatch("[a-z+#0-9]{1,12}", token.info))
    kept = "".join((*languages, *(token.content for token in tokens)))
    if sum(map(str.isalpha, kept)) < sum(map(str.isalpha, text)):
        return Markup("<pre>{}</pre>").format(text)
    return Markup(parser.renderer.render(tokens, parser.options, {}))
