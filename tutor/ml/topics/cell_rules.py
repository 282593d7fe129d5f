"""Finite classes on the stripes: part the line into d cells, and say 0 or 1 in each. That makes 2ᵈ rules.

Call a cell's lean the share of all points that are 1s in it, less the share that are 0s in it. Then

    the risk of a rule = the risk of always saying 0 − the sum of the leans of the cells where it says 1,

in a sample or in the population, and so for the gap between them too. The best rule, and the one with the largest gap,
are thus found a cell at a time, without listing the class.

Each further degree halves a cell, so each class holds the one before. Degree 0 has one rule, which always says 0.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.sample import Flags
from tutor.ml.streams import Purpose, stream
from tutor.ml.worlds.stripes import CLEAN, CUTS

MOST_CELLS = 16
_BORDERS = np.array([0, -4, 4, -6, -2, 2, 6, -7, -5, -3, -1, 1, 3, 5, 7]) / 8  # in the order in which they are added
_FINEST = np.linspace(-1, 1, MOST_CELLS + 1)


def cell_edges(degree: int) -> Array:
    """Give the edges of the cells, from −1 to 1."""
    return np.sort(np.concatenate([[-1.0, 1.0], _BORDERS[: max(degree - 1, 0)]]))


def _membership() -> Array:
    """Say which cell each of the finest cells lies in: (degree, finest cell, cell), with 0 for cells not yet made."""
    table = np.zeros((MOST_CELLS + 1, MOST_CELLS, MOST_CELLS))
    for degree in range(1, MOST_CELLS + 1):
        cells = np.searchsorted(cell_edges(degree), _FINEST[1:]) - 1
        table[degree, np.arange(MOST_CELLS), cells] = 1
    return table


_MEMBERSHIP = _membership()


@dataclass(frozen=True, eq=False)
class RuleRisks:
    """The risk of every rule at every degree. Any leading axes are for several samples."""

    base: Array  # (..., 1): the risk of always saying 0
    leans: Array  # (..., degree, cell)

    def __sub__(self, other: "RuleRisks") -> "RuleRisks":
        return RuleRisks(self.base - other.base, self.leans - other.leans)

    @property
    def best_rules(self) -> Flags:
        """Where the best rule of each degree says 1: (..., degree, cell). A tied or empty cell says 0."""
        return self.leans > 0

    @property
    def worst_rules(self) -> Flags:
        return self.leans < 0

    def of(self, rules: Flags) -> Array:
        """Give the risk of one rule for each degree: (..., degree)."""
        return np.asarray(self.base - np.sum(self.leans * rules, axis=-1))

    def of_many(self, rules: Flags, degree: int) -> Array:
        """Give the risks of several rules (count, cell) of one degree, for a single sample: (count,)."""
        return np.asarray(self.base - rules @ self.leans[degree])

    def largest(self) -> Array:
        """Give the largest size of any rule's value, for each degree: (..., degree)."""
        return np.maximum(np.abs(self.of(self.best_rules)), np.abs(self.of(self.worst_rules)))


def training_risks(x: Array, y: NDArray[np.number] | Flags) -> RuleRisks:
    """Score every rule on a sample (n,), or on each of several (count, n)."""
    *several, n = x.shape
    cells = np.minimum((x + 1) * (MOST_CELLS / 2), MOST_CELLS - 1).astype(np.intp).reshape(-1, n)
    slots = cells + MOST_CELLS * np.arange(len(cells))[:, None]
    votes = np.bincount(slots.ravel(), weights=2.0 * y.ravel() - 1, minlength=MOST_CELLS * len(cells))
    # Whole votes are summed before dividing, so that a tie is exactly 0.
    by_cell = np.tensordot(votes.reshape(*several, MOST_CELLS), _MEMBERSHIP, axes=(-1, 1))
    return RuleRisks(np.mean(y, axis=-1, keepdims=True), by_cell / n)


def population_risks(noise: float) -> RuleRisks:
    """Score every rule exactly, with labels flipped at this rate."""
    knots = np.concatenate([[-1.0], CUTS, [1.0]])
    clean_leans = (2 * CLEAN(knots[1:]) - 1) * np.diff(knots) / 2
    leans_so_far = np.interp(_FINEST, knots, np.append(0, np.cumsum(clean_leans)))
    leans = (1 - 2 * noise) * np.diff(leans_so_far)
    return RuleRisks(np.array([(1 + leans.sum()) / 2]), leans @ _MEMBERSHIP)


def draw_samples(seed: int, n: int, noise: float, count: int, batch: int) -> tuple[Array, Flags]:
    """Draw further samples from the stripes, each of x and y (count, n). A larger n adds points to the same ones."""
    places, flips = stream(seed, Purpose.CELL_SAMPLES, batch).random((n, 2, count)).transpose(1, 2, 0)
    x = 2 * places - 1
    return x, (CLEAN(x) == 1) != (flips < noise)


def some_rules(degree: int, most: int) -> Flags:
    """List the rules of one degree or, if there are too many, `most` of them at random: (count, cell)."""
    numbers = np.arange(2**degree)
    if numbers.size > most:
        numbers = stream(0, Purpose.DRAWN_RULES).choice(numbers.size, most, replace=False)
    return np.asarray((numbers[:, None] >> np.arange(MOST_CELLS)) % 2 == 1)
