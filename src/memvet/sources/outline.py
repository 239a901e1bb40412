"""A Markdown file as entries, each with its lines and whatever governs it."""

import re
import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from memvet.language.fold import unix_lines
from memvet.sources.block import without_block
from memvet.sources.blocks import (
    STOPS,
    TAG,
    Block,
    blocks,
    heading_of,
    indent,
    is_bold,
    is_label,
)
from memvet.sources.grouping import (
    CARRIED,
    grouped,
    has_dividers,
    one_a_line,
    own_words,
    points_ahead,
    uncommented,
)
from memvet.sources.header import header_lines

_IMPORT = re.compile(r"(`+)[^`]*\1|(?<![^\s(（])@((?:\\ |[^\s,;()，。；（）`])+)")
_BOLD_LEVEL, _LABEL_LEVEL, _BULLET_LEVEL = 7, 8, 9


@dataclass(frozen=True)
class Entry:
    text: str  # unwrapped, without its bullet; a lone table, fence or procedure has its heading here
    nested: str  # sub-bullets, steps, fences, tables and paragraphs that depend on it, as Markdown
    headings: tuple[str, ...]  # outermost first; a tag, or a label such as "Rules:", counts as one
    first: int  # lines count from 1
    last: int
    raw: tuple[str, ...]
    form: str  # bullet, paragraph, quote, or block if it is `nested` alone
    lead: str = ""  # the prose straight above its list, which is an entry too
    leads: bool = False  # it is such prose
    steps: tuple["Entry", ...] = ()  # the items of its list, if it holds a whole list

    @property
    def is_import(self) -> bool:
        """It only makes a host load other files."""
        return bool(re.fullmatch(r"@\S+(?: @\S+)*", self.text)) and not self.nested

    @property
    def only_leads(self) -> bool:
        """It says nothing without the list below it."""
        return self.leads and points_ahead(self.text)


class Loose(NamedTuple):
    """A line that is not blank and belongs to no entry."""

    line: int
    reason: str  # heading (entries carry it), empty_heading, empty_bullet, front_matter, rule or comment


class Outline(NamedTuple):
    entries: list[Entry]
    loose: list[Loose]


def outline(text: str) -> Outline:
    text = without_block(unix_lines(text))
    lines, start = text.split("\n"), header_lines(text)
    reader = _Reader(lines)
    reader.leave(range(start), "front_matter")
    reader.read(list(grouped(lines, blocks(lines, start))))
    return Outline(reader.entries, [Loose(at + 1, why) for at, why in sorted(reader.loose.items())])


def imports(text: str) -> list[tuple[int, str]]:
    """Each `@path` outside code, with its line. It is an import only if there is such a file."""
    lines = unix_lines(text).split("\n")
    prose = (each for each in blocks(lines, header_lines(text)) if each.kind not in ("code", "comment"))
    found, fenced = [], False
    for at in (at for block in prose for at in range(block.start, block.end)):
        fenced ^= lines[at].lstrip().startswith(("```", "~~~"))
        named = () if fenced else (match[2] for match in _IMPORT.finditer(lines[at]) if match[2])
        found += [(at + 1, name.replace("\\ ", " ").rstrip(".:!?*")) for name in named]
    return found


@dataclass
class _Reader:
    lines: list[str]
    entries: list[Entry] = field(default_factory=list)
    loose: dict[int, str] = field(default_factory=dict)
    above: list[tuple[float, str, range]] = field(default_factory=list)  # level, title, lines
    tags: list[tuple[str, int]] = field(
        default_factory=list
    )  # each open tag, and how much is above its content
    lead: str = ""

    @cached_property
    def _is_divided(self) -> bool:
        return has_dividers(self.lines)

    def read(self, runs: list[list[Block]]) -> None:
        closed = {line.strip() for line in self.lines if "</" in line}
        end = [Block("rule", len(self.lines), len(self.lines))]
        in_list = False
        for run, (following, *_) in pairwise([*runs, end]):
            head = run[0]
            if head.kind in ("paragraph", "quote"):
                self._close(_BOLD_LEVEL if in_list else _LABEL_LEVEL)
                self._prose(run, following)
            elif head.kind == "heading":
                line = self.lines[head.start].strip()
                self._enter(head.level, uncommented((heading_of(line) or (0, line))[1]), head)
            elif head.kind == "tag":
                if in_list:
                    self._close(_BOLD_LEVEL)
                self._tag(head, closed)
            elif head.kind in ("rule", "comment"):
                self.leave(range(head.start, head.end), head.kind)
                if head.kind == "rule" and in_list:
                    self._close(_BOLD_LEVEL)
            elif self._labels(run, following):
                self._enter(_BULLET_LEVEL, own_words(self.lines, head).replace("**", "").rstrip(":： "), head)
            else:
                if self.lines[head.start].rstrip("*_ ").endswith((":", "：")):
                    self._close(_BULLET_LEVEL, self.lead)
                self._keep(run)
            if head.kind != "comment":
                in_list = run[-1].kind in ("item", "code", "table")

    def _labels(self, run: list[Block], following: Block) -> bool:
        """A bullet such as "Don't:", whose own bullets were not indented. In a form, the next has a colon too."""
        line = self.lines[run[0].start].rstrip("*_ ")
        return (
            line.endswith((":", "："))
            and run[0].kind == following.kind == "item"
            and run[0].start + 1 == run[-1].end == following.start
            and len(line) <= CARRIED
            and not re.search(r":(?:\W|$)|：", self.lines[following.start])
        )

    def _prose(self, run: list[Block], following: Block) -> None:
        head, text = run[0], own_words(self.lines, run[0])
        alone, leads = len(run) == 1 and len(text) <= CARRIED, following.kind in ("item", "comment")
        level = max((each[0] for each in self.above if each[0] < _BOLD_LEVEL), default=0)
        title = TAG.sub("", text) if text.startswith("<summary>") else text
        title = title.replace("**", "").rstrip(":： ")
        if (
            alone
            and is_bold(text)
            and (leads or (following.kind == "paragraph" and not title.endswith(STOPS)))
        ):
            self._enter(_BOLD_LEVEL, title, head)
        elif alone and leads and is_label(text):
            self._enter(_LABEL_LEVEL, title, head)
        elif alone and following.kind == "heading" and following.level > level > 1 and points_ahead(text):
            self._keep(run)
            self.above.append((level + 0.5, title, range(0)))
        elif (
            head.kind == "paragraph"
            and one_a_line([each.strip() for each in self.lines[head.start : head.end]])
            and not (leads or self._is_divided)
        ):
            for at in range(head.start, head.end):
                self._keep([Block("paragraph", at, at + 1), *(run[1:] if at == head.end - 1 else ())])
        else:
            # An import, or a line that ends in a comment, is for a tool and leads nothing.
            leads = leads and alone and not (text.startswith("@") or self.lines[head.end - 1].endswith("-->"))
            self._keep(run, leads=leads and following.kind == "item")
            self.lead = text if leads else ""

    def _tag(self, block: Block, closed: set[str]) -> None:
        from markdown_it.common.html_blocks import block_names

        closes, name, attributes = TAG.findall(self.lines[block.start])[0]
        lines = range(block.start, block.end)
        if closes and self.tags and self.tags[-1][0] == name:
            del self.above[self.tags.pop()[1] - 1 :]
            self.lead = ""
            self.leave(lines, "heading")
        elif closes:
            self.leave(lines, "heading")
        elif f"</{name}>" in closed and len(self.tags) < 8:
            # `<div>` is layout, and `<never>` is meaning.
            title = "" if name in block_names else name.replace("_", " ") + attributes[:200].rstrip()
            self.above.append((-1, title, lines))
            self.tags.append((name, len(self.above)))
            self.leave(lines, "empty_heading")
        else:
            self._keep([Block("paragraph", block.start, block.end)])

    def _keep(self, run: list[Block], leads: bool = False) -> None:
        entry = self._entry(run, leads)
        if not entry.text:
            self.leave(range(run[0].start, run[-1].end), "empty_bullet")
            return
        for _, _, lines in self.above:
            self.leave(lines, "heading")
        self.entries.append(entry)

    def _entry(self, run: list[Block], leads: bool = False) -> Entry:
        head, end = run[0], run[-1].end
        # A list is one entry if it is numbered, or if prose above or below it holds it together.
        items = [(at, indent(self.lines[each.start])) for at, each in enumerate(run) if each.kind == "item"]
        starts = [
            at
            for at, margin in items
            if margin < items[0][1] + 2 and (run[at].number is None) == (run[items[0][0]].number is None)
        ]
        steps = [self._entry(run[a:b]) for a, b in pairwise([*starts, len(run)])] if len(starts) > 1 else []
        if head.kind in ("code", "table") or (steps and head.kind == "item"):
            text, own_end = "", head.start
        else:
            text, own_end = own_words(self.lines, head), head.own_end or head.end
        nested = textwrap.dedent("\n".join(each.rstrip() for each in self.lines[own_end:end])).strip("\n")
        headings = tuple(title for _, title, _ in self.above if title)
        form = "bullet" if head.kind == "item" else head.kind
        if text in ("", "[ ]", "...", "…"):
            form, text = "block", nested and (headings[-1] if headings else nested.split("\n", 1)[0])
        raw = tuple(self.lines[head.start : end])
        return Entry(text, nested, headings, head.start + 1, end, raw, form, self.lead, leads, tuple(steps))

    def _enter(self, level: float, title: str, block: Block) -> None:
        self._close(level, self.lead if level == _BULLET_LEVEL else "")
        self.above.append((level, title, range(block.start, block.end)))
        self.leave(range(block.start, block.end), "empty_heading")

    def _close(self, level: float, lead: str = "") -> None:
        """Ends what governs at this level and below. An open tag shields what stands outside it."""
        self.lead = lead
        while self.above and self.above[-1][0] >= level:
            self.above.pop()

    def leave(self, lines: range, reason: str) -> None:
        self.loose.update((at, reason) for at in lines if self.lines[at].strip())
