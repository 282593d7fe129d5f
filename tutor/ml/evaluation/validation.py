"""Estimating the test risk from the sample alone, by scoring each point with a fit that never saw it.

Errors are (degrees, points), for the least-squares polynomials of degree 0, 1, 2, ... They are NaN at a degree that
the points kept are too few to determine.
"""

import numpy as np
from numpy.typing import NDArray

from tutor.core.view import Array
from tutor.ml.numerics.arnoldi import fit_all_degrees, orthonormal_basis
from tutor.ml.numerics.leave_out import FRAGILE

Held = NDArray[np.bool_]  # (n,): which points are set aside


def held_out_errors(x: Array, y: Array, held: Held, degree: int) -> Array:
    """(degree + 1, points held): y − f(x) at the held points, f being fitted to the rest."""
    predictions = fit_all_degrees(x[~held], y[~held], degree, x[held]).predictions()
    errors = np.full((degree + 1, np.count_nonzero(held)), np.nan)
    errors[: len(predictions)] = y[held] - predictions
    return errors


def leave_one_out_errors(x: Array, y: Array, degree: int) -> Array:
    """(degree + 1, n): each point's error under the fit to all the others.

    One fit is enough. With residual e and leverage h = Σₖ qₖ(x)², the diagonal of the hat matrix, it is e / (1 − h).
    """
    q = orthonormal_basis(x, min(degree, x.size - 2)).on_sample
    room = 1 - np.cumsum(q**2, axis=0)
    errors = np.full((degree + 1, x.size), np.nan)
    errors[: len(q)] = (y - np.cumsum((q @ y)[:, None] * q, axis=0)) / np.maximum(room, FRAGILE)
    for point in np.flatnonzero(room[-1] < FRAGILE):
        errors[:, point] = held_out_errors(x, y, np.arange(x.size) == point, degree)[:, 0]
    return errors
