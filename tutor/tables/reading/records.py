"""Delimited text, cut into cells."""

import csv
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Protocol

from tutor.core.errors import TutorError

Record = tuple[int, list[str]]  # the line that a row starts on, and its cells
Block = tuple[Sequence[int], list[str]]  # the lines of some rows of one width, and all their cells in one list
Mend = Callable[[Record], list[str] | None]  # makes a row of another width fit, or passes over it

BLOCK_CELLS = 20_000  # few enough to stay in the processor's cache
_DELIMITERS = ",;\t|"


class Source(Protocol):
    @property
    def delimiter(self) -> str: ...

    def records(self) -> Iterator[Record]: ...

    def blocks(self, start: int, width: int, mend: Mend) -> Iterator[Block]:
        """The rows from line `start` on."""


def block_of(records: Iterable[Record], width: int, mend: Mend) -> Block:
    lines: list[int] = []
    cells: list[str] = []
    for record in records:
        if row := record[1] if len(record[1]) == width else mend(record):
            lines.append(record[0])
            cells += row
    return lines, cells


@dataclass(frozen=True)
class Delimited:
    place: str
    text: str
    delimiter: str
    quote: str

    def records(self) -> Iterator[Record]:
        return self._parse(self._lines(), 1)

    def blocks(self, start: int, width: int, mend: Mend) -> Iterator[Block]:
        rest = islice(self._lines(), start - 1, None)
        while lines := list(islice(rest, BLOCK_CELLS // width + 1)):
            joined = self.delimiter.join(lines)
            if self.quote not in joined and set(map(str.count, lines, repeat(self.delimiter))) == {width - 1}:
                # With nothing quoted and nothing ragged, csv would cut at every delimiter too.
                yield range(start, start + len(lines)), joined.split(self.delimiter)
            else:
                yield block_of(self._parse(lines, start, rest), width, mend)
            start += len(lines)

    def _lines(self) -> Iterator[str]:
        def pieces() -> Iterator[list[str]]:
            start, stop = 0, len(self.text) - self.text.endswith("\n")
            while (end := self.text.find("\n", start + 100_000, stop)) >= 0:
                yield self.text[start:end].split("\n")
                start = end + 1
            yield self.text[start:stop].split("\n")

        return chain.from_iterable(pieces())

    def _parse(self, lines: Iterable[str], start: int, more: Iterable[str] = ()) -> Iterator[Record]:
        """If the last of a list of lines leaves a quote open, the list is extended from `more` to close it."""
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
                line, between_rows = start + reader.line_num, True
        except csv.Error:
            cause = "a quoted cell is not closed where it should be, or a cell is too long"
            raise TutorError(cause, "close or remove the quote", f"{self.place}:{line}") from None


def delimited(data: bytes, place: str) -> Delimited:
    from bs4 import UnicodeDammit
    from clevercsv import Detector

    logging.getLogger("bs4.dammit").disabled = True  # it would warn on stderr of any empty file
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        cause = "a NUL byte shows that this is not plain text, or is damaged"
        raise TutorError(cause, "save the table again as CSV (UTF-8) or .xlsx", f"{place}:{line}")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Titles are at the top and say nothing of the dialect, so the sample is from further down where there is a choice.
    lines = [line for line in text[:200_000].split("\n")[:120] if line.strip()]
    sample = "\n".join(line[:500] for line in lines[-40:])
    dialect = Detector().detect(sample, delimiters=_candidates(lines[-40:])) if sample else None
    delimiter = (dialect and dialect.delimiter) or _candidates(lines[-40:])[0]
    quote = "'" if dialect and dialect.quotechar == "'" and '"' not in text else '"'
    return Delimited(place, text, delimiter, quote)


def _candidates(lines: list[str]) -> list[str]:
    """Delimiters in use. A comma is none if it only ever stands inside a number, as in 1,5;2,5."""
    counts = {mark: sum(mark in line for line in lines) for mark in _DELIMITERS}
    found = [mark for mark in _DELIMITERS if counts[mark] > max(counts.values()) / 2]
    between = sum(bool(re.search(r"(?<!\d),|,(?!\d)", line)) for line in lines)
    return found[1:] if found[1:] and found[0] == "," and between < counts[","] / 2 else found or [","]
