"""The capacity of the rules that cut a line at most d times. Only the order of the points matters, not their places.

A labelling is a first label and a choice of at most d of the n − 1 spaces between neighbours, so there are

    2 Σₖ₌₀ᵈ C(n − 1, k)

of them. That is all 2ⁿ up to n = d + 1, which is the VC dimension. The Rademacher complexity is 1 − 2e, where e is the
mean, over labellings by fair coins, of the least share of mistakes that a rule makes.
"""

from math import comb

import numpy as np

from tutor.core.view import Array
from tutor.ml.sample import Flags
from tutor.ml.streams import Purpose, stream


def vc_dimension(cuts: int) -> int:
    """Give the most points that the class shatters."""
    return cuts + 1


def labelling_count(n: int, cuts: int) -> int:
    """Count the labellings of n distinct points that the class can make."""
    return 2 * sum(comb(n - 1, used) for used in range(cuts + 1))


def sauer_bound(n: int, dimension: int) -> int:
    """Give the most labellings of n points that any class of this VC dimension can make."""
    return sum(comb(n, size) for size in range(dimension + 1))


def label_changes(x: Array, y: Array) -> int:
    """Count how often the label changes from left to right, which is the fewest cuts that fit it."""
    return int(np.count_nonzero(np.diff(y[np.argsort(x)])))


def every_labelling(n: int) -> Flags:
    """List all labellings of n points: (n, 2ⁿ)."""
    return np.asarray((np.arange(2**n) >> np.arange(n)[:, None]) % 2 == 1)


def random_labellings(n: int, count: int, batch: int) -> Flags:
    """Label n points by fair coins, many times: (n, count). No seed enters, since what they measure has none."""
    return stream(0, Purpose.RADEMACHER_LABELS, batch).random((n, count)) < 0.5


def best_agreements(labellings: Flags, most_cuts: int) -> Array:
    """Give the best rule's share right less its share wrong, for 0, 1, ... cuts and each labelling: (cuts + 1, count).

    This is the recurrence of `models/cuts.py` for many labellings (n, count) at once, with no rule traced back.
    """
    n, count = labellings.shape
    lead = np.zeros((n + 1, count), dtype=np.int32)  # of the 1s over the 0s, among the first i points
    np.cumsum(np.where(labellings, 1, -1), axis=0, out=lead[1:])
    by_last_label = np.stack([-lead, lead])
    best = by_last_label
    totals = [best[:, -1].max(axis=0)]
    for _ in range(most_cuts):
        best = by_last_label + np.maximum.accumulate(best[::-1] - by_last_label, axis=1)
        totals.append(best[:, -1].max(axis=0))
    return np.asarray(np.array(totals) / n)
