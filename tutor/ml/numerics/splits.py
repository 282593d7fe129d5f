"""The best way to split some of a sample's points in two, by a threshold on one input.

The sample is sorted by each input once. A group of points keeps all those orders, so that a running sum of its y gives
the gain of every split at once, and its two parts inherit their orders without sorting again.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array

Group = NDArray[np.intp]  # (inputs, m): the same points in each row, in the order of that input

_TIED = 1 - 1e-10  # of the best gain; two inputs can make the same split, and round its sums differently


class Split(NamedTuple):
    """A way to part a group, and the mean y on each side."""

    gain: float  # how much it lowers the sum of squared errors
    input: int
    threshold: float
    lower_count: int
    lower_mean: float
    upper_mean: float


class Splitter:
    """Finds and makes the splits of groups within one sample."""

    def __init__(self, x: Array, y: Array) -> None:
        self._columns = np.ascontiguousarray(x.T)
        self.everything: Group = np.argsort(self._columns)
        is_repeated = np.diff(np.sort(self._columns)) == 0
        self._row_starts = np.arange(0, x.size, len(x))[:, None] if is_repeated.any() else None
        # An offset in y then costs no digits, and whole numbers stay whole, so that their equal gains are equal floats.
        self._offset = float(y[0])
        self._y = y - y[0]
        self._negligible = 1e-20 * float(self._y @ self._y)

    def best_split(self, group: Group) -> Split | None:
        """Find the split that gains most, the first of equals. There is none if the points all share y, or share x."""
        m = group.shape[1]
        if m == 1:
            return None
        y = self._y[group]
        sums = np.add.accumulate(y, axis=1)
        total = sums.item(-1)
        lower_counts, divisors = _counts_and_divisors(m)
        gains = sums * float(m)
        gains -= total * lower_counts
        gains *= gains
        gains /= divisors
        if self._row_starts is not None:
            x = self._columns.take(group + self._row_starts)
            gains[:, :-1][x[:, :-1] == x[:, 1:]] = -1
            gains[:, -1] = -1

        best = int(gains.argmax())
        gain = gains.item(best)
        if gain <= self._negligible and (gain < 0 or not np.count_nonzero(y != y.item(0))):
            return None
        if len(group) > 1:
            best = int((gains >= gain * _TIED).argmax())
        column, last = divmod(best, m)
        below = self._columns.item(column, group.item(best))
        above = self._columns.item(column, group.item(best + 1))
        middle = (below + above) / 2
        lower_sum = sums.item(best)
        return Split(
            gain,
            column,
            threshold=middle if middle < above else below,  # no float may lie between them
            lower_count=last + 1,
            lower_mean=self._offset + lower_sum / (last + 1),
            upper_mean=self._offset + (total - lower_sum) / (m - last - 1),
        )

    def parts(self, group: Group, split: Split) -> tuple[Group, Group]:
        """Give the points at or below the threshold, and those above it."""
        inputs = len(group)
        if inputs == 1:
            return group[:, : split.lower_count], group[:, split.lower_count :]
        is_upper = self._columns[split.input][group] > split.threshold
        return group[~is_upper].reshape(inputs, -1), group[is_upper].reshape(inputs, -1)


@lru_cache(maxsize=256)
def _counts_and_divisors(m: int) -> tuple[Array, Array]:
    """Give i and m·i·(m − i) for i from 1 to m. The last is no split, so its divisor makes its gain 0."""
    counts = np.arange(1.0, m + 1)
    divisors = m * counts * (m - counts)
    divisors[-1] = np.inf
    return counts[None], divisors[None]
