"""Screening for an illness by one reading x, which is normal about 0 in the healthy and about 1 in the ill.

A classifier flags a person if its fitted chance of illness is above a threshold. The fit is logistic regression, so
the flagged readings are the stretches between the roots of a polynomial, and each class's share of them is exact.

A false alarm costs 1 and a miss costs c. With standard deviation σ and prevalence π, the true log odds are

    ln(π / (1 − π)) + (x − ½) / σ²,

and the least mean cost comes of flagging where they are above −ln c.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.core.view import Array
from tutor.ml.loss import TIED_ODDS, ZERO_ONE
from tutor.ml.models.logistic import Logistic
from tutor.ml.numerics.roots import positive_parts
from tutor.ml.path import Staircases
from tutor.ml.sample import Sample
from tutor.ml.topics.chances import labels_with, log_odds_of, scores_at
from tutor.ml.worlds.line import draw

MIDWAY = 0.5
TAILS = 6  # standard deviations, past which there is one reading in a billion
_CELL_EDGES = np.linspace(-1, 1, 2001)  # in units of `reach`, for the ROC curve


@dataclass(frozen=True, eq=False)
class Confusion:
    """The shares of all people who have each outcome, at each of some thresholds."""

    true_positives: Array
    false_negatives: Array
    false_positives: Array
    true_negatives: Array

    @classmethod
    def from_rates(cls, prevalence: float, *, ill_flagged: Array, healthy_flagged: Array) -> "Confusion":
        return cls(
            true_positives=prevalence * ill_flagged,
            false_negatives=prevalence * (1 - ill_flagged),
            false_positives=(1 - prevalence) * healthy_flagged,
            true_negatives=(1 - prevalence) * (1 - healthy_flagged),
        )

    @property
    def accuracy(self) -> Array:
        return self.true_positives + self.true_negatives

    @property
    def sensitivity(self) -> Array:
        return _share(self.true_positives, self.false_negatives)

    @property
    def specificity(self) -> Array:
        return _share(self.true_negatives, self.false_positives)

    @property
    def precision(self) -> Array:
        """The share of the flagged who are ill; NaN where nobody is flagged."""
        return _share(self.true_positives, self.false_positives)

    def mean_cost(self, miss: float) -> Array:
        return self.false_positives + miss * self.false_negatives


class ScreeningFit:
    """Logistic regression of one degree, on n people who are each ill with chance `prevalence`."""

    def __init__(self, *, n: int, deviation: float, degree: int, prevalence: float, seed: int) -> None:
        self.deviation = deviation
        self.y = labels_with(np.full(n, prevalence), seed)
        self.x = self.y + deviation * draw(seed, n)[1]
        self._reach = MIDWAY + TAILS * deviation
        sample = Sample(self._scaled(self.x).clip(-1, 1)[:, None], self.y, ZERO_ONE)
        self._series = Logistic().path(sample, (degree,)).coefficients

    def log_odds(self, x: Array) -> Array:
        return np.asarray(scores_at(self._series, self._scaled(x))[0])

    def flagged(self, thresholds: Array) -> Staircases:
        """Give, for each threshold, steps along x that are 1 where a reading is flagged."""
        series = np.repeat(self._series, thresholds.size, axis=0)
        series[:, 0] -= log_odds_of(thresholds) + TIED_ODDS
        parts = positive_parts(series)
        edges = np.where(np.abs(parts.edges) < 1, MIDWAY + self._reach * parts.edges, np.copysign(np.inf, parts.edges))
        return Staircases(edges, parts.heights)

    def on_population(self, thresholds: Array, prevalence: float) -> Confusion:
        rule = self.flagged(thresholds)
        healthy, ill = ((rule.heights * self._shares_between(rule.edges, label)).sum(axis=1) for label in (0, 1))
        return Confusion.from_rates(prevalence, ill_flagged=ill.clip(0, 1), healthy_flagged=healthy.clip(0, 1))

    def on_sample(self, thresholds: Array) -> Confusion:
        healthy, ill = self._sorted_scores
        cuts = log_odds_of(thresholds) + TIED_ODDS
        cleared, missed = (scores.searchsorted(cuts, side="right") for scores in (healthy, ill))
        return Confusion(
            true_positives=(ill.size - missed) / self.y.size,
            false_negatives=missed / self.y.size,
            false_positives=(healthy.size - cleared) / self.y.size,
            true_negatives=cleared / self.y.size,
        )

    @cached_property
    def roc(self) -> tuple[Array, Array]:
        """The shares of the healthy and of the ill who are flagged, as the threshold falls from 1 to 0."""
        edges = MIDWAY + self._reach * _CELL_EDGES
        scores = self.log_odds((edges[1:] + edges[:-1]) / 2)
        _, ranks = np.unique(-scores, return_inverse=True)  # cells that tie are flagged together
        healthy, ill = (np.bincount(ranks, self._shares_between(edges, label)).cumsum() for label in (0, 1))
        return np.append(0, healthy / healthy[-1]), np.append(0, ill / ill[-1])

    @property
    def auc(self) -> float:
        healthy, ill = self.roc
        return float(np.trapezoid(ill, healthy))

    @cached_property
    def _sorted_scores(self) -> list[Array]:
        scores = self.log_odds(self.x)
        return [np.sort(scores[self.y == label]) for label in (0, 1)]

    def _scaled(self, x: Array) -> Array:
        return (x - MIDWAY) / self._reach

    def _shares_between(self, edges: Array, label: int) -> Array:
        return -np.diff(_share_above(edges, label, self.deviation))


def least_mean_cost(*, deviation: float, prevalence: float, miss: float) -> float:
    """Give the Bayes risk: the mean cost of the best of all rules."""
    cut = np.array(MIDWAY - deviation**2 * math.log(miss * prevalence / (1 - prevalence)))
    healthy, ill = (_share_above(cut, label, deviation) for label in (0, 1))
    return float(Confusion.from_rates(prevalence, ill_flagged=ill, healthy_flagged=healthy).mean_cost(miss))


def _share_above(x: Array, mean: float, deviation: float) -> Array:
    distances = (x - mean) / (deviation * math.sqrt(2))
    shares = [math.erfc(distance) / 2 for distance in distances.ravel().tolist()]  # numpy has no error function
    return np.array(shares).reshape(x.shape)


def _share(part: Array, rest: Array) -> Array:
    with np.errstate(invalid="ignore"):
        return part / (part + rest)
