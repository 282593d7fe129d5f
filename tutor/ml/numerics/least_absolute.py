"""Least absolute deviations: the polynomial f that minimises Σ |yᵢ − f(xᵢ)|, for every degree.

There is no formula, but some best fit of degree d passes through d + 1 of the points, its anchors. Let one anchor go,
and the fit can swing about the others. Along that swing the loss is least at a weighted median, where the fit meets a
new anchor. When no swing helps, the fit is the best: this is the simplex method.
"""

import numpy as np

from tutor.core.view import Array


def least_absolute(basis: Array, y: Array) -> Array:
    """(k, k): row d holds the coefficients of the best fit to y (n,) by the first d + 1 rows of basis (k, n).

    The rows must be independent. A fit must not pass through more points than it has coefficients unless it passes
    through them all, which is as good as certain where x and y vary continuously.
    """
    k, n = basis.shape
    # A function is stored as its n values, then its k coefficients. Swing j is 1 at anchor j and 0 at the others.
    swings = np.hstack([basis, np.eye(k)])
    miss = np.concatenate([y, np.zeros(k)])  # y − f
    fits = np.empty((k, k))
    for degree in range(k):
        j, loss = degree, np.inf
        while True:
            anchor = _next_anchor(miss[:n], swings[j, :n])
            swing = swings[j] / swings[j, anchor]
            swings -= swings[:, anchor, None] * swing
            swings[j] = swing
            miss -= miss[anchor] * swing
            # A swing gains this much from the other points, and loses 1 at its own anchor.
            gains = np.abs(swings[: degree + 1, :n] @ np.sign(miss[:n]))
            j, previous, loss = int(gains.argmax()), loss, np.abs(miss[:n]).sum()
            if gains[j] <= 1 + 1e-9 or loss >= previous:
                break
        fits[degree] = -miss[n:]
    return fits


def _next_anchor(miss: Array, swing: Array) -> int:
    """Σ |missᵢ − t·swingᵢ| is least where t is the median of missᵢ / swingᵢ, weighted by |swingᵢ|."""
    moving = np.flatnonzero(swing)
    order = moving[np.argsort(miss[moving] / swing[moving])]
    weight = np.abs(swing[order]).cumsum()
    return int(order[np.searchsorted(weight, weight[-1] / 2)])
