"""A line that the learner sets by hand, scored as the fit is."""

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.numbers import figure
from tutor.core.view import Array
from tutor.experiments.regression import Regression
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero

LINE_METRICS = {
    "your_train": Metric("the training risk of the line set by slope and intercept"),
    "your_test": Metric("the exact test risk of that line"),
    "fit_slope": Metric("the slope of the least-squares line, whatever the degree"),
    "fit_intercept": Metric("its intercept"),
}


def line_risks(fitted: Regression, slope: float, intercept: float) -> tuple[float, float]:
    """The training and test risk of slope · x + intercept."""
    train = np.mean((slope * fitted.x + intercept - fitted.y) ** 2)
    test = excess_risk(slope * NODES + intercept, fitted.target(NODES)) + fitted.noise**2
    train, test = rounded_to_zero(np.array([train, test])).tolist()
    return train, test


def parameters_of(line: Array) -> Array:
    """The slope and intercept of a line, from its values from x = −1 to 1."""
    return np.array([(line[-1] - line[0]) / 2, (line[-1] + line[0]) / 2])


def compare_lines(yours: float, lowest: float, risk: str) -> str:
    """For the coach: how the learner's line stands against the best line."""
    if yours <= 1.01 * lowest:
        return f"No line has a {risk} risk more than 1% below yours."
    return f"Your line's {risk} risk is {figure(yours - lowest)} above the lowest that a line can have."
