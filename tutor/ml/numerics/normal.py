"""The normal distribution, which is the shape of the default world's noise."""

import math
from functools import cache

import numpy as np

from tutor.core.view import Array


def chance_within(reach: float, guess: float, mean: float, deviation: float) -> float:
    """P(|Y − guess| ≤ reach) for a normal Y. With deviation 0, Y is its mean."""
    miss = round(abs(guess - mean), 12)  # so that 0.8 − 0.7 is within 0.1
    if deviation == 0:
        return float(miss <= reach)
    scale = deviation * math.sqrt(2)
    return (math.erfc((miss - reach) / scale) - math.erfc((miss + reach) / scale)) / 2  # erfc keeps the far tail


def mean_distance_from_zero(means: Array, deviation: float) -> Array:
    """Give E |Y| for normal Y with these means, to 6 digits."""
    if deviation == 0:
        return np.abs(means)
    scores, extras = _folded_table()
    with np.errstate(over="ignore"):
        return np.asarray(np.abs(means) + deviation * np.interp(np.abs(means) / deviation, scores, extras))


@cache
def _folded_table() -> tuple[Array, Array]:
    """Tabulate E |z + ε| − z for z ≥ 0, since numpy has no error function."""
    scores = np.linspace(0, 6, 2001)
    tails = np.array([math.erfc(score / math.sqrt(2)) for score in scores])
    return scores, math.sqrt(2 / math.pi) * np.exp(-(scores**2) / 2) - scores * tails
