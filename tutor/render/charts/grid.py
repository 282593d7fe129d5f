"""A picture made of text, such as a matrix, at a given size."""

from rich.cells import cell_len

from tutor.core.text import Line, Span
from tutor.core.view import Grid
from tutor.render.charts.styles import Glyphs, lettered
from tutor.render.charts.tally import tally_lines


def grid_lines(grid: Grid, width: int, height: int, glyphs: Glyphs) -> list[Line]:
    """Set a grid under its title. Rows and columns that don't fit are left out whole, and an ellipsis says so."""
    if grid.is_tally:
        return tally_lines(grid, width, height, glyphs)
    ellipsis = lettered("…", glyphs)
    more: Span = (ellipsis, "muted")
    rows = [[(lettered(text, glyphs), str(role)) for text, role in row] for row in grid.rows[:height]]
    if len(rows) >= height:
        rows[max(0, height - 2) :] = [[more]]

    count = max(map(len, rows), default=0)
    widths = [max(cell_len(row[column][0]) for row in rows if column < len(row)) for column in range(count)]
    shown = _columns_that_fit(widths, width, len(ellipsis))
    is_roomy = shown == count and sum(widths) + 2 * count <= width
    gap = 2 if is_roomy else 1

    lines: list[Line] = [((lettered(grid.title, glyphs), "strong"),)]
    for row in rows:
        spans: list[Span] = []
        for column, (text, role) in enumerate(row[:shown]):
            room = widths[column] + gap if column else widths[column]
            spans.append((" " * (room - cell_len(text)) + text, role))
        if len(row) > shown:
            spans += [(" ", ""), more]
        lines.append(tuple(spans))
    return lines


def _columns_that_fit(widths: list[int], width: int, ellipsis_width: int) -> int:
    """Count the leading columns that fit, a space apart, with an ellipsis after them if any are left out."""
    if sum(widths) + len(widths) - 1 <= width:
        return len(widths)
    shown = len(widths) - 1
    while shown > 0 and sum(widths[:shown]) + shown + ellipsis_width > width:
        shown -= 1
    return shown
