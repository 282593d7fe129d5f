"""Displays in two dimensions: limits under their operators, stacked fractions, labelled braces and matrices."""

from collections.abc import Sequence
from functools import lru_cache

from tutor.core.text import Line
from tutor.render.typeset.latex.atoms import Atom, CellRow, Kind
from tutor.render.typeset.latex.conversion import convert
from tutor.render.typeset.latex.grids import with_rows_joined
from tutor.render.typeset.tall.box import Box, beside, blank, finished_lines, parted_rows, piled
from tutor.render.typeset.tall.row import RowDrawer, Stacking

MAX_ROWS = 6  # a page at 80x24 has about 8, and a formula stays with its sentence


@lru_cache(maxsize=512)
def drawings(source: str, ascii_only: bool) -> tuple[tuple[Line, ...], ...]:
    """Draw a sound formula in each way that is not too tall, with the best first. None of them can be broken."""
    rows = convert(source, True, ascii_only).cells
    try:
        drawn = {stacking: _display(rows, RowDrawer(stacking, ascii_only)) for stacking in Stacking}
    except RecursionError:
        return ()
    if len(drawn[Stacking.EVERYTHING]) > len(drawn[Stacking.USUAL]):  # a half is not worth a row
        del drawn[Stacking.EVERYTHING]
    if source.lstrip().startswith(r"\textstyle"):
        drawn = {stacking: lines for stacking, lines in drawn.items() if stacking <= Stacking.SPARING}
    most_rows = max(MAX_ROWS, len(drawn[Stacking.NOTHING]))  # a matrix or a derivation may be taller by itself
    return tuple(drawn[stacking] for stacking in sorted(drawn, reverse=True) if len(drawn[stacking]) <= most_rows)


def _display(rows: Sequence[CellRow], drawer: RowDrawer) -> tuple[Line, ...]:
    """Draw rows one below another, aligned at their first &."""
    left_widths = [drawer.row(row[0]).width if len(row) > 1 else 0 for row in rows]
    margin = max(left_widths, default=0)
    boxes: list[Box] = []
    for row, left_width in zip(rows, left_widths, strict=True):
        atoms = with_rows_joined([row])
        indent = margin - left_width if len(row) > 1 else 0
        if len(row) > 1 and not row[0] and margin:  # spaced as though the left side were there
            atoms = (Atom(Kind.ORDINARY, " " * margin), *atoms)
            indent = 0
        boxes.append(beside([blank(indent), drawer.row(atoms)]))
    return finished_lines(piled(parted_rows(boxes), align="left")) if boxes else ()
