"""Logistic regression on polynomial features: the chance of class 1 is 1 / (1 + exp(−g(x))), for a polynomial g.

    g(x) = θ·φ(x)   minimises   Σ log(1 + exp(−sᵢ·g(xᵢ))) + (λ/2)·|θ|²,   where sᵢ is +1 for class 1, and else −1.

The features φ are products of Legendre polynomials, which span the same functions as products of powers but are all of
a size. An input that leaves [−1, 1] is first scaled into it.

If some g parts the two classes, then doubling it always lowers the sum, and without the penalty no θ would be best.
So λ is fixed at 10⁻⁶: enough to leave just one minimum, and too little to matter where the classes overlap.
Newton's method finds that minimum, starting each degree from the fit of the one before.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from tutor.core.standard_knobs import DEGREE
from tutor.core.view import Array
from tutor.ml.loss import TIED_ODDS, ZERO_ONE, chance
from tutor.ml.model import Model
from tutor.ml.numerics.legendre_terms import kept_legendre_terms, legendre_terms
from tutor.ml.numerics.newton import newton_steps
from tutor.ml.numerics.roots import positive_parts
from tutor.ml.numerics.steps import Steps
from tutor.ml.numerics.terms import count_terms
from tutor.ml.path import SizePath, Sizes, Staircases
from tutor.ml.sample import Flags, Sample
from tutor.ml.world import World

PENALTY = 1e-6
MOST_TERMS = 250  # a degree above 1 that has more is not fitted
MANY_TERMS = 30  # fitting every degree up to more than this takes longer than a frame, unless it is little work
LITTLE_WORK = 900_000  # terms² times points, at least 100: all degrees then take less time than a rough frame to draw
_NEARLY_NONE = 1e-4  # stands in for the count of a class that has no points

_TERMS_ON_THE_LINE = """\
terms = lambda x: np.polynomial.legendre.legvander(x, degree)
A, w, L = terms(x).T * (2*y - 1), np.zeros(degree+1), 1e-6 * np.eye(degree+1)
"""
_TERMS_IN_THE_PLANE = """\
low = np.indices([degree + 1] * 2).sum(axis=0).ravel() <= degree
terms = lambda x: np.polynomial.legendre.legvander2d(*x.T, [degree]*2)[:, low]
A, w, L = terms(x).T * (2*y - 1), np.zeros(sum(low)), 1e-6 * np.eye(sum(low))
"""
_FITTING = """\
cost = lambda w: np.logaddexp(0, -w @ A).sum() + w @ L @ w / 2
for _ in range(100):  # Newton's method, taking the best of some step lengths
    q = 0.5 - np.tanh(w @ A / 2) / 2
    step = np.linalg.solve(A * (q - q**2) @ A.T + L, A @ q - L @ w)
    w = min((w + step / 2**i for i in range(20)), key=cost)
fit = lambda x: 0.5 + np.tanh(terms(x) @ w / 2) / 2
"""


class Logistic(Model):
    name = "logistic"
    summary = "Fit a polynomial to the log odds of class 1"
    size = replace(DEGREE.within(0, 8), meaning="the degree of the polynomial that gives the log odds")
    losses = (ZERO_ONE,)

    def path(self, sample: Sample, sizes: Sizes) -> "LogisticPath":
        return LogisticPath(sample, sizes)

    def listing(self, world: World) -> str:
        return (_TERMS_ON_THE_LINE if world.is_on_line else _TERMS_IN_THE_PLANE) + _FITTING


class LogisticPath(SizePath):
    """The fits of several degrees. Each degree's features begin with those of the one before."""

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        super().__init__(sample, sizes)
        self._scales = np.abs(sample.x).max(axis=0, initial=1.0)
        self._term_counts = [count_terms(sample.x.shape[1], int(degree)) for degree in sizes]
        self._is_fitted = (np.array(self._term_counts) <= MOST_TERMS) | (np.array(sizes) <= 1)
        self._top_degree = int(np.max(sizes, where=self._is_fitted, initial=0))
        self._terms = legendre_terms(sample.x / self._scales, self._top_degree)
        self._theta = np.full((len(sizes), len(self._terms)), np.nan)
        self._steps = Steps(self._fit())

    def _fit(self) -> Iterator[float]:
        signed_terms = self._terms * (2 * self.sample.y - 1)
        theta = np.zeros(len(signed_terms))
        ones = self.sample.y.sum()
        theta[0] = np.log((ones + _NEARLY_NONE) / (self.sample.n - ones + _NEARLY_NONE))  # the best constant
        for index in np.flatnonzero(self._is_fitted):
            count = self._term_counts[index]
            for improved in newton_steps(signed_terms[:count], theta[:count].copy(), PENALTY):
                theta[:count] = improved
                yield index / len(self.sizes)
            self._theta[index] = theta

    def is_slow_to_fit(self) -> bool:
        return len(self.sizes) > 1 and len(self._terms) > MANY_TERMS

    def work(self) -> Iterator[float]:
        is_quick = len(self._terms) ** 2 * max(self.sample.n, 100) <= LITTLE_WORK
        return iter(()) if is_quick else self._steps

    @cached_property
    def coefficients(self) -> Array:
        """Each degree's θ, filled out with zeros: (sizes, terms)."""
        self._steps.finish()
        return self._theta

    def log_odds(self, x: Array) -> Array:
        """Evaluate each degree's g at x: (sizes, m)."""
        return self.coefficients @ self._terms_at(x)

    def predict(self, x: Array) -> Array:
        return chance(self.log_odds(x))

    def predict_one(self, index: int, x: Array) -> Array:
        return chance(self.coefficients[index] @ self._terms_at(x))

    def at_sample(self) -> Array:
        return chance(self.coefficients @ self._terms)

    def risks_at_probes(self, y: Array) -> Array:
        """The sign of g gives the class, so no chances need be worked out."""
        is_wrong = (self.log_odds(self.sample.probes) > TIED_ODDS) != (y == 1)
        mistakes = np.array([np.count_nonzero(row) for row in is_wrong])
        return np.where(self._is_fitted, mistakes / y.size, np.nan)

    def staircases(self) -> Staircases:
        """Give the classes, which change only at the roots of g."""
        series = self.coefficients.copy()
        series[:, 0] -= TIED_ODDS
        return positive_parts(series)

    def is_determined(self) -> Flags:
        return self._is_fitted

    def remark(self, index: int) -> str:
        if not self._is_fitted[index]:
            return f"This degree has over {MOST_TERMS} terms, too many to fit: choose fewer inputs."
        margins = self.coefficients[index] @ self._terms * (2 * self.sample.y - 1)
        if margins.min() > TIED_ODDS:
            return "No point is misclassified, so only a penalty of 1e-6 keeps the weights finite."
        return ""

    def _terms_at(self, x: Array) -> Array:
        is_scaled = self._scales.max() > 1
        return kept_legendre_terms(x / self._scales if is_scaled else x, self._top_degree)
