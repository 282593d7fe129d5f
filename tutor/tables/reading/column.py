"""One column, read a block of cells at a time. What a cell means can depend on cells far below it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.view import Array
from tutor.tables.reading.cells import EITHER, LARGEST, read_cell
from tutor.tables.table import quoted

Sighting = tuple[int, str]  # a line, and the cell on it


@dataclass(eq=False)
class Column:
    name: str
    place: str
    blocks: list[Array] = field(default_factory=list)
    rows: int = 0
    numbers: int = 0
    words: int = 0
    first_word: Sighting = (0, "")
    proofs: dict[str, Sighting] = field(default_factory=dict)  # by decimal mark
    unsure: dict[str, list[int]] = field(default_factory=dict)  # by mark, the rows spelt like 1,234
    first_unsure: dict[str, Sighting] = field(default_factory=dict)
    units: dict[str, Sighting] = field(default_factory=dict)
    percentages: int = 0

    @property
    def is_text(self) -> bool:
        """A few words among numbers are slips, to be pointed out. Many make a column of labels."""
        return self.words > self.numbers or self.words > max(20, self.numbers / 5)

    def add(self, cells: list[str], lines: Sequence[int]) -> None:
        if self.words > 1000 and not self.numbers:  # plainly text, so the rest needn't be read
            return
        values, mark = _bare_numbers(cells)
        bare = np.abs(values) <= LARGEST
        if mark and mark not in self.proofs:
            for row in np.flatnonzero(bare).tolist():
                if mark in (cell := cells[row]):
                    if not EITHER.fullmatch(cell):
                        self.proofs[mark] = lines[row], cell
                        break
                    self._doubt(mark, row, (lines[row], cell))
        for row in np.flatnonzero(~bare).tolist():
            values[row] = self._read(row, (lines[row], cells[row])) if cells[row] else math.nan
        self.blocks.append(values)
        self.rows += len(cells)
        self.numbers += int(np.count_nonzero(~np.isnan(values)))

    def _read(self, row: int, seen: Sighting) -> float:
        if (number := read_cell(seen[1])) is None:
            self.first_word = self.first_word if self.words else seen
            self.words += 1
            return math.nan
        if number.proves:
            self.proofs.setdefault(number.proves, seen)
        if number.unsure:
            self._doubt(number.unsure, row, seen)
        if number.unit:
            self.units.setdefault(number.unit, seen)
            self.percentages += number.unit == "%"
        return number.value

    def _doubt(self, mark: str, row: int, seen: Sighting) -> None:
        if mark not in self.unsure:
            self.unsure[mark], self.first_unsure[mark] = [], seen
        self.unsure[mark].append(self.rows + row)

    def finish(self, table_marks: set[str], delimiter: str) -> Array:
        """The values. `table_marks` are the decimal marks that the table's columns prove. Raises TutorError."""
        if self.words:
            remedy = "write a plain number there, or leave the cell empty"
            raise self._fault(self.first_word, "is not a number that can be fitted", remedy)
        for kinds, what in ((self.proofs, "decimal mark"), (self.units, "unit")):
            if len(kinds) > 1:
                first, second = sorted(kinds.values())[:2]
                cause = f"has another {what} than {quoted(first[1])} on line {first[0]}"
                raise self._fault(second, cause, "use the same one throughout")
        if 0 < self.percentages < self.numbers:
            raise self._fault(self.units["%"], "is a percentage among plain numbers", "write them all alike")
        values = np.concatenate(self.blocks)
        self.blocks.clear()
        for mark, rows in self.unsure.items():
            if mark != self._decimal_mark(mark, set(self.proofs) or table_marks, delimiter):
                values[rows] = np.round(values[rows] * 1000)
        return values / 100 if self.percentages else values

    def _decimal_mark(self, mark: str, proved: set[str], delimiter: str) -> str:
        if len(proved) == 1:
            return min(proved)
        # Semicolons hint at a land of decimal commas, as does 987 beside 1.234 in a file of tabs.
        uniform = len(self.unsure[mark]) == self.numbers
        if list(self.unsure) == ["."] and (delimiter == "," or (delimiter != ";" and uniform)):
            return mark
        seen = self.first_unsure[mark]
        small, large = seen[1].strip().replace(",", "."), seen[1].strip().replace(mark, "")
        remedy = "save the file without thousands separators or, if these are decimals, add a 0 to the end of this one"
        raise self._fault(seen, f"could be the decimal {small} or the whole number {large}", remedy)

    def _fault(self, seen: Sighting, cause: str, remedy: str) -> TutorError:
        return TutorError(f"{quoted(seen[1])} in column '{self.name}' {cause}", remedy, f"{self.place}:{seen[0]}")


def _bare_numbers(cells: list[str]) -> tuple[Array, str]:
    """The cells that are plain decimals, converted at C speed, and their mark. The rest are NaN, for `read_cell`."""
    text = "\0".join(cells)
    if "_" in text or len(text) < len(cells):  # float() would read 2024_01 as a number
        return np.full(len(cells), np.nan), ""
    mark = "." if "." in text else "," if "," in text else ""
    if mark == ",":
        cells = text.replace(",", ".").split("\0")
    with suppress(ValueError):
        return np.fromiter(map(float, cells), float, len(cells)), mark
    values: list[float] = []
    rest = map(float, cells)
    while len(values) < len(cells):
        try:
            values.extend(rest)  # keeps what came before a refusal, and then resumes after it
        except ValueError:
            values.append(math.nan)
    return np.fromiter(values, float, len(cells)), mark
