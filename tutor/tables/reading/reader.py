"""A file as people save it, read as a Table or refused with the cause."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.text import counted, printable
from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices
from tutor.tables.reading.cells import read_cell
from tutor.tables.reading.column import Column
from tutor.tables.reading.layout import Layout, extent, find_layout
from tutor.tables.reading.records import Source, delimited
from tutor.tables.reading.remarks import Asides
from tutor.tables.reading.workbooks import SIGNATURES, workbook
from tutor.tables.table import Table, listed, quoted

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 2_000
HEAD = 150  # rows in which the header is sought

_IDENTIFIER = re.compile(r"(?i:(.*[ _.])?id|unnamed: \d+|rownames|#)|.*[a-z]I[Dd]")
_COUNTER = re.compile(r"index|idx|row|no\.?|nr\.?|obs", re.IGNORECASE)


def read_table(path: Path, missing: Sequence[str] = ()) -> Table:
    """Read a table. Each of `missing` is a value that marks a gap; "none" says that the table has no such code."""
    place = str(path)
    source = _open(path)
    head = list(islice((record for record in source.records() if any(map(str.strip, record[1]))), HEAD))
    if not head:
        raise TutorError("the file is empty", "save a table in it", place)
    if max(extent(row) for _, row in head) > MAX_COLUMNS:
        raise TutorError(f"the table has over {MAX_COLUMNS:,} columns", "save only those you need", place)
    layout = find_layout(head, place)
    asides = Asides(layout, place)
    header_line = layout.header[0] if layout.header else 0
    for line, row in head:
        if line < layout.start and line != header_line:
            asides.passed[line] = quoted(next(filter(str.strip, row)))
    columns = [Column(name, place) for name in _names(layout)]
    line_blocks = []
    for block in source.blocks(layout.start, layout.width, asides.mend):
        lines, cells = asides.sift(block)
        line_blocks.append(np.fromiter(lines, np.intp, len(lines)))
        for index, column in enumerate(columns if lines else ()):
            column.add(cells[index :: layout.width], lines)
    codes = [number.value for number in map(read_cell, missing) if number]
    for column in columns:
        for values in column.blocks:
            values[np.isin(values, codes)] = np.nan
    delimiter = source.delimiter
    del source  # the text is larger than the numbers
    return _assemble(columns, np.concatenate(line_blocks), asides, delimiter)


def _open(path: Path) -> Source:
    too_large = TutorError(f"the file is over {MAX_BYTES // 10**6} MB", "save a sample of its rows", str(path))
    try:
        if path.stat().st_size > MAX_BYTES:
            raise too_large
        with path.open("rb") as file:
            data = file.read(-1 if path.is_file() else MAX_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise TutorError(f"can't be read ({error.strerror})", "name a CSV or .xlsx file", str(path)) from None
    if len(data) > MAX_BYTES:
        raise too_large
    if data.startswith(SIGNATURES):
        return workbook(data, str(path))
    source = delimited(data, str(path))
    if source.text.count(source.delimiter) + source.text.count("\n") > MAX_CELLS:
        raise TutorError(f"the table has over {MAX_CELLS:,} cells", "save a sample of its rows", str(path))
    return source


def _names(layout: Layout) -> list[str]:
    given = layout.header[1] if layout.header else [""] * layout.width
    names = [printable(" ".join(cell.replace("\ufeff", "").split()))[:100] for cell in given]
    names[0] = names[0].removeprefix("# ")  # as numpy saves a header
    return [name or f"column{index}" for index, name in enumerate(names, 1)]


def _assemble(columns: list[Column], lines: Indices, asides: Asides, delimiter: str) -> Table:
    header, place = asides.layout.header, asides.place
    marks = {mark for column in columns if not column.is_text for mark in column.proofs}
    values: dict[str, Array] = {}
    skipped: dict[str, str] = {}
    doubts: dict[str, TutorError] = {}
    notes = [] if header else [f"No header: the columns are called column1 to column{asides.layout.needed}."]
    for index, column in enumerate(columns):
        name, unnamed = column.name, header is not None and not header[1][index].strip()
        if not column.numbers or column.is_text:
            if name not in values and (column.words or (header and not unnamed)):
                skipped.setdefault(name, f"text such as {quoted(column.first_word[1])}" if column.words else "empty")
            continue
        if name in values or name in doubts:
            raise TutorError(f"two columns are named '{name}'", "rename one", f"{place}:{header[0] if header else 1}")
        skipped.pop(name, None)
        if unnamed:
            skipped[name] = "an unnamed index" if index == 0 else "no name"
        try:
            values[name] = column.finish(marks, delimiter)
        except TutorError as doubt:
            doubts.update({} if unnamed else {name: doubt})
            continue
        if _labels_rows(name, values[name]):
            skipped[name] = "it numbers the rows"
        if column.percentages:
            notes.append(f"Percentages in {name} are read as fractions: 5% is 0.05.")
    count = asides.rows_before_summary(lines, [values[name] for name in values if name not in skipped])
    if passed := [f"{line} ({what})" for line, what in sorted(asides.passed.items())]:
        notes.append(f"Passed over {counted(len(passed), 'line')}: {listed(passed, 4)}.")
    kept = {name: column[:count] for name, column in values.items()}
    return Table(place, kept, lines[:count], skipped, doubts, tuple(notes))


def _labels_rows(name: str, values: Array) -> bool:
    """An id of whole numbers, or a column with a name such as `index` that counts 1, 2, 3."""
    if _IDENTIFIER.fullmatch(name):
        return not np.any(values % 1 > 0)
    return bool(_COUNTER.fullmatch(name) and values[0] in (0, 1) and np.all(np.diff(values[~np.isnan(values)]) == 1))
