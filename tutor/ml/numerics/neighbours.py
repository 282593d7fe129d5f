"""Finding the nearest points to many queries, in order of distance.

A plain sort is several times faster than argsort, so what is wanted of a point is written over the last bits of its
distance, and read back after sorting. Distances that agree to about 9 digits tie, and then the earlier point is first.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.core.cache import cached
from tutor.core.view import Array
from tutor.ml.numerics.distances import KEPT_QUERIES, blocks
from tutor.ml.numerics.keys import ArrayKey
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.steps import Steps

Found = NDArray[np.unsignedinteger[Any]]

MOST_POINTS = 2**16  # so that an index takes two bytes
_KEPT_BITS = -1 << 22  # of a float, when an index is written over the rest
_SORTED_WHOLE = 128  # so few distances sort as fast as the least of them can be picked out
_OFF_ROUND = 1 + np.pi / 1000  # moves round distances off the steps of the kept bits, where rounding would part them


class Search:
    """A search for the `count` nearest of `points` (n, inputs) to each of `queries` (m, inputs).

    It finds their indices or else, about twice as fast, their `labels`, each of which is 0 or 1.
    """

    def __init__(self, points: Array, queries: Array, count: int, labels: Array | None = None) -> None:
        if len(points) > MOST_POINTS:
            raise ValueError(f"can't search more than {MOST_POINTS} points")
        if np.abs(points).max() > 1:
            # An outlier can leave the other points in a tight cluster far from 0, where their distances lose digits.
            middle = np.median(points[:15], axis=0)
            points, queries = points - middle, queries - middle
        self.count = count
        self.labels = None if labels is None else labels.copy()
        self._found = np.empty((len(queries), count), dtype=np.uint16 if labels is None else np.uint8)
        if labels is None:
            self.steps = Steps(_find_indices(points, queries, self._found))
        else:
            self.steps = Steps(_find_labels(points, queries, labels.astype(np.int32), self._found))

    def serves(self, labels: Array | None) -> bool:
        """Say whether what it finds tells the neighbours' labels, or with none given, their indices."""
        return self.labels is None or (labels is not None and np.array_equal(self.labels, labels))

    @cached_property
    def found(self) -> Found:
        """For each query, what was found of its nearest points, the nearest first: (count, m)."""
        self.steps.finish()
        found = np.ascontiguousarray(self._found.T)
        del self._found
        return found


def kept_search(points: Array, queries: Array, count: int, labels: Array | None = None, spare: int = 0) -> Search:
    """Start a search, or take up a recent one of the same points. It may find more than `count`, or find indices.

    A new search finds `spare` more, in case they are wanted next.
    Labels that change once are likely to change again, as when the noise is turned. Indices then serve them all.
    """
    keys = ArrayKey(points), ArrayKey(queries)
    kept = _searches_of(*keys)
    if kept and kept[0].count >= count and kept[0].serves(labels):
        return kept[0]
    if kept and (kept[0].labels is None or not kept[0].serves(labels)):
        labels = None
    kept[:] = [Search(keys[0].values, keys[1].values, min(count + spare, len(points)), labels)]
    return kept[0]


@cached(KEPT_QUERIES)
def _searches_of(points: ArrayKey, queries: ArrayKey) -> list[Search]:
    """Give a place to keep the widest search so far."""
    return []


def _find_indices(points: Array, queries: Array, found: Found) -> Iterator[float]:
    count = found.shape[1]
    for block in blocks(points, queries, count, scale=_OFF_ROUND):
        yield block.done
        found[block.queries] = _least(block.distances, block.candidates, count).reshape(-1, count)


def _find_labels(points: Array, queries: Array, labels: NDArray[np.int32], found: Found) -> Iterator[float]:
    """Sort distances as 32-bit whole numbers that end in the label, and redo any query where two come too close."""
    count = found.shape[1]
    farthest = np.abs(points).max() + np.abs(queries).max(initial=0) + 1e-100
    # A power of two changes none of a float's digits, so the ties are the same as when indices are found.
    scale = _OFF_ROUND * 2.0 ** np.floor(np.log2(2e9 / (points.shape[1] * farthest**2)))
    for block in blocks(points, queries, count, scale):
        yield block.done
        keys = block.distances.astype(np.int32)
        keys &= -2
        keys |= labels[block.candidates]
        if keys.shape[2] > max(_SORTED_WHOLE, 2 * count):
            keys.partition(count)
            keys = keys[..., : count + 1].copy()  # one more, to see whether the last is a close call
        keys.sort()
        nearest = keys.astype(np.uint8)
        nearest &= 1

        in_a_row = keys.ravel().view(np.uint32)
        close = np.flatnonzero(in_a_row[1:] - in_a_row[:-1] <= 3)
        if close.size:
            groups, rows = np.divmod(np.unique(close // keys.shape[2]), keys.shape[1])
            indices = _least(block.distances[groups, rows], block.candidates[groups, 0], count)
            nearest[groups, rows, :count] = labels[indices]
        found[block.queries] = nearest.reshape(-1, keys.shape[2])[:, :count]


def _least(distances: Array, indices: Indices, count: int) -> Found:
    """Give the indices of the least distances along the last axis, in order. The distances are overwritten."""
    keys = distances.view(np.int64)  # positive floats sort as their bits do
    keys &= _KEPT_BITS
    keys |= indices
    if keys.shape[-1] > max(64, 2 * count):
        keys.partition(count - 1)
        keys = keys[..., :count]
    keys.sort()
    return keys[..., :count].astype(np.uint16)
