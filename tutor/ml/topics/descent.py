"""Gradient descent on the training risk of least squares: θ starts at 0, and each step is θ ← θ − α ∇Rₙ(θ).

Along a direction of the bowl with curvature c, a step multiplies the distance to the bottom by 1 − αc. So after t
steps the share (1 − αc)ᵗ is left, and a billion steps cost no more to work out than one.
"""

import math

import numpy as np

from tutor.core.view import Array
from tutor.ml.topics.least_squares import Bowl


def shares_left(bowl: Bowl, rate: float, steps: Array) -> Array:
    """Give (1 − αc)ᵗ for each t in steps (T,) and each direction: (T, r). It is infinite after an overflow."""
    with np.errstate(over="ignore"):
        return np.asarray((1 - rate * bowl.curvatures) ** steps[:, None])


def parameters(bowl: Bowl, rate: float, steps: Array) -> Array:
    """Give θ after each number of steps: (T, k). It is not finite after an overflow."""
    pulls = rate * bowl.curvatures
    is_gentle = pulls < 0.5  # 1 − αc would round a tiny αc away
    with np.errstate(over="ignore", invalid="ignore"):
        covered = 1 - shares_left(bowl, rate, steps)
        covered[:, is_gentle] = -np.expm1(steps[:, None] * np.log1p(-pulls[is_gentle]))
        return np.asarray((covered * bowl.offsets) @ bowl.directions)


def risk_above_least(bowl: Bowl, rate: float, steps: Array) -> Array:
    """Measure how far the training risk is above the bottom of the bowl after each number of steps: (T,)."""
    with np.errstate(over="ignore"):
        distances = shares_left(bowl, rate, steps) * bowl.offsets
        return np.asarray(distances**2 @ bowl.curvatures / 2)


def rate_limit(bowl: Bowl) -> float:
    """Give the rate below which descent converges: |1 − αc| < 1 for every c if α < 2 / (the steepest curvature)."""
    return float(2 / bowl.curvatures[0])


def converges(bowl: Bowl, rate: float) -> bool:
    """Say whether descent reaches the bottom. A rate within rounding of the limit is at the limit."""
    return rate < rate_limit(bowl) * (1 - 1e-12)


def steps_to_shrink(bowl: Bowl, rate: float, share: float) -> float:
    """Count the fewest steps that leave at most this share of the distance in every direction; inf if none do."""
    if not converges(bowl, rate):
        return math.inf
    pulls = rate * bowl.curvatures
    slowest = float(np.minimum(pulls, 2 - pulls).min())  # 1 − |1 − αc|
    if slowest >= 1 - share:
        return 1
    return math.ceil(math.log(share) / math.log1p(-slowest))
