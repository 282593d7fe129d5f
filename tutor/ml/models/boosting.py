"""Boosting: start from the mean of y, and in each round add a share of the stump that best fits what is left.

    f₀ = the mean y,        fₜ = fₜ₋₁ + rate · stumpₜ,   where stumpₜ is fitted to the residuals y − fₜ₋₁(x).

A stump is a tree of two leaves, so the fit is a sum of functions of one input each. The residuals always sum to 0. So
if the i points below a threshold have residuals that sum to S, its stump predicts S/i below and −S/(n − i) above, and
gains n·S² / (i·(n − i)).

With two classes the same least squares is run on the labels 0 and 1. Of equal gains, the first input wins, and then the
lowest threshold. Once no stump gains anything, further rounds change nothing.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from tutor.core.knobs import Dial
from tutor.core.text import counted
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.numerics.jumps import Jumps, StepFunctions, halfway, running_sums
from tutor.ml.numerics.levels import SortedSample
from tutor.ml.numerics.steps import Steps
from tutor.ml.path import SizePath, Sizes, Staircases
from tutor.ml.sample import Sample
from tutor.ml.world import World

RATE = Dial("rate", "the share of each stump that is added", 0.5, (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0))
_MANY_GAINS = 300_000  # in all the rounds; working out more takes longer than a frame
_TIED = 1 - 1e-10  # of the best gain; two inputs can make the same split, and round its sums differently
_NEGLIGIBLE = 1e-26  # of the squared error of the mean: a gain that is only rounding

_LISTING = """\
def fit(t):  # boost on x, and add each stump at t too
    z = np.c_[np.r_[x, t]]  # the first n rows are the sample's
    stumps = []  # for each, which rows lie above its cut
    for column in z.T:
        values = np.unique(column[:n])
        stumps += [column > cut for cut in (values[1:] + values[:-1]) / 2]
    f = np.full(len(z), y.mean())
    for _ in range(rounds if stumps else 0):
        left = y - f[:n]  # the residuals
        gain = lambda up: round((up[:n] @ left) ** 2 / up[:n].var(), 10)
        up = max(stumps, key=gain)
        f += rate * np.where(up, left[up[:n]].mean(), left[~up[:n]].mean())
    return f[n:]
"""


class Boosting(Model):
    name = "boosting"
    summary = "Add up stumps, each fitted to what the others left"
    size = Dial("rounds", "how many stumps are added", 10, (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200))
    knobs = (RATE,)
    losses = (SQUARED, ZERO_ONE)

    def path(self, sample: Sample, sizes: Sizes) -> "BoostingPath":
        return BoostingPath(sample, sizes, self.settings["rate"])

    def listing(self, world: World) -> str:
        return _LISTING


class Stump(NamedTuple):
    """What one round adds on each side of its threshold."""

    input: int
    lower_count: int
    lower: float
    upper: float


def boost(sample: SortedSample, rate: float) -> Iterator[Stump]:
    """Yield each round's stump, times the rate, until none gains anything."""
    n = sample.y.size
    if n == 1:
        return
    residuals = sample.y - sample.y[0]  # so that an offset in y costs no digits
    residuals -= residuals.mean()
    negligible = _NEGLIGIBLE * (residuals @ residuals)
    counts = np.arange(1, n)
    factors = np.where(sample.is_repeated, 0.0, n / (counts * (n - counts)))
    all_but_last = sample.orders[:, :-1].copy()
    while True:
        sums = np.add.accumulate(residuals.take(all_but_last), axis=1)
        gains = sums * sums
        gains *= factors
        gain = gains.item(gains.argmax())
        if gain <= negligible:
            return
        best = int((gains >= gain * _TIED).argmax())
        column, last = divmod(best, n - 1)
        lower_count = last + 1
        lower = rate * sums.item(best) / lower_count
        upper = -rate * sums.item(best) / (n - lower_count)
        residuals -= upper
        residuals[sample.orders[column, :lower_count]] -= lower - upper
        yield Stump(column, lower_count, lower, upper)


class BoostingPath(SizePath):
    """The longest run, whose first rounds make all the shorter ones."""

    def __init__(self, sample: Sample, sizes: Sizes, rate: float) -> None:
        super().__init__(sample, sizes)
        self._rate = rate
        self._sorted = SortedSample(sample.x, sample.y)
        self._stumps: list[Stump] = []
        self._steps = Steps(self._work())

    def work(self) -> Iterator[float]:
        return self._steps

    def is_slow_to_fit(self) -> bool:
        return self.sizes[-1] * self.sample.x.size > _MANY_GAINS

    def predict(self, x: Array) -> Array:
        predictions = np.full((len(self.sizes), len(x)), self.sample.y.mean())
        for column, part in self._parts.items():
            predictions += part.at(x[:, column])
        return predictions

    def predict_one(self, index: int, x: Array) -> Array:
        predictions = np.full(len(x), self.sample.y.mean())
        for column, part in self._parts.items():
            predictions += part.heights[index].take(part.pieces_of(x[:, column]))
        return predictions

    def staircases(self) -> Staircases:
        part = self._parts.get(0, StepFunctions(np.empty(0), np.zeros((len(self.sizes), 1))))
        return StepFunctions(part.edges, part.heights + self.sample.y.mean()).staircases()

    def remark(self, index: int) -> str:
        self._steps.finish()
        if self.sizes[index] <= len(self._stumps):
            return ""
        return f"Boosting stops after {counted(len(self._stumps), 'round')}: no stump could fit the sample better."

    def _work(self) -> Iterator[float]:
        rounds = int(self.sizes[-1])
        for stump in islice(boost(self._sorted, self._rate), rounds):
            self._stumps.append(stump)
            yield (len(self._stumps) - 1) / rounds

    @cached_property
    def _parts(self) -> dict[int, StepFunctions]:
        """For each input that is used, the sum of its stumps at each size."""
        self._steps.finish()
        if not self._stumps:
            return {}
        inputs, lower_counts, lower, upper = map(np.array, zip(*self._stumps, strict=True))
        values = self._sorted.sorted_columns
        thresholds = halfway(values[inputs, lower_counts - 1], values[inputs, lower_counts])
        parts = {}
        for column in np.unique(inputs).tolist():
            own = np.flatnonzero(inputs == column)
            places = np.append(np.full(own.size, -np.inf), thresholds[own])
            rises = np.append(lower[own], upper[own] - lower[own])
            parts[column] = running_sums(Jumps(np.tile(own, 2), places, rises), self.sizes)
        return parts
