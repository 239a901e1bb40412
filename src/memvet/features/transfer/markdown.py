"""Free-form Markdown as entries, each with its lines and the headings above it."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from memvet.language.fold import unix_lines
from memvet.sources.text import split_front_matter

_WIDE = "\u3001-\u30ff\u3400-\u9fff\uff00-\uffef"
_BULLET = re.compile(
    rf"(?:[-*+–—]|\d{{1,3}}[.)]|\(\d{{1,3}}\))(?:\s+|$)|[•·●○▪■◦‣・－＊]\s*|(?:-|\d{{1,3}}\.)(?=[{_WIDE}])"
    r"|-(?=[A-Z][a-z]|\(\d)|(?:\d{1,3}(?:[、）]|．(?!\d))|（\d{1,3}）)\s*"
)
_HEADING = re.compile(rf"(#{{1,6}})(?:\s+|$|(?<=##)(?=[{_WIDE}])|(?=[{_WIDE}]+$))")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")
_TABLE_RULE = re.compile(r"(?=[^|]*\|)(?=[^-]*-)[-|: ]+$")
_FIELD = re.compile(r"\*\*[^*]{1,80}(?:[:：]\*\*|\*\*[:：])")
_BOLD = re.compile(r"\*\*[^*]{1,60}\*\*")
_COMMENT = re.compile(r"(`[^`]*`)|\s?<!--(?:(?!<!--).)*?-->")
_REFERS_BACK = re.compile(r"[a-z]|(?:It|Its|This|That|These|They|But|So|Otherwise)\b|[它这其但否因所]")
_STOPS = tuple(".!?。！？")
_IS_WIDE = re.compile(f"[{_WIDE}]")


@dataclass(frozen=True)
class Entry:
    text: str  # unwrapped, without its bullet; a lone table or fence has its heading here
    nested: str  # sub-bullets, fences and tables, as Markdown
    headings: tuple[str, ...]  # outermost first; a line such as "Rules:" above a list counts as one
    first: int  # lines count from 1
    last: int
    raw: tuple[str, ...]
    form: str  # bullet, paragraph, quote or block


class Loose(NamedTuple):
    """A line that is not blank and belongs to no entry."""

    line: int
    reason: str  # heading (entries carry it), empty_heading, empty_bullet, front_matter, rule or comment


class Split(NamedTuple):
    entries: list[Entry]
    loose: list[Loose]


def split(text: str) -> Split:
    text = unix_lines(text)
    return _Splitter(text.split("\n"), header_lines(text)).run()


def header_lines(text: str) -> int:
    """How many lines the front matter takes."""
    header, rest = split_front_matter(text)
    # A file may also open with a rule, and have another further down.
    if header is None or not re.match(r"(?:#.*\n|\n)*(?:[\w\"'][^\n:]*:|\Z)", header):
        return 0
    return text[: len(text) - len(rest)].rstrip("\n").count("\n") + 1


def unwrap(lines: Iterable[str]) -> str:
    """Wrapped lines as one. Chinese is wrapped without a space."""
    pieces: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if pieces and not (_IS_WIDE.match(pieces[-1][-1]) and _IS_WIDE.match(line)):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces).replace("\xa0", " ")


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


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].replace("\u3000", "  ").expandtabs(4))


def _is_rule(line: str) -> bool:
    marks = line.replace(" ", "")
    return len(marks) >= 3 and marks[0] in "-*_=" and not marks.strip(marks[0])


def _is_label(text: str) -> bool:
    return len(text) <= 200 and (text.rstrip("*_").endswith((":", "：")) or bool(_BOLD.fullmatch(text)))


def _one_a_line(lines: list[str]) -> bool:
    """Whether a paragraph is statements, one to a line, rather than wrapped prose."""
    if any(line.endswith(tuple(",，、:：;；")) for line in lines) or any(map(_REFERS_BACK.match, lines[1:])):
        return False
    return len({line.endswith(_STOPS) for line in lines}) == 1


@dataclass
class _Splitter:
    lines: list[str]
    at: int
    entries: list[Entry] = field(default_factory=list)
    loose: dict[int, str] = field(default_factory=dict)
    above: list[tuple[int, str, range]] = field(default_factory=list)  # level, title, lines

    _LABEL = 7  # the level of a line that leads into a list

    def run(self) -> Split:
        self._leave(range(self.at), "front_matter")
        while self.at < len(self.lines):
            self.at = self._step(self.at)
        return Split(self.entries, [Loose(index + 1, why) for index, why in sorted(self.loose.items())])

    def _step(self, at: int) -> int:
        line = self._bare(at)
        if not line:
            return at + 1
        if end := self._comment_end(at):
            return self._leave(range(at, end), "comment")
        if _is_rule(line):
            return self._leave(range(at, at + 1), "rule")
        # Every entry below would repeat a heading that long, so it is an entry itself.
        if len(line) <= 200 and (heading := heading_of(line)):
            return self._enter(*heading, range(at, at + 1))
        if self._block_end(at):
            return self._add("block", at, at, "")
        if bullet := _BULLET.match(line):
            return self._bullet(at, line[bullet.end() :])
        under = self._bare(at + 1)
        if re.fullmatch("={3,}|-{3,}", under) and len(line) <= 60 and not line.endswith(_STOPS):
            return self._enter(1 if under[0] == "=" else 2, line, range(at, at + 2))
        return self._prose(at)

    def _bullet(self, at: int, own: str) -> int:
        end, indent = at + 1, _indent(self.lines[at])
        while self._continues(end):
            outdented = _indent(self.lines[end]) <= indent
            if outdented and (self._bare(end - 1).endswith(_STOPS) or _FIELD.match(self._bare(end))):
                break
            end += 1
        return self._add("bullet", at, end, unwrap([own, *self.lines[at + 1 : end]]))

    def _prose(self, at: int) -> int:
        quoted, end = self._bare(at).startswith(">"), at + 1
        while self._bare(end).startswith(">") if quoted else self._continues(end):
            if _FIELD.match(self._bare(end)):
                break
            end += 1
        own = [self._bare(index).lstrip("> ") for index in range(at, end)]
        self.above = [each for each in self.above if each[0] < self._LABEL]
        if not quoted and len(own) > 1 and _is_label(own[-1]) and own[-2].endswith(_STOPS):
            own, end = own[:-1], end - 1
        if not quoted and len(own) > 1 and _one_a_line(own):
            for index in range(at, end - 1):
                self._keep("paragraph", index, index + 1, self._bare(index), "")
            at, own = end - 1, own[-1:]
        text, following = unwrap(own), self._next_filled(end)
        listed = _BULLET.match(self._bare(following)) and not _is_rule(self._bare(following))
        if listed and not quoted and _is_label(text):
            return self._enter(self._LABEL, text.replace("**", "").rstrip(":： "), range(at, end))
        return self._add("quote" if quoted else "paragraph", at, end, text)

    def _add(self, form: str, first: int, own_end: int, text: str) -> int:
        end = self._nested_end(form, first, own_end)
        nested = textwrap.dedent("\n".join(each.rstrip() for each in self.lines[own_end:end])).strip("\n")
        return self._keep(form, first, end, text, nested)

    def _keep(self, form: str, first: int, end: int, text: str, nested: str) -> int:
        text = _COMMENT.sub(lambda match: match[1] or "", text).strip()
        headings = tuple(title for _, title, _ in self.above if title)
        if text in ("", "[ ]", "...", "…"):
            if not nested:
                return self._leave(range(first, end), "empty_bullet")
            form, text = "block", headings[-1] if headings else nested.split("\n", 1)[0]
        for _, _, lines in self.above:
            self._leave(lines, "heading")
        raw = tuple(self.lines[first:end])
        self.entries.append(Entry(text, nested, headings, first + 1, end, raw, form))
        return end

    def _nested_end(self, form: str, first: int, end: int) -> int:
        # One space more is a slip, not a level.
        deeper = _indent(self.lines[first]) + 2
        while (at := self._next_filled(end)) < len(self.lines):
            if block_end := self._block_end(at):
                end = block_end
            elif form != "block" and _indent(self.lines[at]) >= deeper:
                end = at + 1
            else:
                break
        return end

    def _continues(self, at: int) -> bool:
        line = self._bare(at)
        if not line or line.startswith((">", "<!--", "|")) or _is_rule(line) or _FENCE.match(line):
            return False
        return not (_BULLET.match(line) or _HEADING.match(line) or _TABLE_RULE.match(self._bare(at + 1)))

    def _block_end(self, at: int) -> int | None:
        if end := fence_end(self.lines, at):
            return end
        line = self._bare(at)
        if not line.startswith("|") and not ("|" in line and _TABLE_RULE.match(self._bare(at + 1))):
            return None
        end = at + 1
        while "|" in (row := self._bare(end)) and (_TABLE_RULE.match(row) or not _BULLET.match(row)):
            end += 1
        return end

    def _comment_end(self, at: int) -> int | None:
        if not self._bare(at).startswith("<!--"):
            return None
        for index in range(at, len(self.lines)):
            line = self._bare(index)
            if "-->" in line:
                return None if line.partition("-->")[2] else index + 1
            if index > at and "<!--" in line:
                break
        return None

    def _enter(self, level: int, title: str, lines: range) -> int:
        title = _COMMENT.sub(lambda match: match[1] or "", title).strip()
        self.above = [*(each for each in self.above if each[0] < level), (level, title, lines)]
        return self._leave(lines, "empty_heading")

    def _leave(self, lines: range, reason: str) -> int:
        self.loose.update((index, reason) for index in lines if self._bare(index))
        return lines.stop

    def _next_filled(self, at: int) -> int:
        while at < len(self.lines) and not self._bare(at):
            at += 1
        return at

    def _bare(self, at: int) -> str:
        return self.lines[at].strip() if at < len(self.lines) else ""
