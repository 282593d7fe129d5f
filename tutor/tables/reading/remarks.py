"""Lines among the data that are no data: blanks, remarks, repeated headers and totals."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices
from tutor.tables.reading.cells import is_number, is_word
from tutor.tables.reading.layout import Layout, extent
from tutor.tables.reading.records import Block, Record
from tutor.tables.table import quoted

_TOTALS = ("total", "sum", "gesamt", "somme", "totaal")
_STATISTICS = ("mean", "average", "avg", "median", "std", "mittelwert", "moyenne")
_TOTAL = re.compile(r"(.* |sub-?)?total[se]?|sum(me|a)?|(ins)?gesamt|somme|totaal")
_STATISTIC = re.compile(rf"({'|'.join(_STATISTICS)})( ?d?ev)?")


@dataclass(eq=False)
class Asides:
    layout: Layout
    place: str
    passed: dict[int, str] = field(default_factory=dict)  # by line, what was there
    statistics: dict[int, str] = field(default_factory=dict)  # rows labelled "average", which may be just a category

    def mend(self, record: Record) -> list[str] | None:
        """A row with the wrong number of cells. There is no telling which is missing or extra, unless it trails."""
        (line, row), layout = record, self.layout
        if self._passes_over(record):
            return None
        if extent(row) <= layout.needed <= len(row):
            return (row + [""] * layout.width)[: layout.width]
        if not any(map(is_number, row)) or (row[0].startswith("#") and is_word(row[0])):
            self.passed[line] = quoted(row[0])
            return None
        count = max(extent(row), min(len(row), layout.needed))
        cause = f"this row has {counted(count, 'cell')}, but the table has {layout.needed} columns"
        remedy = "name every column, and quote any cell that holds the separator"
        remedy = remedy if count > layout.needed else "keep the separator of each empty cell"
        raise TutorError(cause, remedy, f"{self.place}:{line}")

    def sift(self, block: Block) -> Block:
        """The block less its asides. Each kind shows in the first two cells, so only those are searched."""
        (lines, cells), width = block, self.layout.width
        header = self.layout.header[1] if self.layout.header else [""] * width
        suspects: set[int] = set()
        for index in range(min(2, width)):
            column = cells[index::width]
            text = "\0".join(["", *column, ""]).lower().replace(" ", "")
            name = header[index].lower().replace(" ", "")
            if signs := [sign for sign in ("\0\0", f"\0{name}\0", *_TOTALS, *_STATISTICS) if sign in text]:
                search = re.compile("|".join(map(re.escape, signs))).search
                suspects.update(row for row, cell in enumerate(text.split("\0")[1:-1]) if search(f"\0{cell}\0"))
        gone = {row for row in suspects if self._passes_over((lines[row], cells[row * width : (row + 1) * width]))}
        if not gone:
            return block
        kept = [row for row in range(len(lines)) if row not in gone]
        return [lines[row] for row in kept], [cell for row in kept for cell in cells[row * width : (row + 1) * width]]

    def _passes_over(self, record: Record) -> bool:
        line, row = record
        filled = [(index, cell) for index, cell in enumerate(map(str.strip, row)) if cell]
        if not filled:
            return True
        index, first = filled[0]
        if not is_word(first):
            return False
        label = re.sub(r"\(.*\)|[:.*]", "", first[:60].lower()).strip()
        header = self.layout.header[1] if self.layout.header else []
        if [cell for _, cell in filled] == [name.strip() for name in header if name.strip()]:
            self.passed[line] = "the header again"
        elif len(filled) == 1 or _TOTAL.fullmatch(label):
            self.passed[line] = quoted(first)
        elif _STATISTIC.fullmatch(label):
            (self.passed if index in self.layout.numeric else self.statistics)[line] = quoted(first)
        return line in self.passed

    def rows_before_summary(self, lines: Indices, columns: list[Array]) -> int:
        """How many rows are left without the closing ones: a label such as "mean" used once, or unlabelled sums."""
        count, uses = lines.size, Counter(self.statistics.values())
        while count and uses[label := self.statistics.get(int(lines[count - 1]), "")] == 1:
            count -= 1
            self.passed[int(lines[count])] = label
        closed = [values[:count] for values in columns if count > 5 and not np.isnan(values[count - 1])]
        doubling = all(abs(values[-1] - 2 * values[-2]) <= 0.01 * abs(values[-1]) for values in closed)  # 1, 2, 4, 8
        if len(closed) > 1 and not doubling and all(map(_ends_in_its_sum, closed)):
            count -= 1
            self.passed[int(lines[count])] = "the sums of the rows above"
        return count


def _ends_in_its_sum(values: Array) -> bool:
    total = np.nansum(values[:-1])
    return bool(np.count_nonzero(values[:-1]) > 4 and abs(values[-1] - total) <= 1e-4 * abs(total))
