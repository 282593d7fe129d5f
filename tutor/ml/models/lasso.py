"""The lasso on polynomial features, for many penalties λ at once.

    f(x) = θ₀ + θ₁φ₁(x) + ... + θ_d·φ_d(x)   minimises   (1/n) Σ (f(xᵢ) − yᵢ)² + λ (|θ₁| + ... + |θ_d|).

θ₀ goes free, which comes to centring y and each feature. If the features are orthonormal on the sample, each θⱼ is that
of least squares, moved λ/2 towards 0 and stopped there.

Every feature pays the same price, so they must be of one size. On the line φₖ = √(2k + 1)·Pₖ, and these are orthonormal
for the population. Elsewhere they are the products of up to d inputs, each scaled to variance 1 on the sample. Of
features that are copies of each other there, only the first is used, and it has the lowest degree.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.knobs import Dial, Knob
from tutor.core.standard_knobs import one_two_five
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.models import ridge
from tutor.ml.numerics.homotopy import PathPiece, coefficients_on, path_pieces
from tutor.ml.numerics.orthonormal import features_at_nodes, orthonormal_features
from tutor.ml.numerics.steps import Steps
from tutor.ml.numerics.terms import products
from tutor.ml.path import SizePath, Sizes
from tutor.ml.sample import Sample
from tutor.ml.world import World

MANY_TERMS = 40  # the whole path of more than this takes longer than a frame
FLAT = 1e-9  # a feature whose standard deviation is under this share of its size is a constant
PENALTY = Dial(
    "penalty",
    "λ, the price of the coefficients' absolute values; the constant is free",
    0.05,
    (*(float(f"{lead}e{power}") for power in range(-4, 1) for lead in (1, 1.5, 2, 3, 5, 7)), 10.0),
    label="penalty λ",
)
METRICS = {
    "kept": Metric("how many coefficients are not 0, the constant aside"),
    "norm": Metric("|θ₁| + ... + |θ_d|, which is penalised"),
}

_ON_THE_LINE = """\
k = np.arange(1, degree + 1)  # centring leaves the constant unpenalised
raw = lambda x: np.polynomial.legendre.legvander(x, degree)[:, k]
terms = lambda t: (raw(t) - raw(x).mean(axis=0)) * np.sqrt(2 * k + 1)
"""
_IN_THE_PLANE = """\
ij = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
raw = lambda x: np.prod(x[:, None] ** np.array(ij), axis=2)[:, 1:]
terms = lambda t: (raw(t) - raw(x).mean(axis=0)) / (raw(x).std(0) + 1e-99)
"""
_SOLVING = """\
X, theta, u = terms(x), 0, 0
G = X.T @ X / n / penalty
inverse, b = np.linalg.inv(G + np.eye(len(G))), X.T @ y / n / penalty
for _ in range(30000):  # ADMM: a ridge step, then soft-thresholding
    v = inverse @ (b + theta - u) + u
    theta, u = v - v.clip(-0.5, 0.5), v.clip(-0.5, 0.5)
fit = lambda t: y.mean() + terms(t) @ theta
"""


class Lasso(Model):
    name = "lasso"
    summary = "Drop features with a penalty on absolute values"
    size = PENALTY
    knobs = ridge.Ridge.knobs
    losses = (SQUARED, ZERO_ONE)
    larger_is_simpler = True

    def path(self, sample: Sample, sizes: Sizes) -> "LassoPath":
        ridge.refuse_too_many_terms(sample, self.settings["degree"])
        return LassoPath(sample, sizes, self.settings["degree"])

    def size_in(self, world: World) -> Dial:
        """The penalty is in the units of y, and a table's may be anything."""
        is_table = not world.floor_name
        return replace(PENALTY, stops=one_two_five(-4, 6)) if is_table and world.loss is SQUARED else PENALTY

    def knobs_in(self, world: World) -> tuple[Knob, ...]:
        return ridge.Ridge().knobs_in(world)

    def metrics_in(self, world: World) -> Mapping[str, Metric]:
        return METRICS

    def listing(self, world: World) -> str:
        return (_ON_THE_LINE if world.is_on_line else _IN_THE_PLANE) + _SOLVING


class LassoPath(SizePath):
    """The sizes are penalties."""

    def __init__(self, sample: Sample, sizes: Sizes, degree: int) -> None:
        super().__init__(sample, sizes)
        self.degree = degree
        self._terms = self._terms_at(sample.x)
        self._centre = self._terms[1:].mean(axis=1)
        self._level = sample.y.mean()
        self._scales = np.ones(self._centre.size) if sample.is_on_line else _scales_of(self._terms[1:])
        self._pieces: list[PathPiece] = []
        self._steps = Steps(self._follow())

    def _follow(self) -> Iterator[float]:
        features = (self._terms[1:] - self._centre[:, None]) * self._scales[:, None]
        for piece in path_pieces(features, self.sample.y - self._level, lowest=self.sizes[0] / 2):
            self._pieces.append(piece)
            yield len(self._pieces) / (len(self._pieces) + len(features) + 1)  # the number to come is unknown

    def is_slow_to_fit(self) -> bool:
        return len(self.sizes) > 1 and len(self._terms) > MANY_TERMS

    def work(self) -> Iterator[float]:
        return self._steps

    @cached_property
    def theta(self) -> Array:
        """The coefficients that are charged for: (penalties, features)."""
        self._steps.finish()
        return coefficients_on(self._pieces, np.array(self.sizes) / 2)

    @cached_property
    def coefficients(self) -> Array:
        """The constant, and the coefficients of the features before any scaling: (penalties, 1 + features)."""
        slopes = self.theta * self._scales
        return np.column_stack([self._level - slopes @ self._centre, slopes])

    def predict(self, x: Array) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):  # a table's held-out row may lie very far out
            return np.asarray(self.coefficients @ self._terms_at(x))

    def at_sample(self) -> Array:
        return np.asarray(self.coefficients @ self._terms)

    def at_nodes(self) -> Array:
        return np.asarray(self.coefficients @ features_at_nodes(self.degree))

    def metrics(self, index: int) -> Mapping[str, float]:
        theta = self.theta[index]
        return {"kept": int(np.count_nonzero(theta)), "norm": float(np.abs(theta).sum())}

    def remark(self, index: int) -> str:
        return ridge.ONLY_THE_CONSTANT if self.degree == 0 else ""

    def _terms_at(self, x: Array) -> Array:
        """Evaluate the constant and each feature: (terms, m)."""
        if self.sample.is_on_line:
            return orthonormal_features(x[:, 0], self.degree)
        return products(x, self.degree).T


def _scales_of(features: Array) -> Array:
    """Give the factor that brings each row to variance 1, or 0 for a row that doesn't vary."""
    deviations = features.std(axis=1)
    varies = deviations > FLAT * np.abs(features).max(axis=1)
    return np.asarray(np.divide(1, deviations, out=np.zeros(len(features)), where=varies))
