"""Where a table starts and what its columns are called, judged from its first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tutor.core.errors import TutorError
from tutor.tables.reading.cells import is_number, is_word
from tutor.tables.reading.records import Record

_UNIT = re.compile(
    r"[(\[].*[)\]]|\d.*|units?|[%$€£]|°.|([kcmµ]?[gmsl]|h|min|yrs?|years|usd|eur|lbs?)([²³23]|/\w+)?|", re.I
)
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Layout:
    header: Record | None
    start: int  # the first line of data
    width: int  # cells in a row
    needed: int  # cells up to the last column in use; any more are trailing separators
    numeric: tuple[int, ...]  # the columns that seem to hold numbers


def extent(row: Sequence[str]) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def find_layout(head: list[Record], place: str) -> Layout:
    """`head` holds the first rows that aren't blank."""
    numeric = _numeric_columns(head)

    def cells(record: Record) -> list[str]:
        return [record[1][index].strip() for index in numeric if index < len(record[1])]

    def numbers(record: Record) -> int:
        return sum(map(is_number, cells(record)))

    def words(record: Record) -> int:
        return sum(map(is_word, cells(record)))

    usual = Counter(filter(None, map(numbers, head))).most_common(1)
    solid = (index for index, row in enumerate(head) if usual and 2 * numbers(row) > usual[0][0] and not words(row))
    first = next(solid, None)
    if first is None:
        remedy = "check that it is a table, with commas, semicolons or tabs between columns"
        raise TutorError("no rows of numbers were found", remedy, place)
    above = head[:first]
    # The wordiest row names the columns. Of equals it is the lowest, since titles come first, unless that gives units.
    header = max(above, key=lambda row: (words(row), not _gives_units(cells(row)), row[0]), default=None)
    if header and 2 * words(header) <= usual[0][0]:
        header = next((row for row in reversed(above) if _names_half(row, cells(row), len(numeric), place)), None)
    if header is None and above and sum(map(is_word, above[-1][1])) > 1 and not numbers(above[-1]):
        header = above[-1]  # too few names for the cells below, as when decimal commas aren't quoted
    if header is None and _numbers_are_names(head[first:], [cells(row) for row in head[first:]], place):
        header, first = head[first], first + 1
    if header:
        body = [row for row in head[:first] if row[0] > header[0] and (numbers(row) or not words(row))] + head[first:]
    else:
        body = [row for row in head[:first] if numbers(row) and not words(row)] + head[first:]
    if not body:
        raise TutorError("there are names but no rows of numbers", "add the rows", place)
    if header:
        return Layout(header, body[0][0], len(header[1]), extent(header[1]), numeric)
    width = Counter(len(row) for _, row in body).most_common(1)[0][0]
    return Layout(None, body[0][0], width, max(extent(row) for _, row in body if len(row) == width), numeric)


def _numeric_columns(head: list[Record]) -> tuple[int, ...]:
    votes: Counter[int] = Counter()
    for _, row in [record for record in head if any(map(is_number, record[1]))][-30:]:
        votes.update({index: is_number(cell) - is_word(cell) for index, cell in enumerate(row)})
    return tuple(sorted(index for index, vote in votes.items() if vote > 0))


def _gives_units(cells: list[str]) -> bool:
    """Such as `(kg)`, `mm` or `12 kg`. Single letters are more often names."""
    return all(map(_UNIT.fullmatch, cells)) and not all(len(cell) == 1 and cell.isalpha() for cell in cells)


def _names_half(record: Record, cells: list[str], count: int, place: str) -> bool:
    """Whether a row with few words is a header all the same, such as `age,2019,2020` or `,x,y`."""
    words = sum(map(is_word, cells))
    if len(cells) < count or not words or not all(cells[1:]):
        return False
    if all(_YEAR.fullmatch(cell) for cell in cells if is_number(cell)):
        return True
    raise _names_or_data(record, place)


def _numbers_are_names(rows: list[Record], cells: list[list[str]], place: str) -> bool:
    """Whether the first row is years, or pandas' 0, 1, 2, and the rest are not."""

    def counts_up(row: list[str]) -> bool:
        return len(row) > 1 and row == [str(int(row[0]) + k) for k in range(len(row))] if row[0].isdecimal() else False

    def years(row: list[str]) -> bool:
        return len(row) > 1 and all(map(_YEAR.fullmatch, row))

    top, *rest = [[cell[:20] for cell in row if cell] or [""] for row in cells]
    if years(top):
        return not any(map(years, rest))
    if not counts_up(top) or top[0] != "0" or any(map(counts_up, rest)):
        return False
    if not rows[0][1][0].strip() and all(row[0].strip() for _, row in rows[1:]):  # the corner above an index
        return True
    if len(top) > 2:
        raise _names_or_data(rows[0], place)
    return False


def _names_or_data(record: Record, place: str) -> TutorError:
    remedy = "start the table with a row that gives each column a name in letters"
    return TutorError("this row could be column names or data", remedy, f"{place}:{record[0]}")
