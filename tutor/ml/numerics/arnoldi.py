"""Least-squares polynomials of every degree in one pass.

The powers 1, x, x², ... are nearly parallel, so solving for their coefficients loses digits. Instead we build
polynomials q₀, q₁, ... that are orthonormal on the sample (Arnoldi's method). Then the fit of degree d is

    Σ_{k ≤ d} ⟨qₖ, y⟩ qₖ,

and each degree adds one term to the one before. Leading axes `...` are a batch of samples, fitted all at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from tutor.core.view import Array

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


@dataclass(frozen=True, eq=False)
class Fits:
    """The least-squares fits of degrees 0 ... D."""

    weights: Array  # (..., D + 1): ⟨qₖ, y⟩
    residual: Array  # (..., n): what degree D leaves
    elsewhere: Array  # (..., D + 1, m)

    def apart(self) -> tuple["Fits", "Fits"]:
        """The fits of two y that were stacked, such as signal and errors, to keep for `plus`."""
        elsewhere = self.elsewhere.copy()  # as a view it would keep the whole basis alive
        return Fits(self.weights[0], self.residual[0], elsewhere), Fits(self.weights[1], self.residual[1], elsewhere)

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


def fit_all_degrees(x: Array, y: Array, degree: int, at: Array = NOWHERE) -> Fits:
    """Least squares on x, y (..., n) for degrees 0 ... min(degree, n − 1), with predictions `at` (m,)."""
    is_dense = x.shape[-1] >= 2 * (degree + 1) ** 2
    return (_fit_in_passing(x, y, degree, at) if is_dense else None) or orthonormal_basis(x, degree, at).project(y)


def orthonormal_basis(x: Array, degree: int, at: Array = NOWHERE) -> Basis:
    """The basis on x (..., n), also evaluated `at` (m,), up to D = min(degree, n − 1).

    qₖ₊₁ is x·qₖ less its parts along earlier q, normalised. x needs more than D distinct values, and should be scaled
    to about [−1, 1].
    """
    n, points, is_batch = x.shape[-1], _joined(x, at), x.ndim > 1
    # On one sample the time goes on calling numpy, and a plain dot is the cheapest call.
    parts: Callable[..., Array] = np.matvec if is_batch else np.ndarray.dot
    combine: Callable[..., Array] = np.vecmat if is_batch else np.ndarray.dot
    q = np.empty((min(degree + 1, n), *points.shape))
    stacked = q.transpose(*range(1, points.ndim), 0, points.ndim)
    new = q[0]
    new[...] = n**-0.5
    for k in range(1, len(q)):
        new, earlier = np.multiply(points, new, out=q[k]), stacked[..., :k, :]
        measured, earlier_measured = (new[..., :n], earlier[..., :n]) if at.size else (new, earlier)
        new -= combine(parts(earlier_measured, measured), earlier)
        new -= combine(parts(earlier_measured, measured), earlier)  # this removes what rounding left the first time
        new *= np.vecdot(measured, measured)[..., None] ** -0.5 if is_batch else measured.dot(measured) ** -0.5
    return Basis(stacked[..., :n], stacked[..., n:])


def _fit_in_passing(x: Array, y: Array, degree: int, at: Array) -> Fits | None:
    """In exact arithmetic x·qₖ is already orthogonal to all but qₖ and qₖ₋₁, so only those two need be kept.

    On a dense sample rounding rarely spoils that. When it does, some qₖ strays from a sum of 0, and the result is None.
    """
    n, points = x.shape[-1], _joined(x, at)
    residual = np.broadcast_to(y, np.broadcast_shapes(x.shape, y.shape)).astype(float)
    weights, elsewhere = np.empty((*residual.shape[:-1], degree + 1)), np.empty((*x.shape[:-1], degree + 1, at.size))
    pair, new = np.zeros((*x.shape[:-1], 2, points.shape[-1])), np.empty_like(points)
    pair[..., 0, :] = n**-0.5
    pair_measured, new_measured = pair[..., :n], new[..., :n]
    turns = cycle([(pair[..., slot, :], pair[..., slot, :n], pair[..., slot, n:]) for slot in (0, 1)])
    sums, ones = np.zeros((degree + 1, *x.shape[:-1])), np.ones(n)
    for k, (q, measured, carried) in zip(range(degree + 1), turns, strict=False):
        if k:
            new -= np.vecmat(np.matvec(pair_measured, new_measured), pair)
            np.multiply(new, (np.vecdot(new_measured, new_measured) ** -0.5)[..., None], out=q)
            sums[k] = measured.dot(ones)
        weight = weights[..., k] = np.vecdot(measured, residual)
        residual -= weight[..., None] * measured
        elsewhere[..., k, :] = carried
        np.multiply(points, q, out=new)
    return Fits(weights, residual, elsewhere) if np.abs(sums).max() < 1e-11 else None


def _joined(x: Array, at: Array) -> Array:
    """(..., n + m). The other points go through the same arithmetic as the sample, but count in no inner product."""
    points = np.empty((*x.shape[:-1], x.shape[-1] + at.size))
    points[..., : x.shape[-1]], points[..., x.shape[-1] :] = x, at
    return points
