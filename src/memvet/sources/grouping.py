"""Which blocks of Markdown belong together as one entry. In doubt, more stays together."""

import re
from collections.abc import Iterator

from memvet.sources.blocks import (
    BULLET,
    STEP,
    STOPS,
    Block,
    indent,
    is_bold,
    is_label,
    unwrap,
)

_COMMENT = re.compile(r"(`[^`]*`)|\s?<!--(?:(?!<!--).)*?-->")
# Words that stand for something said elsewhere. They only ever keep text together.
_REFERS_BACK = re.compile(
    r"^[a-z]+ |\b(?i:it|its|they|them|their|this|that|these|those|such|here|there|above|also|both|either)\b"
    r"|^\W*(?:And|But|So|Or|Then|Otherwise|Instead|However|For example|Examples?|Why|Reason|Notes?|Except\w*)\b"
    r"|[它这该此其]|上述|以上|^\W*(?:[但否因所然则]|或(?!许)|也(?!许)|例|原因|注意?[:：*])"
)
_BELOW = r"\b(?:following|follows|below)\b|以下|下列|如下|下面"
_POINTS_AHEAD = re.compile(rf"(?i){_BELOW}|\bthese\b")
_OF_THE_LIST = re.compile(r"(?i)\b(?:these|above|they|them)\b|以上|上述|这些|它们")
_DATED = re.compile(r"[(（][^()（）]{0,20}\d{4}")
CARRIED = 400  # a longer lead-in is not repeated for each item: the list stays with it


def grouped(lines: list[str], found: Iterator[Block]) -> Iterator[list[Block]]:
    """Runs of blocks that make one entry. A run with no text of its own is one heading, tag or rule."""
    section: list[list[Block]] = []
    numbered = None  # the run that holds the section's latest step
    is_divided = has_dividers(lines)
    for block in found:
        if block.kind in ("heading", "tag", "rule"):
            yield from (*section, [block])
            section, numbered = [], None
            continue
        if block.number is not None and numbered is not None and _goes_on(lines, section, block):
            for run in section[numbered + 1 :]:
                section[numbered] += run
            del section[numbered + 1 :]
            section[-1].append(block)
        elif section and section[-1][0].kind == "item" and _sums_up(lines, block):
            run = [block]
            while section and section[-1][0].kind == "item":
                run[:0] = section.pop()
            section.append(run)
            numbered = None
        elif section and (is_divided or _belongs(lines, section[-1], block)):
            section[-1].append(block)
        else:
            section.append([block])
        if block.number is not None:
            numbered = len(section) - 1
    yield from section


def has_dividers(lines: list[str]) -> bool:
    """Hermes puts a § between its entries, so the file says itself where each ends."""
    return "§" in lines


def _goes_on(lines: list[str], section: list[list[Block]], step: Block) -> bool:
    """A dated item is a record in a log, and no step."""
    follows = (step.number or 0) > 1 or section[-1][-1].number is not None
    return follows and not _DATED.match(own_words(lines, step))


def _sums_up(lines: list[str], block: Block) -> bool:
    """Prose below a list, about that list: "None of these is allowed."."""
    text = own_words(lines, block) if block.kind == "paragraph" and not indent(lines[block.start]) else ""
    return (
        bool(_OF_THE_LIST.search(text[:50]))
        and not is_label(text)
        and not re.search(rf"(?i){_BELOW}", text[:50])
        and not lines[block.end - 1].endswith("-->")
    )


def _belongs(lines: list[str], run: list[Block], block: Block) -> bool:
    head, last = run[0], run[-1]
    if head.kind == "comment":
        return False
    if block.kind in ("code", "table") or indent(lines[block.start]) >= indent(lines[head.start]) + 2:
        return True
    if block.kind == "item":
        return _takes_item(lines, run, block)
    if block.kind == "comment" or lines[head.end - 1].endswith("-->"):
        return False
    text = own_words(lines, block)
    if (
        last.kind in ("paragraph", "quote")
        and not is_bold(above := own_words(lines, last))
        and points_ahead(above)
    ):
        return not is_label(text)
    if last.number is not None and not is_label(text):
        return True
    if last.kind == "item" or is_bold(text) or (len(run) == 1 and is_bold(own_words(lines, head))):
        return False
    return (last.kind in ("code", "table") and not is_label(text)) or bool(_REFERS_BACK.search(text[:60]))


def _takes_item(lines: list[str], run: list[Block], item: Block) -> bool:
    head, last = run[0], run[-1]
    if head.kind == "item":
        if any(_sums_up(lines, each) for each in run):
            return True  # "these" between two lists may mean either
        # Bullets straight below a step are that step's, indented or not.
        return head.number is not None and item.number is None and last.end == item.start
    if head.kind in ("code", "table"):
        return False
    # Prose that its items cannot carry keeps them, and a procedure keeps its introduction.
    text = own_words(lines, head)
    introduces = item.number is not None and not is_label(text) and not lines[head.end - 1].endswith("-->")
    return len(run) > 1 or len(text) > CARRIED or introduces


def refers_back(text: str) -> bool:
    """Whether it may lean on what is said before it."""
    return bool(_REFERS_BACK.search(text))


def points_ahead(text: str) -> bool:
    return is_label(text) or bool(_POINTS_AHEAD.search(text[-80:]))


def own_words(lines: list[str], block: Block) -> str:
    """The block's own words, on one line."""
    own = [line.strip() for line in lines[block.start : block.own_end or block.end]]
    if block.kind == "item" and (bullet := BULLET.match(own[0])):
        own[0] = own[0][bullet.end() :]
    return uncommented(unwrap(line.lstrip("> ") for line in own) if block.kind == "quote" else unwrap(own))


def uncommented(text: str) -> str:
    return _COMMENT.sub(lambda match: match[1] or "", text).strip() if "-->" in text else text


def one_a_line(lines: list[str]) -> bool:
    """Whether a paragraph is statements, one to a line, rather than prose."""
    if len(lines) < 2 or any(line.endswith(tuple(",，、:：;；")) or points_ahead(line) for line in lines):
        return False
    if any(line[0].islower() or _REFERS_BACK.search(line) or STEP.match(line) for line in lines[1:]):
        return False
    return len({line.endswith(STOPS) for line in lines}) == 1
