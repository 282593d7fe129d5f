"""Ridge regression on the powers of x, for many penalties λ at once.

    f(x) = θ₀ + θ₁x + ... + θ_d·x^d   minimises   (1/n) Σ (f(xᵢ) − yᵢ)² + λ (θ₁² + ... + θ_d²).

θ₀ goes free, which comes to centring y and each power. Let U·diag(s)·Vᵀ be the singular value decomposition of the
centred powers. Least squares keeps the whole of y's part along each column of U; ridge keeps the share s² / (s² + nλ).
With several inputs, the powers are all the products of up to d of them.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.experiment import Metric
from tutor.core.knobs import Dial, Knob
from tutor.core.standard_knobs import DEGREE, one_two_five
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.model import Model
from tutor.ml.numerics.leverage import errors_left_out
from tutor.ml.numerics.quadrature import NODES
from tutor.ml.numerics.terms import count_terms, products
from tutor.ml.path import SizePath, Sizes
from tutor.ml.sample import Sample
from tutor.ml.world import World

MAX_TERMS = 200
PENALTY = Dial(
    "penalty",
    "λ, the price of the squared coefficients of x, x², ...; the constant is free",
    1e-3,
    one_two_five(-8, 2),
    label="penalty λ",
)
METRICS = {
    "norm": Metric("the length of (θ₁, ..., θ_d), whose square is penalised"),
    "freedom": Metric("the effective degrees of freedom: the sum of the leverages"),
}
ONLY_THE_CONSTANT = "Degree 0 has only the constant, which is free, so the penalty does nothing."

_POWERS = "columns = lambda x: x[:, None] ** np.arange(1, degree + 1)\n"
_PRODUCTS = """\
ij = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
columns = lambda x: np.prod(x[:, None] ** np.array(ij), axis=2)[:, 1:]
"""
_SOLVING = """\
mean = columns(x).mean(axis=0)  # centring leaves the constant unpenalised
X = columns(x) - mean
theta = np.linalg.solve(X.T @ X + n * penalty * np.eye(len(mean)), X.T @ y)
fit = lambda x: y.mean() + (columns(x) - mean) @ theta
"""


class RidgePath(SizePath):
    """The sizes are penalties. Those of 1e-8 or more leave about 7 digits, at any degree."""

    def __init__(self, sample: Sample, sizes: Sizes, degree: int) -> None:
        super().__init__(sample, sizes)
        self.degree = degree
        powers = products(sample.x, degree)[:, 1:]
        centre, level = powers.mean(axis=0), sample.y.mean()
        self._u, s, vt = np.linalg.svd(powers - centre, full_matrices=False)
        parts = (sample.y - level) @ self._u
        gain = s / (s**2 + sample.n * np.array(sizes)[:, None])
        slopes = (gain * parts) @ vt
        self._shares = gain * s
        self._fitted = level + (self._shares * parts) @ self._u.T
        self.coefficients = np.column_stack([level - slopes @ centre, slopes])  # (penalties, terms)

    def predict(self, x: Array) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):  # a table's held-out row may lie very far out
            return np.asarray(self.coefficients @ products(x, self.degree).T)

    def at_sample(self) -> Array:
        return np.asarray(self._fitted)

    def at_nodes(self) -> Array:
        return self.predict(NODES[:, None])

    def without_own_term(self) -> Array:
        """Predict each point with its own term dropped from the sum, all else as it is: (penalties, n). Needs n ≥ 2."""
        leverages = 1 / self.sample.n + self._shares @ (self._u**2).T
        errors, _ = errors_left_out(self.sample.y - self._fitted, leverages)
        return np.asarray(self.sample.y - errors)

    def metrics(self, index: int) -> Mapping[str, float]:
        norm = float(np.linalg.norm(self.coefficients[index, 1:]))
        return {"norm": norm, "freedom": float(1 + self._shares[index].sum())}

    def remark(self, index: int) -> str:
        return ONLY_THE_CONSTANT if self.degree == 0 else ""


class Ridge(Model):
    name = "ridge"
    summary = "Tame a high degree with a penalty"
    size = PENALTY
    knobs = (replace(DEGREE.within(0, 20), meaning="the highest power of x in the fit", default=12),)
    losses = (SQUARED, ZERO_ONE)
    larger_is_simpler = True

    def path(self, sample: Sample, sizes: Sizes) -> RidgePath:
        refuse_too_many_terms(sample, self.settings["degree"])
        return RidgePath(sample, sizes, self.settings["degree"])

    def knobs_in(self, world: World) -> tuple[Knob, ...]:
        if world.is_on_line:
            return self.knobs
        default = 2 if world.loss is SQUARED else 5
        return (replace(DEGREE.within(0, 8), meaning="the most features multiplied in one term", default=default),)

    def metrics_in(self, world: World) -> Mapping[str, Metric]:
        return METRICS

    def listing(self, world: World) -> str:
        return (_POWERS if world.is_on_line else _PRODUCTS) + _SOLVING

    def leave_one_out(self, sample: Sample, sizes: Sizes) -> Array:
        # A refit averages over n − 1 points, which weighs the penalty a little less against their sum.
        lighter = tuple(size * (sample.n - 1) / sample.n for size in sizes)
        return self.path(sample, lighter).without_own_term()


def refuse_too_many_terms(sample: Sample, degree: int) -> None:
    """Raise TutorError if the products of up to `degree` inputs are too many to fit."""
    inputs = sample.x.shape[1]
    if count_terms(inputs, degree) > MAX_TERMS:
        cause = f"degree {degree} in {inputs} features makes over {MAX_TERMS} terms"
        raise TutorError(cause, "lower the degree, or choose fewer")
