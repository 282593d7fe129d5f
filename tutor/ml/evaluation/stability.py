"""How far a least-squares fit moves when one training point changes."""

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.arnoldi import orthonormal_basis
from tutor.ml.numerics.quadrature import excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero


def distance(one: Array, other: Array) -> Array:
    """√E (f(x) − g(x))² for two fits given at NODES (..., nodes), or 0 where that is only rounding error."""
    return np.sqrt(rounded_to_zero(excess_risk(one, other)))


def leverages(x: Array, degree: int) -> Array:
    """(n,): hᵢ = Σₖ qₖ(xᵢ)². Raise yᵢ by 1, and the fit at xᵢ rises by hᵢ. They sum to min(degree + 1, n)."""
    return np.asarray((orthonormal_basis(x, degree).on_sample ** 2).sum(axis=0))


def with_one_replaced(values: Array, substitutes: Array) -> Array:
    """(trials, n): copies of values (n,). In copy j, substitutes[j] takes the place of point j, counted modulo n."""
    trials = np.arange(substitutes.size)
    copies = np.tile(values, (substitutes.size, 1))
    copies[trials, trials % values.size] = substitutes
    return copies
