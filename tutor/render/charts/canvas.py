"""The inside of a chart: series laid over one another."""

from itertools import pairwise

import numpy as np

from tutor.core.numbers import ZERO
from tutor.core.text import Line
from tutor.core.view import Array, Role, Series
from tutor.render.charts.geometry import Flags, clipped, filled_cells, runs, thinned
from tutor.render.charts.looks import BOTH_RISKS, CROWD, LOOKS, Glyphs, Look
from tutor.render.charts.raster import BLANK, Codes, rasterise
from tutor.render.charts.scale import Scale

_ROLES = list(LOOKS)
_LEFT_DOTS = 0x2847  # the braille block, and the dots of a cell's left column
_NO_DOTS = 0x2800
CROWDED = 0.2  # the share of cells from which dots are drawn small
BEHIND_CURVES = _ROLES.index("ghost") - 0.5  # the rank of dots that outnumber the columns
NEARLY_ZERO = 0.01  # what is below a log frame goes in the row for ≈0 only if it is also below this
ROOM_TO_JOIN = 4  # columns between the points of a trend


class Canvas:
    """Each cell shows the series of highest rank that reaches it. Row 0 is the lowest."""

    def __init__(self, across: Scale, up: Scale, glyphs: Glyphs) -> None:
        self.across, self.up, self.glyphs = across, up, glyphs
        self.width, self.height = across.cells, up.cells
        self.codes = np.full((self.height, self.width), BLANK, dtype=np.uint32)
        self.roles = np.zeros(self.codes.shape, dtype=np.intp)
        self.ranks = np.full(self.codes.shape, -1.0)

    def add(self, series: Series) -> None:
        look = LOOKS[series.role]
        match look.shape:
            case "band":
                self._band(series, look)
            case "level" | "cursor":
                self._rules(series, look)
            case "curve":
                self._curve(series, look)
            case _:
                self._dots(series, look)

    def lines(self) -> list[Line]:
        """From the top down. A blank takes the style to its left, which makes for few spans."""
        codes, roles = self.codes[::-1].ravel(), self.roles[::-1].ravel()
        text = codes.astype("<u4").tobytes().decode("utf-32-le")
        inked = np.flatnonzero(codes != BLANK)
        changes = inked[np.flatnonzero(np.diff(roles[inked], prepend=-1))]
        styles = dict(zip(changes.tolist(), roles[changes].tolist(), strict=True))
        cuts = sorted({*styles, *range(0, codes.size + 1, self.width)})
        lines: list[list[tuple[str, str]]] = [[] for _ in range(self.height)]
        role = 0
        for start, end in pairwise(cuts):
            role = styles.get(start, role)
            lines[start // self.width].append((text[start:end], _ROLES[role]))
        return [tuple(line) for line in lines]

    def _put(self, where: Flags, codes: Codes | int, role: Role, rank: float | None = None) -> None:
        index = _ROLES.index(role)
        rank = index if rank is None else rank
        where = where & (self.ranks <= rank)
        np.copyto(self.codes, codes, where=where)
        self.roles[where], self.ranks[where] = index, rank

    def _points(self, series: Series) -> Array:
        return np.array([self.across.place(series.x), self.up.place(series.y)])

    def _heights(self, values: Array, beneath: float) -> Array:
        """Places on the y axis. With a row for ≈0, what is under the frame goes there, or else to `beneath`."""
        places = self.up.place(values)
        return np.where(places < 1, np.where(values < NEARLY_ZERO, 0.5, beneath), places) if self.up.first else places

    def _band(self, series: Series, look: Look) -> None:
        x, low, high = *self._points(series), self.up.place(series.top)
        if x.size:
            columns, rows = np.arange(self.width) + 0.5, np.arange(self.height)[:, None]
            low, high = (np.interp(columns, x, edge, left=np.nan, right=np.nan) for edge in (low, high))
            self._put((rows + 1 > low) & (rows <= high) & (high > low), ord(look.glyph(self.glyphs)), series.role)

    def _rules(self, series: Series, look: Look) -> None:
        is_level = look.shape == "level"
        scale, values = (self.up, series.y) if is_level else (self.across, series.x)
        where = np.zeros(self.codes.shape, dtype=bool)
        for place in (self._heights(values, np.nan) if is_level else scale.place(values)).tolist():
            if 0 <= place < scale.cells:
                (where if is_level else where.T)[int(place)] = True
        self._put(where, ord(look.glyph(self.glyphs)), series.role)

    def _line(self, points: Array, marker: str) -> Codes:
        return rasterise(thinned(clipped(points, self.width, self.height)), marker, self.width, self.height)

    def _curve(self, series: Series, look: Look) -> None:
        points = np.array([self.across.place(series.x), self._heights(series.y, np.nan)])
        codes = self._line(points, look.marker(self.glyphs))
        inked = codes != BLANK
        if self.glyphs == "braille" and series.role == "truth":
            codes = codes & np.uint32(_LEFT_DOTS)
            inked &= codes != _NO_DOTS
        elif self.glyphs == "braille" and series.role == "rival":
            inked &= (np.arange(self.width) + np.arange(self.height)[:, None]) % 3 != 2
        self._put(inked, codes, series.role)
        if series.role != "ghost":
            outside = (points[1] < 0) | (points[1] > self.height)
            inside = (points[1] >= 0) & (points[1] <= self.height)
            leaving = outside & (np.append(inside[1:], False) | np.append(False, inside[:-1]) | (not inside.any()))
            if leaving.any():
                self._edges(filled_cells(points[:, leaving], self.width, self.height), series.role, look)

    def _dots(self, series: Series, look: Look) -> None:
        points = self._points(series)
        if self.up.first:  # zero has its own row, and whatever else is below the frame is marked as such
            is_far_from_zero = (points[1] < 1) & (series.y >= NEARLY_ZERO)
            if is_far_from_zero.any():
                on_edge = points[:, is_far_from_zero]
                on_edge[1] = 1.5
                self._put(
                    filled_cells(on_edge, self.width, self.height)[1:-1, 1:-1], self._arrows(look)[1], series.role
                )
            points[1] = np.where(np.abs(series.y) < ZERO, 0.5, np.where(points[1] < 1, -1, points[1]))
            points[1, is_far_from_zero] = np.nan
        filled = filled_cells(points, self.width, self.height)
        cells, role = filled[1:-1, 1:-1], series.role
        count = np.count_nonzero(cells)
        is_crowd = role in ("data", "fresh") and count > CROWDED * cells.size
        rank = BEHIND_CURVES if is_crowd or (role in ("data", "fresh") and count > self.width) else None
        codes = rasterise(runs(cells), (CROWD if is_crowd else look).glyph(self.glyphs), self.width, self.height)
        if role == "test":
            shared = self.codes == ord(LOOKS["train"].glyph(self.glyphs))
            codes = np.where(shared & cells, np.uint32(ord(BOTH_RISKS.glyph(self.glyphs))), codes)
        self._put(codes != BLANK, codes, role, rank)
        if np.count_nonzero(filled) > count:
            self._edges(filled, role, look, rank)
        is_spaced = 1 < series.x.size <= self.width and np.diff(points[0]).min() >= ROOM_TO_JOIN
        if look.shape == "trend" and self.glyphs == "braille" and is_spaced:
            points[1] = self._heights(series.y, 1.01)
            codes = self._line(points, "braille")
            self._put(codes != BLANK, codes, role, rank=_ROLES.index("ghost"))

    def _arrows(self, look: Look) -> list[int]:
        return list(map(ord, "^v<>" if self.glyphs == "ascii" else look.edges + "◂▸"))

    def _edges(self, filled: Flags, role: Role, look: Look, rank: float | None = None) -> None:
        """Mark what is in the border of `filled`, at the edge that it left by."""
        above, below, left, right = self._arrows(look)
        codes = np.zeros_like(self.codes)
        codes[filled[1:-1, 0], 0], codes[filled[1:-1, -1], -1] = left, right
        codes[0, filled[0, 1:-1]], codes[-1, filled[-1, 1:-1]] = below, above
        self._put(codes != 0, codes, role, rank)
