"""The two standard charts, and the pieces to build others."""

import numpy as np

from tutor.experiments.parts.regression import GRID, TOP_DEGREE, Regression
from tutor.view import Array, Axis, Chart, Series

X_AXIS = Axis("x", -1, 1)
Y_AXIS = Axis("y", -2, 2)
RISK_AXIS = Axis("risk", 0.01, 10, log=True)
OVERLAID = 8  # more curves than this blur into one
COARSE = GRID[::4]  # where overlaid curves are drawn
_PAST_ANY_FRAME = np.full(2, 1e3)


def cursor(x: float) -> Series:
    return Series("cursor", "", x=np.array([float(x)]))


def floor(risk: float, label: str = "noise²") -> Series:
    return Series("floor", label, y=np.array([float(risk)]))


def level(y: float, label: str) -> Series:
    return Series("level", label, y=np.array([float(y)]))


def shaded_past(x: float, label: str) -> Series:
    """Everything from x up to 1, at all heights."""
    return Series("band", label, np.array([x, 1.0]), -_PAST_ANY_FRAME, _PAST_ANY_FRAME)


def with_breaks(rows: Array) -> Array:
    """The rows end to end with a NaN after each, so that one series draws them as separate lines."""
    return np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()


def overlaid(label: str, curves: Array, at: Array = COARSE) -> Series:
    """Curves (count, at) as one faint series."""
    return Series("ghost", label, with_breaks(np.broadcast_to(at, curves.shape)), with_breaks(curves))


def by_percentile(values: Array) -> tuple[Array, Array]:
    """Each value's place in the order as a percentage, and the values from least to greatest."""
    return 100 * (np.arange(values.size) + 0.5) / values.size, np.sort(values)


def fit_chart(fitted: Regression, degree: int, *more: Series) -> Chart:
    """Data, fit and truth."""
    data = Series("data", "data", fitted.x, fitted.y)
    fit, truth = Series("fit", "fit", GRID, fitted.curves[degree]), Series("truth", "truth", GRID, fitted.target(GRID))
    return Chart("", X_AXIS, Y_AXIS, (data, fit, truth, *more))


def risk_by_degree(train: Array, test: Array, degree: int, *more: Series, axis: Axis = RISK_AXIS) -> Chart:
    """Both risks at degrees 0, 1, 2, ..., with a cursor on the present one."""
    degrees = np.arange(train.size, dtype=float)
    risks = Series("train", "train", degrees, train), Series("test", "test", degrees, test)
    return Chart("risk", Axis("degree", 0, train.size - 1, whole=True), axis, (*risks, *more, cursor(degree)))


def risk_chart(fitted: Regression, degree: int, top: int = TOP_DEGREE) -> Chart:
    """One sample's risks up to degree `top`, above the floor that the noise sets."""
    return risk_by_degree(fitted.train[: top + 1], fitted.test[: top + 1], degree, floor(fitted.noise**2))
