"""One coefficient set by hand, the rest left at their least-squares values, and the gradient of the training risk."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, evenly
from tutor.core.numbers import figure
from tutor.core.plots import cursor, with_breaks
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Handle, Link, Series, View
from tutor.experiments.editable import editable
from tutor.experiments.regression import regression, situation_of, standard_metrics
from tutor.experiments.reveals import also_revealing
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero, zeroed_within
from tutor.ml.topics.least_squares import design_matrix, hessian, risk_bowl
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS
from tutor.ml.worlds.targets import TARGET

NAMES = ("θ₀", "θ₁", "θ₂", "θ₃", "θ₄")
WHICH = Dial("j", "which coefficient is set by hand; the last one if j exceeds the degree", 1, range(len(NAMES)))
THETA = evenly("theta", "the value of coefficient j", 0, -4, 4, 0.05, label="θ")
SWEEP = np.linspace(-4, 4, 41)  # the values of the coefficient that are charted
THETA_AXIS = Axis("theta", SWEEP[0], SWEEP[-1])
MOST_STICKS = 30  # more residuals than this would bury the curve
ROUNDING = 1e-9  # two values of a coefficient that are closer than this are the same

# derivative = curvature · (theta − best_theta), and the parabola of the training risk draws all three.
_RISKS = also_revealing(standard_metrics("train", "test"), train=("derivative", "curvature", "best_theta"))
METRICS = _RISKS | {
    "derivative": Metric(
        "the derivative of the training risk with respect to coefficient j",
        reveals=("gradient", "curvature", "best_theta", "train"),  # train is where its tangent meets the cursor
    ),
    "gradient": Metric(
        "the length of the whole gradient of the training risk", reveals=("derivative", "curvature", "best_theta")
    ),
    "curvature": Metric("the second derivative of the training risk with respect to coefficient j"),
    "best_theta": Metric(
        "the least-squares value of coefficient j; if many θ tie, its value in the shortest",
        reveals=("derivative", "gradient"),
        label="best θ",
    ),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    value = settings["theta"]
    j = min(settings["j"], degree)
    fitted = regression(settings)
    design = design_matrix(fitted.x, degree)
    best = zeroed_within(risk_bowl(design, fitted.y).bottom, ROUNDING)

    thetas = np.tile(best, (SWEEP.size + 1, 1))
    thetas[:, j] = [*SWEEP, value]  # the chart's, and last the learner's own
    on_sample = thetas @ design.T
    train = rounded_to_zero(np.mean((fitted.y - on_sample) ** 2, axis=1))
    excess = excess_risk(thetas @ design_matrix(NODES, degree).T, fitted.target(NODES))
    test = rounded_to_zero(excess) + fitted.noise**2
    # Taken from the Hessian, even a tiny derivative has the right sign; taken from the residuals, it may not.
    second_derivatives = hessian(design)[j]
    gradient = second_derivatives * zeroed_within(value - best[j], ROUNDING)

    series = [
        Series("data", "data", fitted.x, fitted.y),
        Series("fit", "yours", GRID, design_matrix(GRID, degree) @ thetas[-1]),
    ]
    if fitted.x.size <= MOST_STICKS:
        series.append(_residual_sticks(fitted.x, fitted.y, on_sample[-1]))
    series.append(_right_end(thetas[-1], j))
    risks = (
        Series("train", "train", SWEEP, train[:-1]),
        Series("test", "test", SWEEP, test[:-1]),
        Series("fit", "tangent", SWEEP, train[-1] + gradient[j] * (SWEEP - value), shows="derivative"),
        cursor(value),
    )
    yield View(
        metrics={
            "train": float(train[-1]),
            "test": float(test[-1]),
            "derivative": float(gradient[j]),
            "gradient": float(np.linalg.norm(gradient)),
            "curvature": float(second_derivatives[j]),
            "best_theta": float(best[j]),
        },
        picture=Chart("", X_AXIS, Y_AXIS, tuple(series)),
        risks=Chart("risk", THETA_AXIS, Axis("risk", 0, 2), risks),
        coach=_coach(gradient, j),
        x=fitted.x,
        y=fitted.y,
    )


def _residual_sticks(x: Array, y: Array, predictions: Array) -> Series:
    """Join each point to the curve by an upright line."""
    ends = with_breaks(np.column_stack([y, predictions]))
    return Series("residual", "residuals", np.repeat(x, 3), ends, shows="fit")


def _right_end(coefficients: Array, j: int) -> Series:
    """Mark the curve at x = 1, for dragging. Every power is 1 there, so it rises just as coefficient j does."""
    height = float(coefficients.sum())
    handle = Handle("right end", (Link("theta", per_y=1, plus=float(coefficients[j]) - height),))
    return Series("mark", "", np.ones(1), np.array([height]), shows="fit", handles=(handle,))


def _coach(gradient: Array, j: int) -> str:
    entries = ", ".join(f"{slope:z.2f}" if abs(slope) < 100 else figure(slope) for slope in gradient.tolist())
    if np.abs(gradient).max() < 0.005:
        return f"Gradient ({entries}): level, to two decimals."
    direction = "lower" if gradient[j] > 0 else "raise"
    return f"Gradient ({entries}): {direction} {NAMES[j]} to descend."


def experiment() -> Experiment:
    degree = DEGREE.within(0, len(NAMES) - 1).starting_at(1)
    built = Experiment(
        name="gradient",
        summary="Move one coefficient until the gradient vanishes",
        knobs=(N.within(1, 1000).starting_at(12), NOISE, degree, THETA, WHICH, TARGET, SEED),
        metrics=METRICS,
        run=run,
        featured=("theta", "j"),
        printed=("derivative",),
    )
    return editable(built, situation_of)
