"""The normal distribution, which is the shape of the default world's noise."""

import math


def chance_within(reach: float, guess: float, mean: float, deviation: float) -> float:
    """P(|Y − guess| ≤ reach) for a normal Y. With deviation 0, Y is its mean."""
    miss = round(abs(guess - mean), 12)  # so that 0.8 − 0.7 is within 0.1
    if deviation == 0:
        return float(miss <= reach)
    scale = deviation * math.sqrt(2)
    return (math.erfc((miss - reach) / scale) - math.erfc((miss + reach) / scale)) / 2  # erfc keeps the far tail
