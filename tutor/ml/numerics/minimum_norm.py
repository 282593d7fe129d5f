"""Fits with more coefficients than points.

From degree n on, many polynomials pass through all n points. We take the one whose coefficients in the Legendre
polynomials P₀, P₁, ... have the least Euclidean norm. Every candidate is p + w·r, where p is the interpolant of degree
n − 1, w = Π (x − xᵢ) vanishes on the sample, and r is any polynomial. So the shortest is p less its projection on
the span of w, x·w, x²·w, ..., and each degree takes away one more term.
"""

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.quadrature import NODES, legendre_projector


def extend_past_interpolation(x: Array, predictions: Array, degree: int, at: Array) -> Array:
    """Extend the predictions (..., n, m) of degrees below n to (..., degree + 1, m). `at` begins with NODES.

    The error is rounding error on the scale of p, which suits degrees up to about 30.
    """
    n = x.shape[-1]
    if degree < n:
        return predictions
    values, coefficients = _vanishing_basis(x, degree, at)
    interpolant = predictions[..., -1, :]
    own_coefficients = np.matvec(legendre_projector(degree), interpolant[..., : NODES.size])
    parts = np.matvec(coefficients, own_coefficients)
    projections = np.cumsum(parts[..., None] * values, axis=-2)
    return np.concatenate([predictions, interpolant[..., None, :] - projections], axis=-2)


def _vanishing_basis(x: Array, degree: int, at: Array) -> tuple[Array, Array]:
    """Make w, x·w, x²·w, ... orthonormal in their Legendre coefficients. Give their values `at`, and those."""
    to_legendre = legendre_projector(degree)
    *batch, n = x.shape
    count = degree + 1 - n
    values = np.empty((*batch, count, at.size))
    coefficients = np.empty((*batch, count, degree + 1))
    new = np.prod(at - x[..., None], axis=-2)
    for k in range(count):
        for _ in range(2):  # the second pass removes what rounding left the first time
            overlap = np.matvec(coefficients[..., :k, :], np.matvec(to_legendre, new[..., : NODES.size]))
            new = new - np.vecmat(overlap, values[..., :k, :])
        new_coefficients = np.matvec(to_legendre, new[..., : NODES.size])
        length = np.sqrt(np.vecdot(new_coefficients, new_coefficients))[..., None]
        values[..., k, :] = new / length
        coefficients[..., k, :] = new_coefficients / length
        new = at * values[..., k, :]
    return values, coefficients
