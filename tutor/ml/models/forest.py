"""A forest: the mean of many trees, each grown on its own bootstrap sample, or bag, of n draws from the n points.

    f(x) = (1/B) Σ treeᵦ(x)   over the first B trees.

Each tree splits as the model `tree` does, but in every leaf at once, until it is `depth` splits deep or each leaf's
points share y or x. Every split may use every input, so this is bagging. With two classes f is the mean share of votes
for class 1. Of equal gains, the first input wins, and then the lowest threshold.

The bags depend on n and not on the points, so moving a point or turning the noise leaves them as they are. A larger
forest adds trees to the smaller one.
"""

from collections.abc import Generator, Iterator
from functools import cached_property

import numpy as np

from tutor.core.cache import cached
from tutor.core.knobs import Dial, Switch
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.numerics.grown_trees import GrownTrees, Points
from tutor.ml.numerics.jumps import Jumps, StepFunctions, halfway, running_sums
from tutor.ml.numerics.levels import SortedSample, grow_levels
from tutor.ml.numerics.repeats import Indices
from tutor.ml.numerics.splits import SPLITS_LISTING
from tutor.ml.numerics.steps import Steps
from tutor.ml.path import SizePath, Sizes, Staircases
from tutor.ml.sample import Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.world import World
from tutor.ml.worlds.plane import PlaneWorld

FULL = "full"
DEPTH = Switch("depth", "how many splits deep each tree may grow", FULL, ("1", "2", "3", "4", "6", FULL))
CELLS_AT_ONCE = 50_000  # trees × points × inputs in one batch, a level of which then takes a millisecond or two
MOST_POINTS_IN_THE_PLANE = 1000
GROWING_SHARE = 0.6  # of the work, roughly; the rest is predicting

_LISTING = f"""\
def tree(z, y, t, level=0):  # grow a tree on z and y, and predict at t
    ways = [] if str(level) == depth else list(splits(z, y))
    if not ways:
        return y.mean()
    _, j, cut = min(ways)  # the split that gains most
    up = z[:, j] > cut
    above = tree(z[up], y[up], t, level + 1)
    below = tree(z[~up], y[~up], t, level + 1)
    return np.where(t[:, j] > cut, above, below)
bags = np.random.default_rng([0, {Purpose.BAGS:d}]).integers(n, size=(trees, n))
def fit(t):  # the mean of one tree for each bag
    return sum(tree(np.c_[x[bag]], y[bag], np.c_[t]) for bag in bags) / trees
"""


class Forest(Model):
    name = "forest"
    summary = "Average many trees, each grown on a resample"
    size = Dial("trees", "how many trees are averaged", 10, (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100))
    knobs = (DEPTH,)
    losses = (SQUARED, ZERO_ONE)
    is_random = True

    def path(self, sample: Sample, sizes: Sizes) -> "ForestPath":
        depth = np.inf if self.settings["depth"] == FULL else int(self.settings["depth"])
        kind = LineForestPath if sample.is_on_line else BatchedForestPath
        return kind(sample, sizes, depth)

    def most_points_in(self, world: World) -> int:
        """Allow fewer points in the plane, where every tree is grown and then scored on thousands of fresh ones."""
        return MOST_POINTS_IN_THE_PLANE if isinstance(world, PlaneWorld) else self.most_points

    def listing(self, world: World) -> str:
        return SPLITS_LISTING + _LISTING


def bags(sample: Sample, trees: int) -> Indices:
    """Count how often each tree's bag holds each point: (trees, n)."""
    n = sample.n
    drawn = stream(sample.luck, Purpose.BAGS).integers(n, size=(trees, n))
    drawn += np.arange(0, trees * n, n)[:, None]
    return np.bincount(drawn.ravel(), minlength=trees * n).reshape(trees, n)


class ForestPath(SizePath):
    """The largest forest, whose first trees make all the smaller ones."""

    def __init__(self, sample: Sample, sizes: Sizes, depth: float) -> None:
        super().__init__(sample, sizes)
        self._depth = depth
        self._counts = np.array(sizes)[:, None]
        self._steps = Steps(self._work())

    def work(self) -> Iterator[float]:
        return self._steps

    def is_slow_to_fit(self) -> bool:
        return self.sizes[-1] * (self.sample.x.size + len(self.sample.probes) / 25) > CELLS_AT_ONCE / 2

    def remark(self, index: int) -> str:
        """Keep the coach from ranking the sizes: they differ by the luck of the bags, not in how freely they bend."""
        if self.sizes[index] == 1:
            return "One tree, grown on one resample of the points."
        return f"The mean of {self.sizes[index]} trees, each grown on its own resample of the points."

    def _work(self) -> Iterator[float]:
        raise NotImplementedError

    @cached_property
    def _sorted(self) -> SortedSample:
        return SortedSample(self.sample.x, self.sample.y)

    def _grow(self) -> Generator[float, None, list[GrownTrees]]:
        """Grow the trees in batches, yielding the share done after each level."""
        weights = bags(self.sample, int(self.sizes[-1]))
        at_once = max(1, CELLS_AT_ONCE // self.sample.x.size)
        spans = [(first, min(first + at_once, len(weights))) for first in range(0, len(weights), at_once)]
        grown = _grown_batches(self.sample, self._depth)
        for first, end in spans:
            if (first, end) in grown:
                continue
            levels = []
            for level in grow_levels(self._sorted, weights[first:end], self._depth):
                levels.append(level)
                yield GROWING_SHARE * first / len(weights)
            grown[first, end] = GrownTrees(levels)
        return [grown[span] for span in spans]


@cached()
def _grown_batches(sample: Sample, depth: float) -> dict[tuple[int, int], GrownTrees]:
    """Give the place where a sample's trees are kept, so that the size that is shown first is not grown twice."""
    return {}


class LineForestPath(ForestPath):
    """On the line, each forest is one step function."""

    def predict(self, x: Array) -> Array:
        return self._forests.at(x[:, 0])

    def predict_one(self, index: int, x: Array) -> Array:
        return np.take(self._forests.heights[index], self._forests.pieces_of(x[:, 0]))

    def staircases(self) -> Staircases:
        return self._forests.staircases()

    @property
    def _forests(self) -> StepFunctions:
        self._steps.finish()
        return self._result

    def _work(self) -> Iterator[float]:
        if self._depth == np.inf:
            jumps = self._jumps_of_full_trees()
        else:
            batches = yield from self._grow()
            jumps = _joined(batches)
        yield GROWING_SHARE
        sums = running_sums(jumps, self.sizes)
        self._result = StepFunctions(sums.edges, sums.heights / self._counts)

    def _jumps_of_full_trees(self) -> Jumps:
        """Skip the growing: whatever its splits, a full tree predicts the y of the nearest point in its bag."""
        order = self._sorted.orders[0]
        is_in_bag = (bags(self.sample, int(self.sizes[-1])) > 0).take(order, axis=1)
        trees, ranks = np.divmod(np.flatnonzero(is_in_bag), order.size)
        x = self._sorted.sorted_columns[0].take(ranks)
        y = self.sample.y[order].take(ranks)
        is_first = np.diff(trees, prepend=-1) > 0
        places = np.where(is_first, -np.inf, halfway(np.roll(x, 1), x))
        return Jumps(trees, places, np.where(is_first, y, y - np.roll(y, 1)))


def _joined(batches: list[GrownTrees]) -> Jumps:
    """Give the jumps of all the trees, which are numbered on from batch to batch."""
    parts = []
    first = 0
    for batch in batches:
        jumps = batch.jumps()
        parts.append(jumps._replace(owners=jumps.owners + first))
        first += batch.count
    return Jumps(*map(np.concatenate, zip(*parts, strict=True)))


class BatchedForestPath(ForestPath):
    """With several inputs, or with repeated ones, the trees predict one by one."""

    _latest: tuple[Array, Array] | None = None  # inputs and predictions; a picture asks for the same at every size

    def predict(self, x: Array) -> Array:
        self._steps.finish()
        if self._latest is None or not np.array_equal(x, self._latest[0]):
            means = np.empty((len(self.sizes), len(x)))
            for _ in self._average(x, means):
                pass
            self._latest = x.copy(), means
        return self._latest[1]

    def at_sample(self) -> Array:
        self._steps.finish()
        return self._known[:, : self.sample.n]

    @cached_property
    def at_probes(self) -> Array:
        self._steps.finish()
        return self._known[:, self.sample.n :]

    def _work(self) -> Iterator[float]:
        self._batches = yield from self._grow()
        x = np.vstack([self.sample.x, self.sample.probes.reshape(-1, self.sample.x.shape[1])])
        self._known = np.empty((len(self.sizes), len(x)))
        for done in self._average(x, self._known):
            yield GROWING_SHARE + (1 - GROWING_SHARE) * done

    def _average(self, x: Array, means: Array) -> Iterator[float]:
        """Fill `means` (sizes, m) with the forests' predictions at x, yielding the share done after each tree."""
        if not len(x):
            return
        points = Points(x)
        total = np.zeros(len(x))
        each_tree = (predictions for batch in self._batches for predictions in batch.predictions(points))
        for count, predictions in enumerate(each_tree, start=1):
            total += predictions
            if count in self.sizes:
                means[self.sizes.index(count)][points.order] = total / count
            yield (count - 1) / self.sizes[-1]
