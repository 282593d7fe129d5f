"""Labels on the line that are drawn with a known chance, and the risks of a polynomial score g(x).

A score stands for the chance p = 1 / (1 + exp(−g)), and says 1 where it is positive. Its log loss on a label y is

    −y·ln p − (1 − y)·ln(1 − p)  =  ln(1 + exp(g)) − y·g.

That is linear in y, so putting the true chance of a 1 in y's place gives the expected loss.
Scores are Legendre series, one in each row of an array (scores, degree + 1).
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legder, legval, legvander

from tutor.core.cache import cached
from tutor.core.view import Array
from tutor.ml.loss import ZERO_ONE
from tutor.ml.numerics.quadrature import gauss_rule
from tutor.ml.numerics.roots import positive_parts
from tutor.ml.sample import Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.worlds.line import draw

# A steep score's loss bends sharply where it crosses 0, so it needs many short pieces.
_EDGES = np.linspace(-1, 1, 513)
_NODES, _WEIGHTS = gauss_rule(2, _EDGES)


def chance_of(log_odds: Array) -> Array:
    """Apply the logistic function, in a form that can't overflow."""
    return np.asarray(0.5 + np.tanh(log_odds / 2) / 2)


def log_odds_of(chance: Array) -> Array:
    return np.asarray(np.log(chance / (1 - chance)))


def log_loss(log_odds: Array, y: Array) -> Array:
    """Give the loss on a label y or, if y is the chance of a 1, the expected loss."""
    # Written as a sum of terms that are never negative, so that a tiny loss keeps its digits.
    for_doubt = np.log1p(np.exp(-np.abs(log_odds)))
    for_wrong_side = np.where(log_odds > 0, 1 - y, y) * np.abs(log_odds)
    return np.asarray(for_doubt + for_wrong_side)


def least_log_loss(chance: Array) -> Array:
    """Give the expected loss of stating the true chance of a 1."""
    both = np.array([chance, 1 - chance])
    return np.asarray((both * np.log(1 / np.where(both > 0, both, 1))).sum(axis=0))


def after_flips(chance: Array, noise: float) -> Array:
    """Give the chance of a 1, once each label has been flipped with chance `noise`."""
    return noise + (1 - 2 * noise) * chance


def labels_with(chances: Array, seed: int) -> Array:
    """Draw a label for each chance of a 1. More chances add labels to the same ones."""
    return (stream(seed, Purpose.CLASS_FLIPS).random(chances.size) < chances).astype(float)


def scores_at(series: Array, x: Array) -> Array:
    """Evaluate each score at x: (scores, m)."""
    return np.asarray(series @ legvander(x, series.shape[1] - 1).T)


def mistakes_on(sample: Sample, series: Array) -> Array:
    """Give the share of a sample that each score gets wrong."""
    return ZERO_ONE.risk(chance_of(scores_at(series, sample.x[:, 0])), sample.y)


def log_loss_on(sample: Sample, series: Array) -> Array:
    """Give each score's mean log loss on a sample."""
    return np.asarray(log_loss(scores_at(series, sample.x[:, 0]), sample.y).mean(axis=1))


def intercept_and_slope(series: Array) -> tuple[float, float]:
    """Give one score's coefficients of 1 and x, when it is written in plain powers."""
    return float(legval(0, series)), float(legval(0, legder(series)))


SHAPES: dict[str, Callable[[Array], Array]] = {
    "ramp": lambda x: chance_of(5 * x - 1),
    "hill": lambda x: chance_of(2 - 8 * x**2),
    "flat": np.ones_like,
}


@dataclass(frozen=True)
class ChanceLine:
    """x is uniform on [−1, 1]. Its label is 1 with a chance from SHAPES, and is then flipped with chance `noise`."""

    shape: str
    noise: float

    def chance(self, x: Array) -> Array:
        return after_flips(SHAPES[self.shape](x), self.noise)

    def sample(self, n: int, seed: int) -> Sample:
        x, _ = draw(seed, n)
        return Sample(x[:, None], labels_with(self.chance(x), seed), ZERO_ONE, is_on_line=True)

    def log_risks(self, series: Array) -> Array:
        """Give each score's expected log loss on a fresh point."""
        return np.asarray(log_loss(scores_at(series, _NODES), _chance_at_nodes(self)) @ _WEIGHTS)

    def error_rates(self, series: Array) -> Array:
        """Give each score's chance of a mistake on a fresh point."""
        rule = positive_parts(series)
        ones_by_piece = (_chance_at_nodes(self) * _WEIGHTS).reshape(-1, 2).sum(axis=1)
        ones_so_far = np.interp(rule.edges, _EDGES, np.append(0, ones_by_piece.cumsum()))
        ones = np.diff(ones_so_far)
        zeros = np.maximum(np.diff(rule.edges) / 2 - ones, 0)
        return np.asarray(np.where(rule.heights == 1, zeros, ones).sum(axis=1))

    @property
    def least_log_risk(self) -> float:
        return float(least_log_loss(_chance_at_nodes(self)) @ _WEIGHTS)

    @property
    def least_error_rate(self) -> float:
        chance = _chance_at_nodes(self)
        return float(np.minimum(chance, 1 - chance) @ _WEIGHTS)


@cached()
def _chance_at_nodes(line: ChanceLine) -> Array:
    return line.chance(_NODES)
