"""Growing many trees on one sample at once, a level at a time. Each tree gives the points its own weights.

An entry is one point in one tree. The entries of all the nodes of a level lie end to end, once in the order of each
input. With y measured from its node's mean, one running sum S then serves every node, and a split with weight i of m
below it gains m·S² / (i·(m − i)).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.numerics.jumps import halfway
from tutor.ml.numerics.repeats import Indices

_TIED = 1 - 1e-9  # of the best gain; two inputs can make the same split, and round its sums differently
_ROUNDING = 1e-24  # of the variance of y: what a split that gains nothing may seem to gain


class Level(NamedTuple):
    """The nodes at one depth. The next level has the lower parts of those that are split, and then the upper parts."""

    means: Array
    parents: Indices  # the nodes that are split
    inputs: Indices  # for each of those
    thresholds: Array


class SortedSample:
    """A sample with its order along each input, which all its trees share."""

    def __init__(self, x: Array, y: Array) -> None:
        self.columns = np.ascontiguousarray(x.T)
        self.y = y
        self.orders: Indices = np.argsort(self.columns)
        self.sorted_columns: Array = np.take_along_axis(self.columns, self.orders, axis=1)
        self.is_repeated: NDArray[np.bool_] = np.diff(self.sorted_columns) == 0  # the next value is the same


def grow_levels(sample: SortedSample, weights: Indices, depth: float) -> Iterator[Level]:
    """Yield each level of the trees with these weights (trees, n), splitting no node that is `depth` deep."""
    frontier = _Frontier(sample, weights)
    while depth > 0 and frontier.sizes.size:
        yield frontier.split()
        depth -= 1
    if frontier.sizes.size:
        yield frontier.as_leaves()


class _Frontier:
    """The nodes of the level that is to be split next."""

    def __init__(self, sample: SortedSample, weights: Indices) -> None:
        trees, n = weights.shape
        self._sample = sample
        self._has_repeats = bool(sample.is_repeated.any())
        self._negligible = _ROUNDING * sample.y.var()
        # These are indexed by entry, which is tree · n + point.
        self._weights = weights.ravel().astype(float)
        self._points = np.tile(np.arange(n), trees)
        self._y = np.tile(sample.y - sample.y[0], trees)  # so that an offset in y costs no digits
        self._sides = np.zeros(trees * n, dtype=np.int8)

        everything = sample.orders[:, None, :] + np.arange(0, trees * n, n)[:, None]
        self._entries = _those(everything, self._weights.take(everything) > 0)  # (inputs, entries)
        self.sizes: Indices = np.count_nonzero(weights, axis=1)  # how many entries each node has

    def as_leaves(self) -> Level:
        """Give the level with no node split."""
        _, means = self._totals_and_means(self._weights.take(self._entries[0]), self._y.take(self._entries[0]))
        nothing = np.empty(0, dtype=np.intp)
        return Level(means + self._sample.y[0], nothing, nothing, np.empty(0))

    def split(self) -> Level:
        """Split each node as well as it can be, and move on to the parts."""
        weights = self._weights.take(self._entries)
        y = self._y.take(self._entries)
        totals, means = self._totals_and_means(weights[0], y[0])
        starts = self._starts
        is_mixed = np.maximum.reduceat(y[0], starts) > np.minimum.reduceat(y[0], starts)

        gains = self._gains(weights, y - means.repeat(self.sizes), totals)
        best = np.maximum.reduceat(gains.max(axis=0), starts)
        parents = np.flatnonzero(is_mixed & (best >= 0))
        enough = np.full(best.size, np.inf)
        enough[parents] = np.maximum(best[parents] * _TIED - self._negligible, 0)
        inputs, lasts = self._first_of_each(gains >= enough.repeat(self.sizes), parents)

        below = self._sample.columns[inputs, self._points[self._entries[inputs, lasts]]]
        above = self._sample.columns[inputs, self._points[self._entries[inputs, lasts + 1]]]
        self._part(parents, inputs, lower_sizes=lasts + 1 - starts[parents])
        return Level(means + self._sample.y[0], parents, inputs, halfway(below, above))

    @property
    def _starts(self) -> Indices:
        return np.asarray(self.sizes.cumsum() - self.sizes)

    def _totals_and_means(self, weights: Array, y: Array) -> tuple[Array, Array]:
        starts = self._starts
        totals = np.add.reduceat(weights, starts)
        return totals, np.add.reduceat(weights * y, starts) / totals

    def _gains(self, weights: Array, centred: Array, totals: Array) -> Array:
        """Give the gain ÷ m of a split just after each entry, or −1 where none can be made: (inputs, entries)."""
        lasts = self.sizes.cumsum() - 1
        through = totals.cumsum()
        running = weights.cumsum(axis=1)
        divisors = running - (through - totals).repeat(self.sizes)
        divisors *= through.repeat(self.sizes) - running
        divisors[:, lasts] = 1

        gains = (centred * weights).cumsum(axis=1)
        gains *= gains
        gains /= divisors
        gains[:, lasts] = -1
        if self._has_repeats:
            x = np.take_along_axis(self._sample.columns, self._points.take(self._entries), axis=1)
            gains[:, :-1][x[:, :-1] == x[:, 1:]] = -1
        return gains

    def _first_of_each(self, is_best: NDArray[np.bool_], parents: Indices) -> tuple[Indices, Indices]:
        """Find the first input, and the first place along it, at which each parent is marked."""
        marked = np.flatnonzero(is_best)
        width = is_best.shape[1]
        nodes = np.arange(self.sizes.size).repeat(self.sizes)
        firsts = np.full(self.sizes.size, is_best.size)
        np.minimum.at(firsts, nodes[marked % width], marked)
        return np.divmod(firsts[parents], width)

    def _part(self, parents: Indices, inputs: Indices, lower_sizes: Indices) -> None:
        """Replace the nodes by the parents' parts, keeping each input's order within them."""
        width = self._entries.shape[1]
        upper_sizes = self.sizes[parents] - lower_sizes
        # Along its own input a node is three runs, some of them empty: lower, upper, and not split.
        runs = np.zeros((self.sizes.size, 3), dtype=np.intp)
        runs[:, 2] = self.sizes
        runs[parents] = np.column_stack([lower_sizes, upper_sizes, np.zeros_like(parents)])
        row_starts = np.zeros(self.sizes.size, dtype=np.intp)
        row_starts[parents] = inputs * width
        along_own_input = self._entries.take(row_starts.repeat(self.sizes) + np.arange(width))
        self._sides[along_own_input] = np.tile(np.arange(3, dtype=np.int8), self.sizes.size).repeat(runs.ravel())

        sides = self._sides.take(self._entries)
        self._entries = np.hstack([_those(self._entries, sides == 0), _those(self._entries, sides == 1)])
        self.sizes = np.concatenate([lower_sizes, upper_sizes])


def _those(entries: Indices, is_kept: NDArray[np.bool_]) -> Indices:
    """Keep the same number of entries for each input. This is several times faster than indexing by the mask."""
    return entries.compress(is_kept.ravel()).reshape(len(entries), -1)
