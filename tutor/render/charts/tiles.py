"""Reading values that tile a chart's axes, at its cells or its dots."""

from functools import lru_cache

import numpy as np

from tutor.core.view import Array
from tutor.render.charts.canvas import Canvas
from tutor.render.charts.scale import Scale


def resampled(tiles: Array, canvas: Canvas, across: int = 1, up: int = 1) -> Array:
    """Interpolate values that tile the axes, at so many dots across and up each cell."""
    rows, columns = tiles.shape
    return _weights(canvas.up, rows, up) @ tiles @ _weights(canvas.across, columns, across).T


@lru_cache(maxsize=8)
def _weights(scale: Scale, tiles: int, dots_per_cell: int) -> Array:
    """Make the matrix (dots, tiles) that interpolates linearly along one axis, from tiles' centres to dots' centres."""
    dots = (np.arange(scale.cells * dots_per_cell) + 0.5) / dots_per_cell
    among_tiles = np.clip(scale.share_at(dots) * tiles - 0.5, 0, tiles - 1)
    return np.asarray(np.maximum(1 - np.abs(among_tiles[:, None] - np.arange(tiles)), 0))
