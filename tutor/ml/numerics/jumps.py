"""Sums of many step functions of one input, each of which is given by its jumps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices
from tutor.ml.path import Staircases


class Jumps(NamedTuple):
    """Function number `owners[i]` rises by `rises[i]` just past `places[i]`, which is −∞ for its first height."""

    owners: Indices
    places: Array
    rises: Array


@dataclass(frozen=True, eq=False)
class StepFunctions:
    """Several functions that are constant between the same edges. An x on an edge belongs to the piece below."""

    edges: Array  # rising
    heights: Array  # (functions, edges + 1)

    def pieces_of(self, x: Array) -> Indices:
        """Say which piece each x (m,) is in."""
        return self.edges.searchsorted(x)

    def at(self, x: Array) -> Array:
        """Give every function's value at x (m,): (functions, m)."""
        return self.heights.take(self.pieces_of(x), axis=1)

    def staircases(self) -> Staircases:
        """Give the same functions on [−1, 1], which must hold all the edges."""
        edges = np.concatenate([[-1.0], self.edges, [1.0]])
        return Staircases(np.broadcast_to(edges, (len(self.heights), edges.size)), self.heights)


def running_sums(jumps: Jumps, counts: Sequence[float]) -> StepFunctions:
    """Add up the first so many functions, for each of the rising `counts`. The last must cover every owner."""
    places, pieces = np.unique(np.append(jumps.places, -np.inf), return_inverse=True)
    first_rows = np.searchsorted(counts, np.arange(counts[-1]), side="right")  # the first sum that has each owner
    cells = first_rows[jumps.owners] * places.size + pieces[:-1]
    rises = np.bincount(cells, jumps.rises, minlength=len(counts) * places.size).reshape(len(counts), -1)
    return StepFunctions(places[1:], rises.cumsum(axis=0, dtype=float).cumsum(axis=1))


def halfway(below: Array, above: Array) -> Array:
    """Give thresholds that part each value from a greater one, even if no float lies between them."""
    middle = (below + above) / 2
    return np.where(middle < above, middle, below)
