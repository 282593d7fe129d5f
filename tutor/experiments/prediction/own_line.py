"""A line that the learner sets by hand, scored as the fit is."""

from dataclasses import dataclass

import numpy as np

from tutor.core.experiment import Metric
from tutor.core.numbers import figure
from tutor.core.view import Array
from tutor.experiments.regression import Regression
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero, zeroed_within

ROUNDING = 1e-10  # a smaller slope or intercept is 0

# The least-squares line passes through the middle of the sample, so its slope and its intercept each give the other.
LINE_METRICS = {
    "your_train": Metric("the training risk of the line set by slope and intercept", reveals=("level",)),
    "your_test": Metric("the exact test risk of that line", reveals=("level",)),
    "fit_slope": Metric(
        "the slope of the least-squares line, whatever the degree; at n = 1, of the line of minimum norm",
        reveals=("fit", "fit_intercept"),
    ),
    "fit_intercept": Metric("its intercept", reveals=("fit", "fit_slope")),
}


@dataclass(frozen=True)
class StraightLine:
    """The predictor slope · x + intercept."""

    slope: float
    intercept: float

    @classmethod
    def between(cls, x: Array, y: Array) -> "StraightLine":
        """Find the line through the first and last of some points."""
        slope = (y[-1] - y[0]) / (x[-1] - x[0])
        intercept = y[0] - slope * x[0]
        return cls(*zeroed_within(np.array([slope, intercept]), ROUNDING).tolist())

    def __call__(self, x: Array) -> Array:
        return self.slope * x + self.intercept

    def risks(self, fitted: Regression) -> tuple[float, float]:
        """Give the training and test risk, on the sample and in the world of a fit."""
        train = np.mean((self(fitted.x) - fitted.y) ** 2)
        test = excess_risk(self(NODES), fitted.target(NODES)) + fitted.noise**2
        train, test = rounded_to_zero(np.array([train, test])).tolist()
        return train, test


def compare_lines(yours: float, lowest: float, risk: str) -> str:
    """Say how the risk of the learner's line stands against the best line's. `risk` is "training" or "test"."""
    if yours <= 1.01 * lowest:
        return f"No line has a {risk} risk more than 1% below yours."
    return f"Your line's {risk} risk is {figure(yours - lowest)} above the lowest that a line can have."
