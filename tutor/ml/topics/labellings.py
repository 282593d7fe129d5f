"""Worlds with only 32 inputs, each labelled +1 or −1, and a learner that sees some of them.

The learner fits a polynomial to the labels by least squares and guesses its sign. The fit is linear in the labels, so
one matrix serves every world.
"""

import numpy as np

from tutor.core.view import Array
from tutor.ml.numerics.refit import refit
from tutor.ml.streams import Purpose, stream

INPUTS = np.linspace(-1, 1, 32)
TIE = -1e-9  # a fit of 0, to within rounding, counts as +1


def coin_labels(seed: int, worlds: int) -> Array:
    """Label the inputs by coin flips: (worlds, 32). All 2³² labellings are equally likely."""
    return signs(stream(seed, Purpose.COIN_LABELS).uniform(-1, 1, (worlds, INPUTS.size)))


def smooth_labels(seed: int, worlds: int) -> Array:
    """Label the inputs by the signs of slow waves, which change once or twice: (worlds, 32)."""
    luck = stream(seed, Purpose.SMOOTH_LABELS)
    speed, phase = luck.uniform(low=[np.pi / 2, 0], high=[np.pi, 2 * np.pi], size=(worlds, 2)).T
    return signs(np.sin(speed[:, None] * INPUTS + phase[:, None]))


def signs(values: Array) -> Array:
    """Turn values into labels of +1 and −1."""
    return np.where(values > TIE, 1.0, -1.0)


def influence(x: Array, degree: int, at: Array) -> Array:
    """Give, for each degree, the matrix that takes labels at x (n,) to their fit `at` (m,): (degree + 1, n, m)."""
    by_label = refit(x, np.eye(x.size), degree, at).elsewhere
    return np.ascontiguousarray(by_label.swapaxes(0, 1))


def error_rate(fits: Array, labels: Array) -> float:
    """Give the share of labels that differ from the sign of the fit."""
    is_wrong = (fits > TIE) != (labels > 0)
    return int(np.count_nonzero(is_wrong)) / labels.size
