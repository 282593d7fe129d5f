"""Least squares: the polynomial f of a given degree that minimises (1/n) Σ (f(xᵢ) − yᵢ)².

With several inputs, a polynomial of degree d has every product of up to d of them. With two classes it is fitted to
the labels 0 and 1, and votes for the nearer. On the line, from degree n on, many polynomials pass through every point,
and the fit is the one of least norm.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.knobs import Dial
from tutor.core.standard_knobs import DEGREE, N
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.model import Decomposition, Model
from tutor.ml.numerics.arnoldi import fit_all_degrees
from tutor.ml.numerics.line_path import LinePath, decompose, leave_one_out_errors
from tutor.ml.numerics.quadrature import approximation_errors
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.path import SizePath, Sizes
from tutor.ml.sample import Sample
from tutor.ml.world import World
from tutor.ml.worlds.targets import Curve

TERMS_DEGREE = Dial("degree", "the most features multiplied in one term", 1, range(9))
TERM_METRICS = {
    "terms": Metric("the number of terms, with the intercept and every interaction"),
    "dependent": Metric("terms that on the training rows are combinations of earlier ones, and are left out"),
}

_ON_THE_LINE = """\
# Legendre columns span the same curves as 1, x, x**2, ... with less rounding.
columns = lambda x: np.polynomial.legendre.legvander(x, degree)
theta = np.linalg.lstsq(columns(x), y)[0]  # of many fits, the least in norm
fit = lambda x: columns(x) @ theta
"""
_IN_THE_PLANE = """\
powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
columns = lambda x: np.stack([x[:, 0]**i * x[:, 1]**j for i, j in powers], 1)
theta = np.linalg.lstsq(columns(x), y)[0]
fit = lambda x: columns(x) @ theta
"""


class Polynomial(Model):
    name = "polynomial"
    summary = "Fit a polynomial by least squares"
    size = DEGREE
    losses = (SQUARED, ZERO_ONE)

    def path(self, sample: Sample, sizes: Sizes) -> SizePath:
        if sample.is_on_line:
            return LinePath(sample, sizes)
        from tutor.ml.numerics.term_path import TermPath  # which most lessons never need

        return TermPath(sample, sizes)

    def size_in(self, world: World) -> Dial:
        if not world.is_on_line:
            return TERMS_DEGREE if world.loss is SQUARED else TERMS_DEGREE.starting_at(2)
        return DEGREE if world.curve else DEGREE.within(0, 12)

    def most_points_in(self, world: World) -> int:
        return int(N.stops[-1])

    def metrics_in(self, world: World) -> Mapping[str, Metric]:
        return {} if world.is_on_line else TERM_METRICS

    def listing(self, world: World) -> str:
        return _ON_THE_LINE if world.is_on_line else _IN_THE_PLANE

    def leave_one_out(self, sample: Sample, sizes: Sizes) -> Array | None:
        if not sample.is_on_line:
            return None
        errors = leave_one_out_errors(sample.x[:, 0], sample.y, int(sizes[-1]))
        return np.asarray(sample.y - errors[np.array(sizes)])

    def decomposition(self, x: Array, curve: Curve, sizes: Sizes) -> Decomposition:
        return decompose(x, curve, int(sizes[-1])).at(np.array(sizes))

    def approximation_errors(self, world: World, sizes: Sizes) -> Array | None:
        if world.curve is None:
            return None
        nearest, beyond = world.curve.polynomial_part
        return rounded_to_zero(approximation_errors(nearest, int(sizes[-1]))[np.array(sizes)] + beyond)

    def refit_each(self, samples: Sequence[Sample], size: float, x: Array) -> Array:
        if not samples[0].is_on_line:
            return super().refit_each(samples, size, x)
        inputs, outputs = np.array([each.x[:, 0] for each in samples]), np.array([each.y for each in samples])
        if size < samples[0].n:
            return fit_all_degrees(inputs, outputs, int(size), x[:, 0]).predictions()[:, -1]
        return refit(inputs, outputs, int(size), x[:, 0]).elsewhere[:, -1]

    def refits_at_once(self, sample: Sample) -> int:
        return 40 if sample.is_on_line else 1
