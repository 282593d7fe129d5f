"""Making data safe and cheap for plotext, which aborts on NaN and draws a whole segment before it clips it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array

BoolArray = NDArray[np.bool_]

FEW_POINTS = 8  # not worth thinning
MANY_POINTS = 300
# Thinning keeps a point each time that the line has turned this many radians, or run this many braille dots.
TURN_PER_POINT = 0.35
DOTS_PER_POINT = 20
_CHUNK = 16_384  # points at a time, so that a large sample needs no large temporaries
_DOTS_PER_CELL = np.array([[2.0], [4.0]])


class Polyline(NamedTuple):
    """Points joined in order. A piece of one point is a dot."""

    points: Array  # (2, k), in cells
    starts: BoolArray  # which points start a new piece

    def only(self, keep: BoolArray) -> "Polyline":
        """Keep these points, and both ends of every piece."""
        keep = keep | self.starts
        keep[:-1] |= self.starts[1:]
        keep[-1] = True
        return Polyline(self.points.compress(keep, axis=1), self.starts[keep])


def clipped(points: Array, width: int, height: int) -> Polyline:
    """Cut a line through points (2, k) to the frame, by Liang and Barsky's method. NaN breaks the line."""
    corner = np.array([[float(width)], [float(height)]])
    count = points.shape[1]
    if np.count_nonzero((points >= 0) & (points <= corner)) == points.size:
        return Polyline(points, np.arange(count) == 0)
    start = points[:, :-1]
    stride = points[:, 1:] - start
    stride[stride == 0] = 1e-12

    # How far along each segment it crosses the frame's sides, and so enters and leaves the frame.
    near = -start / stride
    far = (corner - start) / stride
    enter = np.maximum(np.maximum(*np.minimum(near, far)), 0)
    leave = np.minimum(np.minimum(*np.maximum(near, far)), 1)
    is_seen = enter <= leave

    # Each segment has two ends in turn. One that carries on from the one before needs only its second.
    is_new = is_seen.copy()
    is_new[1:] &= ~is_seen[:-1] | (enter[1:] > 0)
    ends = np.empty((2, 2 * count - 2))
    ends[:, 0::2] = start + enter * stride
    ends[:, 1::2] = start + leave * stride
    starts = np.zeros(2 * count - 2, dtype=bool)
    starts[0::2] = is_new
    wanted = starts.copy()
    wanted[1::2] = is_seen
    return Polyline(np.minimum(np.maximum(ends.compress(wanted, axis=1), 0), corner), starts[wanted])


def thinned(line: Polyline) -> Polyline:
    """Drop points where the line is straight to within a braille dot: plotext's time goes on points."""
    if line.starts.size < FEW_POINTS:
        return line
    if line.starts.size > MANY_POINTS:
        line = _column_extremes(line)
    dots = line.points * _DOTS_PER_CELL
    across, up = dots[:, 1:] - dots[:, :-1]
    heading = np.arctan2(up, across)
    turns = np.abs(heading[1:] - heading[:-1])
    lengths = np.hypot(across, up)[:-1]
    points_due = (turns / TURN_PER_POINT + lengths / DOTS_PER_POINT).cumsum().astype(int)
    keep = np.ones(line.starts.size, dtype=bool)
    keep[2:-1] = points_due[1:] > points_due[:-1]
    return line.only(keep)


def _column_extremes(line: Polyline) -> Polyline:
    """Keep the highest and the lowest of each run of points in one column of dots, since no others show."""
    x, y = line.points
    is_first = line.starts | (np.diff((2 * x).astype(int), prepend=-1) != 0)
    firsts = np.flatnonzero(is_first)
    run = is_first.cumsum() - 1
    is_lowest = y == np.minimum.reduceat(y, firsts)[run]
    is_highest = y == np.maximum.reduceat(y, firsts)[run]
    return line.only(is_lowest | is_highest)


def filled_cells(points: Array, width: int, height: int) -> BoolArray:
    """Find the cells that hold a point: (height + 2, width + 2), with a border for those outside. Row 0 is lowest."""
    filled = np.zeros((height + 2) * (width + 2), dtype=bool)
    for start in range(0, points.shape[1], _CHUNK):
        x, y = points[:, start : start + _CHUNK]
        cells = np.floor(np.minimum(np.maximum(y + 1, 0), height + 1)) * (width + 2)
        cells += np.minimum(np.maximum(x + 1, 0), width + 1)
        filled[cells[cells >= 0].astype(np.intp)] = True  # which leaves out NaN
    return filled.reshape(height + 2, width + 2)


def runs(filled: BoolArray) -> Polyline:
    """Turn filled cells into points at their centres. A row of neighbours is one piece, with a point at each end."""
    follows = np.zeros_like(filled)
    follows[:, 1:] = filled[:, :-1]
    leads = np.zeros_like(filled)
    leads[:, :-1] = filled[:, 1:]
    rows, columns = np.nonzero(filled & ~(follows & leads))
    return Polyline(np.array([columns, rows]) + 0.5, ~follows[rows, columns])
