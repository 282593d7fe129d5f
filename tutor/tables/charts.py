"""The charts of a table. A picture's axes come from the columns alone, so n, noise and degree never move them."""

import numpy as np

from tutor.core.view import Array, Axis, Chart, Series

CURVE_POINTS = 129


def axis_of(name: str, values: Array, margin: float) -> Axis:
    """Make an axis that spans the values, with `margin` of their range to spare at each end."""
    known = values[~np.isnan(values)]
    low = float(known.min()) if known.size else 0.0
    high = float(known.max()) if known.size else 0.0
    room = margin * (high - low) or abs(high) / 2 or 1.0
    return Axis(name, low - room, high + room, is_fixed=True)


def curve_points(axis: Axis) -> Array:
    return np.linspace(axis.low, axis.high, CURVE_POINTS)


def risk_axis(variance: float, linear_risk: float) -> Axis:
    """Make an axis from well above the risk of a constant to well below that of a linear fit."""
    variance = variance or 1.0
    return Axis("risk", max(min(variance / 20, linear_risk / 3), variance * 1e-8), variance * 5, log=True)


def data_and_fit(x_axis: Axis, y_axis: Axis, x: Array, y: Array, n: int, curve: Array) -> Chart:
    """Chart the target against the one feature, with the fitted curve. Rows past the first n are held out."""
    title = y_axis.label if len(y_axis.label) <= 10 else ""  # a longer one would push the legend to a second row
    return Chart(title, x_axis, y_axis, (*_points(x, y, n), Series("fit", "fit", curve_points(x_axis), curve)))


def predicted_against_actual(axis: Axis, y: Array, predicted: Array, n: int) -> Chart:
    """Chart predictions against the target, for any number of features. Rows past the first n are held out."""
    ends = np.array([axis.low, axis.high])
    series = (*_points(y, predicted, n), Series("rival", "", ends, ends))
    return Chart("predicted", Axis("actual", axis.low, axis.high), axis, series)


def _points(x: Array, y: Array, n: int) -> tuple[Series, ...]:
    data = Series("data", "data", x[:n], y[:n])
    return (Series("fresh", "held out", x[n:], y[n:]), data) if x.size > n else (data,)
