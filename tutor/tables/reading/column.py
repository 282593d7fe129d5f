"""One column, read a block of cells at a time. What a cell means can depend on cells far below it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.view import Array
from tutor.tables.reading.categories import Spellings
from tutor.tables.reading.cells import LARGEST, TWO_READINGS, is_missing, read_cell, shared_unit
from tutor.tables.reading.missing import MissingCodes
from tutor.tables.wording import quoted

Sighting = tuple[int, str]  # a line, and the cell on it


@dataclass(eq=False)
class ColumnReader:
    name: str
    place: str
    codes: MissingCodes
    blocks: list[Array] = field(default_factory=list)
    spellings: Spellings = field(default_factory=Spellings)  # kept in case the column is a category
    rows: int = 0
    numbers: int = 0
    words: int = 0
    first_word: Sighting = (0, "")
    proofs: dict[str, Sighting] = field(default_factory=dict)  # by decimal mark
    unsure: dict[str, list[int]] = field(default_factory=dict)  # by mark, the rows spelt like 1,234
    first_unsure: dict[str, Sighting] = field(default_factory=dict)
    units: dict[str, Sighting] = field(default_factory=dict)
    scaled: int = 0  # cells whose unit, such as % or kg, can't be assumed of a plain number beside them

    @property
    def is_text(self) -> bool:
        """Whether words are the rule here. A few words among numbers are slips, to be pointed out."""
        return self.words > self.numbers or self.words > max(20, self.numbers / 5)

    @property
    def is_numeric(self) -> bool:
        return self.numbers > 0 and not self.is_text

    def add(self, cells: list[str], lines: Sequence[int]) -> None:
        is_plainly_text = self.words > 1000 and not self.numbers
        if not is_plainly_text:
            self._add_numbers(self._without_unit(cells, lines), lines)
        if self.words or not self.numbers or self.spellings.has_begun:
            if not self.spellings.has_begun:  # spellings cost time, so numbers alone don't start them
                self.spellings.add_numbers(self.blocks[:-1])
            self.spellings.add(cells)

    def _without_unit(self, cells: list[str], lines: Sequence[int]) -> list[str]:
        unit = "" if self.words else shared_unit(cells)
        if not unit:
            return cells
        filled = [row for row, cell in enumerate(cells) if not is_missing(cell)]
        self.units.setdefault(unit.strip(), (lines[filled[0]], cells[filled[0]]))
        self.scaled += len(filled)
        return [cell if is_missing(cell) else cell.strip().removesuffix(unit) for cell in cells]

    def _add_numbers(self, cells: list[str], lines: Sequence[int]) -> None:
        values, mark = _bare_numbers(cells)
        is_bare = np.abs(values) <= LARGEST
        if mark and mark not in self.proofs:
            for row in np.flatnonzero(is_bare).tolist():
                if mark in (cell := cells[row]):
                    if not TWO_READINGS.fullmatch(cell):
                        self.proofs[mark] = lines[row], cell
                        break
                    self._note_unsure(mark, row, (lines[row], cell))
        for row in np.flatnonzero(~is_bare).tolist():
            values[row] = self._read(row, (lines[row], cells[row])) if cells[row] else math.nan
        self.blocks.append(values)
        self.rows += len(cells)
        self.numbers += int(np.count_nonzero(~np.isnan(values)))

    def _read(self, row: int, seen: Sighting) -> float:
        _, cell = seen
        number = read_cell(cell)
        if number is None:
            if not self.codes.has_word(cell):
                self.first_word = self.first_word if self.words else seen
                self.words += 1
            return math.nan
        if number.proves:
            self.proofs.setdefault(number.proves, seen)
        if number.unsure:
            self._note_unsure(number.unsure, row, seen)
        if number.unit:
            self.units.setdefault(number.unit, seen)
        if number.unit == "%":
            self.scaled += 1
        return number.value

    def _note_unsure(self, mark: str, row: int, seen: Sighting) -> None:
        self.first_unsure.setdefault(mark, seen)
        self.unsure.setdefault(mark, []).append(self.rows + row)

    def finish(self, table_marks: set[str], delimiter: str) -> Array:
        """Give the values, or raise TutorError. `table_marks` are the decimal marks that the table's columns prove."""
        self._check_consistent()
        values = np.concatenate(self.blocks)
        self.blocks.clear()
        for mark, rows in self.unsure.items():
            if not self._is_decimal_mark(mark, set(self.proofs) or table_marks, delimiter):
                values[rows] = np.round(values[rows] * 1000)
        is_coded = np.isin(values, self.codes.numbers)
        values[is_coded] = np.nan
        if 0 < self.scaled < self.numbers - np.count_nonzero(is_coded):
            cause = "is a percentage" if "%" in self.units else "has a unit"
            raise self._fault(min(self.units.values()), f"{cause} among plain numbers", "write them all alike")
        return values / 100 if "%" in self.units else values

    def _check_consistent(self) -> None:
        if self.words:
            remedy = "write a plain number there, or leave the cell empty"
            raise self._fault(self.first_word, "is not a number that can be fitted", remedy)
        for kinds, what in ((self.proofs, "decimal mark"), (self.units, "unit")):
            if len(kinds) > 1:
                (first_line, first_cell), second = sorted(kinds.values())[:2]
                cause = f"has another {what} than {quoted(first_cell)} on line {first_line}"
                raise self._fault(second, cause, "use the same one throughout")

    def _is_decimal_mark(self, mark: str, proved: set[str], delimiter: str) -> bool:
        """Whether the mark in cells such as 1,234 is a decimal one. Raises TutorError if nothing settles it."""
        if len(proved) == 1:
            return mark in proved
        # Semicolons hint at a land of decimal commas, as does 987 beside 1.234 in a file of tabs.
        all_alike = len(self.unsure[mark]) == self.numbers
        if list(self.unsure) == ["."] and (delimiter in (",", " ") or (delimiter != ";" and all_alike)):
            return True
        seen = self.first_unsure[mark]
        cell = seen[1].strip()
        cause = f"could be the decimal {cell.replace(',', '.')} or the whole number {cell.replace(mark, '')}"
        remedy = "save the file without thousands separators or, if these are decimals, add a 0 to the end of this one"
        raise self._fault(seen, cause, remedy)

    def _fault(self, seen: Sighting, cause: str, remedy: str) -> TutorError:
        line, cell = seen
        return TutorError(f"{quoted(cell)} in column '{self.name}' {cause}", remedy, f"{self.place}:{line}")


def _bare_numbers(cells: list[str]) -> tuple[Array, str]:
    """Convert the cells that are plain decimals, at C speed, and give their mark. The rest are NaN, for `read_cell`."""
    text = "\0".join(cells)
    are_all_empty = len(text) < len(cells)
    if are_all_empty or "_" in text:  # float() would read 2024_01 as a number
        return np.full(len(cells), np.nan), ""
    mark = next((mark for mark in ".," if mark in text), "")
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
