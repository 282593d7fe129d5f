"""Rows of cells, and the cutting of delimited text into them."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Protocol

from tutor.core.errors import TutorError

NumberedRow = tuple[int, list[str]]  # the line that a row starts on, and its cells
RowBlock = tuple[Sequence[int], list[str]]  # the lines of some rows of one width, and all their cells in one list
MendRow = Callable[[NumberedRow], list[str] | None]  # makes a row of another width fit, or passes over it

BLOCK_CELLS = 20_000  # few enough to stay in the processor's cache


class RowSource(Protocol):
    """A text file or a workbook's sheet."""

    @property
    def delimiter(self) -> str: ...

    @property
    def may_split_numbers(self) -> bool:
        """Whether an extra cell in every row could be due to an unquoted comma in a number."""

    @property
    def hidden(self) -> Sequence[range]:
        """The runs of lines that a spreadsheet doesn't show."""

    def rows(self) -> Iterator[NumberedRow]: ...

    def blocks(self, start: int, width: int, mend: MendRow) -> Iterator[RowBlock]:
        """Give the rows from line `start` on."""


def rows_in_block(width: int) -> int:
    return BLOCK_CELLS // width + 1


def block_of(rows: Iterable[NumberedRow], width: int, mend: MendRow) -> RowBlock:
    lines: list[int] = []
    cells: list[str] = []
    for line, row in rows:
        if fitted := row if len(row) == width else mend((line, row)):
            lines.append(line)
            cells += fitted
    return lines, cells


def lines_of(text: str) -> Iterator[str]:
    """Split text into lines a piece at a time, since a list of them all would be several times its size."""

    def pieces() -> Iterator[list[str]]:
        start = 0
        stop = len(text) - 1 if text.endswith("\n") else len(text)
        while (end := text.find("\n", start + 100_000, stop)) >= 0:
            yield text[start:end].split("\n")
            start = end + 1
        yield text[start:stop].split("\n")

    return chain.from_iterable(pieces())


@dataclass(frozen=True)
class DelimitedText:
    place: str
    text: str
    delimiter: str
    quote: str
    may_split_numbers: bool = False
    hidden: Sequence[range] = ()

    def rows(self) -> Iterator[NumberedRow]:
        return self._parse(lines_of(self.text), 1)

    def blocks(self, start: int, width: int, mend: MendRow) -> Iterator[RowBlock]:
        rest = islice(lines_of(self.text), start - 1, None)
        while lines := list(islice(rest, rows_in_block(width))):
            joined = self.delimiter.join(lines)
            if self.quote not in joined and set(map(str.count, lines, repeat(self.delimiter))) == {width - 1}:
                # With nothing quoted and nothing ragged, csv would cut at every delimiter too.
                yield range(start, start + len(lines)), joined.split(self.delimiter)
            else:
                yield block_of(self._parse(lines, start, rest), width, mend)
            start += len(lines)

    def _parse(self, lines: Iterable[str], start: int, more: Iterable[str] = ()) -> Iterator[NumberedRow]:
        """Cut lines into rows. If a list of lines ends with a quote open, it is extended from `more` to close it."""
        between_rows = True

        def feed() -> Iterator[str]:
            nonlocal between_rows
            for line in lines:
                between_rows = False
                yield line + "\n"
            while isinstance(lines, list) and not between_rows and (extra := next(iter(more), None)) is not None:
                lines.append(extra)
                yield extra + "\n"

        reader = csv.reader(feed(), delimiter=self.delimiter, quotechar=self.quote, skipinitialspace=True, strict=True)
        line = start
        try:
            for row in reader:
                yield line, row
                line = start + reader.line_num
                between_rows = True
        except csv.Error:
            cause = "a quoted cell is not closed where it should be, or a cell is too long"
            raise TutorError(cause, "close or remove the quote", f"{self.place}:{line}") from None
