"""Ridge regression on the powers of x, for many penalties λ at once.

    f(x) = θ₀ + θ₁x + ... + θ_d·x^d   minimises   (1/n) Σ (f(xᵢ) − yᵢ)² + λ (θ₁² + ... + θ_d²).

θ₀ goes free, which comes to centring y and each power. Let U·diag(s)·Vᵀ be the singular value decomposition of the
centred powers. Least squares keeps the whole of y's part along each column of U; ridge keeps the share s² / (s² + nλ).
"""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.topics.least_squares import design_matrix


@dataclass(frozen=True, eq=False)
class Path:
    """One row for each penalty."""

    coefficients: Array  # (penalties, d + 1)
    train: Array
    freedom: Array  # the effective degrees of freedom: the trace of the hat matrix
    leave_one_out: Array  # the mean squared error when each point's own term is dropped from the sum in turn

    def predictions(self, at: Array) -> Array:
        """(penalties, m)"""
        return np.asarray(self.coefficients @ design_matrix(at, self.coefficients.shape[1] - 1).T)


def ridge_path(x: Array, y: Array, degree: int, penalties: Array) -> Path:
    """x and y are (n,) with n ≥ 2. Penalties of 1e-8 or more leave about 7 digits, at any degree."""
    n, powers = x.size, design_matrix(x, degree)[:, 1:]
    centre, level = powers.mean(axis=0), y.mean()
    u, s, vt = np.linalg.svd(powers - centre, full_matrices=False)
    parts, gain = (y - level) @ u, s / (s**2 + n * penalties[:, None])
    slopes, shares = (gain * parts) @ vt, gain * s
    residuals = y - level - (shares * parts) @ u.T
    leverages = 1 / n + shares @ (u**2).T
    return Path(
        np.column_stack([level - slopes @ centre, slopes]),
        np.mean(residuals**2, axis=1),
        1 + shares.sum(axis=1),
        np.mean((residuals / (1 - leverages)) ** 2, axis=1),
    )
