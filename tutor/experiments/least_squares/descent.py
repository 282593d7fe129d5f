"""Gradient descent towards the least-squares polynomial."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch, evenly
from tutor.core.numbers import figure, rough_if_long
from tutor.core.plots import RISK_AXIS, cursor, floor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N, one_two_five
from tutor.core.view import Array, Axis, Chart, Coaching, Series, View
from tutor.experiments.bowl_map import bowl_map
from tutor.ml.numerics.bases import FAMILIES
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.topics.descent import converges, parameters, rate_limit, risk_above_least, shares_left, steps_to_shrink
from tutor.ml.topics.least_squares import Bowl, risk_bowl
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw
from tutor.ml.worlds.targets import TARGET, Target, target_named

STEPS = Dial("steps", "the number of steps taken from θ = 0", 10, (*range(10), *map(int, one_two_five(1, 9))))
RATE = evenly("rate", "the step size α", 0.3, 0.05, 1.5, 0.05, label="rate α")
BASES = {"powers": FAMILIES["powers"], "orthonormal": FAMILIES["rescaled"]}
FEATURES = Switch("features", "powers of x, or polynomials orthonormal on the population", "powers", tuple(BASES))
SHOW = Switch(
    "show",
    "the picture: the curve beside ERM's, the curve alone, or the path that θ takes down the bowl",
    "curve",
    ("curve", "alone", "path"),
)
STOPS = np.array(STEPS.stops, float)
STEPS_AXIS = Axis("steps", 1, STOPS[-1], log=True)
FLAT_AXIS = Axis("flat", -3, 3, ticks=(-2, 0, 2))  # wide enough for a valley's contours to close
STEEP_AXIS = Axis("steep", -1.4, 1.4, ticks=(-1, 0, 1))  # at 80x24 a round bowl then looks round
FLAT_START = 2.5  # where the path begins along the flat axis; along the steep one it begins at 1
EVERY_STEP = 40  # the path shows each of its first steps, and later only the knob's stops
ARRIVED = 0.01  # the share of the distance that may be left
ZIGZAG = 1.5  # where α times the steepest curvature is above this, the overshoot is plain to see

# limit = 2 / steepest, and needed is about 4.6 · condition / (rate · steepest).
METRICS = {
    "train": Metric("the training risk after these steps; inf once a diverging descent overflows", reveals=("above",)),
    "test": Metric("the exact test risk after these steps"),
    "above": Metric("train less the least training risk of this degree", reveals=("train",)),
    "length": Metric("‖θ‖, the length of the vector of coefficients", label="length ‖θ‖"),
    "steepest": Metric("the largest curvature: the top eigenvalue of the Hessian (2/n) XᵀX", reveals=("limit",)),
    "condition": Metric(
        "the largest curvature over the smallest that is not 0", reveals=("needed",), label="condition κ"
    ),
    "limit": Metric("the step size below which descent converges", reveals=("steepest",)),
    "best_rate": Metric(
        "the step size that converges fastest: 2 over the sum of the largest and smallest curvatures",
        reveals=("steepest", "condition"),
        label="best α",
    ),
    "needed": Metric(
        "the steps that cover 99% of the way in every direction; inf if none do",
        reveals=("condition", "steepest", "limit"),
    ),
}


@dataclass(frozen=True, eq=False)
class DescentProblem:
    """A sample, the bowl of its training risk, and the features wherever a fit is evaluated."""

    x: Array
    y: Array
    bowl: Bowl
    at_nodes: Array  # (NODES, coefficients)
    on_grid: Array  # (GRID, coefficients)


def run(settings: Settings) -> Iterator[View]:
    noise = settings["noise"]
    rate = settings["rate"]
    steps = settings["steps"]
    target = target_named(settings["target"], settings["seed"])
    problem = _problem(settings["n"], noise, settings["degree"], settings["features"], target, settings["seed"])
    bowl = problem.bowl

    counts = np.append(STOPS, steps)  # the chart's, and last the learner's own
    thetas = parameters(bowl, rate, counts)
    above = rounded_to_zero(risk_above_least(bowl, rate, counts))
    with np.errstate(over="ignore", invalid="ignore"):
        excess = excess_risk(thetas @ problem.at_nodes.T, target(NODES))
        curve = problem.on_grid @ thetas[-1]
    train = rounded_to_zero(bowl.least + above)
    test = rounded_to_zero(np.where(np.isnan(excess), np.inf, excess)) + noise**2  # NaN comes only of an overflow
    length = math.hypot(*thetas[-1])
    metrics = {
        "train": float(train[-1]),
        "test": float(test[-1]),
        "above": float(above[-1]),
        "length": math.inf if math.isnan(length) else length,
        "steepest": float(bowl.curvatures[0]),
        "condition": float(bowl.curvatures[0] / bowl.curvatures[-1]),
        "limit": rate_limit(bowl),
        "best_rate": float(2 / (bowl.curvatures[0] + bowl.curvatures[-1])),
        "needed": rough_if_long(steps_to_shrink(bowl, rate, ARRIVED)),
    }

    if settings["show"] == "path":
        picture = _path_chart(bowl, rate, steps)
    else:
        picture = _curve_chart(problem, curve, target, with_erm=settings["show"] == "curve")
    coaching = _coaching(bowl, rate, steps, metrics)
    risks = (
        # The logarithmic axis has no place for 0 steps.
        Series("train", "train", STOPS[1:], train[1:-1]),
        Series("test", "test", STOPS[1:], test[1:-1]),
        floor(noise**2),
        cursor(max(1, steps)),
    )
    yield View(
        metrics=metrics,
        picture=picture,
        risks=Chart("risk", STEPS_AXIS, RISK_AXIS, risks),
        coach=coaching.coach,
        advice=coaching.advice,
        x=problem.x,
        y=problem.y,
    )


@cached()
def _problem(n: int, noise: float, degree: int, basis: str, target: Target, seed: int) -> DescentProblem:
    x, errors = draw(seed, n)
    y = target(x) + noise * errors
    features = BASES[basis].values(np.concatenate([x, NODES, GRID]), degree).T
    return DescentProblem(
        x=x,
        y=y,
        bowl=risk_bowl(features[:n], y),
        at_nodes=features[n : n + NODES.size],
        on_grid=features[n + NODES.size :],
    )


def _curve_chart(problem: DescentProblem, curve: Array, target: Target, *, with_erm: bool) -> Chart:
    """Draw the fit so far, perhaps beside the least-squares fit that it heads for."""
    series = [
        Series("data", "data", problem.x, problem.y),
        Series("fit", "fit", GRID, curve),
        Series("truth", "truth", GRID, target(GRID)),
    ]
    if with_erm:
        series.append(Series("rival", "ERM", GRID, problem.on_grid @ problem.bowl.bottom, shows="fit"))
    return Chart("", X_AXIS, Y_AXIS, tuple(series))


def _path_chart(bowl: Bowl, rate: float, steps: int) -> Chart:
    """Draw the bowl from above, along its flattest and steepest directions, with a path to its bottom at (0, 0).

    It is the very path that descent takes on this bowl from (FLAT_START, 1). On each axis it has the same share of its
    distance left as the fit has.
    """
    first_steps = np.arange(min(steps, EVERY_STEP) + 1)
    taken = np.union1d(first_steps, np.minimum(STOPS, steps))
    shares = shares_left(bowl, rate, taken)
    steep = shares[:, 0]
    flat = FLAT_START * shares[:, -1]
    flatness = float(bowl.curvatures[-1] / bowl.curvatures[0])
    surface, contours = bowl_map(FLAT_AXIS, STEEP_AXIS, np.zeros(2), tilt=0, flatness=flatness, shows="condition")
    series = (
        contours,
        Series("fit", "path", flat, steep, shows="needed"),
        Series("train", "ERM", np.zeros(1), np.zeros(1)),
        Series("mark", "θ", flat[-1:], steep[-1:], shows="needed"),
    )
    return Chart("steep ↑", FLAT_AXIS, STEEP_AXIS, series, surface=surface)


def _coaching(bowl: Bowl, rate: float, steps: int, metrics: Mapping[str, float]) -> Coaching:
    if steps == 0:
        return Coaching("No step taken yet: every coefficient is 0.")
    if not converges(bowl, rate):
        if math.isclose(rate, metrics["limit"]):
            return Coaching("On the limit: θ leaps to and fro across the bowl, and never settles.")
        return Coaching("Diverging: each step overshoots the steepest direction by more than the last.")
    if steps >= metrics["needed"]:
        return Coaching("Arrived: θ has covered 99% of the way to least squares in every direction.")
    if rate * metrics["steepest"] > ZIGZAG:
        return Coaching("Zigzagging: steps overshoot in the steepest direction, but by less each time.")
    needed = figure(metrics["needed"])
    return Coaching("Descending:", advice=f"it takes {needed} steps in all to cover 99% of every direction.")


def experiment() -> Experiment:
    return Experiment(
        name="descent",
        summary="Reach the least-squares fit by gradient descent",
        knobs=(N.within(1, 2000), NOISE, DEGREE.within(0, 12), STEPS, RATE, FEATURES, SHOW, TARGET, SEED),
        metrics=METRICS,
        run=run,
        featured=("steps", "rate"),
    )
