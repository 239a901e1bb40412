"""Excel's sheets, with each figure in the unit that its cell shows."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from html import escape

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from memvet.model import limits
from memvet.sources.documents.passage import Passage, encrypted, table, too_large

_BYTES_A_CELL = 32
_STYLES = "xl/styles.xml"
_BUILT_IN = {"9": "0%", "10": "0.00%"}
# In a number format: quoted or escaped text, a currency, a sign; then what shows nothing, and a single letter.
_PART = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|([%$€£¥￥\u4e00-\u9fff])|\[[^]]*\]|[_*].|(General|.)'
)
_DIGITS = str.maketrans(dict.fromkeys("0#?,.", "\0") | dict.fromkeys("ymdhsYMDHSeE/@", "\1"))
_FIGURE = re.compile(
    rb'<c r="(\w+)" s="(\d+)"(?: t="n")?>(?:<f\b[^<]*(?:</f>)?)?<v>(-?\d[\d.]*(?:[eE]-?\d+)?)</v></c>'
)


def with_units(archive: zipfile.ZipFile) -> bytes:
    """The workbook with 0.1 written out as 10% where it shows so, since calamine reads no number formats."""
    units, saved = _units(archive.read(_STYLES)) if _STYLES in archive.namelist() else {}, io.BytesIO()

    def written_out(cell: re.Match[bytes]) -> bytes:
        if int(cell[2]) not in units:
            return cell[0]
        text = escape(_with_unit(float(cell[3]), *units[int(cell[2])]))
        return b'<c r="%s" t="inlineStr"><is><t>%s</t></is></c>' % (cell[1], text.encode())

    with zipfile.ZipFile(saved, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if "sheets/" in name and _cells(part) * _BYTES_A_CELL > 8 * limits.UNPACKED:
                raise too_large()
            copy.writestr(name, _FIGURE.sub(written_out, part) if units and "sheets/" in name else part)
    return saved.getvalue()


def _units(styles: bytes) -> dict[int, tuple[str, str]]:
    root = fromstring(styles)
    codes = _BUILT_IN | {
        each.get("numFmtId", ""): each.get("formatCode", "") for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (codes.get(style.get("numFmtId", ""), "") for style in root.iterfind("{*}cellXfs/{*}xf"))
    return {number: unit for number, code in enumerate(used) if (unit := _unit(code))}


def _unit(number_format: str) -> tuple[str, str] | None:
    """What it shows before and after a figure. Dates, and figures that are scaled, are left as they are."""
    code = number_format.partition(";")[0]
    shape = "".join(
        "".join(words) or mark.replace("General", "0").translate(_DIGITS)
        for *words, mark in _PART.findall(code)
    )
    around = re.fullmatch(r"([^\0\1]{0,12})\0+([^\0\1]{0,12})", shape)
    if around and "".join(around.groups()).strip() and not re.search(r'[0#],(?![0#])|["\\]%', code):
        return around[1].strip(), around[2].rstrip()
    return None


def _with_unit(figure: float, before: str, after: str) -> str:
    return before + _shown(figure * (100 if "%" in after else 1)) + after


def _old_figures(data: bytes) -> dict[tuple[str, int, int], str]:
    """The figures of an `.xls` that show a unit, by sheet, row and column."""
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError):
        return {}  # it is stricter than calamine, and the words are worth more than the units
    # The currency of a built-in format is the reader's own, so the file does not say it.
    codes = {key: each.format_str for key, each in book.format_map.items() if key not in (5, 6, 7, 8, 42, 44)}
    units = [_unit(codes.get(style.format_key) or "") for style in book.xf_list]
    return {
        (sheet.name, row, column): _with_unit(cell.value, *unit)
        for sheet in book.sheets()
        for row in range(sheet.nrows)
        for column, cell in enumerate(sheet.row(row))
        if cell.ctype == xlrd.XL_CELL_NUMBER and (unit := units[cell.xf_index])
    }


def _cells(sheet: bytes) -> int:
    """The size of the grid that holds its values. calamine allocates it whole, and aborts if it cannot."""
    filled = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>', sheet)
    return max((int(column, 36) - 9 for column, _ in filled), default=0) * max(
        (int(row) for _, row in filled), default=0
    )


def passages(data: bytes) -> Iterator[Passage]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise encrypted() from None
    figures = {} if data.startswith(b"PK") else _old_figures(data)
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            rows = [
                [figures.get((about.name, at, column)) or _shown(value) for column, value in enumerate(row)]
                for at, row in enumerate(sheet.to_python(skip_empty_area=False))
            ]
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
