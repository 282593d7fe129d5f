"""Contours of the squared risk of the line a·x + b, which is a bowl over θ = (a, b):

    R(θ) = R(θ₀) + (θ − θ₀)ᵀ M (θ − θ₀),    M = [E x², E x; E x, 1],

where θ₀ is a lowest point. That holds whether E averages over a sample or the population, so contours are ellipses.
"""

import numpy as np

from tutor.core.view import Array

_LEAST_VARIANCE = 1e-12
_ANGLES = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def line_rises(lowest: Array, mean_x: float, variance_x: float, slopes: Array, intercepts: Array) -> Array:
    """Give how far the risk is above that at `lowest` (2,), for each intercept and slope: (intercepts, slopes)."""
    slope_changes = slopes - lowest[0]
    intercept_changes = intercepts[:, None] - lowest[1]
    return np.asarray(variance_x * slope_changes**2 + (intercept_changes + mean_x * slope_changes) ** 2)


def line_contours(lowest: Array, mean_x: float, variance_x: float, rises: Array) -> Array:
    """Trace the (a, b) where the risk is each of `rises` above that at `lowest` (2,): (2, m), NaN between contours.

    Completing the square, the rise is Var x · Δa² + (Δb + E x · Δa)². A single x has no variance: its bowl is a
    trough, and the ellipses are so long that they are parallel lines.
    """
    along, across = np.hstack([np.sqrt(rise) * _CIRCLE for rise in rises])
    slope_changes = along / np.sqrt(max(variance_x, _LEAST_VARIANCE))
    intercept_changes = across - mean_x * slope_changes
    return np.asarray(lowest[:, None] + np.array([slope_changes, intercept_changes]))
