"""The features φₖ = √(2k + 1)·Pₖ, made of Legendre polynomials, which are orthonormal for x uniform on [−1, 1]."""

from functools import cache

import numpy as np
from numpy.polynomial.legendre import legvander

from tutor.core.view import Array
from tutor.ml.numerics.quadrature import NODES, WEIGHTS


def orthonormal_features(x: Array, degree: int) -> Array:
    """Evaluate φ₀ = 1 to φ_degree at x (m,): (degree + 1, m)."""
    return np.asarray(legvander(x, degree).T * np.sqrt(2 * np.arange(degree + 1) + 1)[:, None])


@cache
def features_at_nodes(degree: int) -> Array:
    """Evaluate them at the quadrature's NODES: (degree + 1, nodes)."""
    return orthonormal_features(NODES, degree)


def coefficients_of(at_nodes: Array, degree: int) -> Array:
    """Give E g·φₖ for each k, from g at NODES: the coefficients of the polynomial nearest to g."""
    return np.asarray(features_at_nodes(degree) @ (WEIGHTS * at_nodes))
