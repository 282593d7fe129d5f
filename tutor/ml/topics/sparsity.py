"""What the lasso is compared with and tried on: ridge with the same features, and truths that use few of them."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from tutor.core.view import Array
from tutor.ml.model import Model
from tutor.ml.models.lasso import Lasso
from tutor.ml.numerics.orthonormal import orthonormal_features
from tutor.ml.path import Sizes
from tutor.ml.sample import Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.topics.series import SeriesPath, ridge_coefficients, series_at, series_curve
from tutor.ml.worlds.targets import Curve

FEATURES = 20  # that a drawn truth may use
VARIANCE = 0.5  # of a drawn truth, as of the sine


class SeriesRidge(Model):
    """Ridge regression on the features that the lasso has on the line, with a free constant."""

    name = "ridge"
    size = Lasso.size
    knobs = Lasso.knobs
    larger_is_simpler = True

    def path(self, sample: Sample, sizes: Sizes) -> "SeriesRidgePath":
        features = orthonormal_features(sample.x[:, 0], self.settings["degree"])[1:]
        centre = features.mean(axis=1)
        level = sample.y.mean()
        theta = ridge_coefficients(features - centre[:, None], sample.y - level, sizes)
        return SeriesRidgePath(sample, sizes, np.column_stack([level - theta @ centre, theta]))


class SeriesRidgePath(SeriesPath):
    def metrics(self, index: int) -> Mapping[str, float]:
        return {"kept": int(np.count_nonzero(self.coefficients[index, 1:]))}


@lru_cache(maxsize=8)
def sparse_curve(used: int, seed: int) -> Curve:
    """Make a truth from so many of φ₁ to φ₂₀, picked at random, with coefficients of one size and random signs."""
    luck = stream(seed, Purpose.SPARSE_TARGET)
    picked = 1 + luck.permutation(FEATURES)[:used]
    signs = luck.choice([-1, 1], FEATURES)[:used]
    coefficients = np.zeros(FEATURES + 1)
    coefficients[picked] = signs * np.sqrt(VARIANCE / used)
    return series_curve(coefficients)


def risk_along_first(sample: Sample, coefficients: Array, values: Array) -> Array:
    """Give the training risk with θ₁ at each of some values, the constant refitted and the rest held still."""
    x = sample.x[:, 0]
    feature = orthonormal_features(x, 1)[1]
    feature -= feature.mean()
    residuals = sample.y - series_at(coefficients, x)
    moves = values - coefficients[1]
    return np.asarray(residuals.var() - 2 * moves * np.mean(feature * residuals) + moves**2 * feature.var())
