"""The fewest bytes that turn one frame into the next. Textual would send whole rows."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, compress, count, zip_longest
from operator import ne

from tutor.core.text import Line, Span, is_simple, text_of

Cell = tuple[str, str]  # a character and its style
_BLANK = (" ", "")
_SHORT_GAP = 6  # a gap shorter than a cursor movement is cheaper to write out


def patch(old: Sequence[Line], new: Sequence[Line], codes: Callable[[str], str]) -> str:
    """`codes` gives the escape sequence that selects a style. Both frames have the same size."""
    parts, pen, is_plain = [], None, False
    for y, (before, after) in enumerate(zip(old, new, strict=True)):
        if before == after:
            continue
        for x, cells in _changes(before, after):
            parts.append(f"\x1b[{y + 1};{x + 1}H")
            for cell in cells:
                if not (is_plain and cell is _BLANK) and (wanted := codes(cell[1])) != pen:
                    pen, is_plain = wanted, not _shows_on_blank(cell[1])
                    parts.append(pen)
                parts.append(cell[0])
    return "".join(parts) + "\x1b[0m" * bool(parts)


def _changes(before: Line, after: Line) -> list[tuple[int, Sequence[Cell]]]:
    if not (is_simple(text_of(before)) and is_simple(text_of(after))):
        return [(0, after)]  # terminals disagree on wide and combining characters, so such a row is sent whole
    same = next(index for index, (one, other) in enumerate(zip_longest(before, after)) if one != other)
    left, old, new = len(text_of(after[:same])), _cells(before[same:]), _cells(after[same:])
    spans: list[list[int]] = []
    for x in compress(count(), map(ne, old, new)):
        if spans and x - spans[-1][1] < _SHORT_GAP:
            spans[-1][1] = x + 1
        else:
            spans.append([x, x + 1])
    return [(left + start, new[start:end]) for start, end in spans]


def _cells(line: Line) -> list[Cell]:
    return list(chain.from_iterable(map(_span_cells, line)))


@lru_cache(maxsize=512)
def _span_cells(span: Span) -> list[Cell]:
    text, style = span
    blank = (" ", style) if _shows_on_blank(style) else _BLANK
    return [blank if character == " " else (character, style) for character in text]


def _shows_on_blank(style: str) -> bool:
    return "selected" in style or "link" in style
