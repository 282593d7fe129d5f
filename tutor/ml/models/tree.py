"""A decision tree, grown best first: each leaf predicts the mean y of its points.

A split parts a leaf's m points by a threshold on one input, halfway between two neighbouring values. If their y sum to
S, and the i points below the threshold sum to Sᵢ, then it lowers the sum of squared errors by

    gain = (m·Sᵢ − i·S)² / (m·i·(m − i)).

The tree starts as one leaf, and always makes the split that gains most, in whichever leaf that is. So each tree is the
one before with one more split. A leaf whose points all share y, or share x, is never split. With two classes the mean
is the share of votes for class 1, and the squared error is half of Gini's impurity, so the same rule serves.

Of equal gains, the first leaf wins, then the first input, then the lowest threshold. In that order of leaves, the lower
part of a split keeps its parent's place and the upper part comes last.
"""

import heapq
import operator
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from tutor.core.knobs import Dial
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, ZERO_ONE, decide
from tutor.ml.model import Model
from tutor.ml.numerics.splits import SPLITS_LISTING, Group, Split, Splitter
from tutor.ml.path import SizePath, Sizes, Staircases
from tutor.ml.sample import Flags, Sample
from tutor.ml.world import World

_LISTING = """\
def fit(t):  # grow the tree on x, and send t down it too
    z, t = np.c_[x], np.c_[t]
    leaf, leaf_of_t = np.zeros(n, int), np.zeros(len(t), int)
    for new in range(1, leaves):
        ways = [(loss, k, j, cut) for k in np.unique(leaf)
                for loss, j, cut in splits(z[leaf == k], y[leaf == k])]
        if ways:
            _, k, j, cut = min(ways)  # the split that gains most
            leaf[(leaf == k) & (z[:, j] > cut)] = new
            leaf_of_t[(leaf_of_t == k) & (t[:, j] > cut)] = new
    means = np.bincount(leaf, y) / np.bincount(leaf)
    return means[leaf_of_t]
"""


class Tree(Model):
    name = "tree"
    summary = "Split the inputs into boxes, and average in each"
    size = Dial("leaves", "the most leaves that the tree may grow", 4, range(1, 33))
    losses = (SQUARED, ZERO_ONE)

    def path(self, sample: Sample, sizes: Sizes) -> "TreePath":
        return TreePath(sample, sizes)

    def listing(self, world: World) -> str:
        return SPLITS_LISTING + _LISTING


def grow(x: Array, y: Array) -> Iterator[tuple[int, Split]]:
    """Yield each split in turn, with the number of the leaf that it splits, until none is left."""
    splitter = Splitter(x, y)
    extremes = (float(y.min()), float(y.max()))  # a leaf with such a mean has only one value of y
    waiting: list[tuple[float, int, Split, Group]] = []  # a heap, with the greatest gain on top
    new_leaves = [(0, splitter.everything)]
    for next_number in range(1, y.size):
        for leaf, group in new_leaves:
            if split := splitter.best_split(group):
                heapq.heappush(waiting, (-split.gain, leaf, split, group))
        if not waiting:
            return
        _, leaf, split, group = heapq.heappop(waiting)
        yield leaf, split
        lower, upper = splitter.parts(group, split)
        new_leaves = []
        if split.lower_mean not in extremes:
            new_leaves.append((leaf, lower))
        if split.upper_mean not in extremes:
            new_leaves.append((next_number, upper))


class TreePath(SizePath):
    """The largest tree, whose first splits make all the smaller ones."""

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        super().__init__(sample, sizes)
        self._growth = grow(sample.x, sample.y)
        self._made: list[tuple[int, Split]] = []

    def work(self) -> Iterator[float]:
        wanted = self.sizes[-1] - 1
        while len(self._made) < wanted and (step := next(self._growth, None)):
            self._made.append(step)
            yield (len(self._made) - 1) / wanted

    @cached_property
    def splits(self) -> list[tuple[int, Split]]:
        """Each split and its leaf. Split number l, counting from 1, makes leaf number l."""
        for _ in self.work():
            pass
        return self._made

    @cached_property
    def means(self) -> Array:
        """What each size predicts in each leaf of the largest tree: (sizes, leaves)."""
        count = len(self.splits) + 1
        by_leaf = np.full((count, count), self.sample.y.mean())  # for each leaf, after each number of splits
        for new, (leaf, split) in enumerate(self.splits, start=1):
            by_leaf[new] = by_leaf[leaf]
            by_leaf[leaf, new:] = split.lower_mean
            by_leaf[new, new:] = split.upper_mean
        return by_leaf.T.take(self._split_counts, axis=0)

    def leaves_of(self, x: Array) -> NDArray[np.intp]:
        """Say which leaf of the largest tree each x falls in: (m,)."""
        if x.shape[1] == 1:
            thresholds, leaves = self._in_a_row
            return leaves[np.searchsorted(thresholds, x[:, 0])]
        columns = {column: x[:, column].copy() for column in {split.input for _, split in self.splits}}
        narrow = np.min_scalar_type(len(self.splits)).type
        found = np.zeros(len(x), dtype=narrow)
        for new, (leaf, split) in enumerate(self.splits, start=1):
            is_moved = (found == leaf) & (columns[split.input] > split.threshold)
            found += is_moved.view(np.uint8) * narrow(new - leaf)  # far faster than assigning through the mask
        return found.astype(np.intp)

    def predict(self, x: Array) -> Array:
        return self.means.take(self.leaves_of(x), axis=1)

    def predict_one(self, index: int, x: Array) -> Array:
        return np.take(self.means[index], self.leaves_of(x))

    def training_risks(self) -> Array:
        """Go by what each split gains. Squared errors are added up from the largest tree, which loses no digits."""
        y = self.sample.y
        if self.sample.loss is ZERO_ONE:
            gains = [_mistakes_mended(split) for _, split in self.splits]
            ones = float(y.sum())
            errors = list(accumulate(gains, operator.sub, initial=min(ones, y.size - ones)))
        else:
            residuals = y - self.means[-1].take(self.leaves_of(self.sample.x))
            gains = [split.gain for _, split in reversed(self.splits)]
            errors = list(accumulate(gains, initial=float(residuals @ residuals)))[::-1]
        return np.take(np.array(errors) / y.size, self._split_counts)

    def risks_at_probes(self, y: Array) -> Array:
        """With two classes it is enough to count each class in each leaf."""
        if self.sample.loss is not ZERO_ONE:
            return super().risks_at_probes(y)
        everyone, ones = self._count_in_leaves(self.sample.probes, y == 1)
        return np.asarray((ones.sum() + decide(self.means) @ (everyone - 2 * ones)) / y.size)

    def staircases(self) -> Staircases:
        thresholds, leaves = self._in_a_row
        edges = np.concatenate([[-1.0], thresholds, [1.0]])
        return Staircases(np.broadcast_to(edges, (len(self.sizes), edges.size)), self.means[:, leaves])

    def remark(self, index: int) -> str:
        grown = len(self.splits) + 1
        if self.sizes[index] <= grown:
            return ""
        leaves = "1 leaf" if grown == 1 else f"{grown} leaves"
        return f"The tree stops at {leaves}: no further split could fit the sample better."

    def _count_in_leaves(self, x: Array, is_marked: Flags) -> NDArray[np.intp]:
        """Count the x in each leaf of the largest tree, and those of them that are marked: (2, leaves).

        Each set of points is the bits of one Python int, which are intersected and counted many at a time.
        """
        columns = {column: x[:, column].copy() for column in {split.input for _, split in self.splits}}
        leaves = [(1 << len(x)) - 1]
        for leaf, split in self.splits:
            upper = leaves[leaf] & _as_bits(columns[split.input] > split.threshold)
            leaves[leaf] ^= upper
            leaves.append(upper)
        marked = _as_bits(is_marked)
        return np.array([(points.bit_count(), (points & marked).bit_count()) for points in leaves]).T

    @cached_property
    def _split_counts(self) -> NDArray[np.intp]:
        """How many splits the tree of each size has."""
        return np.minimum(np.array(self.sizes, dtype=np.intp) - 1, len(self.splits))

    @cached_property
    def _in_a_row(self) -> tuple[Array, NDArray[np.intp]]:
        """With one input: the thresholds in order, and the leaves between them. Each leaf starts at its own split."""
        thresholds = np.array([split.threshold for _, split in self.splits])
        order = np.argsort(thresholds)
        return thresholds[order], np.concatenate([[0], order + 1])


def _mistakes_mended(split: Split) -> float:
    """Count how many fewer points are outvoted in a split's two parts than in the whole, with two classes."""
    lower_ones = round(split.lower_mean * split.lower_count)
    upper_ones = round(split.upper_mean * split.upper_count)
    lower_lead = 2 * lower_ones - split.lower_count
    upper_lead = 2 * upper_ones - split.upper_count
    return (abs(lower_lead) + abs(upper_lead) - abs(lower_lead + upper_lead)) / 2


def _as_bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
