"""Gradient descent on the training risk of least squares: θ starts at 0, and each step is θ ← θ − α ∇Rₙ(θ).

Along a direction of the bowl with curvature c, a step multiplies the distance to the bottom by 1 − αc. So after t
steps the share (1 − αc)ᵗ is left, and a billion steps cost no more to work out than one.
"""

import math

import numpy as np

from tutor.core.view import Array
from tutor.ml.topics.least_squares import Bowl


def shares_left(bowl: Bowl, rate: float, steps: Array) -> Array:
    """(T, r): (1 − αc)ᵗ for each t in steps (T,). It is infinite where a diverging descent has overflowed."""
    with np.errstate(over="ignore"):
        return np.asarray((1 - rate * bowl.curvatures) ** steps[:, None])


def parameters(bowl: Bowl, rate: float, steps: Array) -> Array:
    """(T, k): θ after each number of steps; not finite after an overflow."""
    pulls = rate * bowl.curvatures
    gentle = pulls < 0.5  # 1 − αc would round a tiny αc away
    with np.errstate(over="ignore", invalid="ignore"):
        covered = 1 - shares_left(bowl, rate, steps)
        covered[:, gentle] = -np.expm1(steps[:, None] * np.log1p(-pulls[gentle]))
        return np.asarray((covered * bowl.offsets) @ bowl.directions)


def risk_above_least(bowl: Bowl, rate: float, steps: Array) -> Array:
    """(T,): how far the training risk still is above the bottom of the bowl."""
    with np.errstate(over="ignore"):
        return np.asarray((shares_left(bowl, rate, steps) * bowl.offsets) ** 2 @ bowl.curvatures / 2)


def rate_limit(bowl: Bowl) -> float:
    """Descent converges if |1 − αc| < 1 for every c, which is for α below 2 / (the steepest curvature)."""
    return float(2 / bowl.curvatures[0])


def converges(bowl: Bowl, rate: float) -> bool:
    """A rate within rounding of the limit is at the limit."""
    return rate < rate_limit(bowl) * (1 - 1e-12)


def steps_to_shrink(bowl: Bowl, rate: float, share: float) -> float:
    """The fewest steps that leave at most this share of the distance in every direction; inf if none do."""
    if not converges(bowl, rate):
        return math.inf
    pulls = rate * bowl.curvatures
    slowest = float(np.minimum(pulls, 2 - pulls).min())  # 1 − |1 − αc|
    return 1 if slowest >= 1 - share else math.ceil(math.log(share) / math.log1p(-slowest))
