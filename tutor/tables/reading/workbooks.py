"""A workbook's one sheet of numbers, as the cells that a CSV file would hold."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count, islice
from typing import TYPE_CHECKING

from tutor.core.errors import TutorError
from tutor.tables.reading.cells import TWO_READINGS, is_number
from tutor.tables.reading.records import MendRow, NumberedRow, RowBlock, block_of, rows_in_block
from tutor.tables.wording import listed, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

    from tutor.tables.reading.outlines import SheetOutline

ZIP_SIGNATURE = b"PK\x03\x04"  # .xlsx and .ods
SIGNATURES = (ZIP_SIGNATURE, b"\xd0\xcf\x11\xe0")  # and .xls
MAX_UNPACKED = 250_000_000
MAX_AREA = 20_000_000


@dataclass(frozen=True)
class SheetRows:
    place: str
    sheet: "CalamineSheet"
    hidden: Sequence[range]
    delimiter: str = ""
    may_split_numbers: bool = False

    def rows(self) -> Iterator[NumberedRow]:
        rows = self.sheet.iter_rows() if self.sheet.height else iter(())
        for line in count(1):
            try:
                row = next(rows, None)
            except BaseException as error:
                if not isinstance(error, OverflowError) and not _is_panic(error):
                    raise
                cause = f"a cell of sheet {quoted(self.sheet.name)} is too large for its format, a date or a duration"
                raise TutorError(cause, "correct it, or format it as a number", f"{self.place}:{line}") from None
            if row is None:
                return
            yield line, list(map(_spelt, row))

    def blocks(self, start: int, width: int, mend: MendRow) -> Iterator[RowBlock]:
        rest = islice(self.rows(), start - 1, None)
        while rows := list(islice(rest, rows_in_block(width))):
            yield block_of((numbered for numbered in rows if any(numbered[1])), width, mend)


def _spelt(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        return text + "0" if TWO_READINGS.fullmatch(text) else text  # a stored 1.234 is never in doubt
    return str(value).replace("\0", "")


def open_workbook(data: bytes, place: str) -> SheetRows:
    sheets = visible_sheets(data, place)
    # One column of numbers makes a table too, beside a category, but it is more often a page of notes.
    tables = [rows for rows in sheets if _holds_table(rows, numbers=2)]
    tables = tables or [rows for rows in sheets if _holds_table(rows, numbers=1)]
    if len(tables) > 1:
        cause = f"{len(tables)} sheets hold tables ({listed([quoted(rows.sheet.name) for rows in tables])})"
        raise TutorError(cause, "save the one you mean as a file of its own", place)
    if not tables:
        raise TutorError("no sheet holds a table of numbers", "a fit needs two columns of them", place)
    return tables[0]


def _holds_table(sheet: SheetRows, numbers: int) -> bool:
    """Whether several of a sheet's first rows have at least so many numbers."""
    return sum(sum(map(is_number, row)) >= numbers for _, row in islice(sheet.rows(), 500)) > 1


def visible_sheets(data: bytes, place: str) -> list[SheetRows]:
    """Open a workbook, and give the worksheets that it doesn't hide."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _refusing_damage(place):
        outlines = _outlines(data, place)
        for name, outline in outlines.items():
            _check_area(name, outline, place)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                sheets.append(SheetRows(place, sheet, outlines[about.name].hidden if about.name in outlines else ()))
    return sheets


def _outlines(data: bytes, place: str) -> dict[str, "SheetOutline"]:
    from zipfile import ZipFile

    from tutor.tables.reading.outlines import ods_outlines, xls_outlines, xlsx_outlines

    if not data.startswith(ZIP_SIGNATURE):
        with suppress(Exception):  # whether the file can be read is for calamine to say
            return xls_outlines(data)
        return {}
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise TutorError(f"the workbook unpacks to over {MAX_UNPACKED // 10**6} MB", "save it as CSV", place)
        names = {name.replace("\\", "/").lower() for name in archive.namelist()}
        if "xl/workbook.xml" in names:
            return xlsx_outlines(archive)
        if "content.xml" in names:
            return ods_outlines(archive)
    raise TutorError("this is an archive, but no .xlsx or .ods workbook", "unpack it, or save the table as one", place)


def _check_area(name: str, outline: "SheetOutline", place: str) -> None:
    """Refuse a sheet with a stray cell in a far corner. calamine would hold its whole rectangle in memory."""
    if outline.rows * outline.columns > MAX_AREA:
        reach = f"row {outline.rows:,} and column {outline.columns:,}"
        cause = f"sheet {quoted(name)} reaches to {reach}, over {MAX_AREA:,} cells"
        raise TutorError(cause, "copy the table alone to a new workbook", place)


@contextmanager
def _refusing_damage(place: str) -> Iterator[None]:
    """Turn a library's error into a message. A damaged file can raise almost any, from zip, XML or calamine."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, TutorError) or not (isinstance(error, Exception) or _is_panic(error)):
            raise
        cause = f"this can't be opened as a workbook ({quoted(str(error))})"
        raise TutorError(cause, "save the table again as .xlsx or CSV, with no password", place) from None


def _is_panic(error: BaseException) -> bool:
    """Whether calamine's Rust code gave up. That class is no Exception, and can't be imported."""
    return type(error).__name__ == "PanicException"
