"""Markdown's outermost blocks, by line. markdown-it-py finds them, once common slips are set right."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from memvet.frozen import frozen

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff00-\uffef"
BULLET = re.compile(
    rf"[-*+–—](?:\s+|$)|[•·●○▪■◦‣・－＊]\s*|-(?=[{_WIDE}]|[A-Z][a-z]|\(\d)"
    rf"|[(（]?(?P<number>\d{{1,3}})(?:[.)](?:\s+|$|(?=[{_WIDE}]))|(?:[、）]|．(?!\d))\s*)"
)
TAG = re.compile(r"<(/?)([^\W\d][\w-]*)((?:\s[^<>]*)?)>")
# A step that is numbered in words.
STEP = re.compile(r"(?i)\W{0,4}(?:step |第 ?(?=.{1,3}步)|步骤 ?)(\d{1,2}|[一二三四五六七八九十])")
STOPS = tuple(".!?。！？")

_HEADING = re.compile(rf"(#{{1,6}})(?:\s+|$|(?<=##)(?=[{_WIDE}])|(?=[{_WIDE}]+$))")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_RULE = re.compile(r"([-*_=])(?: *\1){2,}|§")
_BOLD = re.compile(r"[^\w*]{0,4}\*\*[^*]{1,80}\*\*[^\w*]{0,4}|<summary>.{1,200}</summary>|【[^】]{1,40}】")
_IS_WIDE = re.compile(f"[{_WIDE}]")
_KINDS = {
    "fence": "code",
    "code_block": "code",
    "table_open": "table",
    "blockquote_open": "quote",
    "hr": "rule",
}


@frozen
class Block:
    kind: str  # heading, paragraph, item, quote, code, table, rule, comment or tag
    start: int  # indexes of lines
    end: int
    own_end: int = 0  # of an item's first paragraph
    level: int = 0  # a heading's
    number: int | None = None  # a numbered item's, or a step's


def blocks(lines: list[str], start: int = 0) -> Iterator[Block]:
    tokens = _parser().parse("\n" * start + "\n".join(map(_set_right, lines[start:])))
    for at, token in enumerate(tokens):
        is_item = token.type == "list_item_open" and token.level == 1
        if not token.map or not (is_item or token.level == 0) or token.type.endswith("list_open"):
            continue
        first, end = token.map
        end = min(end, len(lines))
        while end > first + 1 and not lines[end - 1].strip():
            end -= 1
        if is_item:
            inner = tokens[at + 1]
            own_end = inner.map[1] if inner.map and inner.type == "paragraph_open" else first + 1
            number = int(token.info) if token.info else _step(lines[first])
            yield Block("item", first, end, own_end, number=number)
        elif token.type == "heading_open":
            yield from _heading(lines, first, end, int(token.tag[1]))
        elif token.type == "paragraph_open":
            kind = "table" if lines[first].lstrip().startswith("|") else "paragraph"
            yield Block(kind, first, end, number=_step(lines[first]))
        else:
            yield Block(_KINDS.get(token.type, token.type), first, end)


def _step(line: str) -> int | None:
    step = STEP.match(line.strip())
    return (
        (int(step[1]) if step[1].isdecimal() else "一二三四五六七八九十".index(step[1]) + 1) if step else None
    )


def _heading(lines: list[str], first: int, end: int, level: int) -> Iterator[Block]:
    title = lines[first].strip()
    if end == first + 1:
        # Every entry below would repeat a heading that long, so it is an entry itself.
        yield Block("heading" if len(title) <= 200 else "paragraph", first, end, level=level)
    elif end == first + 2 and len(title) <= 60 and not title.endswith(STOPS) and len(lines[end - 1]) > 2:
        yield Block("heading", first, end, level=level)
    else:
        # Dashes straight below prose were meant to divide it from what follows.
        yield Block("paragraph", first, end - 1)
        yield Block("rule", end - 1, end)


def _set_right(line: str) -> str:
    """`•`, `1、`, `-中文` and `##中文` as Markdown spells them."""
    bare, margin = line.strip(), " " * indent(line)
    if not bare or _RULE.fullmatch(bare):
        return bare and margin + bare
    if bullet := BULLET.match(bare):
        return f"{margin}{bullet['number'] + '.' if bullet['number'] else '-'} {bare[bullet.end() :]}"
    if heading := _HEADING.match(bare):
        return f"{margin}{heading[1]} {bare[heading.end() :]}"
    return margin + bare


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An HTML block would swallow the list inside `<never>`, and a link's definition would vanish.
    parser = MarkdownIt("js-default").disable(["html_block", "reference", "inline", "text_join"])
    parser.block.ruler.before("table", "mark", _mark, {"alt": ["paragraph", "blockquote", "list"]})
    parser.block.ruler.before("table", "fresh_start", _fresh_start, {"alt": ["paragraph"]})
    return parser


def _line(state: "StateBlock", at: int) -> str:
    return state.src[state.bMarks[at] + state.tShift[at] : state.eMarks[at]]


def _mark(state: "StateBlock", start: int, limit: int, silent: bool) -> bool:
    """A comment, a tag or a divider, on lines of its own."""
    line, end = _line(state, start), start + 1
    if state.is_code_block(start) or not line.startswith(("<", "§", "=")):
        return False
    if line.startswith("<!--"):
        while "-->" not in line and end < limit and "<!--" not in (line := _line(state, end)):
            end += 1
        if "-->" not in _line(state, end - 1) or _line(state, end - 1).partition("-->")[2]:
            return False
        kind = "comment"
    elif TAG.fullmatch(line):
        kind = "tag"
    elif line == "§" or (not silent and _RULE.fullmatch(line)):
        kind = "rule"
    else:
        return False
    if not silent:
        state.push(kind, "", 0).map = [start, end]
        state.line = end
    return True


def _fresh_start(state: "StateBlock", start: int, limit: int, silent: bool) -> bool:
    """A line that Markdown would join to the paragraph above, though its writer began something new."""
    if not silent or not start:
        return False
    line, above = _line(state, start), _line(state, start - 1)
    if line.startswith("|"):
        return not above.startswith("|")
    if state.sCount[start] < state.blkIndent:
        return above.endswith(STOPS) or (is_label(line) and not line[0].islower())
    return not state.blkIndent and above.endswith(STOPS) and is_bold(line)


def is_bold(text: str) -> bool:
    return bool(_BOLD.fullmatch(text))


def is_label(text: str) -> bool:
    return text.rstrip("*_").endswith((":", "：")) or is_bold(text)


def indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].replace("\u3000", "  ").expandtabs(4))


def unwrap(lines: Iterable[str]) -> str:
    """Wrapped lines as one. Chinese is wrapped without a space."""
    pieces: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if pieces and not (_IS_WIDE.match(pieces[-1][-1]) and _IS_WIDE.match(line)):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def heading_of(line: str) -> tuple[int, str] | None:
    """The level and the title, if the line is a heading."""
    match = _HEADING.match(line)
    return (len(match[1]), re.sub(r"\s#+$", "", line[match.end() :]).strip()) if match else None


def fence_end(lines: list[str], start: int) -> int | None:
    """The index after the fence that opens at `start`, if one does."""
    opening = _FENCE.match(lines[start].strip())
    if not opening:
        return None
    for index in range(start + 1, len(lines)):
        line = lines[index].strip()
        if line.startswith(opening[0]) and not line.strip(opening[0][0]):
            return index + 1
    return len(lines)
