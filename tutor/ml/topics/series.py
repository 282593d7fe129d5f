"""Curves and fits on the line that are sums of the orthonormal features: f = θ₀φ₀ + θ₁φ₁ + ... + θ_d·φ_d."""

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.orthonormal import features_at_nodes, orthonormal_features
from tutor.ml.path import SizePath, Sizes
from tutor.ml.sample import Sample
from tutor.ml.worlds.targets import Curve


class SeriesPath(SizePath):
    """Fits whose coefficients (sizes, degree + 1) are already known."""

    def __init__(self, sample: Sample, sizes: Sizes, coefficients: Array) -> None:
        super().__init__(sample, sizes)
        self.coefficients = coefficients
        self.degree = coefficients.shape[1] - 1

    def predict(self, x: Array) -> Array:
        return series_at(self.coefficients, x[:, 0])

    def at_nodes(self) -> Array:
        return np.asarray(self.coefficients @ features_at_nodes(self.degree))


def series_at(coefficients: Array, x: Array) -> Array:
    """Evaluate curves with these coefficients (..., degree + 1) at x (m,): (..., m)."""
    return np.asarray(coefficients @ orthonormal_features(x, coefficients.shape[-1] - 1))


def series_curve(coefficients: Array) -> Curve:
    """Make a truth with these coefficients."""
    plain = coefficients * np.sqrt(2 * np.arange(coefficients.size) + 1)
    source = f"np.polynomial.legendre.legval(x, {plain.tolist()})"
    return Curve(lambda x: np.asarray(np.polynomial.legendre.legval(x, plain), dtype=float), source)


def ridge_coefficients(features: Array, y: Array, penalties: Sizes) -> Array:
    """Minimise the training risk plus λ·Σθⱼ², over all of the features (k, n), for each λ > 0: (penalties, k)."""
    variances, directions = np.linalg.eigh(features @ features.T / y.size)
    pulls = features @ y / y.size @ directions
    return np.asarray(pulls / (variances + np.array(penalties)[:, None]) @ directions.T)
