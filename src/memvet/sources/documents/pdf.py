"""A PDF's text, with its wrapped lines joined into paragraphs again."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from pypdf import PdfReader
from pypdf.errors import LimitReachedError

from memvet.language.messages import tr
from memvet.model import limits
from memvet.sources.blocks import BULLET, STOPS, unwrap
from memvet.sources.documents.passage import Passage, Unreadable, encrypted, too_large

# It reports every slip that it mends, which would land on the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

# Some fonts map a character to the radical that looks like it. NFKC knows only the traditional ones.
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻨⻩⻬⻮⻰", "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟麦黄齐齿龙"
)
_NARROWEST = 48  # an official Chinese page has 28 characters to a line, and fewer in a paragraph's first
_LOOKALIKE = re.compile("[\u2f00-\u2fd5\ufb00-\ufb06]")
_BETWEEN_HAN = re.compile("(?<=[\u3001-\u9fff\uff00-\uffef]) (?=[\u3001-\u9fff\uff00-\uffef])(?<![条章节] )")
_CUT_FIGURE = re.compile(r"(?<=\d[-–~～]) (?=\d)|(?<=[\u4e00-\u9fff]/) (?=[\u4e00-\u9fff])")  # 11-30, 元/天
_NUMBERED = re.compile(r"(?i)^(?:(?:(?:sub)?section|chapter|article) )?[\d.]+\W*")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:p ?a ?g ?e\W{0,3}|第)? ?\d{1,4} ?(?:(?:of|/) ?\d+|页)?\W*")


def passages(data: bytes) -> Iterator[Passage]:
    pages = [_lines(text) for text in _pages(data)]
    if not any(pages):
        raise Unreadable(
            tr(
                "it holds no text, as with a scan. Run OCR on it first.",
                "其中没有文字，可能是扫描件。请先做文字识别（OCR）。",
            )
        )
    widths = sorted(_width(line) for lines in pages for line in lines)
    full = max(0.7 * widths[len(widths) * 9 // 10], _NARROWEST)
    paragraph: list[str] = []
    start = 0
    for number, line in _without_margins(pages):
        if paragraph and not _runs_on(paragraph[-1], line, full):
            yield _passage(paragraph, start, full)
            paragraph = []
        start = start if paragraph else number
        if start != number and (stop := re.search(r"。(?=.)|\. (?=[A-Z])", line)):
            # Only the sentence that crosses the page belongs to the page before.
            yield _passage([*paragraph, line[: stop.end()]], start, full)
            paragraph, start, line = [], number, line[stop.end() :]
        paragraph.append(line)
    if paragraph:
        yield _passage(paragraph, start, full)


def _pages(data: bytes) -> Iterator[str]:
    reader, size = PdfReader(io.BytesIO(data)), 0
    # Many are locked only against editing, and open with no password.
    if reader.is_encrypted and not reader.decrypt(""):
        raise encrypted()
    try:
        for page in reader.pages:
            content = page.get_contents()
            size += 0 if content is None else len(content.get_data())
            if size > limits.UNPACKED:
                raise too_large()
            yield page.extract_text()
    except LimitReachedError:
        raise too_large() from None


def _lines(text: str) -> list[str]:
    text = text.encode(errors="replace").decode().replace("\0", "").translate(_RADICALS)
    text = _LOOKALIKE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    lines = (_BETWEEN_HAN.sub("", " ".join(line.split())) for line in text.split("\n"))
    return [re.sub("^[\ue000-\uf8ff] ?", "• ", line) for line in lines if line]


def _without_margins(pages: list[list[str]]) -> Iterator[tuple[int, str]]:
    """Page numbers go, and a running header stands only once, so that neither cuts a sentence."""
    edges = Counter(line for lines in pages for line in {*lines[:2], *lines[-2:]})
    running, seen = {line for line, times in edges.items() if times > max(len(pages) / 2, 2)}, set()
    for number, lines in enumerate(pages, 1):
        top = 3 if running.issuperset(lines[:2]) else 2  # the number may follow a header of two lines
        for at, line in enumerate(lines):
            is_repeated = line in seen and line in running
            if top <= at < len(lines) - 2 or not (is_repeated or _PAGE_NUMBER.fullmatch(line)):
                seen.add(line)
                yield number, line


def _runs_on(above: str, line: str, full: float) -> bool:
    if BULLET.match(line) or re.match(r"第.{1,5}[条章节] |[（(][一二三四五六七八九十a-z]{1,2}[）)]", line):
        return False
    if above.endswith((*STOPS, ":", "：", "；")):
        return False
    is_cut = (
        line[0].islower()
        or re.search(r"(?:[,，、]|\d[-–~～])$", above)
        or above.count("(") > above.count(")")
    )
    # A capital more often opens a new line than goes on with a name.
    return bool(is_cut) or _width(above) >= max(full, 72 if line[0].isupper() else 56 * above.isascii())


def _passage(lines: list[str], page: int, full: float) -> Passage:
    text = _CUT_FIGURE.sub("", unwrap(lines))
    words = _NUMBERED.sub("", text)
    is_heading = _width(text) < min(max(full, 56), 60) and not re.search(r"[:：，,。；;!?]|\.$|\d|^\W", words)
    has_capitals = words[:1].isupper() and not re.search(r"(?<![\w'’-])[a-z]{4}|\b(?:is|are)\b", words)
    is_named = is_heading and (has_capitals or re.match("第.{1,5}[章节]", text))
    return Passage(text, f"page {page}", level=2 if is_named else 0)


def _width(line: str) -> int:
    return len(line) + sum(each > "\u2e80" for each in line)
