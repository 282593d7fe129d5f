"""Rounding error becomes 0, so that it can neither be shown as a result nor decide a comparison."""

import numpy as np

from tutor.core.numbers import ZERO
from tutor.core.view import Array


def rounded_to_zero(risks: Array) -> Array:
    """For values that can't truly be negative: any that is also becomes 0."""
    return np.where(risks < ZERO, 0.0, risks)


def zeroed_within(values: Array, tolerance: float) -> Array:
    """For values of either sign."""
    return np.where(np.abs(values) < tolerance, 0.0, values)
