"""Where Legendre series are positive on [−1, 1], from the roots of all of them at once.

The normalised polynomials satisfy x·pₖ = βₖ·pₖ₋₁ + βₖ₊₁·pₖ₊₁, with βₖ = k / √(4k² − 1). At a root of a series of
degree d, p_d is a combination of the lower ones. So the roots are the eigenvalues of the matrix of β with its last row
altered. Filling it out with zeros to a common size adds roots at 0, which do no harm.
"""

import numpy as np
from numpy.polynomial.legendre import legvander

from tutor.core.view import Array
from tutor.ml.path import Staircases

_NEGLIGIBLE = 1e-12  # of the largest coefficient; a top term that is only rounding error would spoil the roots


def positive_parts(series: Array) -> Staircases:
    """Give steps that are 1 where a series (count, degree + 1) is positive, and otherwise 0."""
    count, size = series.shape
    # A complex root's real part is a harmless extra edge.
    roots = np.sort(np.linalg.eigvals(_root_matrices(series)).real.clip(-1, 1))
    edges = np.column_stack([np.full(count, -1.0), roots, np.ones(count)])
    at_middles = np.vecdot(legvander((edges[:, 1:] + edges[:, :-1]) / 2, size - 1), series[:, None])
    return Staircases(edges, (at_middles > 0).astype(float))


def _root_matrices(series: Array) -> Array:
    count, size = series.shape
    orders = np.arange(size)
    normalised = series / np.sqrt(2 * orders + 1)
    is_real = np.abs(series) > _NEGLIGIBLE * np.abs(series).max(axis=1, keepdims=True)
    betas = orders[1:] / np.sqrt(4 * orders[1:] ** 2 - 1)
    recurrence = np.diag(betas, 1) + np.diag(betas, -1)
    matrices = np.zeros((count, size - 1, size - 1))
    for matrix, own, degree in zip(matrices, normalised, (is_real * orders).max(axis=1), strict=True):
        if degree:
            matrix[:degree, :degree] = recurrence[:degree, :degree]
            matrix[degree - 1, :degree] -= own[:degree] * (betas[degree - 1] / own[degree])
    return matrices
