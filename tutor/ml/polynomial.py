"""Least-squares polynomials of every degree in one pass.

The powers 1, x, x², ... are nearly parallel, so solving for their coefficients loses digits. Instead we build
polynomials q₀, q₁, ... that are orthonormal on the sample (Arnoldi's method). Then the fit of degree d is

    Σ_{k ≤ d} ⟨qₖ, y⟩ qₖ,

and each degree adds one term to the one before. Leading axes `...` are a batch of samples, fitted all at once.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.view import Array

NOWHERE = np.empty(0)  # as `at`, when only the sample matters


@dataclass(frozen=True, eq=False)
class Basis:
    """q₀ ... q_D, orthonormal on a sample of n points and also evaluated at m others."""

    on_sample: Array  # (..., D + 1, n)
    elsewhere: Array  # (..., D + 1, m)

    def project(self, y: Array) -> "Fits":
        """Fit y (..., n) at every degree."""
        weights = np.matvec(self.on_sample, y)
        return Fits(weights, y - np.vecmat(weights, self.on_sample), self.elsewhere)

    def project_apart(self, signal: Array, errors: Array) -> tuple["Fits", "Fits"]:
        """Two fits to keep, from which `Fits.plus` gives the fit at any level of noise."""
        lean = Basis(self.on_sample, self.elsewhere.copy())  # as a view it would keep the whole basis alive
        return lean.project(signal), lean.project(errors)


@dataclass(frozen=True, eq=False)
class Fits:
    """The least-squares fits of degrees 0 ... D."""

    weights: Array  # (..., D + 1): ⟨qₖ, y⟩
    residual: Array  # (..., n): what degree D leaves
    elsewhere: Array  # (..., D + 1, m)

    def plus(self, scale: float, other: "Fits") -> "Fits":
        """The fits of y + scale · y′ on the same x. Fitting is linear in y, so nothing is solved again."""
        return Fits(self.weights + scale * other.weights, self.residual + scale * other.residual, self.elsewhere)

    def training_risks(self) -> Array:
        """(..., D + 1). Degree d leaves the residual and every later term; summing squares avoids cancellation."""
        squares = np.empty_like(self.weights)
        squares[..., 0] = np.vecdot(self.residual, self.residual)
        squares[..., 1:] = self.weights[..., :0:-1] ** 2
        return np.asarray(squares.cumsum(axis=-1)[..., ::-1] / self.residual.shape[-1])

    def predictions(self) -> Array:
        """(..., D + 1, m): the fit of each degree at the other points."""
        return np.cumsum(self.weights[..., None] * self.elsewhere, axis=-2)


def orthonormal_basis(x: Array, degree: int, at: Array = NOWHERE) -> Basis:
    """The basis on x (..., n), also evaluated `at` (m,), up to D = min(degree, n − 1).

    x needs more than D distinct values, and should be scaled to about [−1, 1].
    """
    n = x.shape[-1]
    degree = min(degree, n - 1)
    points = np.empty((*x.shape[:-1], n + at.size))
    points[..., :n], points[..., n:] = x, at
    if n >= 2 * (degree + 1) ** 2:
        # In exact arithmetic x·qₖ is already orthogonal to all but qₖ and qₖ₋₁. On a dense sample rounding rarely
        # spoils that, and when it does the last polynomial shows it.
        q = _arnoldi(points, n, degree, thorough=False)
        if np.abs(np.matvec(q[..., :-1, :n], q[..., -1, :n])).max(initial=0) < 1e-13:
            return Basis(q[..., :n], q[..., n:])
    q = _arnoldi(points, n, degree, thorough=True)
    return Basis(q[..., :n], q[..., n:])


def _arnoldi(points: Array, n: int, degree: int, thorough: bool) -> Array:
    """qₖ₊₁ is x·qₖ less its parts along earlier q, normalised. Inner products use the first n points only."""
    is_batch = points.ndim > 1
    # On one small sample the time goes on calling numpy, and a plain dot is the cheapest call.
    is_small = thorough and not is_batch
    parts: Callable[..., Array] = np.ndarray.dot if is_small else np.matvec
    combine: Callable[..., Array] = np.ndarray.dot if is_small else np.vecmat
    q = np.empty((degree + 1, *points.shape))
    stacked = q.transpose(*range(1, points.ndim), 0, points.ndim)
    new = q[0]
    new[...] = n**-0.5
    for k in range(1, degree + 1):
        new = np.multiply(points, new, out=q[k])
        earlier = stacked[..., 0 if thorough else max(0, k - 2) : k, :]
        measured, earlier_measured = (new[..., :n], earlier[..., :n]) if n < points.shape[-1] else (new, earlier)
        new -= combine(parts(earlier_measured, measured), earlier)
        if thorough:  # a second pass removes what rounding left in the first
            new -= combine(parts(earlier_measured, measured), earlier)
        new *= np.vecdot(measured, measured)[..., None] ** -0.5 if is_batch else measured.dot(measured) ** -0.5
    return stacked


def fit_all_degrees(x: Array, y: Array, degree: int, at: Array = NOWHERE) -> Fits:
    """Least squares on x, y (..., n) for degrees 0 ... min(degree, n − 1), with predictions `at` (m,)."""
    return orthonormal_basis(x, degree, at).project(y)
