"""Maximum likelihood under two assumptions about the errors e = y − f(x), each of standard deviation w.

    normal:    −ln p(e) = e² / (2w²) + ln(w·√(2π))
    Laplace:   −ln p(e) = |e| / b + ln(2b),   where b = w / √2.

Whatever w is, the likeliest curve has the least squared loss under the first, and the least absolute loss under the
second.
"""

from dataclasses import dataclass, replace
from math import log, pi, sqrt

import numpy as np

from tutor.core.standard_knobs import DEGREE
from tutor.core.view import Array
from tutor.ml.editing import edited
from tutor.ml.model import Model
from tutor.ml.numerics.least_absolute import least_absolute
from tutor.ml.numerics.orthonormal import orthonormal_features
from tutor.ml.path import Sizes
from tutor.ml.sample import Flags, Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.topics.series import SeriesPath
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.line import GRID, draw_repeat

SHAPES = ("normal", "laplace", "wild", "mystery")
WILD_SHARE = 0.1  # of wild errors, this share are ...
WILD_FACTOR = 10  # ... so many times as large as the rest
_NUDGE = 1e-11  # keeps points from lying exactly on one curve, which the search for absolute loss can't take


def normal_log_likelihood(mean_square: Array, n: int, width: float) -> Array:
    """Give the log density of n normal errors, from the mean of their squares."""
    return -n * (mean_square / (2 * width**2) + log(width * sqrt(2 * pi)))


def log_densities(errors: Array, assumed: str, width: float) -> Array:
    """Give the log density of each error, if they are `normal` or `laplace` with standard deviation `width`."""
    if assumed == "normal":
        return normal_log_likelihood(errors**2, 1, width)
    scale = width / sqrt(2)
    return np.asarray(-np.abs(errors) / scale - log(2 * scale))


def likeliest_width(errors: Array, assumed: str) -> float:
    """Give the standard deviation under which these errors have the greatest density."""
    if assumed == "normal":
        return sqrt(np.mean(errors**2))
    return sqrt(2) * float(np.abs(errors).mean())


def stretches(shape: str, luck: np.random.Generator, n: int) -> Array:
    """Draw factors of mean square 1 that give normal errors one of SHAPES. A mystery is normal or wild, by chance."""
    if shape == "mystery":
        shape = "wild" if luck.random() < 0.5 else "normal"
    if shape == "laplace":
        return np.sqrt(luck.standard_exponential(n))
    if shape == "wild":
        mean_square = 1 - WILD_SHARE + WILD_SHARE * WILD_FACTOR**2
        return np.asarray(np.where(luck.random(n) < WILD_SHARE, WILD_FACTOR, 1) / sqrt(mean_square))
    return np.ones(n)


@dataclass(frozen=True)
class TailedWorld(CurveWorld):
    """A true curve, seen through errors of some shape. All have mean 0 and variance noise², so the risks are alike."""

    shape: str = "normal"

    def sample(self, n: int, repeat: int = 0) -> Sample:
        x, errors = draw_repeat(self.seed, n, repeat)
        errors = errors * stretches(self.shape, stream(self.seed, Purpose.ERROR_STRETCHES, repeat), n)
        drawn = Sample(x[:, None], self.target(x) + self.noise * errors, probes=GRID[:, None], is_on_line=True)
        return edited(drawn, self.edits) if repeat == 0 else drawn


class LeastAbsolute(Model):
    """The polynomial with the least absolute loss. A degree of n or more gets the fit of degree n − 1."""

    name = "least-absolute"
    size = replace(DEGREE, stops=range(9))

    def path(self, sample: Sample, sizes: Sizes) -> "LeastAbsolutePath":
        top = min(int(sizes[-1]), sample.n - 1)
        nudged = sample.y + _NUDGE * np.sin(np.arange(sample.n) ** 2)
        by_degree = least_absolute(orthonormal_features(sample.x[:, 0], top), nudged)
        return LeastAbsolutePath(sample, sizes, by_degree[np.minimum(sizes, top)])


class LeastAbsolutePath(SeriesPath):
    def is_determined(self) -> Flags:
        return np.array(self.sizes) < self.sample.n
