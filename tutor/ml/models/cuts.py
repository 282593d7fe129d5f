"""Classifying points on a line with the fewest mistakes, using at most d cuts.

A rule gives one label up to its first cut, and switches label at each. Sort the sample by x, and let Mₗ(i) count the
mistakes made by calling all of the first i points l. The fewest mistakes on those points, by a rule that has k cuts and
ends on label l, follow from where its last cut is:

    best(k, l, i) = Mₗ(i) + min_{j ≤ i} [best(k − 1, 1 − l, j) − Mₗ(j)],        best(0, l, i) = Mₗ(i).

That is a running minimum, so each further cut costs one pass over the sample, and the result is exact.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream
from tutor.ml.worlds.line import draw


@dataclass(frozen=True, eq=False)
class Rule:
    first: int  # the label, 0 or 1, before the first cut
    cuts: Array  # rising

    def __call__(self, x: Array) -> Array:
        return np.asarray((self.first + np.searchsorted(self.cuts, x)) % 2, dtype=float)


CLEAN = Rule(0, np.array([-0.55, 0.0, 0.6]))  # the labels before any is flipped


def draw_labelled(seed: int, n: int, noise: float) -> tuple[Array, Array]:
    """x uniform on [−1, 1], and its clean label flipped with chance `noise`. More noise flips further labels."""
    x, _ = draw(seed, n)
    clean = CLEAN(x)
    return x, np.where(stream(seed, Purpose.CLASS_FLIPS).random(n) < noise, 1 - clean, clean)


def fewest_mistakes(x: Array, y: Array, degree: int) -> tuple[list[Rule], list[int]]:
    """For each d from 0 to `degree`, a best rule with at most d cuts, and its mistakes. x (n,) must not repeat.

    Of equally good rules it takes one with the fewest cuts, each halfway between two neighbouring points.
    """
    order = np.argsort(x)
    x, y = x[order], y[order]
    wrong = np.zeros((2, x.size + 1), dtype=np.int32)  # Mₗ(i)
    wrong[:, 1:] = np.cumsum([y != 0, y != 1], axis=1)
    best = wrong
    brackets: list[NDArray[np.int32]] = []  # for each cut, the term in square brackets by l and j
    rules: list[Rule] = []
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


def _traced_back(x: Array, brackets: list[NDArray[np.int32]], label: int) -> Rule:
    """Every cut has points on both sides, or else a rule with fewer cuts would have been as good."""
    end, cuts = x.size, []
    for bracket in reversed(brackets):
        end = int(bracket[label, : end + 1].argmin())
        cuts.append((x[end - 1] + x[end]) / 2)
        label = 1 - label
    return Rule(label, np.array(cuts[::-1]))


def disagreement(one: Rule, other: Rule) -> float:
    """The share of [−1, 1] on which two rules differ. A cut of either switches between agreeing and differing."""
    widths = np.diff(np.sort(np.concatenate([[-1.0, 1.0], one.cuts, other.cuts])))
    return float(widths[int(one.first == other.first) :: 2].sum() / 2)


def error_rate(astray: Array, noise: float) -> Array:
    """The exact 0-1 risk of rules that differ from the clean labels on these shares of x.

    Where a rule agrees with them it errs on the flipped labels, and elsewhere on the rest.
    """
    return noise + (1 - 2 * noise) * astray


def bayes_risk(noise: float) -> float:
    """The risk of always guessing the likelier label, which past noise ½ is the flipped one."""
    return min(noise, 1 - noise)
