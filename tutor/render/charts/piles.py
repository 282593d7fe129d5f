"""Drawing labels of 0 and 1 as piles, since a row that is full says nothing of how common its label is."""

import numpy as np

from tutor.core.view import Series
from tutor.render.charts.backend.raster import BLANK
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.dots import packed
from tutor.render.charts.styles import CROWD, DOTS_PER_ROW, RANKS

TALLEST = 0.36  # of the chart's height
PILE_RANK = RANKS["band"] + 0.5


def needs_piles(canvas: Canvas, series: Series) -> bool:
    """Say whether there are labels enough to hide one another."""
    return series.is_binary and series.x.size > canvas.width


def draw_piles(canvas: Canvas, series: Series) -> None:
    """Pile each column's 0s up from the bottom, and hang its 1s from the top, to one scale."""
    columns = canvas.across.place(series.x)
    is_inside = (columns >= 0) & (columns < canvas.width)
    zeros, ones = (
        np.bincount(columns[is_inside & (series.y == label)].astype(np.intp), minlength=canvas.width)
        for label in (0, 1)
    )
    rows = np.arange(canvas.height * DOTS_PER_ROW)[:, None]
    per_point = min(1.0, TALLEST * rows.size / max(1, zeros.max(), ones.max()))
    filled = (rows < zeros * per_point) | (rows[::-1] < ones * per_point)
    if canvas.glyphs == "braille":
        codes = packed(filled.repeat(2, axis=1), "braille")
    else:
        faint = ord(CROWD.glyph(canvas.glyphs))
        full = canvas.code_of(series.role)
        by_depth = np.array([BLANK, faint, faint, full, full], dtype=np.uint32)
        codes = by_depth[filled.reshape(canvas.height, DOTS_PER_ROW, canvas.width).sum(axis=1)]
    canvas.put(codes != BLANK, codes, series.role, PILE_RANK)
