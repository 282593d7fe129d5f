"""A prior under which each coefficient of the orthonormal features is normal, with mean 0 and standard deviation τ.

With normal errors of standard deviation σ, the most probable coefficients minimise

    (1/n) Σ (f(xᵢ) − yᵢ)² + λ (θ₀² + ... + θ_d²),   with λ = σ² / (nτ²).

Unlike in ridge.py, the constant is charged for, since it has the same prior as the rest.
"""

from functools import lru_cache

import numpy as np

from tutor.core.knobs import Dial
from tutor.core.standard_knobs import DEGREE, one_two_five
from tutor.core.view import Array
from tutor.ml.model import Model
from tutor.ml.numerics.orthonormal import orthonormal_features
from tutor.ml.path import Sizes
from tutor.ml.sample import Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.topics.likelihood import normal_log_likelihood
from tutor.ml.topics.series import SeriesPath, ridge_coefficients, series_curve
from tutor.ml.worlds.targets import Curve


class ChargedRidge(Model):
    """Ridge regression on the orthonormal features, with the constant charged for too."""

    name = "ridge"
    size = Dial("penalty", "λ, the price of every squared coefficient", 0.01, one_two_five(-4, 2), label="penalty λ")
    knobs = (DEGREE,)
    larger_is_simpler = True

    def path(self, sample: Sample, sizes: Sizes) -> SeriesPath:
        features = orthonormal_features(sample.x[:, 0], self.settings["degree"])
        return SeriesPath(sample, sizes, ridge_coefficients(features, sample.y, sizes))


def prior_draws(count: int, degree: int, tau: float, seed: int) -> Array:
    """Draw coefficients from the prior: (count, degree + 1). A higher degree adds terms to the same curves."""
    luck = stream(seed, Purpose.PRIOR_DRAWS)
    return tau * luck.standard_normal((count, len(DEGREE.stops)))[:, : degree + 1]


@lru_cache(maxsize=8)
def drawn_truth(degree: int, tau: float, seed: int) -> Curve:
    """Make a truth from the first of `prior_draws`."""
    return series_curve(prior_draws(1, degree, tau, seed)[0])


def average_risks(x: Array, degree: int, penalties: Sizes, *, noise: float, tau: float) -> Array:
    """Average ChargedRidge's test risk exactly, over the prior's truths and the noise, at inputs x: (penalties,).

    The excess risk is the squared distance between the coefficients. Along a direction in which the features have
    variance a on the sample, the bias² averages λ²τ² / (a + λ)², and the variance is (aσ²/n) / (a + λ)².
    """
    features = orthonormal_features(x, degree)
    variances = np.linalg.eigvalsh(features @ features.T / x.size).clip(0)
    charges = np.array(penalties)[:, None]
    errors = (charges**2 * tau**2 + variances * noise**2 / x.size) / (variances + charges) ** 2
    return np.asarray(noise**2 + errors.sum(axis=1))


def log_evidences(x: Array, y: Array, top_degree: int, *, noise: float, tau: float) -> Array:
    """Give ln p(y | degree), the likelihood averaged over the prior, for each degree from 0: (top_degree + 1,).

    It is the log likelihood with ridge's least total in place of the training risk, less ½ ln det(I + XᵀX·τ²/σ²).
    One QR factorisation of ridge's equations gives both for every degree, since each degree only adds a column.
    """
    count = top_degree + 1
    stacked = np.zeros((y.size + count, count + 1))
    stacked[: y.size] = np.column_stack([orthonormal_features(x, top_degree).T, y])
    stacked[y.size :, :count] = noise / tau * np.eye(count)
    triangle = np.asarray(np.linalg.qr(stacked, mode="r"))
    unexplained = np.cumsum(triangle[::-1, -1] ** 2)[::-1][1:]
    half_log_determinants = np.cumsum(np.log(np.abs(np.diag(triangle)[:count]) * tau / noise))
    return np.asarray(normal_log_likelihood(unexplained / y.size, y.size, noise) - half_log_determinants)
