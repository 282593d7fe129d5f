"""Making data safe and cheap for plotext, which aborts on NaN and draws a whole segment before it clips it."""

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array

Flags = NDArray[np.bool_]
Path = tuple[Array, Flags]  # points (2, k) in cells, and which of them start a new piece

MANY_POINTS = 300
_CHUNK = 16_384  # points at a time, so that a large sample needs no large temporaries
_DOTS_PER_CELL = np.array([[2.0], [4.0]])


def clipped(points: Array, width: int, height: int) -> Path:
    """The parts of a line through points (2, k) that lie in the frame (Liang and Barsky's method). NaN breaks it."""
    corner = np.array([[float(width)], [float(height)]])
    if ((points >= 0) & (points <= corner)).all():
        return points, np.arange(points.shape[1]) == 0
    start, stride = points[:, :-1], np.diff(points)
    stride[stride == 0] = 1e-12
    near, far = -start / stride, (corner - start) / stride
    enter = np.maximum(np.minimum(near, far).max(axis=0), 0)
    leave = np.minimum(np.maximum(near, far).min(axis=0), 1)
    seen = np.flatnonzero(enter <= leave)
    ends = np.stack([start + enter * stride, start + leave * stride], axis=-1)[:, seen]
    is_new = (np.diff(seen, prepend=-2) > 1) | (enter[seen] > 0)
    wanted = np.stack([is_new, np.ones_like(is_new)], axis=-1)
    starts = np.stack([is_new, np.zeros_like(is_new)], axis=-1)
    return np.clip(ends[:, wanted], 0, corner), starts[wanted]


def thinned(path: Path) -> Path:
    """Drop points where the line is straight to within a braille dot: plotext's time goes on points."""
    if path[1].size < 8:
        return path
    points, starts = _extremes(path) if path[1].size > MANY_POINTS else path
    across, up = np.diff(points * _DOTS_PER_CELL)
    heading = np.arctan2(up, across)
    effort = np.abs(heading[1:] - heading[:-1]) / 0.35 + np.hypot(across, up)[:-1] / 20
    spent = effort.cumsum().astype(int)
    keep = np.ones_like(starts)
    keep[2:-1] = spent[1:] > spent[:-1]
    keep |= starts
    keep[:-1] |= starts[1:]
    return points[:, keep], starts[keep]


def _extremes(path: Path) -> Path:
    """Of each run of points in one column of dots, only the highest and the lowest show."""
    points, starts = path
    is_first = starts | (np.diff((2 * points[0]).astype(int), prepend=-1) != 0)
    firsts, run, y = np.flatnonzero(is_first), is_first.cumsum() - 1, points[1]
    keep = (y == np.minimum.reduceat(y, firsts)[run]) | (y == np.maximum.reduceat(y, firsts)[run])
    keep |= starts | np.append(starts[1:], True)
    return points[:, keep], starts[keep]


def filled_cells(points: Array, width: int, height: int) -> Flags:
    """(height + 2, width + 2): the cells that hold a point, with a border for those outside. Row 0 is the lowest."""
    filled = np.zeros((height + 2) * (width + 2), dtype=bool)
    for start in range(0, points.shape[1], _CHUNK):
        x, y = points[:, start : start + _CHUNK]
        cells = np.floor(np.minimum(np.maximum(y + 1, 0), height + 1)) * (width + 2)
        cells += np.minimum(np.maximum(x + 1, 0), width + 1)
        filled[cells[cells >= 0].astype(np.intp)] = True  # which leaves out NaN
    return filled.reshape(height + 2, width + 2)


def runs(cells: Flags) -> Path:
    """The filled cells as points, a row of neighbours being one piece with a point at each end."""
    follows, leads = np.zeros_like(cells), np.zeros_like(cells)
    follows[:, 1:], leads[:, :-1] = cells[:, :-1], cells[:, 1:]
    rows, columns = np.nonzero(cells & ~(follows & leads))
    return np.array([columns, rows]) + 0.5, ~follows[rows, columns]
