"""What calamine doesn't tell of a workbook's sheets: how far each reaches before it is loaded, and its hidden rows."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from zipfile import ZipFile

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
# A parser that called Python for every element would double the time that a long sheet takes.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^>]*(?<!/)>\s*<(?!/)""")
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row (?=[^>]*\bhidden=["'](?:1|true))[^>]*?\br=["'](\d{1,9})""")


@dataclass
class SheetOutline:
    rows: int = 0  # up to the last cell with a value; one that is only formatted doesn't count
    columns: int = 0
    hidden: list[range] = field(default_factory=list)  # runs of rows, numbered from 1


def xlsx_outlines(archive: ZipFile) -> dict[str, SheetOutline]:
    """Outline each sheet that isn't hidden."""
    outlines = {}
    for name, part in _xlsx_parts(archive):
        xml = archive.read(part)
        last_rows = {cell[1]: cell[2] for cell in _FILLED_CELL.finditer(xml)}  # by the column's letters
        outlines[name] = SheetOutline(
            rows=max(map(int, last_rows.values()), default=0),
            columns=max(map(_column_number, last_rows), default=0),
            hidden=[range(row, row + 1) for row in map(int, _HIDDEN_ROW.findall(xml))],
        )
    return outlines


def _xlsx_parts(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Give each visible sheet's name, and the name of its file in the archive."""
    parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
    relations = ElementTree.fromstring(archive.read(parts["xl/_rels/workbook.xml.rels"]))
    targets = {relation.attrib["Id"]: relation.attrib["Target"] for relation in relations}
    for sheet in ElementTree.fromstring(archive.read(parts["xl/workbook.xml"])).iterfind("{*}sheets/{*}sheet"):
        if sheet.get("state", "visible") == "visible":
            attributes = {key.rpartition("}")[2]: value for key, value in sheet.items()}
            target = posixpath.join("/xl", targets[attributes["id"]])
            yield attributes["name"], parts[posixpath.normpath(target).lstrip("/").lower()]


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * int(26**power) for power, letter in enumerate(reversed(letters)))


def ods_outlines(archive: ZipFile) -> dict[str, SheetOutline]:
    """Outline every sheet, since calamine loads even the hidden ones of this format."""
    outlines = {}
    outline = SheetOutline()
    next_row = 1
    with archive.open("content.xml") as content:
        for _, element in ElementTree.iterparse(content):
            if element.tag == f"{_TABLE}table-row":
                rows = range(next_row, next_row + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
                next_row = rows.stop
                if columns := _ods_extent(element):
                    outline.rows = rows.stop - 1
                    outline.columns = max(outline.columns, columns)
                    if element.get(f"{_TABLE}visibility", "visible") != "visible":
                        outline.hidden.append(rows)
                element.clear()
            elif element.tag == f"{_TABLE}table":
                outlines[element.get(f"{_TABLE}name", "")] = outline
                outline = SheetOutline()
                next_row = 1
    return outlines


def _ods_extent(row: ElementTree.Element) -> int:
    """Count a row's cells up to the last that has a value or a formula."""
    cells = 0
    extent = 0
    for cell in row:
        cells += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        if _VALUE_TYPE in cell.attrib or f"{_TABLE}formula" in cell.attrib:
            extent = cells
    return extent


def xls_outlines(data: bytes) -> dict[str, SheetOutline]:
    """Find only the hidden rows, since the format itself holds a sheet to 65,536 rows of 256 cells."""
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    outlines = {}
    for sheet in book.sheets():
        hidden = [range(row + 1, row + 2) for row, about in sheet.rowinfo_map.items() if about.hidden]
        outlines[sheet.name] = SheetOutline(hidden=hidden)
    return outlines
