"""Least absolute deviations: the polynomial f that minimises Σ |yᵢ − f(xᵢ)|, for every degree.

There is no formula, but some best fit of degree d passes through d + 1 of the points, its anchors. Let one anchor go,
and the fit can swing about the others. Along that swing the loss is least at a weighted median, where the fit meets a
new anchor. When no swing helps, the fit is the best: this is the simplex method.
"""

import numpy as np

from tutor.core.view import Array

_ROUNDING = 1e-9  # a swing that gains less than this is no help


def least_absolute(basis: Array, y: Array) -> Array:
    """Fit y (n,) by the first d + 1 rows of basis (k, n), for each d. Row d of the result (k, k) is its coefficients.

    The rows must be independent. A fit must not pass through more points than it has coefficients unless it passes
    through them all, which is as good as certain where x and y vary continuously.
    """
    k, n = basis.shape
    # A function is stored as its n values, then its k coefficients. Swing j is 1 at anchor j and 0 at the others.
    swings = np.hstack([basis, np.eye(k)])
    miss = np.concatenate([y, np.zeros(k)])  # y − f
    fits = np.empty((k, k))
    for degree in range(k):
        free = degree  # the new term has no anchor yet
        previous_loss = np.inf
        while True:
            _swing_to_next_anchor(swings, miss, free, n)
            loss = np.abs(miss[:n]).sum()
            # A swing gains this much from the other points, and loses 1 at its own anchor.
            gains = np.abs(swings[: degree + 1, :n] @ np.sign(miss[:n]))
            free = int(gains.argmax())
            if gains[free] <= 1 + _ROUNDING or loss >= previous_loss:
                break
            previous_loss = loss
        fits[degree] = -miss[n:]
    return fits


def _swing_to_next_anchor(swings: Array, miss: Array, free: int, n: int) -> None:
    """Move the fit along one swing to its least loss, and make the point met there an anchor. It works in place."""
    anchor = _next_anchor(miss[:n], swings[free, :n])
    swing = swings[free] / swings[free, anchor]
    swings -= swings[:, anchor, None] * swing
    swings[free] = swing
    miss -= miss[anchor] * swing


def _next_anchor(miss: Array, swing: Array) -> int:
    """Find the point at which Σ |missᵢ − t·swingᵢ| is least: the median of missᵢ / swingᵢ, weighted by |swingᵢ|."""
    moving = np.flatnonzero(swing)
    order = moving[np.argsort(miss[moving] / swing[moving])]
    weight_so_far = np.abs(swing[order]).cumsum()
    return int(order[np.searchsorted(weight_so_far, weight_so_far[-1] / 2)])
