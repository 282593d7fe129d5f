"""Matrices and cases, from cells that are already drawn."""

from collections.abc import Sequence
from itertools import zip_longest

from tutor.render.typeset.latex.environments import FENCES
from tutor.render.typeset.tall.box import Box, beside, blank, parted_rows, piled, widened
from tutor.render.typeset.tall.signs import tall_bracket

_COLUMN_GAP = 2


def tall_grid(name: str, cells: Sequence[Sequence[Box]], ascii_only: bool) -> Box:
    """Draw an environment of two rows or more between its brackets, with the baseline at its middle."""
    is_cases = name == "cases"
    widths = [max(cell.width for cell in column) for column in zip_longest(*cells, fillvalue=blank(0))]
    rows = []
    for row in cells:
        boxes = []
        for cell, width in zip(row, widths, strict=False):
            boxes += [blank(_COLUMN_GAP), widened(cell, width, "left" if is_cases else "right")]
        rows.append(beside(boxes[1:]))
    body = piled(parted_rows(rows), align="left")
    body = body._replace(above=(len(body.lines) - 1) // 2)
    opening, closing = (tall_bracket(bracket, body.above, body.below, ascii_only) for bracket in FENCES[name])
    return beside([opening, blank(1), body] if is_cases else [opening, body, closing])
