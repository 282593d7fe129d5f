"""The mean y of the k nearest points on a line, for every k at once.

Sort the points. The k nearest to any place are then a window xᵢ, ..., xᵢ₊ₖ₋₁, which slides on by one when the place
passes the middle of xᵢ and xᵢ₊ₖ. So the mean is a staircase, with an edge at each such middle.
"""

from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tutor.core.view import Array


class Windows:
    """The windows of each length from 1 to `most`, which must not exceed n. Row k − 1 is for length k."""

    def __init__(self, x: Array, y: Array, most: int) -> None:
        order = np.argsort(x)
        self._x = x[order]
        # Window i serves the places above edge i, up to edge i + 1. One that overruns the last point serves none.
        padded_x = np.concatenate([[-np.inf], self._x, np.full(most, np.inf)]) / 2
        self.edges = np.empty((most, x.size + 1))
        self.edges[:, 0] = -np.inf
        np.add(padded_x[1 : x.size + 1], sliding_window_view(padded_x[2:], x.size), out=self.edges[:, 1:])

        padded_y = np.concatenate([y[order], np.zeros(most - 1)])
        self.means = sliding_window_view(padded_y, x.size).copy()
        for shorter, longer in pairwise(self.means):  # several times faster than cumsum, which goes down the columns
            longer += shorter
        self.means /= np.arange(1.0, most + 1)[:, None]

    def means_at(self, places: Array) -> Array:
        """Average the k nearest to each place, for every k: (most, m)."""
        means = np.empty((len(self.means), places.size))
        starts = np.searchsorted(self._x, places)
        for edges, heights, row in zip(self.edges, self.means, means, strict=True):
            starts -= edges[starts] >= places  # a window grows by one point, on its left or else on its right
            row[:] = heights[starts]
        return means

    def mean_at(self, places: Array, k: int) -> Array:
        """Average the k nearest to each place: (m,)."""
        return np.take(self.means[k - 1], np.searchsorted(self.edges[k - 1, 1:], places))
