"""Small real documents, made as the programs that people use would make them."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import docx
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

_SHEETS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATED = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def word(*paragraphs, table=(), header=None):
    document, saved = docx.Document(), io.BytesIO()
    if header:
        document.sections[0].header.paragraphs[0].text = header
    for text in paragraphs:
        document.add_paragraph(text)
    grid = document.add_table(len(table), len(table[0])) if table else None
    for at, row in enumerate(table):
        for cell, text in zip(grid.rows[at].cells, row, strict=True):
            cell.text = text
    document.save(saved)
    return saved.getvalue()


def pdf(*pages, password=None):
    writer, saved = PdfWriter(), io.BytesIO()
    font = _dictionary(
        Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica")
    )
    for text in pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        lines = " T* ".join(f"({line}) Tj" for line in text.split("\n"))
        stream.set_data(f"BT /F 11 Tf 14 TL 50 780 Td {lines} ET".encode())
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(F=font))
        page.replace_contents(stream)
    if password:
        writer.encrypt(password, algorithm="AES-256")
    writer.write(saved)
    return saved.getvalue()


def _dictionary(**fields):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in fields.items()})


def excel(name, rows, more="", number_format="General"):
    def cell(place, value):
        inside = f"<is><t>{escape(value)}</t></is>" if isinstance(value, str) else f"<v>{value}</v>"
        return f'<c r="{place}" s="1" t="{"inlineStr" if isinstance(value, str) else "n"}">{inside}</c>'

    grid = "".join(
        f'<row r="{at}">{"".join(cell(f"{column}{at}", each) for column, each in zip("ABCD", row, strict=False))}</row>'
        for at, row in enumerate(rows, 1)
    )
    link = '<Relationships xmlns="{}"><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'.format
    sheets = f'<sheets><sheet name="{name}" sheetId="1" r:id="a"/></sheets>'
    return zipped(
        {
            "_rels/.rels": link(_PACKAGE, _RELATED, "officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns="{_SHEETS}" xmlns:r="{_RELATED}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link(_PACKAGE, _RELATED, "worksheet", "worksheets/sheet1.xml"),
            "xl/styles.xml": f'<styleSheet xmlns="{_SHEETS}"><numFmts><numFmt numFmtId="164" '
            f'formatCode={quoteattr(number_format)}/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/>'
            "</cellXfs></styleSheet>",
            "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{_SHEETS}"><sheetData>{grid}{more}</sheetData></worksheet>',
        }
    )


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()
