"""Fit, and score the fit, on any sample or batch of samples: the step that every resampling experiment repeats."""

from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.arnoldi import NOWHERE, Fits, fit_all_degrees
from tutor.ml.numerics.minimum_norm import extend_past_interpolation
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.worlds.targets import Target


@dataclass(frozen=True, eq=False)
class Refit:
    """Degrees 0 ... D; from degree n on, the minimum-norm fit. Leading axes `...` are a batch of samples."""

    train: Array  # (..., D + 1)
    on_nodes: Array  # (..., D + 1, nodes)
    elsewhere: Array  # (..., D + 1, m)

    def excess(self, target: Target) -> Array:
        """(..., D + 1): E (f(x) − target(x))²."""
        return excess_risk(self.on_nodes, target(NODES))


def refit(x: Array, y: Array, degree: int, at: Array = NOWHERE) -> Refit:
    """Least squares on x, y (..., n) at degrees 0 ... degree, with predictions `at` (m,)."""
    points = np.concatenate([NODES, at])
    return completed(x, fit_all_degrees(x, y, degree, points), degree, points)


def completed(x: Array, fits: Fits, degree: int, points: Array) -> Refit:
    """Fits on x, which stop below degree n, carried on up to `degree`. Their `points` begin with NODES."""
    predictions = extend_past_interpolation(x, fits.predictions(), degree, points)
    train = np.zeros(predictions.shape[:-1])
    train[..., : x.shape[-1]] = fits.training_risks()
    return Refit(train, predictions[..., : NODES.size], predictions[..., NODES.size :])
