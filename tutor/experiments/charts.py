"""The two standard charts, and the pieces to build others."""

import numpy as np

from tutor.core.plots import floor, risk_by_degree
from tutor.core.view import Array, Chart, Series
from tutor.experiments.regression import TOP_DEGREE, Regression
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS

OVERLAID = 8  # more curves than this blur into one
_PAST_ANY_FRAME = np.full(2, 1e3)


def shaded_past(x: float, label: str) -> Series:
    """Everything from x up to 1, at all heights."""
    return Series("band", label, np.array([x, 1.0]), -_PAST_ANY_FRAME, _PAST_ANY_FRAME)


def by_percentile(values: Array) -> tuple[Array, Array]:
    """Each value's place in the order as a percentage, and the values from least to greatest."""
    return 100 * (np.arange(values.size) + 0.5) / values.size, np.sort(values)


def fit_chart(fitted: Regression, degree: int, *more: Series) -> Chart:
    """Data, fit and truth."""
    data = Series("data", "data", fitted.x, fitted.y)
    fit, truth = Series("fit", "fit", GRID, fitted.curves[degree]), Series("truth", "truth", GRID, fitted.target(GRID))
    return Chart("", X_AXIS, Y_AXIS, (data, fit, truth, *more))


def risk_chart(fitted: Regression, degree: int, top: int = TOP_DEGREE) -> Chart:
    """One sample's risks up to degree `top`, above the floor that the noise sets."""
    return risk_by_degree(fitted.train[: top + 1], fitted.test[: top + 1], degree, floor(fitted.noise**2))
