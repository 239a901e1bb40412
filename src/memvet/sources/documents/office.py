"""Which of Office's formats a file is in, and Word."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import count
from typing import Any

from memvet.language.messages import tr
from memvet.model import limits
from memvet.sources.documents import excel
from memvet.sources.documents.passage import Passage, Unreadable, encrypted, table, too_large

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def passages(data: bytes) -> Iterator[Passage]:
    if not data.startswith(b"PK"):
        # The old container, whose streams are named in UTF-16. An encrypted file of today's formats is one too.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted()
        if "WordDocument".encode("utf-16-le") in data:
            raise Unreadable(
                tr("it is in Word's old format. Save it as .docx.", "它是旧版 Word 格式。请另存为 .docx。")
            )
        return excel.passages(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > limits.UNPACKED:
            raise too_large()
        names = archive.namelist()
        if any(name.startswith("word/") for name in names):
            return _word(data)
        if not any(name.startswith("xl/") for name in names):
            raise Unreadable(
                tr(
                    "it is neither Word nor Excel. Save it as a PDF.",
                    "它既不是 Word 也不是 Excel。请另存为 PDF。",
                )
            )
        return excel.passages(excel.with_units(archive))


def _word(data: bytes) -> Iterator[Passage]:
    import docx

    document = docx.Document(io.BytesIO(data))
    styles = {each.style_id: each.name or "" for each in document.styles}
    # A header or a watermark is often where a document calls itself a draft.
    headers = [
        each.target_part.element for each in document.part.rels.values() if each.reltype.endswith("/header")
    ]
    marks = [each.get("string", "") for header in headers for each in header.iter("{*}textpath")]
    for text in dict.fromkeys(filter(None, (*marks, *map(_words, headers)))):
        yield Passage(text, "header")
    paragraphs, tables = count(1), count(1)
    for block in _blocks(document.element.body):
        if block.tag == f"{_W}tbl":
            number = next(tables)
            yield from table(
                Passage("", f"table {number}, row {at}", cells=cells)
                for at, cells in enumerate(_rows(block), 1)
            )
        elif text := _words(block):
            style = re.fullmatch(r"(?i)heading (\d)|title", styles.get(block.style, ""))
            level = (int(style[1] or 0) + 1 if style else 0) if len(text) <= 200 else 0
            yield Passage(text, f"paragraph {next(paragraphs)}", level=level)


def _blocks(element: Any) -> Iterator[Any]:
    for child in element:
        if child.tag in (f"{_W}p", f"{_W}tbl"):
            yield child
        else:
            yield from _blocks(child)  # a form's field wraps its paragraphs


def _rows(block: Any) -> Iterator[list[str]]:
    """A cell that is merged downwards stands in each of its rows."""
    above: dict[int, str] = {}
    for row in block.tr_lst:
        cells: list[str] = []
        for cell in row.tc_lst:
            above[len(cells)] = above.get(len(cells), "") if cell.vMerge == "continue" else _words(cell)
            cells += [above[len(cells)], *[""] * (min(cell.grid_span, 64) - 1)]
        yield cells


def _words(element: Any) -> str:
    """As it reads with its tracked changes accepted, and without what is struck out."""
    pieces = []
    for each in element.iter(f"{_W}t", f"{_W}tab", f"{_W}br", f"{_W}p", f"{_W}noBreakHyphen"):
        struck = each.getparent().find(f"{_W}rPr/{_W}strike")
        if struck is None or struck.get(f"{_W}val") in ("0", "false"):
            pieces.append((each.text or "") if each.tag == f"{_W}t" else "-" if "Hyphen" in each.tag else " ")
    return " ".join("".join(pieces).split())
