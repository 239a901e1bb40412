"""Word and Excel."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import count
from typing import Any

from memvet.language.messages import tr
from memvet.model import limits
from memvet.sources.documents.passage import Passage, Unreadable, encrypted, table, too_large

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_BYTES_A_CELL = 32


def passages(data: bytes) -> Iterator[Passage]:
    if not data.startswith(b"PK"):
        # The old container, whose streams are named in UTF-16. An encrypted file of today's formats is one too.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted()
        if "WordDocument".encode("utf-16-le") in data:
            raise Unreadable(
                tr("it is in Word's old format. Save it as .docx.", "它是旧版 Word 格式。请另存为 .docx。")
            )
        return _workbook(data)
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
        if any(
            _cells(archive.read(name)) * _BYTES_A_CELL > 8 * limits.UNPACKED
            for name in names
            if "sheets/" in name
        ):
            raise too_large()
    return _workbook(data)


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


def _cells(sheet: bytes) -> int:
    """The size of the grid that holds its values. calamine allocates it whole, and aborts if it cannot."""
    filled = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>', sheet)
    return max((int(column, 36) - 9 for column, _ in filled), default=0) * max(
        (int(row) for _, row in filled), default=0
    )


def _workbook(data: bytes) -> Iterator[Passage]:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise encrypted() from None
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            rows = [list(map(_shown, row)) for row in sheet.to_python(skip_empty_area=False)]
            for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
                for row in rows[top + 1 : bottom + 1] if rows and column < len(rows[0]) else ():
                    row[column] = rows[top][column]
            yield Passage(about.name, f"sheet {about.name}", level=1)
            yield from table(
                Passage("", f"sheet {about.name}, row {at}", cells=row) for at, row in enumerate(rows, 1)
            )


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)
