"""Fit, and score the fit, on any sample or batch of samples: the step that every resampling experiment repeats."""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.arnoldi import NOWHERE, Fits, fit_all_degrees
from tutor.ml.numerics.minimum_norm import extend_past_interpolation
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.worlds.targets import Target

# As shares of the largest weight:
_ROUNDING = 1e-14
_SMALL = 1e-9


@dataclass(frozen=True, eq=False)
class Refit:
    """The fits of degrees 0 ... D, of minimum norm from degree n on. Leading axes `...` are a batch of samples."""

    train: Array  # (..., D + 1)
    on_nodes: Array  # (..., D + 1, nodes)
    elsewhere: Array  # (..., D + 1, m)

    def excess(self, target: Target) -> Array:
        """Give E (f(x) − target(x))² for each fit: (..., D + 1)."""
        return excess_risk(self.on_nodes, target(NODES))


def refit(x: Array, y: Array, degree: int, at: Array = NOWHERE) -> Refit:
    """Fit x, y (..., n) by least squares at degrees 0 ... degree, with predictions `at` (m,)."""
    points = np.concatenate([NODES, at])
    return completed(x, fit_all_degrees(x, y, degree, points), degree, points)


def completed(x: Array, fits: Fits, degree: int, points: Array) -> Refit:
    """Carry fits on x, which stop below degree n, on up to `degree`. Their `points` begin with NODES."""
    fits = _without_rounding_terms(fits)
    predictions = extend_past_interpolation(x, fits.predictions(), degree, points)
    train = np.zeros(predictions.shape[:-1])
    train[..., : x.shape[-1]] = fits.training_risks()
    return Refit(train=train, on_nodes=predictions[..., : NODES.size], elsewhere=predictions[..., NODES.size :])


def _without_rounding_terms(fits: Fits) -> Fits:
    """Drop the terms past the degree of a noiseless polynomial, whose weights are only rounding error.

    Far from the sample a high term is huge, and would magnify that error into a risk where there is none. A smooth
    curve has weights as tiny that do count. It differs in that they dwindle, so that some are small but not that small.
    """
    sizes = np.abs(fits.weights)
    largest = sizes.max(axis=-1, keepdims=True)
    is_rounding = sizes < _ROUNDING * largest
    if not is_rounding.any():
        return fits
    is_small = sizes < _SMALL * largest
    is_polynomial = np.all(is_small == is_rounding, axis=-1, keepdims=True)
    return Fits(np.where(is_rounding & is_polynomial, 0.0, fits.weights), fits.residual, fits.elsewhere)
