"""Drawing risks as braille lines, with markers at the present setting only. It takes colour to tell the lines apart."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tutor.core.view import Array, Series
from tutor.render.charts.backend.raster import BLANK, CodePoints, rasterise
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.geometry import clipped, thinned
from tutor.render.charts.series import NEARLY_ZERO, height_of, heights, mark_edges
from tutor.render.charts.styles import DOTS_PER_ROW, NO_DOTS, RANKS, STYLES

MARKER_RANK = RANKS["mark"] - 0.5
RULE_KEYS = {"floor": "⠒ ⠒", "level": "⠒⠒"}  # for the legend
_DOT_ROWS = (0xC0, 0x24, 0x12, 0x09)  # the bits of a braille cell, from the bottom up


def draw_fine_lines(canvas: Canvas, trends: Sequence[Series], present: float) -> None:
    """Draw each trend as a line, with an arrow wherever it is beyond the frame and its marker at x = `present`."""
    places = [_places(canvas, series) for series in trends]
    _draw_merged(canvas, [_line(canvas, points) for points in places], [series.role for series in trends])
    for series, points in zip(trends, places, strict=True):
        _draw_arrows(canvas, series, points)

    column = canvas.across.place_one(present)
    training_row = None
    for series in trends:
        height = height_of(canvas, series.value_at(present))
        if 0 <= column < canvas.width and 0 <= height < canvas.height:
            row = int(height)
            is_both = series.role == "test" and row == training_row
            glyph = canvas.code_of("both" if is_both else series.role)
            canvas.put_one(row, int(column), glyph, series.role, MARKER_RANK)
            if series.role == "train":
                training_row = row


def draw_fine_rules(canvas: Canvas, series: Series) -> None:
    """Draw a floor or a level at its own row of dots. In the middle of a cell it could seem to cross a line."""
    columns = np.s_[::2] if series.role == "floor" else np.s_[:]  # a floor is dashed
    codes = np.zeros(canvas.shape, dtype=np.uint32)
    if series.is_bent_rule:
        line = _line(canvas, np.array([canvas.across.place(series.x), heights(canvas, series.y, beneath=np.nan)]))
        codes[:, columns] = np.where(line == BLANK, 0, line)[:, columns]
        canvas.put(codes != 0, codes, series.role)
        return
    for value in series.y.tolist():
        height = height_of(canvas, value)
        if 0 <= height < canvas.height:
            row, dot = divmod(int(height * DOTS_PER_ROW), DOTS_PER_ROW)
            codes[row, columns] |= NO_DOTS | _DOT_ROWS[dot]
    canvas.put(codes != 0, codes, series.role)


def _places(canvas: Canvas, series: Series) -> Array:
    return np.array([canvas.across.place(series.x), heights(canvas, series.y, beneath=1.01)])


def _line(canvas: Canvas, points: Array) -> CodePoints:
    return _line_within(points.tobytes(), canvas.width, canvas.height)


@lru_cache(maxsize=16)  # turning the knob that the chart runs along moves no line
def _line_within(places: bytes, width: int, height: int) -> CodePoints:
    points = np.frombuffer(places).reshape(2, -1)
    # Each point is doubled, so that one with a gap on both sides is still a segment, and is drawn.
    if np.isnan(points).any():
        points = np.repeat(points, 2, axis=1)
    line = clipped(points, width, height)
    if line.starts.size > 2 * width:
        line = thinned(line)
    return rasterise(line, "braille", width, height)


def _draw_merged(canvas: Canvas, lines: Sequence[CodePoints], roles: Sequence[str]) -> None:
    """Give each cell the dots of all its lines, and the colour of the last.

    Where that line covers the others dot for dot they take turns, so that none seems to have ended.
    """
    merged = np.full(canvas.shape, NO_DOTS, dtype=np.uint32)
    is_turn = np.arange(canvas.width) % 2 == 0
    for codes, role in zip(lines, roles, strict=True):
        inked = codes != BLANK
        gives_way = (codes == merged) & is_turn
        np.bitwise_or(merged, codes, out=merged, where=inked)
        canvas.put(inked & ~gives_way, merged, role)


def _draw_arrows(canvas: Canvas, series: Series, points: Array) -> None:
    is_beyond = (points[1] < 0) | (points[1] >= canvas.height) | (points[0] >= canvas.width)
    if is_beyond.any():
        mark_edges(canvas, canvas.cells_of(points[:, is_beyond]), series.role)
    if canvas.up.first:
        is_under = (canvas.up.place(series.y) < 1) & (series.y >= NEARLY_ZERO)
        _, below, _, _ = STYLES[series.role].arrows(canvas.glyphs)
        if is_under.any():
            canvas.put(canvas.cells_of(points[:, is_under])[1:-1, 1:-1], below, series.role)
