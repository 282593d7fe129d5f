"""A roster's file, cut into a header and rows of text. No cell is read as a number, so 007 stays 007."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from tutor.core.errors import TutorError
from tutor.frontends.classroom.roster.headings import count_known
from tutor.tables.reading.dialect import decoded
from tutor.tables.reading.records import DelimitedText, NumberedRow, RowSource
from tutor.tables.reading.workbooks import SIGNATURES, visible_sheets

MOST_BYTES = 20_000_000
MOST_ROWS = 5_000
_HEAD = 30  # rows in which the header is sought
_HEAD_COLUMNS = 100
_DELIMITERS = ",;\t|"
_SEVERAL_CELLS = re.compile(r"[;\t|]|,\S|,.*[\d@]|[\d@].*,")  # unlike the comma of "Lee, Ann"
_EMPTY_CELLS = re.compile(r"^[,; ]+|(?<![,; ])[,; ]+$", re.MULTILINE)  # as a spreadsheet leaves around a list
_NAME_THE_COLUMNS = "put a row of headings first, with 'name' and perhaps 'id' or 'email'; or give one name a line"


@dataclass(frozen=True)
class RosterCells:
    header: list[str]
    rows: list[NumberedRow]  # each as wide as the header


def read_cells(path: Path) -> RosterCells:
    """Read a table with a header, in text or a workbook, or else a list of names, which gets the header `name`."""
    place = str(path)
    data = _read_bytes(path)
    sources: list[RowSource]
    if data.startswith(SIGNATURES):
        sources = [sheet for sheet in visible_sheets(data, place) if any(_filled_rows(sheet))]
        sources = [sheet for sheet in sources if _find_header(sheet)] or sources
        if len(sources) > 1:
            raise TutorError("several sheets could be the roster", "save the one you mean as a file of its own", place)
    else:
        text = decoded(data, place).replace("\ufeff", "")
        sources = [DelimitedText(place, text, delimiter, '"') for delimiter in _DELIMITERS]
    if not sources:
        return RosterCells(["name"], [])
    headed = [(found, source) for source in sources if (found := _find_header(source))]
    if not headed:
        return RosterCells(["name"], _names(_rows_after(0, _uncut(sources[0]), place), place))
    (line, header), source = max(headed, key=lambda pair: _merit(pair[0][1]))
    if len(header) == 1:
        return RosterCells(header, _names(_rows_after(line, _uncut(source), place), place))
    rows = [(number, row) for number, row in _rows_after(line, source, place) if row != header]
    return RosterCells(header, [(number, _fitted(row, len(header), f"{place}:{number}")) for number, row in rows])


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        remedy = "name a CSV or .xlsx file, or a list of names"
        raise TutorError(f"the roster can't be read ({error.strerror})", remedy, str(path)) from None
    if len(data) > MOST_BYTES:
        raise TutorError(f"the roster is over {MOST_BYTES // 10**6} MB", "keep only the names and ids", str(path))
    return data


def _filled_rows(source: RowSource) -> Iterator[NumberedRow]:
    return ((line, row) for line, row in source.rows() if any(map(str.strip, row)))


def _merit(row: list[str]) -> tuple[int, int]:
    """Rank a row as a header."""
    return count_known(row[:_HEAD_COLUMNS]), sum(1 for cell in row if cell.strip())


def _find_header(source: RowSource) -> NumberedRow | None:
    candidates = []
    with suppress(TutorError):  # cut at the wrong delimiter, quotes don't close; at the right one, it is raised later
        for line, row in islice(_filled_rows(source), _HEAD):
            if count_known(row[:_HEAD_COLUMNS]):
                candidates.append((line, row))
    return max(candidates, key=lambda numbered: _merit(numbered[1]), default=None)


def _rows_after(start: int, source: RowSource, place: str) -> list[NumberedRow]:
    rows = list(islice(((line, row) for line, row in _filled_rows(source) if line > start), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise TutorError(f"the roster has over {MOST_ROWS:,} rows", "split it into classes", place)
    return rows


def _uncut(source: RowSource) -> RowSource:
    """Give the same rows, but with text cut only at tabs, since a name may hold a comma with no quotes around it."""
    if isinstance(source, DelimitedText):
        return replace(source, text=_EMPTY_CELLS.sub("", source.text), delimiter="\t")
    return source


def _names(rows: list[NumberedRow], place: str) -> list[NumberedRow]:
    """Read each row as one name, and refuse one that looks like a row of a table."""
    names = []
    for line, row in rows:
        name = "\t".join(cell.strip() for cell in row if cell.strip())
        if name.startswith(("# ", "sep=")):
            continue
        if _SEVERAL_CELLS.search(name[:1000]):
            raise TutorError("no heading says which column holds the names", _NAME_THE_COLUMNS, f"{place}:{line}")
        names.append((line, [name]))
    return names


def _fitted(row: list[str], width: int, place: str) -> list[str]:
    if any(map(str.strip, row[width:])):
        raise TutorError("this row has more cells than the header", "put quotes around a name with a comma", place)
    return row[:width] + [""] * (width - len(row))
