"""Estimating a density on [−1, 1] by a series of cosines.

The waves φ₀ = 1/√2 and φₖ(z) = cos(kπ(z + 1)/2) are orthonormal there, so a density is p = Σ cₖφₖ with cₖ = E φₖ(Z).
The estimate of degree d puts the sample's average aₖ in place of each expectation, and stops at k = d.

The loss of f at z is (∫f²) − 2f(z). Its expectation is ∫(f − p)² − ∫p², which is least at f = p. For the estimate,

    training risk = −Σ_{k ≤ d} aₖ²,        test risk = Σ_{k ≤ d} (aₖ² − 2aₖcₖ).

The world has two normal groups. Noise adds a normal jitter, and a point that crosses an end is mirrored back. Every φₖ
is symmetric about both ends, so mirroring leaves cₖ as it was, and cₖ is a normal's characteristic function.
"""

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream
from tutor.ml.worlds.line import draw

CENTRES = np.array([-0.55, 0.55])
SHARES = np.array([0.6, 0.4])
WIDTH = 0.17  # the standard deviation within a group
LAST_TERM = 36  # later true coefficients are below 1e-20


def waves(z: Array, degree: int) -> Array:
    """Evaluate each φₖ at z (m,): (m, degree + 1)."""
    # cos kt is Chebyshev's Tₖ(cos t), so one cosine a point is enough.
    values = np.asarray(chebvander(np.cos(np.pi * (z + 1) / 2), degree), dtype=float)
    values[:, 0] = np.sqrt(0.5)
    return values


def draw_points(seed: int, n: int, noise: float) -> Array:
    """Draw n points from the two groups. A larger n adds to the same sample, and noise scales the same jitter."""
    unit, within = draw(seed, n)
    centres = np.where((unit + 1) / 2 < SHARES[0], CENTRES[0], CENTRES[1])
    jitter = stream(seed, Purpose.DENSITY_JITTER).standard_normal(n)
    return _mirrored(centres + WIDTH * within + noise * jitter)


def _mirrored(z: Array) -> Array:
    """Fold points back into [−1, 1] at both ends, as often as it takes."""
    return np.asarray(1 - np.abs((z + 1) % 4 - 2))


def true_coefficients(noise: float) -> Array:
    """Give each cₖ of the jittered density: (LAST_TERM + 1,)."""
    frequencies = np.arange(LAST_TERM + 1) * np.pi / 2
    damping = np.exp(-(frequencies**2) * (WIDTH**2 + noise**2) / 2)
    return np.asarray(SHARES @ waves(CENTRES, LAST_TERM) * damping)


def estimate_coefficients(z: Array, degree: int) -> Array:
    """Estimate each coefficient by its average aₖ on the sample z (n,): (degree + 1,)."""
    return np.asarray(waves(z, degree).mean(axis=0))


def series(coefficients: Array, at: Array) -> Array:
    """Sum the waves with these coefficients, at each point of `at`."""
    return np.asarray(waves(at, coefficients.size - 1) @ coefficients)


def risks(estimated: Array, true: Array) -> tuple[Array, Array]:
    """Give the training and test risk of each degree, both shaped like `estimated`."""
    train = -np.cumsum(estimated**2)
    test = np.cumsum(estimated * (estimated - 2 * true[: estimated.size]))
    return train, test
