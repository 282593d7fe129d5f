"""Drawing a risk surface from above."""

import numpy as np

from tutor.core.view import Series, Surface
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.styles import SHADES, TINTS, Glyphs
from tutor.render.charts.tiles import resampled

RING = "."  # fills every other band, in place of contours


def draw_surface(canvas: Canvas, surface: Surface, is_tinted: bool) -> None:
    """Tint each cell by its band of height, or else stipple the lowest band and mark the rings."""
    if not surface.heights.size:
        return
    heights = np.fmax(np.fmin(surface.heights, len(SHADES)), 0)  # fmin takes NaN for high ground
    bands = np.minimum(resampled(heights, canvas).astype(np.intp), len(SHADES) - 1)
    if is_tinted:
        canvas.tints = TINTS.index(SHADES[0]) + bands
        return
    canvas.put(bands == 0, canvas.code_of("stipple"), "stipple")
    if canvas.glyphs != "braille":
        canvas.put((bands > 0) & (bands % 2 == 0), ord(RING), "stipple")


def without_contours(drawn: tuple[Series, ...], glyphs: Glyphs) -> tuple[Series, ...]:
    """Leave out a surface's contours where there is no braille: a cell thick, they would run together."""
    return drawn if glyphs == "braille" else tuple(series for series in drawn if series.role != "ghost")
