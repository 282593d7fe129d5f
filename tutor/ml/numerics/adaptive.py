"""Integrals of functions whose jumps and kinks are not known in advance, by Simpson's rule on halved cells.

A cell is sampled at five points, its ends among them, so that a single jump anywhere in it makes the rule on the
whole cell disagree with the rule on its halves. The cells that disagree most are halved, until the total is small.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.core.view import Array

MOST_POINTS = 300_000
NARROWEST = 1e-13
_PLACES = np.linspace(0, 1, 5)
_HALVES = np.array([1, 4, 2, 4, 1]) / 12
_WHOLE = np.array([1, 0, 4, 0, 1]) / 6
_CAUTION = 3  # at a jump, the true error can be twice the disagreement


@dataclass(frozen=True, eq=False)
class Integral:
    value: float
    error: float
    edges: Array  # of the cells that it ended with


def integrate(function: Callable[[Array], Array], edges: Array, tolerance: float) -> Integral:
    """Integrate a function that is never negative over the cells between `edges`, to a relative tolerance.

    It gives up after MOST_POINTS, and the error then says how far it got.
    """
    starts, widths = edges[:-1], np.diff(edges)
    values = _evaluate(function, starts, widths, _PLACES)
    spent = values.size
    while True:
        total = float(values @ _HALVES @ widths)
        errors = _CAUTION * np.abs(values @ (_HALVES - _WHOLE)) * widths
        allowed = tolerance * total
        is_halved = (errors > allowed / errors.size) & (widths > NARROWEST)
        spent += 4 * int(is_halved.sum())
        if errors.sum() <= allowed or not is_halved.any() or spent > MOST_POINTS:
            return Integral(total, float(errors.sum()), np.append(np.sort(starts), edges[-1]))

        finer = np.empty((int(is_halved.sum()), 9))
        finer[:, ::2] = values[is_halved]
        finer[:, 1::2] = _evaluate(function, starts[is_halved], widths[is_halved], _PLACES[:-1] + 1 / 8)
        half = widths[is_halved] / 2
        values = np.concatenate([values[~is_halved], finer[:, :5], finer[:, 4:]])
        starts = np.concatenate([starts[~is_halved], starts[is_halved], starts[is_halved] + half])
        widths = np.concatenate([widths[~is_halved], half, half])


def _evaluate(function: Callable[[Array], Array], starts: Array, widths: Array, places: Array) -> Array:
    points = starts[:, None] + widths[:, None] * places
    return function(points.ravel()).reshape(points.shape)
