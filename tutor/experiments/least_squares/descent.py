"""Gradient descent towards the least-squares polynomial."""

import math
from collections.abc import Iterator

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings, Switch, evenly
from tutor.core.numbers import figure
from tutor.core.plots import RISK_AXIS, cursor, floor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N, one_two_five
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.regression import POINTS
from tutor.ml.numerics.bases import FAMILIES
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.topics.descent import converges, parameters, rate_limit, risk_above_least, shares_left, steps_to_shrink
from tutor.ml.topics.least_squares import Bowl, risk_bowl
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw
from tutor.ml.worlds.targets import TARGET, target_named

_COUNTS = (*range(10), *map(int, one_two_five(1, 9)))
STEPS = Dial("steps", "the number of steps taken from θ = 0", 10, _COUNTS)
RATE = evenly("rate", "the step size α", 0.3, 0.05, 1.5, 0.05)
KINDS = {"powers": FAMILIES["powers"], "orthonormal": FAMILIES["rescaled"]}
FEATURES = Switch("features", "powers of x, or polynomials orthonormal on the population", "powers", tuple(KINDS))
SHOW = Switch("show", "the picture: the curve, or the path that θ takes down the bowl", "curve", ("curve", "path"))
COUNTS = np.array(_COUNTS, float)
EVERY_STEP = 40  # the path shows each of its first steps, and later only the knob's stops
ARRIVED = 0.01  # the share of the distance that may be left

METRICS = {
    "train": Metric("the training risk after these steps; inf once a diverging descent overflows"),
    "test": Metric("the exact test risk after these steps"),
    "above": Metric("train less the least training risk of this degree"),
    "length": Metric("‖θ‖, the length of the vector of coefficients"),
    "steepest": Metric("the largest curvature: the top eigenvalue of the Hessian (2/n) XᵀX"),
    "condition": Metric("the largest curvature over the smallest that is not 0"),
    "limit": Metric("the step size below which descent converges"),
    "needed": Metric("the steps that cover 99% of the way in every direction; inf if none do"),
}


def run(settings: Settings) -> Iterator[View]:
    rate, noise, target = settings["rate"], settings["noise"], target_named(settings["target"], settings["seed"])
    x, y, bowl, features = _problem(
        *(settings[name] for name in ("n", "noise", "degree", "features", "target", "seed"))
    )
    steps = np.append(COUNTS, settings["steps"])  # the chart's, and last the learner's own
    thetas, above = parameters(bowl, rate, steps), rounded_to_zero(risk_above_least(bowl, rate, steps))
    at_nodes, on_grid = features[: NODES.size], features[NODES.size :]
    with np.errstate(over="ignore", invalid="ignore"):
        excess = excess_risk(thetas @ at_nodes.T, target(NODES))
        curve, length = on_grid @ thetas[-1], np.linalg.norm(thetas[-1])
    train = rounded_to_zero(bowl.least + above)
    test = rounded_to_zero(np.where(np.isnan(excess), np.inf, excess)) + noise**2
    needed = steps_to_shrink(bowl, rate, ARRIVED)
    metrics = {
        "train": float(train[-1]),
        "test": float(test[-1]),
        "above": float(above[-1]),
        "length": math.inf if np.isnan(length) else float(length),
        "steepest": float(bowl.curvatures[0]),
        "condition": float(bowl.curvatures[0] / bowl.curvatures[-1]),
        "limit": rate_limit(bowl),
        "needed": needed if needed < 100_000 else float(needed),  # a long count would print its rounding errors
    }
    if settings["show"] == "path":
        picture = _path(bowl, rate, settings["steps"])
    else:
        lines = Series("fit", "fit", GRID, curve), Series("truth", "truth", GRID, target(GRID))
        end = Series("rival", "ERM", GRID, on_grid @ bowl.bottom)
        picture = Chart("", X_AXIS, Y_AXIS, (Series("data", "data", x, y), *lines, end))
    risks = Series("train", "train", COUNTS[1:], train[1:-1]), Series("test", "test", COUNTS[1:], test[1:-1])
    by_steps = Axis("steps", 1, COUNTS[-1], log=True)
    chart = Chart("risk", by_steps, RISK_AXIS, (*risks, floor(noise**2), cursor(max(1, steps[-1]))))
    yield View(metrics, picture, chart, _coach(bowl, rate, settings["steps"], metrics), x, y)


@cached()
def _problem(n: int, noise: float, degree: int, kind: str, target: str, seed: int) -> tuple[Array, Array, Bowl, Array]:
    """The sample, its bowl, and the features at POINTS."""
    x, errors = draw(seed, n)
    y = target_named(target, seed)(x) + noise * errors
    features = KINDS[kind].values(np.concatenate([x, POINTS]), degree).T
    return x, y, risk_bowl(features[:n], y), features[n:]


def _path(bowl: Bowl, rate: float, steps: int) -> Chart:
    """Seen from above, along the flattest and steepest directions. It starts at (1, 1), and the bottom is at (0, 0)."""
    taken = np.union1d(np.arange(min(steps, EVERY_STEP) + 1), np.minimum(COUNTS, steps))
    steep, flat = shares_left(bowl, rate, taken)[:, [0, -1]].T
    series = (Series("fit", "path", flat, steep), Series("mark", "θ", flat[-1:], steep[-1:]), floor(0, ""), cursor(0))
    return Chart("distance: steep by flat", Axis("flat", -0.1, 1), Axis("steep", -1.2, 1.2, ticks=(-1, 0, 1)), series)


def _coach(bowl: Bowl, rate: float, steps: int, metrics: dict[str, float]) -> str:
    if steps == 0:
        return "No step taken yet: every coefficient is 0."
    if not converges(bowl, rate):
        if math.isclose(rate, metrics["limit"]):
            return "On the limit: θ leaps to and fro across the bowl, and never settles."
        return "Diverging: each step overshoots the steepest direction by more than the last."
    if steps >= metrics["needed"]:
        return "Arrived: θ has covered 99% of the way to least squares in every direction."
    if rate * metrics["steepest"] > 1.5:
        return "Zigzagging: steps overshoot in the steepest direction, but by less each time."
    return f"Descending: it takes {figure(metrics['needed'])} steps in all to cover 99% of every direction."


def experiment() -> Experiment:
    knobs = (N.within(1, 2000), NOISE, DEGREE.within(0, 12), STEPS, RATE, FEATURES, SHOW, TARGET, SEED)
    return Experiment(
        "descent", "Reach the least-squares fit by gradient descent", knobs, METRICS, run, ("steps", "rate")
    )
