"""A text's lines and positions, found in time that doesn't grow with its length, and edits that keep track of them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class EditedText(NamedTuple):
    text: str
    origins: Sequence[int]  # for each of its lines, the line that it was before, counted from 0


class IndexedText:
    def __init__(self, text: str) -> None:
        self.text = text
        self._positions: dict[str, list[int]] = {}
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    @property
    def line_count(self) -> int:
        return len(self._line_starts)

    def line_of(self, position: int) -> int:
        return bisect_right(self._line_starts, position) - 1

    def line_start(self, line: int) -> int:
        return self._line_starts[line] if line < self.line_count else len(self.text)

    def line_end(self, line: int) -> int:
        """Give the position of a line's newline, or of the end of the text."""
        return self._line_starts[line + 1] - 1 if line + 1 < self.line_count else len(self.text)

    def find(self, pattern: str, start: int) -> int:
        """Give the next position where a regular expression matches, or else the end of the text.

        All its matches are found once, so a thousand openings that are never closed don't each search to the end.
        """
        if pattern not in self._positions:
            self._positions[pattern] = [found.start() for found in re.finditer(pattern, self.text, re.MULTILINE)]
        positions = self._positions[pattern]
        index = bisect_left(positions, start)
        return positions[index] if index < len(positions) else len(self.text)

    def edited(self, edits: Iterable[Replacement]) -> EditedText:
        """Make edits, which are in order and don't overlap."""
        parts = []
        origins = [0]
        position = 0
        for start, end, replacement in [*edits, Replacement(len(self.text), len(self.text), "")]:
            first = self.line_of(start)
            last = self.line_of(end)
            origins += range(self.line_of(position) + 1, first + 1)
            origins += [min(first + offset + 1, last) for offset in range(replacement.count("\n"))]
            parts += [self.text[position:start], replacement]
            position = end
        return EditedText("".join(parts), origins)
