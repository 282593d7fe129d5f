"""Classifying points on a line with the fewest mistakes, using at most d cuts.

A rule gives one label up to its first cut, and switches label at each. Sort the sample by x, and let Mₗ(i) count the
mistakes made by calling all of the first i points l. The fewest mistakes on those points, by a rule that has k cuts and
ends on label l, follow from where its last cut is:

    best(k, l, i) = Mₗ(i) + min_{j ≤ i} [best(k − 1, 1 − l, j) − Mₗ(j)],        best(0, l, i) = Mₗ(i).

That is a running minimum, so each further cut costs one pass over the sample, and the result is exact.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tutor.core.experiment import Metric
from tutor.core.standard_knobs import DEGREE
from tutor.core.view import Array
from tutor.ml.loss import ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.path import SizePath, Sizes, Staircases
from tutor.ml.sample import Sample
from tutor.ml.world import World

_LISTING = """\
xs, ys = np.sort(x), y[np.argsort(x)]
best = {(0, c): (0, ()) for c in (0, 1)}  # (cuts, label): mistakes, places
for i in range(n):
    for (k, c), (m, at) in list(best.items()) if i else []:
        cut = m, (*at, (xs[i - 1] + xs[i]) / 2)
        best[k + 1, 1 - c] = min(best.get((k + 1, 1 - c), cut), cut)
    best = {(k, c): (m + (ys[i] != c), at)
            for (k, c), (m, at) in best.items() if k <= degree}
k, c = min(best, key=lambda key: (best[key][0], key))
fit = lambda x: (c + k + np.searchsorted(best[k, c][1], x)) % 2
"""


@dataclass(frozen=True, eq=False)
class CutRule:
    """A rule that switches its label at each cut."""

    first: int  # the label, 0 or 1, before the first cut
    cuts: Array  # rising

    def __call__(self, x: Array) -> Array:
        return np.asarray((self.first + np.searchsorted(self.cuts, x)) % 2, dtype=float)


class CutsPath(SizePath):
    """The sizes are the most cuts allowed."""

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        super().__init__(sample, sizes)
        rules, mistakes = fewest_mistakes(sample.x[:, 0], sample.y, int(sizes[-1]))
        self._rules = [rules[int(size)] for size in sizes]
        self._mistakes = np.array([mistakes[int(size)] for size in sizes])

    def predict(self, x: Array) -> Array:
        return np.array([rule(x[:, 0]) for rule in self._rules])

    def predict_one(self, index: int, x: Array) -> Array:
        return self._rules[index](x[:, 0])

    def training_risks(self) -> Array:
        return np.asarray(self._mistakes / self.sample.n)

    def staircases(self) -> Staircases:
        edges = np.ones((len(self._rules), self._rules[-1].cuts.size + 2))
        edges[:, 0] = -1
        for row, rule in zip(edges, self._rules, strict=True):
            row[1 : 1 + rule.cuts.size] = rule.cuts
        firsts = np.array([[rule.first] for rule in self._rules])
        return Staircases(edges, (firsts + np.arange(edges.shape[1] - 1.0)) % 2)

    def metrics(self, index: int) -> Mapping[str, float]:
        return {"cuts": self._rules[index].cuts.size}


class Cuts(Model):
    name = "cuts"
    summary = "Classify with the fewest mistakes"
    size = replace(DEGREE, meaning="the most cuts that the rule may make; its guess switches at each")
    losses = (ZERO_ONE,)
    most_points = 10_000

    def path(self, sample: Sample, sizes: Sizes) -> SizePath:
        return CutsPath(sample, sizes)

    def objection(self, world: World) -> str:
        return super().objection(world) or ("" if world.is_on_line else "cuts can divide only a line")

    def metrics_in(self, world: World) -> Mapping[str, Metric]:
        return {"cuts": Metric("the number of cuts that the rule makes")}

    def listing(self, world: World) -> str:
        return _LISTING


def fewest_mistakes(x: Array, y: Array, degree: int) -> tuple[list[CutRule], list[int]]:
    """Find, for each d from 0 to `degree`, a best rule with at most d cuts, and its mistakes.

    x (n,) must not repeat. Of equally good rules it takes one with the fewest cuts, each halfway between two points.
    """
    order = np.argsort(x)
    x, y = x[order], y[order]
    wrong = np.zeros((2, x.size + 1), dtype=np.int32)  # Mₗ(i)
    wrong[:, 1:] = np.cumsum([y != 0, y != 1], axis=1)
    best = wrong
    brackets: list[NDArray[np.int32]] = []  # for each cut, the term in square brackets by l and j
    rules: list[CutRule] = []
    mistakes: list[int] = []
    for cuts in range(degree + 1):
        if cuts:
            brackets.append(best[::-1] - wrong)
            best = wrong + np.minimum.accumulate(brackets[-1], axis=1)
        last = int(best[:, -1].argmin())
        is_better = not cuts or best[last, -1] < mistakes[-1]
        rules.append(_traced_back(x, brackets, last) if is_better else rules[-1])
        mistakes.append(int(best[last, -1]))
    return rules, mistakes


def _traced_back(x: Array, brackets: list[NDArray[np.int32]], label: int) -> CutRule:
    """Follow the best rule back from its last label. Every cut has points on both sides, or fewer cuts would do."""
    end, cuts = x.size, []
    for bracket in reversed(brackets):
        end = int(bracket[label, : end + 1].argmin())
        cuts.append((x[end - 1] + x[end]) / 2)
        label = 1 - label
    return CutRule(label, np.array(cuts[::-1]))
