"""The pieces that most charts are built from."""

import numpy as np

from tutor.core.knobs import Dial
from tutor.core.view import Array, Axis, Chart, Series

RISK_AXIS = Axis("risk", 0.01, 10, log=True)


def cursor(x: float) -> Series:
    return Series("cursor", "", x=np.array([float(x)]))


def floor(risk: float, label: str = "noise²") -> Series:
    return Series("floor", label, y=np.array([float(risk)]))


def level(y: float, label: str) -> Series:
    return Series("level", label, y=np.array([float(y)]))


def with_breaks(rows: Array) -> Array:
    """Join the rows end to end with a NaN after each, so that one series draws them as separate lines."""
    return np.column_stack([rows, np.full(len(rows), np.nan)]).ravel()


def risk_along(across: Axis, x: Array, train: Array, test: Array, here: float, *more: Series, axis: Axis) -> Chart:
    """Chart both risks along a knob, with a cursor on its present value."""
    risks = Series("train", "train", x, train), Series("test", "test", x, test)
    return Chart("risk", across, axis, (*risks, *more, cursor(here)))


def risk_by_degree(train: Array, test: Array, degree: int, *more: Series, axis: Axis = RISK_AXIS) -> Chart:
    """Chart both risks at degrees 0, 1, 2, ..., with a cursor on the present one."""
    across = Axis("degree", 0, train.size - 1, whole=True)
    return risk_along(across, np.arange(train.size, dtype=float), train, test, degree, *more, axis=axis)


def axis_along(knob: Dial) -> Axis:
    """Give the axis for a knob's whole range, logarithmic if that spans a large factor."""
    low, high = knob.stops[0], knob.stops[-1]
    is_log = low > 0 and high >= 40 * low
    return Axis(knob.name, low, high, log=is_log, whole=isinstance(knob.default, int) and not is_log)
