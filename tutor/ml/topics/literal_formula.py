"""θ = (XᵀX)⁻¹ Xᵀy, computed just as it is written, to show what rounding does to it. Don't fit anything this way.

Which digits go wrong depends on the order of the arithmetic, and `@` and `np.linalg` choose an order to suit the
processor. Here every operation is elementwise and every sum runs from first to last, so all machines err alike.
"""

import numpy as np

from tutor.core.view import Array


def leading_inverses(design: Array) -> Array:
    """Invert XᵀX of the first d + 1 columns of X (n, k), for each degree d: (k, k, k), padded with zeros.

    This is Gauss-Jordan elimination in place. After d + 1 pivots the leading block holds its own inverse.
    """
    k = design.shape[1]
    matrix = _sum_in_order(design[:, :, None] * design[:, None, :])
    inverses = np.zeros((k, k, k))
    with np.errstate(all="ignore"):  # rounding can leave a pivot of exactly 0
        for d in range(k):
            pivot = matrix[d, d]
            multiples = matrix[:, d].copy()
            multiples[d] = 0  # the pivot's own row is only scaled
            # Column d is about to be cleared, so it can hold the inverse's, which starts as the identity's.
            matrix[:, d] = 0
            matrix[d, d] = 1
            matrix[d] /= pivot
            matrix -= multiples[:, None] * matrix[d]
            inverses[d, : d + 1, : d + 1] = matrix[: d + 1, : d + 1]
    return inverses


def literal_predictions(inverses: Array, design: Array, y: Array, at: Array) -> Array:
    """Evaluate the formula's polynomial of each degree `at` (m,), by Horner's rule: (k, m)."""
    moments = _sum_in_order(design * y[:, None])  # Xᵀy
    predictions = np.zeros((len(inverses), at.size))
    with np.errstate(all="ignore"):
        by_power = _sum_in_order((inverses * moments).T)
        for coefficients in by_power[::-1]:
            predictions *= at
            predictions += coefficients[:, None]
    return predictions


def correct_digits(values: Array, reference: Array, most: int) -> int:
    """Count the leading digits that agree, up to `most`, by setting the largest error against the largest value."""
    error = np.abs(values - reference).max()
    size = np.abs(reference).max()
    digits = 0
    while digits < most and error <= size / 10 ** (digits + 1):
        digits += 1
    return digits


def _sum_in_order(terms: Array) -> Array:
    """Sum along the first axis, from first to last."""
    total = np.zeros(terms.shape[1:])
    for term in terms:
        total += term
    return total
