"""Where a table starts and what its columns are called, judged from its first rows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tutor.core.errors import TutorError
from tutor.tables.reading.cells import SHORT_UNIT, is_number, is_word, read_cell
from tutor.tables.reading.records import NumberedRow, RowSource

_UNIT = re.compile(rf"[(\[].*[)\]]|\d.*|units?|[%$€£]|{SHORT_UNIT}|", re.IGNORECASE)
_YEAR = re.compile(r"(1[89]|20)\d\d(\.0)?")
_WHOLE = re.compile(r"\d{1,9}(\.0)?")
_NEAR_A_YEAR = re.compile(r"[123][,. ]?\d{3}([.,]\d*)?")


@dataclass(frozen=True)
class TableLayout:
    header: list[str]  # empty if there is none
    header_line: int  # 0 if there is none
    start: int  # the first line of data
    width: int  # cells in a row
    needed: int  # cells up to the last column in use; any more are trailing separators
    numeric: tuple[int, ...]  # the columns that seem to hold numbers
    notes: tuple[str, ...]


class _HeadRow:
    """One of the first rows, with counts of what it has in the columns that hold numbers."""

    def __init__(self, numbered: NumberedRow, numeric: Sequence[int]) -> None:
        self.line, self.cells = numbered
        self.values = [self.cells[index].strip() for index in numeric if index < len(self.cells)]
        self.numbers = list(filter(is_number, self.values))
        self.words = sum(map(is_word, self.values))
        self.is_complete = len(self.values) == len(numeric) and all(self.values[1:])


def extent(row: Sequence[str]) -> int:
    """Count a row's cells up to the last that is filled."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def find_layout(head: list[NumberedRow], source: RowSource, place: str) -> TableLayout:
    """Find the header and the first row of data. `head` holds the first rows that aren't blank."""
    numeric = _numeric_columns(head)
    rows = [_HeadRow(numbered, numeric) for numbered in head]
    usual = _commonest(len(row.numbers) for row in rows if row.numbers)
    first = next((index for index, row in enumerate(rows) if 2 * len(row.numbers) > usual and not row.words), None)
    if first is None:
        remedy = "check that it is a table, with commas, semicolons, tabs or spaces between columns"
        raise TutorError("no rows of numbers were found", remedy, place)
    above, solid = rows[:first], rows[first:]
    if source.delimiter == " ":  # spaces cut up titles too, so only its length tells a header from one
        width = _commonest(len(row.cells) for row in solid)
        above = [row for row in above if row.numbers or len(_uncommented(row.cells)) in (width - 1, width)]
    header = _find_header(above, solid, usual, place)
    if header is None:
        body = [row for row in above if row.numbers and not row.words] + solid
        return _without_header(body, numeric)
    body = [row for row in above if row.numbers or not row.words] + solid
    body = [row for row in body if row.line > header.line]
    if not body:
        raise TutorError("there are names but no rows of numbers", "add the rows", place)
    names = _uncommented(header.cells) if source.delimiter == " " else header.cells
    notes = []
    if header.numbers and not header.words:
        notes.append(f"The numbers on line {header.line} are read as the columns' names.")
    if _has_row_names(names, body) and not source.may_split_numbers:
        notes.append("The header is one name short, so the first column is read as row names, as R writes them.")
        names = ["", *names]
    return TableLayout(
        header=names,
        header_line=header.line,
        start=body[0].line,
        width=len(names),
        needed=extent(names),
        numeric=numeric,
        notes=tuple(notes),
    )


def _without_header(body: list[_HeadRow], numeric: tuple[int, ...]) -> TableLayout:
    width = _commonest(len(row.cells) for row in body)
    needed = max(extent(row.cells) for row in body if len(row.cells) == width)
    note = f"No header: the columns are called column1 to column{needed}."
    return TableLayout(
        [], header_line=0, start=body[0].line, width=width, needed=needed, numeric=numeric, notes=(note,)
    )


def _commonest(counts: Iterable[int]) -> int:
    return next((count for count, _ in Counter(counts).most_common(1)), 0)


def _numeric_columns(head: list[NumberedRow]) -> tuple[int, ...]:
    votes: Counter[int] = Counter()
    for row in [row for _, row in head if any(map(is_number, row))][-30:]:
        votes.update({index: is_number(cell) - is_word(cell) for index, cell in enumerate(row)})
    return tuple(sorted(index for index, vote in votes.items() if vote > 0))


def _uncommented(cells: list[str]) -> list[str]:
    return cells[1:] if cells[0] == "#" else cells  # as numpy saves a header


def _find_header(above: list[_HeadRow], solid: list[_HeadRow], usual: int, place: str) -> _HeadRow | None:
    """Choose among the rows above the first `solid` row of numbers, and that row itself.

    `usual` is how many numbers a row of data has.
    """
    # The wordiest row names the columns. Of equals it is the lowest, since titles come first, unless that gives units.
    named = max(above, key=lambda row: (row.words, not _gives_units(row.values), row.line), default=None)
    if named is not None and 2 * named.words <= usual:
        named = next((row for row in reversed(above) if _names_some_columns(row, place)), None)
    if _years_are_names(solid[0], solid[1:], has_other_names=named is not None):
        return solid[0]
    if named is not None:
        return named
    if _counts_are_names(solid[0], solid[1:], place):
        return solid[0]
    if above and not above[-1].numbers and sum(map(is_word, above[-1].cells)) > 1:
        return above[-1]  # too few names for the cells below: R's, or those of unquoted decimal commas
    return None


def _gives_units(cells: list[str]) -> bool:
    """Whether the cells are units, such as `(kg)`, `mm` or `12 kg`. Single letters are more often names."""
    return all(map(_UNIT.fullmatch, cells)) and not all(len(cell) == 1 and cell.isalpha() for cell in cells)


def _names_some_columns(row: _HeadRow, place: str) -> bool:
    """Whether a row with few words is a header all the same, such as `age,2019,2020` or `,x,y`."""
    if not row.words or not row.is_complete:
        return False
    if all(map(_YEAR.fullmatch, row.numbers)) or (len(row.numbers) > 3 and _steps_evenly(row)):
        return True
    raise _names_or_data(row, place)


def _years_are_names(top: _HeadRow, rest: list[_HeadRow], *, has_other_names: bool) -> bool:
    """Whether the top row is years, and too unlike the rest to be data."""
    if not _is_years(top):
        return False
    if _steps_evenly(top):
        return not any(_is_years(row) and _steps_evenly(row) for row in rest)
    if any(map(_is_years, rest)):
        return False
    below = [cell for row in rest for cell in row.numbers]
    share_near = sum(bool(_NEAR_A_YEAR.fullmatch(cell)) for cell in below) / len(below) if below else 1.0
    return not has_other_names or share_near ** len(top.numbers) < 0.01  # the chance that data looks so


def _counts_are_names(top: _HeadRow, rest: list[_HeadRow], place: str) -> bool:
    """Whether the top row is such as months, ages or pandas' 0, 1, 2. Raises TutorError if it could as well be data."""
    from_zero = top.numbers == [str(count) for count in range(len(top.numbers))]
    is_long_run = _steps_evenly(top) and (from_zero or len(top.numbers) > 3)
    corner = top.cells[0].strip()
    is_above_index = not corner and all(row.cells[0].strip() for row in rest)
    values = [number.value for number in map(read_cell, top.numbers) if number]
    rises = len(values) > 2 and all(before < after for before, after in pairwise(values))
    if is_above_index and (from_zero or rises):
        return True
    if not is_long_run or any(map(_steps_evenly, rest)):
        return False
    if is_word(corner):
        return True
    raise _names_or_data(top, place)


def _is_years(row: _HeadRow) -> bool:
    return len(row.numbers) > 1 and all(map(_YEAR.fullmatch, row.numbers))


def _steps_evenly(row: _HeadRow) -> bool:
    """Whether a row's numbers are three or more whole ones, with the same step from each to the next."""
    if len(row.numbers) < 3 or not all(map(_WHOLE.fullmatch, row.numbers)):
        return False
    steps = {after - before for before, after in pairwise(map(float, row.numbers))}
    return len(steps) == 1 and steps != {0}


def _has_row_names(names: list[str], body: list[_HeadRow]) -> bool:
    """Whether each row leads with a name or number of its own, for which the header has no cell."""
    rows = [row.cells for row in body if row.numbers]
    labels = [cells[0].strip() for cells in rows]
    return (
        _commonest(map(extent, rows)) == len(names) + 1
        and len(set(labels)) == len(labels)
        and all(is_word(label) or label.isdecimal() for label in labels)
    )


def _names_or_data(row: _HeadRow, place: str) -> TutorError:
    remedy = "start the table with a row that gives each column a name in letters"
    return TutorError("this row could be column names or data", remedy, f"{place}:{row.line}")
