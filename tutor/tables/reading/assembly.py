"""From columns that have been read to a Table: which rows are data, and which columns a fit uses by default."""

from dataclasses import dataclass, field

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices
from tutor.tables.reading.categories import CategoryColumn
from tutor.tables.reading.column import ColumnReader
from tutor.tables.reading.identifiers import counts_rows, is_id, is_named_as_id
from tutor.tables.reading.missing import MissingCodes, suspect_codes
from tutor.tables.reading.remarks import RowFilter
from tutor.tables.reading.totals import Mask, ends_in_sums, mentions_total, summary_rows
from tutor.tables.table import TARGET_NAMES, Category, Table
from tutor.tables.wording import listed, quoted

MAX_CELLS = 50_000_000  # in a file, and again in its indicators


@dataclass(eq=False)
class TableBuilder:
    row_filter: RowFilter
    codes: MissingCodes
    lines: Indices
    notes: list[str]
    numbers: dict[str, Array] = field(default_factory=dict)
    indicators: dict[str, Array] = field(default_factory=dict)
    categories: dict[str, Category] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, TutorError] = field(default_factory=dict)
    counters: set[str] = field(default_factory=set)

    def build(self, columns: list[ColumnReader], delimiter: str) -> Table:
        place = self.row_filter.place
        header = self.row_filter.layout.header
        unnamed = {columns[index].name for index, cell in enumerate(header) if not cell.strip()}
        first_name = columns[0].name
        self._add_numbers([column for column in columns if column.is_numeric], unnamed, delimiter)
        for name in unnamed & self.numbers.keys():
            self.skipped[name] = "an unnamed index" if name == first_name else "no name"
        self._skip_identifiers(first_name)
        kept = self._drop_summaries()
        if not kept.all():
            self._skip_identifiers(first_name)  # a total at the foot of a counter had hidden it
        for column in columns:
            if column.is_text:
                self._add_text(column, kept, is_named=column.name not in unnamed)
            elif header and column.name not in unnamed and not self._has(column.name):
                self.skipped[column.name] = "empty"
        self._keep_an_only_feature()
        if not self.codes.are_all:
            self._doubt_codes()
        return self._table([column.name for column in columns], place)

    def _has(self, name: str) -> bool:
        return any(name in names for names in (self.numbers, self.indicators, self.doubts, self.skipped))

    def _add_numbers(self, columns: list[ColumnReader], unnamed: set[str], delimiter: str) -> None:
        marks = {mark for column in columns for mark in column.proofs}
        for column in columns:
            name = column.name
            if self._has(name):
                raise self._named_twice(name)
            try:
                self.numbers[name] = column.finish(marks, delimiter)
            except TutorError as doubt:
                if name in unnamed:
                    self.skipped[name] = "no name"
                else:
                    self.doubts[name] = doubt
                continue
            if "%" in column.units:
                self.notes.append(f"Percentages in {name} are read as fractions: 5% is 0.05.")

    def _named_twice(self, name: str) -> TutorError:
        place = f"{self.row_filter.place}:{self.row_filter.layout.header_line}"
        return TutorError(f"two columns are named '{name}'", "rename one", place)

    def _skip_identifiers(self, first_name: str) -> None:
        for name, values in self.numbers.items():
            if name.casefold() not in TARGET_NAMES and counts_rows(values, leads=name == first_name):
                self.counters.add(name)
            if name in self.counters or is_id(name, values):
                self.skipped.setdefault(name, "it numbers the rows")

    def _measurements(self) -> dict[str, Array]:
        return {name: values for name, values in self.numbers.items() if name not in self.skipped}

    def _drop_summaries(self) -> Mask:
        """Take out the rows of totals and means, note every line passed over, and give the rows that were kept."""
        passed = self.row_filter.passed
        labels = {int(self.lines.searchsorted(line)): label for line, label in self.row_filter.labels.items()}
        measurements = list(self._measurements().values())
        kept = np.ones(self.lines.size, bool)
        for row in summary_rows(labels, measurements, self.lines.size):
            kept[row] = False
            passed[int(self.lines[row])] = quoted(labels.pop(row))
        if ends_in_sums(measurements if kept.all() else [values[kept] for values in measurements]):
            row = int(np.flatnonzero(kept)[-1])
            kept[row] = False
            passed[int(self.lines[row])] = "the sums of the rows above"
            labels.pop(row, None)
        self._note_lines("Passed over {}", passed)
        totals = {int(self.lines[row]): quoted(label) for row, label in labels.items() if mentions_total(label)}
        self._note_lines("Kept {} that no other rows add up to", totals)
        if not kept.all():
            self.lines = self.lines[kept]
            self.numbers = {name: values[kept] for name, values in self.numbers.items()}
        return kept

    def _note_lines(self, opening: str, contents: dict[int, str]) -> None:
        if described := [f"{line} ({content})" for line, content in sorted(contents.items())]:
            self.notes.append(f"{opening.format(counted(len(described), 'line'))}: {listed(described, 4)}.")

    def _add_text(self, column: ColumnReader, kept: Mask, *, is_named: bool) -> None:
        """Add a column of text as a category if it is one, and otherwise skip it."""
        name = column.name
        found = CategoryColumn(name, *column.spellings.of_rows(kept), self.codes) if column.spellings.are_few else None
        if found is None or not found.is_category:
            if not self._has(name):
                self.skipped[name] = f"text such as {quoted(column.first_word[1])}"
            return
        if name in self.categories or self._has(name):
            raise self._named_twice(name)
        new = found.category.indicators
        if taken := next(filter(self._has, new), None):  # as when the file has the indicators already
            self.skipped[name] = f"there is a column {taken} already"
            return
        if (len(self.indicators) + len(new)) * self.lines.size > MAX_CELLS:
            self.skipped[name] = f"indicators would take over {MAX_CELLS:,} cells"
            return
        self.categories[name] = found.category
        self.indicators.update(found.indicators())
        self.notes += found.notes()
        if not is_named:
            self.skipped[name] = "no name"
        elif is_named_as_id(name):
            self.skipped[name] = "an id"
        elif reason := found.reason_to_skip():
            self.skipped[name] = reason

    def _keep_an_only_feature(self) -> None:
        """Use a counter after all if there is nothing else to fit to, as with a series over days 1, 2, 3."""
        usable = [name for name in (*self.numbers, *self.categories, *self.doubts) if name not in self.skipped]
        counters = [name for name in self.numbers if name in self.counters]
        while len(usable) < 2 and counters:
            usable.append(counters.pop())
            del self.skipped[usable[-1]]

    def _doubt_codes(self) -> None:
        for name, doubt in suspect_codes(self._measurements(), self.lines, self.row_filter.place).items():
            self.doubts[name] = doubt
            del self.numbers[name]

    def _table(self, names: list[str], place: str) -> Table:
        """Put the columns in the file's order, with each category's indicators in its place."""
        columns = {}
        for name in names:
            if name in self.categories:
                columns.update({one: self.indicators[one] for one in self.categories[name].indicators})
            elif name in self.numbers:
                columns[name] = self.numbers[name]
        return Table(
            place,
            columns,
            self.lines,
            skipped={name: self.skipped[name] for name in names if name in self.skipped},
            doubts=self.doubts,
            notes=tuple(self.notes),
            categories=self.categories,
        )
