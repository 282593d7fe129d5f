"""A grid of outcomes, one mark each, set in rows as short as will show them all."""

from math import ceil

from tutor.core.text import Line
from tutor.core.view import Grid
from tutor.render.charts.styles import Glyphs, lettered

ROW_STEP = 5  # rows are a multiple of this long, so that they can be counted


def tally_lines(grid: Grid, width: int, height: int, glyphs: Glyphs) -> list[Line]:
    """Set the marks under their title, as far apart as there is room for."""
    marks = [(lettered(text, glyphs), str(role)) for row in grid.rows for text, role in row]
    fewest = ceil(len(marks) / max(1, height - 1) / ROW_STEP) * ROW_STEP
    per_row = max(fewest, 2 * ROW_STEP)
    pitch = min(max(width // per_row, 1), 3)
    lines: list[Line] = [((lettered(grid.title, glyphs), "strong"),)]
    for start in range(0, len(marks), per_row):
        lines.append(tuple((text.ljust(pitch), role) for text, role in marks[start : start + per_row]))
    return lines
