"""Least-squares polynomials of one input, at every degree, with their closed forms.

Let q₀, q₁, ... be orthonormal on the sample, as in arnoldi.py. For y = f*(x) + σ·ε the fit of degree d is

    g + σ Σ_{k ≤ d} ⟨qₖ, ε⟩ qₖ,    where g is the fit to the noise-free values f*(x).

The ⟨qₖ, ε⟩ are independent with mean 0 and variance 1. So over the noise the fit has mean g and variance
σ² Σ qₖ(x)², and no noise need be drawn. If the inputs vary too, g does, and that adds to the variance.
"""

from functools import cached_property

import numpy as np

from tutor.core.cache import cached
from tutor.core.view import Array
from tutor.ml.loss import SQUARED
from tutor.ml.model import Decomposition
from tutor.ml.numerics.arnoldi import Fits, fit_all_degrees, orthonormal_basis
from tutor.ml.numerics.leverage import errors_left_out
from tutor.ml.numerics.quadrature import NODES, WEIGHTS, approximation_errors, best_in_class, excess_risk
from tutor.ml.numerics.refit import Refit, completed, refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.path import SizePath
from tutor.ml.sample import Flags, Ingredients
from tutor.ml.worlds.targets import Curve


class LinePath(SizePath):
    """The sizes are degrees."""

    @cached_property
    def _fits(self) -> Refit:
        sample, top = self.sample, int(self.sizes[-1])
        if sample.ingredients is None:
            return refit(sample.x[:, 0], sample.y, top, sample.probes[:, 0])
        signal, errors, points = _fitted_apart(sample.ingredients, top)
        return completed(sample.x[:, 0], signal.plus(sample.noise, errors), top, points)

    @cached_property
    def _rows(self) -> slice | list[int]:
        return slice(None) if len(self.sizes) > self.sizes[-1] else [int(size) for size in self.sizes]

    def predict(self, x: Array) -> Array:
        return refit(self.sample.x[:, 0], self.sample.y, int(self.sizes[-1]), x[:, 0]).elsewhere[self._rows]

    @cached_property
    def at_probes(self) -> Array:
        return self._fits.elsewhere[self._rows]

    def at_nodes(self) -> Array:
        return self._fits.on_nodes[self._rows]

    def training_risks(self) -> Array:
        if self.sample.loss is not SQUARED:
            return super().training_risks()
        return rounded_to_zero(self._fits.train[self._rows])

    def is_determined(self) -> Flags:
        return np.array(self.sizes) < self.sample.n

    def remark(self, index: int) -> str:
        degree, n = self.sizes[index], self.sample.n
        if degree >= n:
            return "Interpolating: many curves hit every point; this one has minimum norm."
        if degree < n - 1:
            return ""
        if n == 1:
            return "Interpolating: a constant passes through a single point."
        return f"Interpolating: {n} coefficients are just enough to hit all {n} points."


@cached(for_each_sample=True)
def _fitted_apart(parts: Ingredients, degree: int) -> tuple[Fits, Fits, Array]:
    """Fit the signal and the errors apart, so that turning the noise solves nothing again."""
    points = np.concatenate([NODES, parts.probes[:, 0]])
    fits = fit_all_degrees(parts.x[:, 0], np.stack([parts.signal, parts.errors]), degree, points)
    return *fits.apart(), points


def leverages(x: Array, degree: int) -> Array:
    """Give hᵢ = Σₖ qₖ(xᵢ)² (n,). Raise yᵢ by 1, and the fit at xᵢ rises by hᵢ. They sum to min(degree + 1, n)."""
    return np.asarray((orthonormal_basis(x, degree).on_sample ** 2).sum(axis=0))


def leave_one_out_errors(x: Array, y: Array, degree: int) -> Array:
    """Give each point's error under the fit to all the others: (degree + 1, n). NaN where those are too few."""
    q = orthonormal_basis(x, min(degree, x.size - 2)).on_sample
    residuals = y - np.cumsum((q @ y)[:, None] * q, axis=0)
    errors = np.full((degree + 1, x.size), np.nan)
    errors[: len(q)], is_fragile = errors_left_out(residuals, np.cumsum(q**2, axis=0))
    for point in np.flatnonzero(is_fragile[-1]):
        kept = np.arange(x.size) != point
        errors[: len(q), point] = y[point] - fit_all_degrees(x[kept], y[kept], degree, x[~kept]).predictions()[:, 0]
    return errors


def decompose(x: Array, curve: Curve, degree: int) -> Decomposition:
    """Average over the rows of x (sets, n), each an equally likely set of inputs. Needs degree < n."""
    basis = orthonormal_basis(x, degree, NODES)
    fits = basis.project(curve(x))
    curves = fits.predictions()
    mean_fit = curves.mean(axis=0)
    misfit = fits.training_risks().mean(axis=0)
    if len(x) > 1:
        misfit -= _luck_of_inputs(x.ravel(), curve, degree)
    own_weight = np.arange(1, degree + 2) / x.shape[-1]  # each coefficient absorbs one of the noise's n dimensions
    return Decomposition(
        bias2=curve.distance_of_polynomials(mean_fit),
        from_inputs=excess_risk(curves, mean_fit).mean(axis=0),
        from_noise=np.cumsum((basis.elsewhere**2 @ WEIGHTS).mean(axis=0)),
        misfit=misfit,
        own_weight=own_weight,
        squared_weights=own_weight,
    )


def _luck_of_inputs(x: Array, curve: Curve, degree: int) -> Array:
    """Say how much worse the best polynomials do on these random inputs than on average, which is known exactly.

    Left in, that luck could put the mean training risk above the mean test risk, where it never is.
    """
    nearest, beyond = curve.polynomial_part
    missed = best_in_class(nearest, degree, x) - curve(x)
    return np.asarray(np.vecdot(missed, missed) / x.size - approximation_errors(nearest, degree) - beyond)
