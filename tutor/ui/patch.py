"""The fewest bytes that turn one frame into the next. Textual would send whole rows."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rich.cells import cell_len

from tutor.text import Line, text_of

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
    old, new = _cells(before), _cells(after)
    if old is None or new is None:
        return [(0, after)]
    spans: list[list[int]] = []
    for x in [x for x, cell in enumerate(new) if cell != old[x]]:
        if spans and x - spans[-1][1] < _SHORT_GAP:
            spans[-1][1] = x + 1
        else:
            spans.append([x, x + 1])
    return [(start, new[start:end]) for start, end in spans]


@lru_cache(maxsize=256)
def _cells(line: Line) -> list[Cell] | None:
    """None if the row has a wide or combining character: terminals disagree on those, so it is sent whole."""
    if not all(map(_is_one_cell, set(text_of(line)))):
        return None
    cells: list[Cell] = []
    for text, style in line:
        blank = (" ", style) if _shows_on_blank(style) else _BLANK
        cells += [blank if character == " " else (character, style) for character in text]
    return cells


def _shows_on_blank(style: str) -> bool:
    return "selected" in style or "link" in style


@lru_cache(maxsize=1024)
def _is_one_cell(character: str) -> bool:
    return cell_len(character) == 1
