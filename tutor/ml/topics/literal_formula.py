"""θ = (XᵀX)⁻¹ Xᵀy, computed just as it is written, to show what rounding does to it. Don't fit anything this way.

Which digits go wrong depends on the order of the arithmetic, and `@` and `np.linalg` choose an order to suit the
processor. Here every operation is elementwise and every sum runs from first to last, so all machines err alike.
"""

import numpy as np

from tutor.core.view import Array


def leading_inverses(design: Array) -> Array:
    """(k, k, k): for each degree d, (XᵀX)⁻¹ of the first d + 1 columns of X (n, k), padded with zeros.

    Gauss-Jordan elimination in place. After d + 1 pivots the leading block holds its own inverse.
    """
    k = design.shape[1]
    matrix, inverses = _sum(design[:, :, None] * design[:, None, :]), np.zeros((k, k, k))
    with np.errstate(all="ignore"):  # rounding can leave a pivot of exactly 0
        for d in range(k):
            pivot, column = matrix[d, d], matrix[:, d].copy()
            matrix[:, d], matrix[d, d], column[d] = 0, 1, 0
            matrix[d] /= pivot
            matrix -= column[:, None] * matrix[d]
            inverses[d, : d + 1, : d + 1] = matrix[: d + 1, : d + 1]
    return inverses


def literal_predictions(inverses: Array, design: Array, y: Array, at: Array) -> Array:
    """(k, m): the formula's polynomial of each degree, evaluated `at` (m,) by Horner's rule."""
    moments, predictions = _sum(design * y[:, None]), np.zeros((len(inverses), at.size))
    with np.errstate(all="ignore"):
        for coefficients in _sum((inverses * moments).T)[::-1]:
            predictions *= at
            predictions += coefficients[:, None]
    return predictions


def correct_digits(values: Array, reference: Array, most: int) -> int:
    """How many leading digits agree, up to `most`: the largest error against the largest value."""
    error, size = np.abs(values - reference).max(), np.abs(reference).max()
    return sum(bool(error <= size / 10**digits) for digits in range(1, most + 1))


def _sum(terms: Array) -> Array:
    """Along the first axis, in order."""
    total = np.zeros(terms.shape[1:])
    for term in terms:
        total += term
    return total
