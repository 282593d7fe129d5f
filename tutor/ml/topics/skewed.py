"""Lopsided noise: ε = W − 1, where W is an exponential waiting time with mean 1.

Like the normal it has mean 0 and variance 1, so the squared risk is unchanged. But its median is ln 2 − 1 ≈ −0.31.
"""

import numpy as np

from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream

MEDIAN = float(np.log(2) - 1)


def skewed_errors(seed: int, n: int) -> Array:
    """Draw n errors. A larger n adds to the same errors."""
    return stream(seed, Purpose.SKEWED_ERRORS).standard_exponential(n) - 1


def expected_absolute_loss(offset: Array, noise: float) -> Array:
    """Give E |offset − noise · ε|: the cost of a guess that lies `offset` above the mean.

    A guess that is h ≥ 0 above the least possible y costs offset + 2·noise·exp(−h / noise). A lower one is always too
    low, by −offset on average.
    """
    if noise == 0:
        return np.abs(offset)
    height = offset + noise
    with np.errstate(over="ignore"):  # under a tiny noise the exponent is −inf, which is right
        return np.where(height < 0, -offset, offset + 2 * noise * np.exp(-np.abs(height) / noise))
