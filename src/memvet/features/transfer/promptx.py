"""PromptX's declarative memory: documented, dated and block entries in Markdown, and the XML form."""

import re
import textwrap
from collections.abc import Iterator
from datetime import date, datetime
from io import StringIO
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from memvet.features.transfer.bullets import whole_text
from memvet.features.transfer.drafting import File, Item, titled
from memvet.frozen import replace
from memvet.language.dates import parse_instant
from memvet.language.fold import printable
from memvet.language.marks import Marked, read_marks
from memvet.language.messages import tr
from memvet.model import limits
from memvet.model.errors import MemvetError, shown
from memvet.model.record import Record
from memvet.model.scope import role_scope
from memvet.model.time import day_of, days_after, instant, instant_of
from memvet.sources.outline import outline

_DATED = re.compile(
    r"[-*+•] +(\d{1,4} ?[-/.年] ?\d\d? ?[-/.月] ?\d{1,4}日?[ T]{0,2}\d\d?[:：]\d\d(?:[:：]\d\d)?)(?:\s+|$)"
)
_END = re.compile(r"[-*+•] +END\s*")
_MARK = re.compile(r"[#＃](?:评分|有效期)[:：]")
_TAGS = re.compile(r"(?:^|(?<=\s))--tags(?=\s|$)")
_COMMAND = re.compile(r"\b(?:git|ansible|ansible-playbook|cucumber|behave)\b[ -~]*$")
_OWN_HEADING = re.compile("陈述性记忆|[高中低]价值记忆|declarative memory", re.IGNORECASE)


def is_xml(file: File) -> bool:
    return file.path.suffix == ".dpml" or bool(re.match(r"\s*<(?:\?xml|memory\b|!DOCTYPE memory)", file.text))


def detect(file: File) -> bool:
    if file.path.name.startswith("declarative."):
        return True
    signs = r"\A\s*# ?陈述性记忆|^[-*+•] +\d.{8,22} START *$|[#＃]评分[:：][\d.]+ +[#＃]有效期[:：]"
    return bool(re.search(signs, file.text, re.MULTILINE))


def read(file: File) -> Iterator[Item]:
    if is_xml(file) and file.text.strip():
        return _read_xml(file)
    return iter(sorted(_read_markdown(file), key=lambda item: item.line))


def _read_markdown(file: File) -> Iterator[Item]:
    lines = file.text.split("\n")
    rest = list(lines)
    for first, end, time, content in _dated_entries(lines):
        rest[first:end] = [""] * (end - first)
        yield _draft(file, first + 1, _untag(content), time)
    entries, loose = outline("\n".join(rest))
    yield from file.skip_loose(each for each in loose if not _OWN_HEADING.search(lines[each.line - 1]))
    for entry in entries:
        marked = _untag(entry.text)
        title = " › ".join(each for each in entry.headings if not _OWN_HEADING.match(each))
        text = entry.nested if entry.form == "block" else f"{marked.text}\n{entry.nested}"
        yield _draft(file, entry.first, replace(marked, text=titled(title, text)), None)


def _dated_entries(lines: list[str]) -> Iterator[tuple[int, int, str, str]]:
    starts = [(index, match) for index, line in enumerate(lines) if (match := _DATED.match(line))]
    blocks = [index for index, match in starts if lines[index][match.end() :].strip() == "START"]
    next_block = dict(zip(blocks, [*blocks[1:], len(lines)], strict=False))
    done = 0
    for (first, match), stop in zip(starts, [*(index for index, _ in starts[1:]), len(lines)], strict=False):
        if first < done:
            continue
        if first in next_block:
            closing = (at for at in range(first, next_block[first]) if _END.fullmatch(lines[at]))
            end = next(closing, stop)
            done = end + (end < len(lines) and bool(_END.fullmatch(lines[end])))
            yield first, done, match[1], "\n".join(lines[first + 1 : end])
        else:
            # A body may hold blank lines and bullets, so the closing marks tell where it ends.
            marked = (at + 1 for at in range(first, stop) if _MARK.search(lines[at]))
            apart = (at for at in range(first + 1, stop) if not lines[at].strip())
            done = next(marked, None) or next(apart, stop)
            yield first, done, match[1], "\n".join([lines[first][match.end() :], *lines[first + 1 : done]])


def _untag(content: str, listed: str = "") -> Marked:
    """The content without its closing `--tags` lists and marks."""
    text, words = "\n".join(line.rstrip() for line in content.rstrip().split("\n")), listed.split()
    # The writer adds a list of its own below the one that came with the content.
    for _ in range(2):
        above, newline, last = text.rpartition("\n")
        flags = list(_TAGS.finditer(last))
        if not flags:
            break
        before, after = last[: flags[-1].start()], last[flags[-1].end() :]
        if "`" in after or ("#" not in after and _COMMAND.search(before[-80:])):
            break
        text, words = (above + newline + before).rstrip(), after.split() + words
    text = textwrap.dedent(text).strip()
    if not words:
        return read_marks(text)
    marks = " ".join(words)
    cut = match.start() if (match := re.search("[#＃](?:评分|有效期|时间)[:：]", marks)) else len(marks)
    tags = tuple(filter(None, (word.strip("#＃,，") for word in marks[:cut].split())))
    fields = read_marks(f"… {marks[cut:]}")
    return replace(fields, text=text.replace("\\--tags", "--tags"), tags=tags + fields.tags)


def _draft(file: File, line: int, marked: Marked, time: str | None) -> Item:
    at: datetime | None = marked.at or parse_instant(time or "")
    seen = instant(at) if at and 1000 <= at.year < 9000 else None
    # PromptX gave every entry the same score, so it is not carried over.
    return file.draft(
        line,
        text=marked.text,
        tags=marked.tags[: limits.LIST],
        scope=_role(file),
        observed_at=seen,
        valid_until=days_after(day_of(seen or file.today), min(marked.days, 36_500)) if marked.days else None,
    )


def _role(file: File) -> str | None:
    parts = file.path.parts
    try:
        return role_scope(parts[-2]) if parts[-4:-2] == (".promptx", "memory") else None
    except MemvetError:
        return None


class _Items(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.items: list[tuple[int, str | None, dict[str, list[str]]]] = []
        self.open: list[str] = []

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.open.append(name)
        if self.open[0] != "memory":
            raise SAXException(tr("its root is not <memory>", "根元素不是 <memory>"))
        if len(self.open) == 2:
            self.items.append((self.locator.getLineNumber() or 1, attrs.get("time"), {}))

    def endElement(self, name: str) -> None:
        self.open.pop()

    def characters(self, content: str) -> None:
        if len(self.open) > 2:
            self.items[-1][2].setdefault(self.open[2], []).append(content)


def _read_xml(file: File) -> Iterator[Item]:
    from defusedxml import DefusedXmlException
    from defusedxml.sax import parse

    handler, text = _Items(), file.text.lstrip()
    above = file.text.count("\n", 0, len(file.text) - len(text))
    try:
        parse(StringIO(text), handler, forbid_dtd=True)
    except (SAXException, DefusedXmlException) as error:
        entities = tr("XML entities and DTDs are not read", "不支持 XML 实体和 DTD")
        cause = shown(error.getMessage()) if isinstance(error, SAXException) else entities
        place = f"{file.path}:{above + (handler.locator.getLineNumber() or 1)}"
        raise MemvetError(
            "bad_xml",
            tr(
                f"{place}: this is not PromptX's XML: {cause}. Mend that line.",
                f"{place}：这不是 PromptX 的 XML：{cause}。请修正该行。",
            ),
        ) from None
    for line, time, parts in handler.items:
        content, tags = ("".join(parts.get(name, ())) for name in ("content", "tags"))
        yield _draft(file, above + line, _untag(content, tags), time)


def write(records: list[Record], language: str) -> str:
    # The format has no escapes, so a control character is shown as text.
    return printable("\n".join(("# 陈述性记忆", "", *(_entry(record, language) for record in records), "")))


def _entry(record: Record, language: str) -> str:
    """The documented form; a block where that would not be read back as the same text."""
    text = whole_text(record, language)
    time = f"{datetime.fromisoformat(instant_of(record.starts)).astimezone():%Y-%m-%d %H:%M}"
    term = "长期"
    if record.valid_until:
        days = max((date.fromisoformat(record.valid_until) - date.fromisoformat(time[:10])).days, 1)
        term = {30: "短期", 180: "中期"}.get(days, f"{days}天" if days < 10_000 else term)
    tags = ["_".join(tag.split()) for tag in record.tags]
    score = [] if record.score is None else [f"评分:{record.score:g}"]
    marks = " ".join(f"#{mark}" for mark in (*tags, *score, f"有效期:{term}"))
    line = f"- {text} {marks} #时间:{time}"
    if "\n" not in text and not _DATED.match(line):
        marked = _untag(outline(line).entries[0].text)
        if (marked.text, list(marked.tags)) == (text, tags):
            return line
    content = textwrap.indent(text.replace("--tags", "\\--tags"), "  ")
    return f"- {time.replace('-', '/')} START\n{content}\n--tags {marks}\n- END"
