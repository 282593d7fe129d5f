"""Lines among the data that are no data: blanks, remarks, repeated headers and plain totals."""

import re
from dataclasses import dataclass, field

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.tables.reading.cells import is_number, is_word
from tutor.tables.reading.layout import TableLayout, extent
from tutor.tables.reading.records import NumberedRow, RowBlock
from tutor.tables.reading.totals import STATISTIC_STEMS, TOTAL_STEMS, may_be_summary
from tutor.tables.wording import quoted

LABEL_COLUMNS = 2  # a row that is no data shows it in its first cells, so only those are searched


@dataclass(eq=False)
class RowFilter:
    layout: TableLayout
    place: str
    passed: dict[int, str] = field(default_factory=dict)  # by line, what was there
    labels: dict[int, str] = field(default_factory=dict)  # by line, of rows that are kept but may be summaries

    def mend(self, numbered: NumberedRow) -> list[str] | None:
        """Fit a row with the wrong number of cells to the table, or pass over it by giving None.

        There is no telling which cell is missing or extra, unless it trails, so any other such row is refused.
        """
        line, row = numbered
        width, needed = self.layout.width, self.layout.needed
        if self._passes_over(line, row):
            return None
        if extent(row) <= needed <= len(row):
            return (row + [""] * width)[:width]
        is_comment = row[0].startswith("#") and is_word(row[0])
        if is_comment or line in self.labels or not any(map(is_number, row)):
            self.passed[line] = quoted(self.labels.pop(line, row[0]))
            return None
        count = max(extent(row), min(len(row), needed))
        cause = f"this row has {counted(count, 'cell')}, but the table has {needed} columns"
        if count > needed:
            remedy = "name every column, and quote any cell that holds the separator"
        else:
            remedy = "keep the separator of each empty cell, or write NA in it"
        raise TutorError(cause, remedy, f"{self.place}:{line}")

    def sift(self, block: RowBlock) -> RowBlock:
        """Take the rows that are no data out of a block."""
        lines, cells = block
        width = self.layout.width

        def row_at(index: int) -> list[str]:
            return cells[index * width : (index + 1) * width]

        gone = {index for index in self._suspects(cells) if self._passes_over(lines[index], row_at(index))}
        if not gone:
            return block
        kept = [index for index in range(len(lines)) if index not in gone]
        return [lines[index] for index in kept], [cell for index in kept for cell in row_at(index)]

    def _suspects(self, cells: list[str]) -> set[int]:
        """Find the rows worth a closer look, by searching whole columns as one string."""
        width = self.layout.width
        suspects: set[int] = set()
        for position in range(min(LABEL_COLUMNS, width)):
            text = "\0".join(["", *cells[position::width], ""]).lower().replace(" ", "")
            name = self.layout.header[position].lower().replace(" ", "") if self.layout.header else ""
            if signs := [sign for sign in ("\0\0", f"\0{name}\0", *TOTAL_STEMS, *STATISTIC_STEMS) if sign in text]:
                search = re.compile("|".join(map(re.escape, signs))).search
                suspects.update(index for index, cell in enumerate(text.split("\0")[1:-1]) if search(f"\0{cell}\0"))
        return suspects

    def _passes_over(self, line: int, row: list[str]) -> bool:
        filled = [cell for cell in map(str.strip, row) if cell]
        if not filled:
            return True
        label = next(filter(is_word, filled[:LABEL_COLUMNS]), None)
        if label is None:
            return False
        if filled == [name.strip() for name in self.layout.header if name.strip()]:
            self.passed[line] = "the header again"
        elif len(filled) == 1:
            self.passed[line] = quoted(label)
        elif summary := next(filter(may_be_summary, filled[:LABEL_COLUMNS]), None):
            if any(is_word(row[index]) for index in self.layout.numeric if index < len(row)):
                self.passed[line] = quoted(summary)
            else:
                self.labels[line] = summary
        return line in self.passed
