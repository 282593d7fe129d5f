"""Slow and obvious answers to check experiments by: plain `np.polyfit`, and risks by a dense midpoint rule."""

import numpy as np

from tutor.ml.worlds.line import draw_batch
from tutor.ml.worlds.targets import TARGETS

DENSE = (np.arange(4000) + 0.5) / 2000 - 1
SINE = TARGETS["sine"]


def curve(x, y, degree, at=DENSE):
    return np.polyval(np.polyfit(x, y, degree), at)


def mean_square(values):
    return float(np.mean(values**2))


def sine_excess(predictor):
    """The excess risk of a function under the sine, on a grid fine enough for about seven digits."""
    fine = np.linspace(-1, 1, 40_001)
    return np.trapezoid((predictor(fine) - np.sin(np.pi * fine)) ** 2, fine) / 2


def fit_excess(x, y, degree):
    return sine_excess(np.poly1d(np.polyfit(x, y, degree)))


def sine_samples(batches, n, count=50, noise=0.3, seed=1):
    for batch in batches:
        for x, errors in zip(*draw_batch(seed, n, count, batch), strict=True):
            yield x, SINE(x) + noise * errors
