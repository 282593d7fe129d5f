"""Line breaking. Every space is a place to break, at a cost; a dearer one is used only where the cheaper won't do."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate

from rich.cells import cell_len, chop_cells

from tutor.core.text import Line, Span, printable

UNLIMITED = 10**9  # the width of text that is read aloud


class Cost(IntEnum):
    WORD = 0
    CLAUSE = 1  # between formulas that stand side by side
    CONDITION = 2  # at a set's colon, or at words within it
    RELATION = 3
    TERM = 4
    IN_SET = 4  # added to the four above, inside a set's braces
    SPOILS = 10  # from here on a break falls inside a term: the last resort


Run = tuple[str, str, int]  # text, style, and the cost of breaking at its spaces
_Gap = tuple[int, int, int]  # start, end, cost
_Piece = tuple[int, int, bool]  # start, end, and whether it begins a line
_CLAUSES = (Cost.CLAUSE, Cost.CLAUSE + Cost.IN_SET, Cost.CONDITION + Cost.IN_SET)
_UNSPACED = "\u3041-\u30ff\u3400-\u9fff"  # Chinese and Japanese, which break between any two letters
_SPACES = re.compile(" +")


def wrap(line: Line, width: int) -> tuple[Line, ...]:
    """Word-wrap styled text. A newline in it starts a new line."""
    return tuple(flow([(printable(text), style, Cost.WORD) for text, style in line], width)) if width > 0 else ()


def flow(runs: Sequence[Run], width: int, hang: int = 0) -> list[Line]:
    """Fill lines, indenting each continuation by `hang`."""
    text = "".join([run[0] for run in runs])
    ends = list(accumulate([len(run[0]) for run in runs]))
    lines: list[Line] = []
    start = 0
    for paragraph in text.split("\n"):
        end = start + len(paragraph.rstrip(" "))
        if cell_len(text[start:end]) <= width:
            lines.append(_cut(runs, ends, start, end))
        else:
            gaps = [
                (*gap.span(), runs[bisect_right(ends, gap.start())][2] if gap[0] else Cost.WORD)
                for gap in _gap_pattern(paragraph).finditer(text, start, end)
                if gap.end() > start
            ]
            pieces = _fitting_pieces(text, start, end, gaps, width - hang)
            for row, (left, right) in enumerate(_filled_lines(text, pieces, width, hang)):
                # Only a wide character in a column of one can still be too wide.
                line = _cut(runs, ends, left, right) if cell_len(text[left:right]) <= width else (("?", ""),)
                lines.append(indented(line, hang if row else 0))
        start += len(paragraph) + 1
    return lines


def has_unspaced_script(text: str) -> bool:
    """Say whether a text holds Chinese or Japanese."""
    return not text.isascii() and any(_UNSPACED[0] <= character <= _UNSPACED[-1] for character in set(text))


def _gap_pattern(text: str) -> re.Pattern[str]:
    if not has_unspaced_script(text):  # its pattern takes milliseconds to compile
        return _SPACES
    return re.compile(rf" +|(?<=[{_UNSPACED}])(?=\w)|(?<=[\w)，。、：；）])(?=[{_UNSPACED}])")


def indented(line: Line, by: int) -> Line:
    return ((" " * by, ""), *line) if by and line else line


def widest_unit(runs: Sequence[Run]) -> int:
    """Give the least width at which no word or term has to be broken."""
    return widest_word("".join([text if cost < Cost.SPOILS else text.replace(" ", "_") for text, _, cost in runs]))


def widest_word(text: str) -> int:
    """Give the least width at which a text can be broken at its spaces alone."""
    return max(map(cell_len, _gap_pattern(text).split(text.replace("\n", " "))))


def _fitting_pieces(
    text: str, start: int, end: int, gaps: list[_Gap], width: int, begins_line: bool = False
) -> Iterator[_Piece]:
    """Yield ranges of the text that each fit the width, split at the cheapest gaps that achieve it."""
    if not gaps:
        for part in chop_cells(text[start:end], width) or [text[start:end]]:
            yield start, start + len(part), begins_line
            start += len(part)
        return
    cheapest = min([gap[2] for gap in gaps])
    inner: list[_Gap] = []
    is_first = True
    for gap in [*gaps, (end, end, cheapest)]:
        if gap[2] != cheapest:
            inner.append(gap)
            continue
        if cell_len(text[start : gap[0]]) <= width:
            yield start, gap[0], begins_line
        else:  # a clause that must itself be broken reads best from a line's start
            is_later_clause = not is_first and cheapest in _CLAUSES
            yield from _fitting_pieces(text, start, gap[0], inner, width, begins_line or is_later_clause)
        start = gap[1]
        inner = []
        begins_line = is_first = False


def _filled_lines(text: str, pieces: Iterator[_Piece], width: int, hang: int) -> Iterator[tuple[int, int]]:
    """Yield the range of each line, filled with as many pieces as fit."""
    left, right, _ = next(pieces)
    used = cell_len(text[left:right])
    room = width
    for start, end, begins_line in pieces:
        size = cell_len(text[start:end])
        used += start - right + size
        if used > room or begins_line:
            if right > left:
                yield left, right
            left = start
            used = size
            room = width - hang
        right = end
    yield left, right


def _cut(runs: Sequence[Run], ends: list[int], start: int, end: int) -> Line:
    """Give the spans of a range of the text, with neighbours of one style joined."""
    spans: list[Span] = []
    index = bisect_right(ends, start)
    while start < end:
        text, style, _ = runs[index]
        offset = ends[index] - len(text)
        part = text[start - offset : end - offset]
        if spans and spans[-1][1] == style:
            spans[-1] = (spans[-1][0] + part, style)
        elif part:
            spans.append((part, style))
        start = ends[index]
        index += 1
    return tuple(spans)
