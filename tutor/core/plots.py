"""The pieces that most charts are built from."""

import numpy as np

from tutor.core.view import Array, Axis, Chart, Series

RISK_AXIS = Axis("risk", 0.01, 10, log=True)


def cursor(x: float) -> Series:
    return Series("cursor", "", x=np.array([float(x)]))


def floor(risk: float, label: str = "noise²") -> Series:
    return Series("floor", label, y=np.array([float(risk)]))


def level(y: float, label: str) -> Series:
    return Series("level", label, y=np.array([float(y)]))


def with_breaks(rows: Array) -> Array:
    """The rows end to end with a NaN after each, so that one series draws them as separate lines."""
    return np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()


def risk_by_degree(train: Array, test: Array, degree: int, *more: Series, axis: Axis = RISK_AXIS) -> Chart:
    """Both risks at degrees 0, 1, 2, ..., with a cursor on the present one."""
    degrees = np.arange(train.size, dtype=float)
    risks = Series("train", "train", degrees, train), Series("test", "test", degrees, test)
    return Chart("risk", Axis("degree", 0, train.size - 1, whole=True), axis, (*risks, *more, cursor(degree)))
