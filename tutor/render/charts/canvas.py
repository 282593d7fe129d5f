"""The cells inside a chart's axes."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tutor.core.text import Line, Span
from tutor.core.view import Array, Series
from tutor.render.charts.backend.raster import BLANK, CodePoints, rasterise
from tutor.render.charts.geometry import BoolArray, Polyline, filled_cells
from tutor.render.charts.scale import Scale
from tutor.render.charts.styles import NO_DOTS, RANKS, STYLES, TINTS, Glyphs

_ROLES = list(STYLES)
_REVERSED = (RANKS["hand"], RANKS["hand0"])  # a blank would show that it had taken one of these roles
_TINTED_ROLES = [[f"{role} {tint}" for tint in TINTS] for role in STYLES]


class Canvas:
    """Each cell shows the series of highest rank that reaches it, over a tint if there are any. Row 0 is the lowest."""

    def __init__(self, across: Scale, up: Scale, glyphs: Glyphs) -> None:
        self.across = across
        self.up = up
        self.glyphs = glyphs
        self.width = across.cells
        self.height = up.cells
        self.shape = (self.height, self.width)
        self.tints: NDArray[np.intp] | None = None  # each cell's index in TINTS
        self._codes = np.full(self.shape, BLANK, dtype=np.uint32)
        self._roles = np.zeros(self.shape, dtype=np.intp)
        self._ranks = np.full(self.shape, -1.0)

    def place(self, series: Series) -> Array:
        """Give a series' points (2, k) in cells."""
        return np.array([self.across.place(series.x), self.up.place(series.y)])

    def cells_of(self, points: Array) -> BoolArray:
        """Find the cells that hold a point, with a border of one cell for the points outside."""
        return filled_cells(points, self.width, self.height)

    def rasterise(self, line: Polyline, marker: str) -> CodePoints:
        return rasterise(line, marker, self.width, self.height)

    def code_of(self, role: str) -> int:
        """Give the code point of a role's glyph."""
        return ord(STYLES[role].glyph(self.glyphs))

    def showing(self, role: str) -> BoolArray:
        """Find the cells that show a role's own glyph."""
        return np.asarray((self._roles == RANKS[role]) & (self._codes == self.code_of(role)))

    def put(self, where: BoolArray, codes: CodePoints | int, role: str, rank: float | None = None) -> None:
        """Write to the cells that hold nothing of higher rank. The rank is the role's own unless one is given."""
        if rank is None:
            rank = RANKS[role]
        where = where & (self._ranks <= rank)
        np.copyto(self._codes, codes, where=where)
        self._roles[where] = RANKS[role]
        self._ranks[where] = rank

    def add_dots(self, codes: CodePoints, role: str) -> None:
        """Add braille dots to the cells that show a role's own braille, which would otherwise hide them."""
        where = (self._roles == RANKS[role]) & (self._codes >> 8 == NO_DOTS >> 8) & (codes != BLANK)
        np.bitwise_or(self._codes, codes, out=self._codes, where=where)

    def put_one(self, row: int, column: int, code: int, role: str, rank: float) -> None:
        """Write to one cell, unless it holds something of higher rank."""
        if self._ranks[row, column] <= rank:
            self._codes[row, column] = code
            self._roles[row, column] = RANKS[role]
            self._ranks[row, column] = rank

    def lines(self) -> list[Line]:
        """Read the cells from the top down. A blank takes the role to its left, which makes for few spans."""
        codes = self._codes[::-1].ravel()
        roles = self._roles[::-1].ravel()
        text = codes.astype("<u4").tobytes().decode("utf-32-le")
        inked = np.flatnonzero(codes != BLANK)
        inked_roles = roles[inked]
        is_change = np.ones(inked.size, dtype=bool)
        is_change[1:] = inked_roles[1:] != inked_roles[:-1]
        changes = inked[is_change]
        role_from = dict(zip(changes.tolist(), roles[changes].tolist(), strict=True))
        for cell in [cell for cell, role in role_from.items() if role in _REVERSED and cell + 1 < codes.size]:
            role_from.setdefault(cell + 1, RANKS["band"])
        cuts = {*role_from, *range(0, codes.size + 1, self.width)}

        tints: list[int] = []
        if self.tints is not None:
            flat = self.tints[::-1].ravel()
            cuts.update((np.flatnonzero(flat[1:] != flat[:-1]) + 1).tolist())
            tints = flat.tolist()

        lines: list[list[Span]] = [[] for _ in range(self.height)]
        role = RANKS["band"]
        for start, end in pairwise(sorted(cuts)):
            role = role_from.get(start, role)
            style = _TINTED_ROLES[role][tints[start]] if tints else _ROLES[role]
            lines[start // self.width].append((text[start:end], style))
        return [tuple(line) for line in lines]
