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
    to_legendre = legendre_projector(degree)
    values = np.empty((*x.shape[:-1], degree + 1 - n, at.size))
    coefficients = np.empty((*x.shape[:-1], degree + 1 - n, degree + 1))
    new = np.prod(at - x[..., None], axis=-2)
    for k in range(degree + 1 - n):
        for _ in range(2):
            overlap = np.matvec(coefficients[..., :k, :], np.matvec(to_legendre, new[..., : NODES.size]))
            new = new - np.vecmat(overlap, values[..., :k, :])
        own = np.matvec(to_legendre, new[..., : NODES.size])
        length = np.sqrt(np.vecdot(own, own))[..., None]
        values[..., k, :], coefficients[..., k, :] = new / length, own / length
        new = at * values[..., k, :]
    interpolant = predictions[..., -1:, :]
    parts = np.matvec(coefficients, np.matvec(to_legendre, interpolant[..., 0, : NODES.size]))
    return np.concatenate([predictions, interpolant - np.cumsum(parts[..., None] * values, axis=-2)], axis=-2)
