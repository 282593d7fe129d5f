"""The mean excess risk against n, on logarithmic axes, and the n that brings it down to ε."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Settings
from tutor.core.numbers import figure
from tutor.core.plots import RISK_AXIS, cursor, floor, level
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.gradual import gradually
from tutor.experiments.regression import standard_metrics
from tutor.ml.evaluation.bias_variance import Decomposition, decompose, rate_constant
from tutor.ml.numerics.quadrature import NODES, approximation_errors, best_in_class
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.line import draw_batch
from tutor.ml.worlds.targets import TARGET, Target, target_named

# The mean is steady at every one of these sizes and degrees.
SIZE, TOP_DEGREE = N.within(100, 10_000), 6
TOTAL_POINTS = 10_000  # in all the samples of one size; the estimate's relative error depends on little else
TOLERANCES = (0.0, 1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
EPSILON = Dial("epsilon", "the mean excess risk to get down to; 0 sets no such aim", 0.002, TOLERANCES)
N_AXIS = Axis("n", SIZE.stops[0], SIZE.stops[-1], log=True)
EXCESS_AXIS = Axis("excess", 1e-5, 10, log=True)
METRICS = {
    "train": Metric("the mean training risk: exact over the noise, simulated over the inputs"),
    "test": Metric("the mean test risk, likewise"),
    "excess": Metric("the mean excess risk: test − noise²", reveals=("test",)),
    **standard_metrics("approx"),
    "estimation": Metric("the mean estimation error: excess − approx", reveals=("test",)),
    "needed": Metric(
        f"n(ε): the n from which excess stays within epsilon; at least {SIZE.stops[0]}, and inf if there is none"
    ),
}


def sample_complexity(sizes: Array, excess: Array, epsilon: float, approx: float, constant: float) -> float:
    """Where the curve last crosses ε. Past its end, the mean excess risk is approx + constant / n."""
    above = np.flatnonzero(excess > epsilon)
    if not above.size:
        return int(sizes[0])
    if approx >= epsilon:
        return math.inf
    if excess[-1] > epsilon:
        beyond = float(max(constant / (epsilon - approx), sizes[-1]))
        return round(beyond) if beyond < 1e9 else beyond  # an int is printed in full
    around = [above[-1] + 1, above[-1]]
    return round(1 / float(np.interp(epsilon, excess[around], 1 / sizes[around])))


def coach(n: int, excess: float, epsilon: float, approx: float) -> str:
    if excess == 0:
        return "With no noise and a class that holds the truth, every fit is exact."
    if epsilon == 0 and approx == 0:
        return "The class holds the truth, so the mean excess risk falls towards 0."
    if epsilon == 0:
        return f"The mean excess risk can fall only to the approximation error, {figure(approx)}."
    if approx >= epsilon:
        return f"No n is enough: the approximation error, {figure(approx)}, is not below ε."
    if excess > epsilon:
        return f"At n = {n:,} the mean excess risk is above ε; enough data will get it there."
    return f"At n = {n:,} the mean excess risk is within ε."


def _at_size(n: int, name: str, seed: int) -> Decomposition:
    (x, _), target = draw_batch(seed, n, max(2, TOTAL_POINTS // n), batch=n), target_named(name, seed)
    means, truth = decompose(x, target, TOP_DEGREE), target(NODES)
    # The best polynomial's mean training risk is known exactly, which shows how lucky these inputs were. Left in, that
    # luck could put the mean training risk above the mean test risk, where it never is.
    missed = best_in_class(truth, TOP_DEGREE, x.ravel()) - target(x.ravel())
    luck = np.vecdot(missed, missed) / x.size - approximation_errors(truth, TOP_DEGREE)
    return replace(means, misfit=means.misfit - luck)


@cached(4)
def _limits(target: Target, noise: float, degree: int) -> tuple[float, float]:
    approx = rounded_to_zero(approximation_errors(target(NODES), degree))[degree]
    return float(approx), rate_constant(target, noise, degree)


def run(settings: Settings) -> Iterator[View]:
    n, noise, degree, epsilon = (settings[name] for name in ("n", "noise", "degree", "epsilon"))
    approx, constant = _limits(target_named(settings["target"], settings["seed"]), noise, degree)
    rules = [rule for rule in (level(epsilon, "ε"), floor(approx, "approx")) if rule.y[0] > 0]
    wanted = list(dict.fromkeys((n, *SIZE.stops)))  # the present n first, so that the printed risks never wait
    for means in gradually(_at_size, wanted, settings["target"], settings["seed"], stride=3):
        order = sorted(means)
        sizes, here = np.array(order, dtype=float), order.index(n)
        train = rounded_to_zero(np.array([means[size].train(noise)[degree] for size in order]))
        excess = rounded_to_zero(np.array([means[size].excess(noise)[degree] for size in order]))
        test, is_whole = excess + noise**2, len(means) == len(wanted)
        metrics = {
            "train": float(train[here]),
            "test": float(test[here]),
            "excess": float(excess[here]),
            "approx": approx,
            "estimation": max(0.0, float(excess[here]) - approx),
            "needed": sample_complexity(sizes, excess, epsilon, approx, constant) if is_whole else math.nan,
        }
        curve = Series("excess", "mean excess", sizes, excess)
        risks = Series("train", "train", sizes, train), Series("test", "test", sizes, test)
        yield View(
            metrics,
            Chart("", N_AXIS, EXCESS_AXIS, (curve, *rules, cursor(n))),
            Chart("mean", N_AXIS, RISK_AXIS, (*risks, floor(noise**2), cursor(n))),
            coach(n, metrics["excess"], epsilon, approx),
            test_note="means",
            done=len(means) / len(wanted),
        )


def experiment() -> Experiment:
    knobs = (SIZE, NOISE, DEGREE.within(0, TOP_DEGREE), EPSILON, TARGET, SEED)
    summary = "Follow the mean excess risk as n grows"
    return Experiment("learning-curve", summary, knobs, METRICS, run, featured=("epsilon",), printed=("excess",))
