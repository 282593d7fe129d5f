"""Drawing each shape of series on a canvas."""

import numpy as np

from tutor.core.numbers import ZERO
from tutor.core.view import Array, Series
from tutor.render.charts.backend.raster import BLANK, CodePoints
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.dots import packed
from tutor.render.charts.geometry import BoolArray, clipped, runs, thinned
from tutor.render.charts.piles import draw_piles, needs_piles
from tutor.render.charts.styles import CROWD, NO_DOTS, RANKS, STYLES, SeriesStyle

CROWDED = 0.2  # the share of cells from which a sample's dots are drawn small
BEHIND_CURVES = RANKS["ghost"] - 0.5  # the rank of a sample's dots once they outnumber the columns
NEARLY_ZERO = 0.01  # what is below a log frame goes in the row for ≈0 only if it is also below this
ROOM_TO_JOIN = 4  # columns between the points of a trend
_LEFT_DOTS = 0x2847  # the braille block, and the dots of a cell's left column
_RIGHT_DOTS = 0x28B8  # likewise, its right column
_INSIDE = np.s_[1:-1, 1:-1]  # of cells with a border


def draw_series(canvas: Canvas, series: Series) -> None:
    match STYLES[series.role].shape:
        case "band":
            _draw_band(canvas, series)
        case "level" if series.is_bent_rule:
            _draw_curve(canvas, series)
        case "level":
            _draw_levels(canvas, series)
        case "cursor":
            _draw_cursors(canvas, series)
        case "curve":
            _draw_curve(canvas, series)
        case "dots" if needs_piles(canvas, series):
            draw_piles(canvas, series)
        case "dots":
            _draw_dots(canvas, series)
        case "trend":
            _draw_dots(canvas, series)
            _join_dots(canvas, series)


def _draw_band(canvas: Canvas, series: Series) -> None:
    if not series.x.size:
        return
    x, bottom = canvas.place(series)
    columns = np.arange(canvas.width) + 0.5
    low = np.interp(columns, x, bottom, left=np.nan, right=np.nan)
    high = np.interp(columns, x, canvas.up.place(series.top), left=np.nan, right=np.nan)
    rows = np.arange(canvas.height)[:, None]
    canvas.put((rows + 1 > low) & (rows <= high) & (high > low), canvas.code_of(series.role), series.role)


def _draw_levels(canvas: Canvas, series: Series) -> None:
    where = np.zeros(canvas.shape, dtype=bool)
    for value in series.y.tolist():
        row = height_of(canvas, value)
        if 0 <= row < canvas.height:
            where[int(row)] = True
    canvas.put(where, canvas.code_of(series.role), series.role)


def _draw_cursors(canvas: Canvas, series: Series) -> None:
    where = np.zeros(canvas.shape, dtype=bool)
    for column in map(canvas.across.place_one, series.x.tolist()):
        if 0 <= column < canvas.width:
            where[:, int(column)] = True
    canvas.put(where, canvas.code_of(series.role), series.role)


def _draw_curve(canvas: Canvas, series: Series) -> None:
    points = np.array([canvas.across.place(series.x), heights(canvas, series.y, beneath=np.nan)])
    codes = _line_through(canvas, points, STYLES[series.role].marker(canvas.glyphs))
    inked = codes != BLANK
    if canvas.glyphs == "braille" and series.role == "truth":  # dotted
        is_upright = codes == _RIGHT_DOTS  # such a line has no dots on the left to keep
        codes = np.where(is_upright, codes, codes & np.uint32(_LEFT_DOTS))
        inked &= codes != NO_DOTS
    elif canvas.glyphs == "braille" and series.role in ("rival", "contender"):  # dashed
        inked &= (np.arange(canvas.width) + np.arange(canvas.height)[:, None]) % 3 != 2
    canvas.put(inked, codes, series.role)
    if series.role == "residual" and canvas.glyphs == "braille":
        canvas.add_dots(codes, "fit")
    if series.role not in ("ghost", "earlier", "residual"):
        _mark_exits(canvas, points, series.role)


def _mark_exits(canvas: Canvas, points: Array, role: str) -> None:
    """Mark where a curve leaves by the top or the bottom, or all along it if it never comes in."""
    leaving = (points[1] < 0) | (points[1] > canvas.height)
    if not leaving.any():
        return
    inside = (points[1] >= 0) & (points[1] <= canvas.height)
    if inside.any():
        is_beside_inside = np.zeros(inside.size, dtype=bool)
        is_beside_inside[:-1] = inside[1:]
        is_beside_inside[1:] |= inside[:-1]
        leaving &= is_beside_inside
    mark_edges(canvas, canvas.cells_of(points[:, leaving]), role)


def _draw_dots(canvas: Canvas, series: Series) -> None:
    role = series.role
    points = canvas.place(series)
    if canvas.up.first:
        _sort_out_low_dots(canvas, series, points)
    filled = canvas.cells_of(points)
    cells = filled[_INSIDE]
    count = np.count_nonzero(cells)

    is_sample = role in ("data", "fresh")
    is_crowd = is_sample and count > CROWDED * cells.size
    rank = BEHIND_CURVES if is_crowd or (is_sample and count > canvas.width) else None
    style = CROWD if is_crowd else STYLES[role]
    codes = _dots_in(canvas, cells, style)
    if role == "test":
        codes = np.where(canvas.showing("train") & cells, np.uint32(canvas.code_of("both")), codes)
    elif role == "class1":
        canvas.put(canvas.showing("class0") & cells, canvas.code_of("both"), "both")
    canvas.put(codes != BLANK, codes, role, rank)
    if np.count_nonzero(filled) > count:
        mark_edges(canvas, filled, role, rank)


def _dots_in(canvas: Canvas, cells: BoolArray, style: SeriesStyle) -> CodePoints:
    """Fill cells with a glyph. Risks are plotted, like curves, while a sample's many points are only stamped."""
    glyph = style.glyph(canvas.glyphs)
    return canvas.rasterise(runs(cells), glyph) if style.shape == "trend" else packed(cells, glyph)


def _sort_out_low_dots(canvas: Canvas, series: Series, points: Array) -> None:
    """Move the dots that are under a log frame. Zero has its own row, and the rest are marked as being below."""
    is_under = points[1] < 1
    is_far_from_zero = is_under & (series.y >= NEARLY_ZERO)
    if is_far_from_zero.any():
        on_edge = points[:, is_far_from_zero]
        on_edge[1] = 1.5
        _, below, _, _ = STYLES[series.role].arrows(canvas.glyphs)
        canvas.put(canvas.cells_of(on_edge)[_INSIDE], below, series.role)
    points[1, is_under] = -1
    points[1, np.abs(series.y) < ZERO] = 0.5
    points[1, is_far_from_zero] = np.nan


def _join_dots(canvas: Canvas, series: Series) -> None:
    """Draw a fine line behind a trend's dots, if they are far enough apart to need one."""
    if canvas.glyphs != "braille" or not 1 < series.x.size <= canvas.width:
        return
    columns = canvas.across.place(series.x)
    if np.diff(columns).min() >= ROOM_TO_JOIN:
        points = np.array([columns, heights(canvas, series.y, beneath=1.01)])
        codes = _line_through(canvas, points, "braille")
        canvas.put(codes != BLANK, codes, series.role, rank=RANKS["ghost"])


def mark_edges(canvas: Canvas, filled: BoolArray, role: str, rank: float | None = None) -> None:
    """Mark what is in the border of `filled`, at the edge that it left by."""
    above, below, left, right = STYLES[role].arrows(canvas.glyphs)
    codes = np.zeros(canvas.shape, dtype=np.uint32)
    codes[filled[1:-1, 0], 0] = left
    codes[filled[1:-1, -1], -1] = right
    codes[0, filled[0, 1:-1]] = below
    codes[-1, filled[-1, 1:-1]] = above
    canvas.put(codes != 0, codes, role, rank)


def _line_through(canvas: Canvas, points: Array, marker: str) -> CodePoints:
    return canvas.rasterise(thinned(clipped(points, canvas.width, canvas.height)), marker)


def heights(canvas: Canvas, values: Array, beneath: float) -> Array:
    """Place values on the y axis. With a row for ≈0, what is under the frame goes there, or else to `beneath`."""
    places = canvas.up.place(values)
    if not canvas.up.first:
        return places
    return np.where(places < 1, np.where(values < NEARLY_ZERO, 0.5, beneath), places)


def height_of(canvas: Canvas, value: float) -> float:
    """Place one value as `heights` does, with NaN for what is under the frame and not ≈0."""
    place = canvas.up.place_one(value)
    if canvas.up.first and place < 1:
        return 0.5 if value < NEARLY_ZERO else np.nan
    return place
