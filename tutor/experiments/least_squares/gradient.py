"""One coefficient set by hand, the rest left at their least-squares values, and the gradient of the training risk."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, evenly
from tutor.core.numbers import figure
from tutor.core.plots import cursor, with_breaks
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.regression import regression, standard_metrics
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero, zeroed_within
from tutor.ml.topics.least_squares import design_matrix, gradient, risk_bowl
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS
from tutor.ml.worlds.targets import TARGET

NAMES = ("θ₀", "θ₁", "θ₂", "θ₃", "θ₄")
WHICH = Dial("j", "which coefficient is set by hand; the last one if j exceeds the degree", 1, range(len(NAMES)))
THETA = evenly("theta", "the value of coefficient j", 0, -4, 4, 0.05)
SWEEP = np.linspace(-4, 4, 41)
MOST_STICKS = 30  # more residuals than this would bury the curve
ROUNDING = 1e-9  # a derivative below this is 0

METRICS = standard_metrics("train", "test") | {
    "derivative": Metric("the derivative of the training risk with respect to coefficient j"),
    "gradient": Metric("the length of the whole gradient of the training risk"),
    "curvature": Metric("the second derivative of the training risk with respect to coefficient j"),
    "best_theta": Metric("the least-squares value of coefficient j"),
}


def run(settings: Settings) -> Iterator[View]:
    fitted, degree, value = regression(settings), settings["degree"], settings["theta"]
    j, design = min(settings["j"], degree), design_matrix(fitted.x, degree)
    best = risk_bowl(design, fitted.y).bottom
    thetas = np.tile(best, (SWEEP.size + 1, 1))  # the sweep, and last the learner's own
    thetas[:, j] = [*SWEEP, value]
    on_sample = thetas @ design.T
    train = rounded_to_zero(np.mean((fitted.y - on_sample) ** 2, axis=1))
    excess = excess_risk(thetas @ design_matrix(NODES, degree).T, fitted.target(NODES))
    test = rounded_to_zero(excess) + fitted.noise**2
    slopes = zeroed_within(gradient(design, fitted.y, thetas[-1]), ROUNDING)
    metrics = {
        "train": float(train[-1]),
        "test": float(test[-1]),
        "derivative": float(slopes[j]),
        "gradient": float(np.linalg.norm(slopes)),
        "curvature": float(2 * np.mean(design[:, j] ** 2)),
        "best_theta": float(zeroed_within(best, ROUNDING)[j]),
    }
    picture = (
        Series("data", "data", fitted.x, fitted.y),
        Series("fit", "yours", GRID, design_matrix(GRID, degree) @ thetas[-1]),
        *([_sticks(fitted.x, fitted.y, on_sample[-1])] if fitted.x.size <= MOST_STICKS else []),
    )
    risks = (
        Series("train", "train", SWEEP, train[:-1]),
        Series("test", "test", SWEEP, test[:-1]),
        Series("rival", "tangent", SWEEP, train[-1] + slopes[j] * (SWEEP - value)),
        cursor(value),
    )
    yield View(
        metrics,
        Chart("", X_AXIS, Y_AXIS, picture),
        Chart("risk", Axis("theta", SWEEP[0], SWEEP[-1]), Axis("risk", 0, 2), risks),
        _coach(slopes, j),
        fitted.x,
        fitted.y,
    )


def _sticks(x: Array, y: Array, predictions: Array) -> Series:
    return Series("ghost", "residuals", np.repeat(x, 3), with_breaks(np.column_stack([y, predictions])))


def _coach(slopes: Array, j: int) -> str:
    entries = ", ".join(f"{slope:z.2f}" if abs(slope) < 100 else figure(float(slope)) for slope in slopes)
    if np.abs(slopes).max() < 0.005:
        return f"Gradient ({entries}): level, to two decimals."
    return f"Gradient ({entries}): {'lower' if slopes[j] > 0 else 'raise'} {NAMES[j]} to descend."


def experiment() -> Experiment:
    degree = DEGREE.within(0, len(NAMES) - 1).starting_at(1)
    knobs = (N.within(1, 1000).starting_at(12), NOISE, degree, THETA, WHICH, TARGET, SEED)
    summary = "Move one coefficient until the gradient vanishes"
    return Experiment("gradient", summary, knobs, METRICS, run, ("theta", "j"), ("derivative",))
