"""A workbook's one sheet of numbers, as the cells that a CSV file would hold."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tutor.core.errors import TutorError
from tutor.tables.reading.cells import EITHER, is_number
from tutor.tables.reading.records import BLOCK_CELLS, Block, Mend, Record, block_of
from tutor.tables.table import listed, quoted

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
MAX_UNPACKED = 250_000_000
MAX_AREA = 20_000_000


@dataclass(frozen=True)
class Sheet:
    sheet: Any
    delimiter: str = ""

    def records(self) -> Iterator[Record]:
        rows = self.sheet.iter_rows() if self.sheet.height else ()
        return enumerate(([_spelt(value) for value in row] for row in rows), 1)

    def blocks(self, start: int, width: int, mend: Mend) -> Iterator[Block]:
        rest = islice(self.records(), start - 1, None)
        while records := list(islice(rest, BLOCK_CELLS // width + 1)):
            yield block_of(records, width, mend)


def _spelt(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + "0" if EITHER.fullmatch(text) else text  # a stored 1.234 is never in doubt
    return str(value).replace("\0", "")


def workbook(data: bytes, place: str) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(SIGNATURES[0]):
            _check_size(data, place)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        names = [about.name for about in book.sheets_metadata if (about.typ, about.visible) == shown]
        sheets = {name: Sheet(book.get_sheet_by_name(name, load_merged_cells=False)) for name in names}
    except (CalamineError, zipfile.BadZipFile, zipfile.zlib.error, RuntimeError) as error:  # type: ignore[attr-defined]
        cause = f"this can't be opened as a workbook ({quoted(str(error))})"
        raise TutorError(cause, "save the table again as .xlsx or CSV, with no password", place) from None
    tables = [name for name, sheet in sheets.items() if _holds_table(sheet)]
    if len(tables) > 1:
        cause = f"{len(tables)} sheets hold tables ({listed([quoted(name) for name in tables])})"
        raise TutorError(cause, "save the one you mean as a file of its own", place)
    if not tables:
        raise TutorError("no sheet holds a table of numbers", "a fit needs two columns of them", place)
    return sheets[tables[0]]


def _holds_table(sheet: Sheet) -> bool:
    return sum(sum(map(is_number, row)) > 1 for _, row in islice(sheet.records(), 500)) > 1


def _check_size(data: bytes, place: str) -> None:
    """calamine holds a sheet's whole rectangle in memory, so one stray cell in a far corner would exhaust it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise TutorError(f"the workbook unpacks to over {MAX_UNPACKED // 10**6} MB", "save it as CSV", place)
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"', part.read(4096))
            if corner:
                width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(corner[1])))
                if width * int(corner[2]) > MAX_AREA:
                    cause = f"a sheet reaches to cell {(corner[1] + corner[2]).decode()}, over {MAX_AREA:,} cells"
                    raise TutorError(cause, "copy the table alone to a new workbook", place)
