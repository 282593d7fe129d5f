"""Where on the screen a chart's values are, for the mouse."""

import math
from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.render.charts.scale import Scale

Cell = tuple[int, int]  # a column and a row of the screen, from its top left


@dataclass(frozen=True)
class PlotArea:
    """The cells between a chart's axes, which are linear."""

    left: int
    top: int
    across: Scale
    up: Scale

    def is_beyond(self, cell: Cell, columns: int = 1, rows: int = 1) -> bool:
        """Say whether a cell is outside, by at least so many columns or rows."""
        is_beside = not -columns < cell[0] - self.left < self.across.cells - 1 + columns
        return is_beside or not -rows < cell[1] - self.top < self.up.cells - 1 + rows

    def cells_of(self, places: Array) -> Array:
        """Find the cell that shows each place (count, 2). One beyond the frame is shown at its edge."""
        columns = np.floor(self.across.place(places[:, 0])).clip(0, self.across.cells - 1)
        rows = np.floor(self.up.place(places[:, 1])).clip(0, self.up.cells - 1)
        return np.column_stack([self.left + columns, self.top + self.up.cells - 1 - rows])

    def place_of(self, cell: Cell) -> tuple[float, float]:
        """Give a round place in a cell. It may be one row beyond the frame, so that the axis can be made to grow."""
        column = min(max(cell[0] - self.left, 0), self.across.cells - 1)
        row = min(max(self.top + self.up.cells - 1 - cell[1], -1), self.up.cells)
        return _value_in(self.across, column), _value_in(self.up, row)


def _value_in(scale: Scale, cell: int) -> float:
    """Give the value at the middle of a cell, to as few decimals as keep it well inside."""
    low, high = scale.axis.low, scale.axis.high
    width = (high - low) / max(1, scale.cells - 1)
    middle = low + width * cell
    return round(middle, math.ceil(-math.log10(width / 2)))
