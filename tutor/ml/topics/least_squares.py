"""Least squares in matrix form. With a design matrix X (n, k), targets y (n,) and parameters θ (k,):

    Rₙ(θ) = (1/n) ‖y − Xθ‖²      ∇Rₙ(θ) = −(2/n) Xᵀ(y − Xθ)      ∇²Rₙ = (2/n) XᵀX

So the training risk is a bowl, whose curvatures are the eigenvalues of the Hessian ∇²Rₙ.
"""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array


def design_matrix(x: Array, degree: int) -> Array:
    """Build the columns 1, x, x², ..., each the one before times x: (n, degree + 1)."""
    return np.vander(x, degree + 1, increasing=True)


def hessian(design: Array) -> Array:
    """Give ∇²Rₙ: (k, k). Times a step away from the bottom of the bowl, it is the gradient there."""
    return np.asarray(2 / len(design) * design.T @ design)


@dataclass(frozen=True, eq=False)
class Bowl:
    """The training risk, as Rₙ(θ) = least + ½ Σⱼ curvatureⱼ · (directionⱼ · θ − offsetⱼ)².

    There are r = min(n, k) directions, steepest first. Along any other the bowl is perfectly flat.
    """

    curvatures: Array  # (r,)
    directions: Array  # (r, k), orthonormal
    offsets: Array  # (r,)
    least: float

    @property
    def bottom(self) -> Array:
        """The θ (k,) with the least training risk, or the shortest such θ if there are many."""
        return np.asarray(self.offsets @ self.directions)


def risk_bowl(design: Array, y: Array) -> Bowl:
    """Find the bowl of a sample. X must have rank min(n, k)."""
    # The SVD gives the Hessian's eigenvectors without losing the digits that forming XᵀX costs.
    left, singular, directions = np.linalg.svd(design, full_matrices=False)
    parts = y @ left
    return Bowl(
        curvatures=2 / y.size * singular**2,
        directions=directions,
        offsets=parts / singular,
        least=float(np.mean((y - left @ parts) ** 2)),
    )
