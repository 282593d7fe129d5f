"""The two standard charts, and the pieces to build others."""

import numpy as np

from tutor.experiments.parts.regression import GRID, Regression
from tutor.view import Array, Axis, Chart, Series

X_AXIS = Axis("x", -1, 1)
Y_AXIS = Axis("y", -2, 2)
RISK_AXIS = Axis("risk", 0.01, 10, log=True)


def cursor(x: float) -> Series:
    return Series("cursor", "", x=np.array([float(x)]))


def floor(risk: float, label: str = "noise²") -> Series:
    return Series("floor", label, y=np.array([float(risk)]))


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
