"""The mean excess risk of least squares, split into bias² and variance, with the noise averaged out exactly.

On given inputs let q₀, q₁, ... be orthonormal, as in polynomial.py. For y = f*(x) + σ·ε the fit of degree d is

    g + σ Σ_{k ≤ d} ⟨qₖ, ε⟩ qₖ,    where g is the fit to the noise-free values f*(x).

The ⟨qₖ, ε⟩ are independent with mean 0 and variance 1. So over the noise the fit has mean g and variance
σ² Σ qₖ(x)², and no noise need be drawn. If the inputs vary too, g does, and that adds to the variance.
"""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.arnoldi import orthonormal_basis
from tutor.ml.numerics.quadrature import NODES, WEIGHTS, best_in_class, excess_risk
from tutor.ml.worlds.targets import Target


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Means over samples of n points. Arrays run over degrees 0 ... D."""

    n: int
    mean_fit: Array  # (D + 1, nodes): the average of the fits, at NODES
    bias2: Array  # E (mean_fit(x) − f*(x))²
    from_inputs: Array  # the variance that is there even with no noise
    from_noise: Array  # the variance that each unit of σ² adds
    misfit: Array  # the training risk with no noise

    def variance(self, noise: float) -> Array:
        return self.from_inputs + noise**2 * self.from_noise

    def excess(self, noise: float) -> Array:
        return self.bias2 + self.variance(noise)

    def train(self, noise: float) -> Array:
        """Each of the k coefficients absorbs one of the noise's n dimensions."""
        return self.misfit + noise**2 * (1 - np.arange(1, self.misfit.size + 1) / self.n)


def decompose(x: Array, target: Target, degree: int) -> Decomposition:
    """Average over the rows of x (samples, n), each an equally likely set of inputs. One row is a fixed design.

    Needs degree < n.
    """
    basis = orthonormal_basis(x, degree, NODES)
    fits = basis.project(target(x))
    curves = fits.predictions()
    mean_fit = curves.mean(axis=0)
    return Decomposition(
        x.shape[-1],
        mean_fit,
        bias2=excess_risk(mean_fit, target(NODES)),
        from_inputs=excess_risk(curves, mean_fit).mean(axis=0),
        from_noise=np.cumsum((basis.elsewhere**2 @ WEIGHTS).mean(axis=0)),
        misfit=fits.training_risks().mean(axis=0),
    )


def even_grid(n: int) -> Array:
    """(n,): the midpoints of n equal parts of [−1, 1]."""
    return (2 * np.arange(n) + 1.0) / n - 1


def has_steady_mean(n: int, degree: int) -> bool:
    """Whether a few hundred samples of random inputs pin down the mean excess risk.

    All n inputs fall within δ of each other with chance about δⁿ⁻¹, and noise then costs about δ^(−2·degree). So the
    mean is infinite for 2 ≤ n ≤ 2·degree + 1, and rare samples rule it well beyond that.
    """
    return n >= 2 * (degree + 1) ** 2


def rate_constant(target: Target, noise: float, degree: int) -> float:
    """The limit of n × the mean estimation error, for uniform inputs: E (σ² + r(x)²) Σₖ (2k + 1) Pₖ(x)².

    r is what the best polynomial misses, and Pₖ is Legendre's. If r = 0 this is σ² (degree + 1).
    """
    missed = target(NODES) - best_in_class(target(NODES), degree, NODES)[degree]
    reach = np.polynomial.legendre.legvander(NODES, degree) ** 2 @ (2 * np.arange(degree + 1) + 1)
    return float(((noise**2 + missed**2) * reach) @ WEIGHTS)
