"""The best way to split some of a sample's points in two, by a threshold on one input.

The sample is sorted by each input once. A group of points keeps all those orders, so that a running sum of its y gives
the gain of every split at once, and its two parts inherit their orders without sorting again.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.repeats import Indices

Group = Indices | list[list[int]]  # (inputs, m): the same points in each row, in the order of that input
_Best = tuple[float, int, int, float, float]  # the gain, the input, the count and sum of y below, and the sum of all y

_FEW = 40  # points × inputs; up to this many, plain Python beats the overhead of numpy's calls
_TIED = 1 - 1e-10  # of the best gain; two inputs can make the same split, and round its sums differently

# The same search in plain numpy, for the listings of models.
SPLITS_LISTING = """\
def splits(z, y):  # (-gain, input, cut) for each way to part some points
    for j in range(z.shape[1] if np.ptp(y) else 0):
        values = np.unique(z[:, j])
        for cut in (values[1:] + values[:-1]) / 2:
            up = z[:, j] > cut
            gain = (y[up] - y.mean()).sum() ** 2 / (len(y) * up.var())
            yield -round(gain, 10), j, cut
"""


class Split(NamedTuple):
    """A way to part a group, and the mean y on each side."""

    gain: float  # how much it lowers the sum of squared errors
    input: int
    threshold: float
    lower_count: int
    upper_count: int
    lower_mean: float
    upper_mean: float


class Splitter:
    """Finds and makes the splits of groups within one sample."""

    def __init__(self, x: Array, y: Array) -> None:
        self._columns = np.ascontiguousarray(x.T)
        is_repeated = np.diff(np.sort(self._columns)) == 0
        self._row_starts = np.arange(0, x.size, len(x))[:, None] if is_repeated.any() else None
        self._few = _FEW // x.shape[1] if self._row_starts is None else 0
        # An offset in y then costs no digits, and whole numbers stay whole, so that their equal gains are equal floats.
        self._offset = float(y[0])
        self._y = y - y[0]
        self._listed_y: list[float] = self._y.tolist()
        self._negligible = 1e-20 * float(self._y @ self._y)
        self.everything = self._as_group(np.argsort(self._columns))

    def best_split(self, group: Group) -> Split | None:
        """Find the split that gains most, the first of equals. There is none if the points all share y, or share x."""
        m = len(group[0])
        if m == 1:
            return None
        gain, column, count, lower_sum, total = (
            self._search_few(group) if isinstance(group, list) else self._search(group)
        )
        if gain <= self._negligible and (gain < 0 or np.ptp(self._y[group[0]]) == 0):
            return None
        row = group[column]
        below = self._columns.item(column, row[count - 1])
        above = self._columns.item(column, row[count])
        middle = (below + above) / 2
        threshold = middle if middle < above else below  # no float may lie between them
        lower_mean = self._offset + lower_sum / count
        upper_mean = self._offset + (total - lower_sum) / (m - count)
        return Split(gain, column, threshold, count, m - count, lower_mean, upper_mean)

    def parts(self, group: Group, split: Split) -> tuple[Group, Group]:
        """Give the points at or below the threshold, and those above it."""
        count = split.lower_count
        if isinstance(group, list):
            if len(group) == 1:
                return [group[0][:count]], [group[0][count:]]
            below = set(group[split.input][:count])
            lower = [[point for point in row if point in below] for row in group]
            return lower, [[point for point in row if point not in below] for row in group]
        inputs = len(group)
        if inputs == 1:
            return self._as_group(group[:, :count]), self._as_group(group[:, count:])
        is_upper = self._columns[split.input].take(group) > split.threshold
        return self._as_group(group[~is_upper].reshape(inputs, -1)), self._as_group(group[is_upper].reshape(inputs, -1))

    def _as_group(self, orders: Indices) -> Group:
        return orders.tolist() if orders.shape[1] <= self._few else orders

    def _search(self, group: Indices) -> _Best:
        """Score every split at once."""
        m = group.shape[1]
        sums = np.add.accumulate(self._y.take(group), axis=1)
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
        if best >= m:  # an earlier input may have the same split
            best = int((gains >= gain * _TIED).argmax())
        column, last = divmod(best, m)
        return gain, column, last + 1, sums.item(best), total

    def _search_few(self, group: list[list[int]]) -> _Best:
        """Score the splits one by one."""
        y = self._listed_y
        m = len(group[0])
        total = 0.0
        for point in group[0]:
            total += y[point]
        best = (-1.0, 0, 0, 0.0, total)
        to_beat = -1.0
        for column, row in enumerate(group):
            lower_sum = 0.0
            for count in range(1, m):
                lower_sum += y[row[count - 1]]
                lead = m * lower_sum - count * total
                gain = lead * lead / (m * count * (m - count))
                if gain > to_beat:
                    best = (gain, column, count, lower_sum, total)
                    to_beat = gain / _TIED
        return best


@lru_cache(maxsize=256)
def _counts_and_divisors(m: int) -> tuple[Array, Array]:
    """Give i and m·i·(m − i) for i from 1 to m. The last is no split, so its divisor makes its gain 0."""
    counts = np.arange(1.0, m + 1)
    divisors = m * counts * (m - counts)
    divisors[-1] = np.inf
    return counts[None], divisors[None]
