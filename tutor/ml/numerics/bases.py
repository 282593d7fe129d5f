"""The shortest least-squares coefficients in a basis of one's choice, up to degrees far past n.

The equations Xθ = y are too nearly dependent to be solved as they stand. We take their parts along the polynomials
q₀ ... qₙ₋₁ that are orthonormal on the sample (arnoldi.py), which gives Aθ = b with

    A[j, k] = ⟨qⱼ, φₖ⟩,   b[j] = ⟨qⱼ, y⟩.

A is built by the basis's own recurrence and never from X, so even its tiny rows keep their digits. It is 0 below the
diagonal, and degree d < n is solved by the first d + 1 rows and columns. From d = n on there are many solutions, and
with Aᵀ = QR the shortest is Q·R⁻ᵀb. For plain Legendre polynomials that is the fit of minimum_norm.py, which is
quicker up to degree 30 and loses its digits beyond.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array


@dataclass(frozen=True)
class PolynomialFamily:
    """Polynomials with φ₀ = 1 and φₖ₊₁ = a·x·φₖ − b·φₖ₋₁, where (a, b) = step(k)."""

    step: Callable[[int], tuple[float, float]]

    def values(self, x: Array, degree: int) -> Array:
        """Evaluate each polynomial at x (m,): (degree + 1, m)."""
        return self._recur(np.ones(x.size), lambda row: x * row, degree)

    def equations(self, x: Array, q: Array, degree: int) -> Array:
        """Build A (n, degree + 1), from the sample x (n,) and its orthonormal polynomials q (n, n)."""
        # Multiplying by x is tridiagonal in q. All else is rounding error, and would swamp the tiny rows.
        times_x = np.triu(np.tril((q * x) @ q.T, 1), -1)
        one = np.sqrt(x.size) * np.eye(x.size)[0]
        return self._recur(one, times_x.dot, degree).T

    def _recur(self, one: Array, times_x: Callable[[Array], Array], degree: int) -> Array:
        """Run the recurrence on polynomials in any form, given the constant 1 and a way to multiply by x."""
        rows = [np.zeros_like(one), one]
        for k in range(degree):
            a, b = self.step(k)
            rows.append(a * times_x(rows[-1]) - b * rows[-2])
        return np.array(rows[1:])


def _legendre_step(k: int) -> tuple[float, float]:
    return (2 * k + 1) / (k + 1), k / (k + 1)


def _rescaled_step(k: int) -> tuple[float, float]:
    a = ((2 * k + 1) * (2 * k + 3)) ** 0.5 / (k + 1)
    b = a * k / (4 * k * k - 1) ** 0.5 if k > 0 else 0.0
    return a, b


def _power_step(k: int) -> tuple[float, float]:
    return 1, 0


FAMILIES = {
    "legendre": PolynomialFamily(_legendre_step),  # Pₖ, with Pₖ(1) = 1
    "rescaled": PolynomialFamily(_rescaled_step),  # √(2k + 1)·Pₖ, whose mean square on [−1, 1] is 1
    "powers": PolynomialFamily(_power_step),  # xᵏ
}


def shortest_coefficients(equations: Array, parts: Array, degree: int) -> Array:
    """Solve Aθ = b for the shortest θ (degree + 1, ...), where b is `parts` (n, ...)."""
    a = equations[: degree + 1, : degree + 1]
    b = parts[: degree + 1]
    if degree < len(equations):
        return np.asarray(np.linalg.solve(a, b), float)
    q, r = np.linalg.qr(a.T)
    # Reversed, Rᵀ is upper triangular, and is solved by substitution with no swapping of rows.
    reversed_solution = np.linalg.solve(r.T[::-1, ::-1], b[::-1])
    return np.asarray(q @ reversed_solution[::-1], float)
