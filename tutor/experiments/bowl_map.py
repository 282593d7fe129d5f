"""A bowl-shaped risk over two parameters, as a colour field with contours."""

import numpy as np

from tutor.core.view import Array, Axis, Series, Surface
from tutor.ml.topics.contours import line_contours, line_rises

SPACING = 0.35  # between contours, in the square root of the rise, which spaces a bowl's evenly
RISES = (SPACING * np.arange(1, 4)) ** 2  # of the contours above the bottom
TILES = 48  # along each axis


def bowl_map(
    across: Axis, up: Axis, lowest: Array, *, tilt: float, flatness: float, shows: str
) -> tuple[Surface, Series]:
    """Map the rise flatness · a² + (b + tilt · a)², where (a, b) is measured from `lowest`, across and up."""
    rises = line_rises(lowest, tilt, flatness, _tile_centres(across), _tile_centres(up))
    x, y = line_contours(lowest, tilt, flatness, RISES)
    return Surface(np.sqrt(rises) / SPACING, shows), Series("ghost", "", x, y, shows=shows)


def _tile_centres(axis: Axis) -> Array:
    return axis.low + (np.arange(TILES) + 0.5) / TILES * (axis.high - axis.low)
