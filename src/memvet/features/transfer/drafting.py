"""What every reader shares: the file being read, and the drafts made from it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from memvet.frozen import frozen
from memvet.language.dates import parse_instant
from memvet.language.messages import language_of, tr
from memvet.language.secrets import mask
from memvet.model import limits
from memvet.model.drafts import read_record
from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, Record
from memvet.model.reports import Skipped
from memvet.sources.blocks import STOPS, fence_end
from memvet.sources.header import header_lines, read_header
from memvet.sources.outline import Loose, Outline, outline
from memvet.sources.text import split_front_matter


@frozen
class Found:
    line: int
    path: str
    draft: Record
    # Other files, by path or number, that hold an earlier or a later version:
    replaces: str | None = None
    replaced_by: str | None = None


Item = Found | Skipped


@frozen
class File:
    path: Path
    name: str  # as evidence names it
    text: str
    today: str
    scope: str  # where it is being imported
    paths: tuple[str, ...] = ()  # the files that it applies to, if not all
    digest: str | None = None  # if its records are to follow their lines

    @cached_property
    def header(self) -> dict[str, Any]:
        return read_header(self.text)

    @cached_property
    def content(self) -> str:
        """The text below the front matter."""
        return split_front_matter(self.text)[1] if header_lines(self.text) else self.text

    @cached_property
    def outline(self) -> Outline:
        return outline(self.text)

    def field(self, *names: str) -> str | None:
        values = (self.header.get(name) for name in names)
        return next((value.strip() for value in values if isinstance(value, str) and value.strip()), None)

    def draft(self, line: int, /, **fields: Any) -> Item:
        text, body = fields.get("text"), fields.get("body")
        if isinstance(text, str) and len(text) > limits.TEXT and isinstance(body, str | None):
            fields["text"], rest = _cut(text.strip())
            fields["body"] = "\n\n".join(filter(None, (rest, body)))
        try:
            draft = read_record(fields)
        except MemvetError as error:
            return self.skip(line, " ".join(problem.message for problem in error.problems))
        if not draft.source:
            # With no quote, the record outlives the file: people delete or tidy what they have imported.
            source = Evidence(type="file", basis="document", path=self.name, line=line, verified=True)
            draft.source.append(source)
        return Found(line, self.name, draft)

    def skip(self, line: int, reason: str) -> Skipped:
        return Skipped(line, reason, self.name)

    def skip_loose(self, loose: Iterable[Loose]) -> Iterator[Skipped]:
        """Headings are not among them: they go with their entries."""
        reasons = {
            "empty_heading": tr("A heading with nothing under it.", "标题下没有内容。"),
            "empty_bullet": tr("An empty bullet.", "空的列表项。"),
            "front_matter": tr("Front matter.", "文件头。"),
            "rule": tr("A dividing line.", "分隔线。"),
            "comment": tr("A comment.", "注释。"),
        }
        return (self.skip(line, reasons[reason]) for line, reason in loose if reason != "heading")


def when(value: object) -> str | None:
    """The value, if it names a day or an instant. Another tool's odd date should not cost the entry."""
    return value if isinstance(value, str) and parse_instant(value) else None


def titled(title: str, text: str) -> str:
    if not title:
        return text
    if fence_end(text.split("\n", 1)[:1], 0) or text.startswith(("|", "- ", "* ", "1. ", "#")):
        return f"{title}\n{text}"
    if title.endswith(STOPS):
        return f"{title} › {text}"
    return f"{title}{'：' if language_of(title[-1]) == 'zh' else ': '}{text}"


def _cut(text: str) -> tuple[str, str]:
    """As much as fits a text, and the rest. Fences and tables stay whole."""
    lines, index, size, fits = text.split("\n"), 0, 0, 0
    while index < len(lines) and size <= limits.TEXT:
        if not (lines[index].lstrip().startswith("|") and lines[index - 1].lstrip().startswith("|")):
            fits = size
        end = fence_end(lines, index) or index + 1
        size += sum(len(line) + 1 for line in lines[index:end])
        index = end
    if fits < limits.TEXT // 4 and not (fits and text[fits:].lstrip().startswith(("|", "```", "~~~"))):
        ends = (text.rfind(mark, limits.TEXT // 2, limits.TEXT) + 1 for mark in ("。", ". ", "\n", " "))
        fits = next(filter(None, ends), limits.TEXT)
    head, rest = text[:fits].rstrip(), text[fits:].lstrip(" " if text[fits - 1] != "\n" else "\n")
    # A secret cut in two would be recognised in neither half.
    return (head, rest) if len(text) > 2 * limits.BODY or mask(text) == text else (head, text)
