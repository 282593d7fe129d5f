"""Least squares in matrix form. With a design matrix X (n, k), targets y (n,) and parameters θ (k,):

    Rₙ(θ) = (1/n) ‖y − Xθ‖²      ∇Rₙ(θ) = −(2/n) Xᵀ(y − Xθ)      ∇²Rₙ = (2/n) XᵀX

So the training risk is a bowl, whose curvatures are the eigenvalues of the Hessian ∇²Rₙ.
"""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array


def design_matrix(x: Array, degree: int) -> Array:
    """(n, degree + 1): the columns 1, x, x², ..., each the one before times x."""
    return np.vander(x, degree + 1, increasing=True)


def gradient(design: Array, y: Array, theta: Array) -> Array:
    """(k,): ∇Rₙ(θ)."""
    return np.asarray(-2 / y.size * design.T @ (y - design @ theta))


@dataclass(frozen=True, eq=False)
class Bowl:
    """Rₙ(θ) = least + ½ Σⱼ curvatureⱼ · (directionⱼ · θ − offsetⱼ)².

    There are r = min(n, k) directions, steepest first. Along any other the bowl is perfectly flat.
    """

    curvatures: Array  # (r,)
    directions: Array  # (r, k), orthonormal
    offsets: Array  # (r,)
    least: float

    @property
    def bottom(self) -> Array:
        """(k,): the θ with the least training risk, or the shortest such θ if there are many."""
        return np.asarray(self.offsets @ self.directions)


def risk_bowl(design: Array, y: Array) -> Bowl:
    """X needs rank min(n, k). Its SVD gives the Hessian's eigenvectors without the digits that forming XᵀX costs."""
    left, singular, directions = np.linalg.svd(design, full_matrices=False)
    parts = y @ left
    return Bowl(2 / y.size * singular**2, directions, parts / singular, float(np.mean((y - left @ parts) ** 2)))
