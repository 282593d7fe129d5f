"""Predicting with a batch of trees that were grown level by level.

In general a point walks down from the root. With one input a tree is a list of jumps. With two, its thresholds rule
the plane into cells, and a point can look up its cell's leaf, which is far quicker for thousands of points.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.numerics.jumps import Jumps
from tutor.ml.numerics.levels import Level
from tutor.ml.numerics.repeats import Indices

_CELLS_PER_POINT = 8  # with more cells than this to fill for each point, walking is quicker
_WALKS_AT_ONCE = 20_000


class Points:
    """Inputs x (m, inputs) to predict at. Predictions come in the order of the first input."""

    def __init__(self, x: Array) -> None:
        self.order: Indices = np.argsort(x[:, 0])
        self.x = x.take(self.order, axis=0)

    @cached_property
    def along_second(self) -> tuple[Array, Indices]:
        """The second input's values in order, and each point's place among them."""
        order = np.argsort(self.x[:, 1])
        places = np.empty_like(order)
        places[order] = np.arange(order.size)
        return self.x[order, 1], places


class GrownTrees:
    """The nodes of all the trees, numbered level by level. So the roots come first."""

    def __init__(self, levels: Sequence[Level]) -> None:
        self.count = levels[0].means.size
        self._means = np.concatenate([level.means for level in levels])
        nodes = self._means.size
        self._inputs = np.full(nodes, -1)  # −1 at a leaf
        self._thresholds = np.full(nodes, np.inf)
        self._trees = np.arange(nodes)
        self._children = np.arange(nodes).repeat(2).reshape(-1, 2)  # lower and upper; a leaf is its own
        self._parents: list[Indices] = []  # by level
        self._is_ruled = False  # once the cells are filled, looking up is quicker for any number of points

        start = 0
        for level in levels:
            parents = start + level.parents
            start += level.means.size
            children = np.arange(start, start + 2 * parents.size).reshape(2, -1)
            self._inputs[parents] = level.inputs
            self._thresholds[parents] = level.thresholds
            self._children[parents] = children.T
            self._trees[children] = self._trees[parents]
            self._parents.append(parents)
        self._leaves = np.flatnonzero(self._inputs < 0)

    def jumps(self) -> Jumps:
        """Give the trees as step functions, if there is one input."""
        lows, highs = self._bounds(0, self._thresholds, -np.inf, np.inf)
        trees = self._trees[self._leaves]
        means = self._means[self._leaves]
        ends = highs < np.inf
        return Jumps(np.append(trees, trees[ends]), np.append(lows, highs[ends]), np.append(means, -means[ends]))

    def predictions(self, points: Points) -> Iterator[Array]:
        """Yield each tree's predictions: (m,)."""
        m, inputs = points.x.shape
        cells = (self._leaves.size / self.count / 2) ** 2
        self._is_ruled |= inputs == 2 and cells < _CELLS_PER_POINT * m
        return self._looked_up(points) if self._is_ruled else self._walked(points.x)

    def _walked(self, x: Array) -> Iterator[Array]:
        at_once = max(1, _WALKS_AT_ONCE // len(x))
        for first in range(0, self.count, at_once):
            roots = np.arange(first, min(first + at_once, self.count))
            nodes = roots.repeat(len(x))
            rows = np.tile(np.arange(0, x.size, x.shape[1]), roots.size)
            walking = np.flatnonzero(self._inputs.take(nodes) >= 0)
            while walking.size:
                at = nodes.take(walking)
                is_upper = x.take(rows.take(walking) + self._inputs.take(at)) > self._thresholds.take(at)
                at = self._children.take(2 * at + is_upper)
                nodes[walking] = at
                walking = walking.compress(self._inputs.take(at) >= 0)
            yield from self._means.take(nodes).reshape(roots.size, -1)

    def _looked_up(self, points: Points) -> Iterator[Array]:
        second_values, second_places = points.along_second
        across = _points_between(self._rulings[0], points.x[:, 0])
        up = _points_between(self._rulings[1], second_values)
        row_starts = np.arange(across.shape[1]) * up.shape[1]
        columns = np.arange(up.shape[1])
        for tree, leaves in enumerate(self._leaves_of_cells):
            cells = columns.repeat(up[tree]).take(second_places)
            cells += row_starts.repeat(across[tree])
            yield self._means.take(leaves.take(cells))

    @cached_property
    def _ranks(self) -> Indices:
        """For each split, how many of its tree's thresholds on the same input come no later than its own."""
        groups = 2 * self._trees + self._inputs
        splits = np.flatnonzero(self._inputs >= 0)
        splits = splits[np.lexsort((self._thresholds[splits], groups[splits]))]
        ranks = np.zeros(groups.size, dtype=np.intp)
        ranks[splits] = np.arange(1, splits.size + 1) - groups[splits].searchsorted(groups[splits])
        return ranks

    @cached_property
    def _rulings(self) -> list[Array]:
        """For each of two inputs, the edges of each tree's cells from −∞ on, filled up with +∞: (trees, cells + 1)."""
        rulings = []
        for axis in (0, 1):
            splits = np.flatnonzero(self._inputs == axis)
            edges = np.full((self.count, self._ranks[splits].max(initial=0) + 2), np.inf)
            edges[:, 0] = -np.inf
            edges[self._trees[splits], self._ranks[splits]] = self._thresholds[splits]
            rulings.append(edges)
        return rulings

    @cached_property
    def _leaves_of_cells(self) -> NDArray[np.int32]:
        """Each cell's leaf: (trees, cells across, cells up). Marks at a leaf's corners add up to its number inside."""
        width, height = (edges.shape[1] for edges in self._rulings)
        left, right = self._bounds(0, self._ranks, 0, width - 1)
        bottom, top = self._bounds(1, self._ranks, 0, height - 1)
        trees = self._trees[self._leaves]
        numbers = self._leaves.astype(np.int32)
        marks = np.zeros((self.count, width, height), dtype=np.int32)
        # No two leaves of a tree share the same corner, so these need no `np.add.at`.
        marks[trees, left, bottom] += numbers
        marks[trees, right, bottom] -= numbers
        marks[trees, left, top] -= numbers
        marks[trees, right, top] += numbers
        return marks[:, :-1, :-1].cumsum(axis=1, dtype=np.int32).cumsum(axis=2, dtype=np.int32)

    def _bounds(self, axis: int, cuts: NDArray[Any], lowest: float, highest: float) -> NDArray[Any]:
        """Give where each leaf starts and ends along one input, if each node splits at its `cuts`: (2, leaves)."""
        lows, highs = bounds = np.empty((2, cuts.size), dtype=cuts.dtype)
        lows[: self.count] = lowest
        highs[: self.count] = highest
        for parents in self._parents:
            lower, upper = self._children[parents].T
            is_cut = self._inputs[parents] == axis
            lows[lower] = lows[parents]
            highs[lower] = np.where(is_cut, cuts[parents], highs[parents])
            lows[upper] = np.where(is_cut, cuts[parents], lows[parents])
            highs[upper] = highs[parents]
        return bounds[:, self._leaves]


def _points_between(edges: Array, values: Array) -> Indices:
    """Count the rising values that lie between each two edges of each row."""
    return np.diff(values.searchsorted(edges, side="right"))
