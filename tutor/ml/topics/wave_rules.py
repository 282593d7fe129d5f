"""Rules with one parameter and no limit to their capacity: say 1 where sin(ω(x + 1)) > 0, for a frequency ω > 0.

As ω rises, the label at x switches at each multiple of π/(x + 1). Sorting those moments lists every labelling of a
sample that the class can make, so the search for the best ω is exact.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array


@dataclass(frozen=True, eq=False)
class FrequencySweep:
    """The stretches of ω over which the labels of some points stay the same, in rising order."""

    starts: Array
    labellings: NDArray[np.int64]  # bit i is the label of point i
    firsts: NDArray[np.intp]  # the stretches in which a labelling appears for the first time

    def count_below(self, limit: float) -> int:
        """Count the labellings that frequencies under a limit make."""
        return int(np.searchsorted(self.starts[self.firsts], limit))

    def best_below(self, limit: float, y: Array) -> float:
        """Find a frequency under the limit with the fewest mistakes: the middle of the first such stretch."""
        stretches = self.firsts[: self.count_below(limit)]
        labels = (self.labellings[stretches, None] >> np.arange(y.size)) % 2
        best = stretches[np.count_nonzero(labels != y, axis=1).argmin()]
        end = self.starts[best + 1] if best + 1 < self.starts.size else limit
        return float(self.starts[best] + min(end, limit)) / 2


def sweep_frequencies(x: Array, limit: float) -> FrequencySweep:
    """Follow the labels of a few points x (n,) as ω rises from 0, where they are all 1, to the limit."""
    switches = [_zeros_below(limit, rate=place + 1) for place in x.tolist()]
    moments = np.concatenate([[0.0], *switches])
    switched = np.repeat(1 << np.arange(x.size), [each.size for each in switches])
    order = np.argsort(moments, kind="stable")
    labellings = np.bitwise_xor.accumulate(np.append(2**x.size - 1, switched)[order])
    _, firsts = np.unique(labellings, return_index=True)
    return FrequencySweep(moments[order], labellings, np.sort(firsts))


def wave_cuts(frequency: float) -> Array:
    """Give the places at which a rule switches its label. It starts with 1."""
    return _zeros_below(2, rate=frequency) - 1


def _zeros_below(limit: float, rate: float) -> Array:
    """List each t from 0 to the limit, ends aside, at which sin(rate · t) is 0."""
    return np.asarray(np.pi * np.arange(1.0, limit * rate / np.pi) / rate)
