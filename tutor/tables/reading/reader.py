"""A file as people save it, read as a Table or refused with the cause."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.ml.numerics.repeats import Indices
from tutor.tables.reading.assembly import MAX_CELLS, TableBuilder
from tutor.tables.reading.column import ColumnReader
from tutor.tables.reading.dialect import open_text
from tutor.tables.reading.layout import TableLayout, extent, find_layout
from tutor.tables.reading.missing import MissingCodes
from tutor.tables.reading.records import NumberedRow, RowSource
from tutor.tables.reading.remarks import RowFilter
from tutor.tables.reading.workbooks import SIGNATURES, open_workbook
from tutor.tables.table import Table
from tutor.tables.wording import on_lines, quoted, tidied

MAX_BYTES = 500_000_000
MAX_COLUMNS = 2_000
HEAD = 150  # rows in which the header is sought


def read_table(path: Path, missing: Sequence[str] = ()) -> Table:
    """Read a table. Each of `missing` is a value that marks a gap; "none" says that the table has no other code.

    A column that can't be trusted, as when it seems to hold such a code, is among the table's `doubts`.
    """
    place = str(path)
    source = _open(path)
    head = _head(source, place)
    layout = find_layout(head, source, place)
    row_filter = RowFilter(layout, place)
    for line, row in head:
        if line < layout.start and line != layout.header_line:
            title = " ".join(row) if source.delimiter == " " else next(filter(str.strip, row))
            row_filter.passed[line] = quoted(title)
    codes = MissingCodes.parse(missing)
    columns = [ColumnReader(name, place, codes) for name in _names(layout)]
    line_blocks = []
    for block in source.blocks(layout.start, layout.width, row_filter.mend):
        lines, cells = row_filter.sift(block)
        line_blocks.append(np.fromiter(lines, np.intp, len(lines)))
        if lines:
            for index, column in enumerate(columns):
                column.add(cells[index :: layout.width], lines)
    all_lines = np.concatenate(line_blocks)
    notes = [*layout.notes, *_hidden_rows_note(source, all_lines)]
    builder = TableBuilder(row_filter, codes, all_lines, notes)
    delimiter = source.delimiter
    del source  # the text is larger than the numbers
    return builder.build(columns, delimiter)


def _open(path: Path) -> RowSource:
    place = str(path)
    too_large = TutorError(f"the file is over {MAX_BYTES // 10**6} MB", "save a sample of its rows", place)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise too_large
        with path.open("rb") as file:
            data = file.read(-1 if path.is_file() else MAX_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise TutorError(f"can't be read ({error.strerror})", "name a CSV or .xlsx file", place) from None
    if len(data) > MAX_BYTES:
        raise too_large
    if data.startswith(SIGNATURES):
        return open_workbook(data, place)
    source = open_text(data, place)
    if source.text.count(source.delimiter) + source.text.count("\n") > MAX_CELLS:
        raise TutorError(f"the table has over {MAX_CELLS:,} cells", "save a sample of its rows", place)
    return source


def _head(source: RowSource, place: str) -> list[NumberedRow]:
    """Take the first rows that aren't blank."""
    head = list(islice(((line, row) for line, row in source.rows() if any(map(str.strip, row))), HEAD))
    if not head:
        raise TutorError("the file is empty", "save a table in it", place)
    if max(extent(row) for _, row in head) > MAX_COLUMNS:
        raise TutorError(f"the table has over {MAX_COLUMNS:,} columns", "save only those you need", place)
    return head


def _hidden_rows_note(source: RowSource, lines: Indices) -> list[str]:
    hidden = lines[np.isin(lines, [line for run in source.hidden for line in run])].tolist()
    if not hidden:
        return []
    return [f"Read {counted(len(hidden), 'row')} that the sheet hides or filters out: {on_lines(hidden)}."]


def _names(layout: TableLayout) -> list[str]:
    names = [tidied(cell.replace("\ufeff", ""))[:100] for cell in layout.header or [""] * layout.width]
    names[0] = names[0].removeprefix("# ")  # as numpy saves a header
    return [name or f"column{index}" for index, name in enumerate(names, 1)]
