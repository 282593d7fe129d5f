"""k nearest neighbours: predict the mean y of the k training points that are nearest to x.

    f(x) = (1/k) Σ yᵢ   over the k points with the least |x − xᵢ|.

With two classes that mean is the share of votes for class 1, and an even split goes to class 0. A training point is
its own nearest neighbour, so k = 1 has no training risk unless an x repeats. With k above n, all n points count.

Of points at the same distance, the earlier in the sample counts as nearer; on the line, the one on the left does.
The neighbours for one k begin with those for k − 1, so a single search serves every k.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tutor.core.knobs import Dial
from tutor.core.text import counted
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.numerics.majorities import Majorities, suits_majorities
from tutor.ml.numerics.neighbours import Found, Search, kept_search
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.windows import Windows
from tutor.ml.path import SizePath, Sizes, Staircases
from tutor.ml.sample import Flags, Sample
from tutor.ml.world import World

MANY_DISTANCES = 800_000  # from the probes to the sample; searching more takes longer than a frame
SPARE_NEIGHBOURS = 4  # that are found for a picture, so that most turns of k need no new search
FEW_POINTS = 400  # in the plane: so many are tested in less time than a rough frame takes to draw
PROBES_PER_POINT = 4  # with more, the sample's own search is a small part of the work

_LISTING = """\
def fit(t):  # the mean y of the k nearest points
    far = lambda p: ((x - p) ** 2).reshape(len(x), -1).sum(axis=1)
    return np.array([y[far(p).argsort(stable=True)[:k]].mean() for p in t])
"""


class NearestNeighbours(Model):
    name = "knn"
    summary = "Average the k nearest points"
    size = Dial("k", "how many of the nearest points are averaged", 5, range(1, 51))
    losses = (SQUARED, ZERO_ONE)
    larger_is_simpler = True

    def path(self, sample: Sample, sizes: Sizes) -> "NeighbourPath":
        if sample.is_on_line:
            return WindowPath(sample, sizes)
        is_long = sample.n * len(sample.probes) > MANY_DISTANCES
        if is_long and sample.loss is ZERO_ONE and suits_majorities(sample.x, sample.probes):
            return PlanePath(sample, sizes)
        return SearchPath(sample, sizes)

    def leave_one_out(self, sample: Sample, sizes: Sizes) -> Array | None:
        """Without a point, its k nearest are the others among its k + 1 nearest."""
        if sample.n == 1:
            return None
        counts = _counts(sizes, sample.n - 1)
        if sample.is_on_line:
            wider = WindowPath(sample, tuple(counts + 1)).at_sample()
            return np.asarray(wider + (wider - sample.y) / counts[:, None])
        nearest = Search(sample.x, sample.x, counts[-1] + 1).found
        # Earlier copies of a point come before it, so it may be anywhere among them, or not there at all.
        is_before_own = np.cumsum(nearest[:-1] == np.arange(sample.n), axis=0) == 0
        others = np.where(is_before_own, nearest[:-1], nearest[1:])
        return _running_means(sample.y[others], counts)

    def listing(self, world: World) -> str:
        return _LISTING


class NeighbourPath(SizePath):
    """What the fits have in common, however their neighbours are found."""

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        super().__init__(sample, sizes)
        self.counts = _counts(sizes, sample.n)

    def is_determined(self) -> Flags:
        return np.array(self.sizes) <= self.sample.n

    def remark(self, index: int) -> str:
        if self.sizes[index] <= self.sample.n:
            return ""
        return f"k is more than the sample's {counted(self.sample.n, 'point')}, so the fit averages the whole sample."


class WindowPath(NeighbourPath):
    """On the line, the k nearest points are a window of the sorted sample."""

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        super().__init__(sample, sizes)
        self._windows = Windows(sample.x[:, 0], sample.y, most=self.counts[-1])
        is_every_count = np.array_equal(self.counts, np.arange(1, len(sizes) + 1))
        self._rows = slice(None) if is_every_count else self.counts - 1  # a slice copies nothing

    def predict(self, x: Array) -> Array:
        if len(self.sizes) == 1:
            return self.predict_one(0, x)[None]
        return self._windows.means_at(x[:, 0])[self._rows]

    def predict_one(self, index: int, x: Array) -> Array:
        return self._windows.mean_at(x[:, 0], self.counts[index])

    def staircases(self) -> Staircases:
        return Staircases(self._windows.edges[self._rows].clip(-1, 1), self._windows.means[self._rows])


class SearchPath(NeighbourPath):
    """With several inputs, or with repeated ones, the nearest points must be searched for."""

    def predict(self, x: Array) -> Array:
        return _running_means(self._outputs(self._search(x)), self.counts)

    def predict_one(self, index: int, x: Array) -> Array:
        count = int(self.counts[index])
        search = self._search(x, count, spare=SPARE_NEIGHBOURS)
        return np.asarray(self._outputs(search, count).mean(axis=0))

    @cached_property
    def at_probes(self) -> Array:
        return _running_means(self._outputs(self._for_probes), self.counts)

    def at_sample(self) -> Array:
        return _running_means(self._outputs(self._for_sample), self.counts)

    def risks_at_probes(self, y: Array) -> Array:
        """With two classes, count whole votes one neighbour at a time, which needs no table of all predictions."""
        if self.sample.loss is not ZERO_ONE:
            return super().risks_at_probes(y)
        is_one = y == 1
        votes = np.zeros(y.size, dtype=np.min_scalar_type(self.counts[-1]))
        mistakes = []
        for k, found in enumerate(self._for_probes.found[: self.counts[-1]], start=1):
            votes += self._y_of(found, self._for_probes)
            mistakes.append(np.count_nonzero((votes > k // 2) != is_one))
        return np.asarray(np.array(mistakes)[self.counts - 1] / y.size)

    def is_slow_to_test(self) -> bool:
        probes = len(self.sample.probes)
        is_long = self.sample.n * probes > MANY_DISTANCES and probes > PROBES_PER_POINT * self.sample.n
        return is_long and not self._for_probes.steps.is_finished

    def work(self) -> Iterator[float]:
        own_share = self.sample.n / (self.sample.n + len(self.sample.probes))
        for done in self._for_sample.steps:
            yield done * own_share
        for done in self._for_probes.steps:
            yield own_share + done * (1 - own_share)

    @cached_property
    def _for_sample(self) -> Search:
        return self._search(self.sample.x)

    @cached_property
    def _for_probes(self) -> Search:
        return self._search(self.sample.probes)

    def _search(self, x: Array, count: int | None = None, spare: int = 0) -> Search:
        """Search for so many neighbours of each x. By default, for all that count."""
        labels = self.sample.y if self.sample.loss is ZERO_ONE else None
        return kept_search(self.sample.x, x, count or int(self.counts[-1]), labels, spare)

    def _outputs(self, search: Search, count: int | None = None) -> Array | Found:
        """Give the y of each query's neighbours, the nearest first: (neighbours, m). By default, of all that count."""
        return self._y_of(search.found[: count or self.counts[-1]], search)

    def _y_of(self, found: Found, search: Search) -> Array | Found:
        return self._narrow_y.take(found) if search.labels is None else found

    @cached_property
    def _narrow_y(self) -> Array | Found:
        return self.sample.y.astype(np.uint8) if self.sample.loss is ZERO_ONE else self.sample.y


class PlanePath(SearchPath):
    """With two classes in the plane, whole tiles of the probes are scored at once."""

    def risks_at_probes(self, y: Array) -> Array:
        return np.asarray(self._majorities.mistakes(y == 1) / y.size)

    def is_slow_to_test(self) -> bool:
        return self.sample.n > FEW_POINTS and not self._majorities.steps.is_finished

    def work(self) -> Iterator[float]:
        if self.sample.n <= FEW_POINTS:
            return
        for done in self._for_sample.steps:
            yield done / 4
        for done in self._majorities.steps:
            yield (1 + 3 * done) / 4

    @cached_property
    def _majorities(self) -> Majorities:
        return Majorities(self.sample.x, self.sample.y, self.sample.probes, self.counts)


def _counts(sizes: Sizes, n: int) -> Indices:
    """Say how many of n points each k takes."""
    return np.minimum(sizes, n).astype(np.intp)


def _running_means(values: Array | Found, counts: Indices) -> Array:
    """Average the first so many rows, for each of `counts`."""
    return np.asarray(values.cumsum(axis=0, dtype=float)[counts - 1] / counts[:, None])
