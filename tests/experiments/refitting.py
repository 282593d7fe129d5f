"""An oracle for the resampling experiments: plain `np.polyfit`, and risks by a dense midpoint rule."""

import numpy as np

from tutor.experiments import experiment_named
from tutor.ml.world import TARGETS, draw_batch

DENSE = (np.arange(4000) + 0.5) / 2000 - 1
SINE = TARGETS["sine"]


def final(name, **settings):
    experiment = experiment_named(name)
    return experiment.final({**experiment.defaults(), **settings})


def curve(x, y, degree, at=DENSE):
    return np.polyval(np.polyfit(x, y, degree), at)


def mean_square(values):
    return float(np.mean(values**2))


def sine_samples(batches, n, count=50, noise=0.3, seed=1):
    for batch in batches:
        for x, errors in zip(*draw_batch(seed, n, count, batch), strict=True):
            yield x, SINE(x) + noise * errors


def series(chart, role):
    return next(one for one in chart.series if one.role == role)
