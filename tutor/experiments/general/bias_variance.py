"""The mean test risk as noise² + bias² + variance, for inputs on a fixed grid."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.plots import risk_along
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.general.pairing import Pairing, Situation, general_experiment
from tutor.experiments.general.worlds import SIMULATED, WorldChoice
from tutor.ml.evaluation.bias_variance import SHOWN, EvenDesign, RiskParts, risk_parts
from tutor.ml.loss import SQUARED
from tutor.ml.world import World
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.line import COARSE, X_AXIS, overlaid

TOP_DEGREE = 12
METRICS = {
    "train": Metric("the mean training risk, over the noise", reveals=("retest",)),
    "test": Metric(
        "the mean test risk, at a fresh x anywhere in [−1, 1]: noise² + bias2 + variance", ("bias2", "variance")
    ),
    "bias2": Metric(
        "bias²: the mean squared distance from the average fit to the truth", reveals=("test",), label="bias²"
    ),
    "variance": Metric("the mean squared distance from a fit to the average fit", reveals=("test",)),
    "retest": Metric("the mean risk on new values of y at the training inputs", reveals=("train",)),
}


def describe(pairing: Pairing) -> Experiment:
    pairing = replace(pairing, top_degree=TOP_DEGREE)

    def run(settings: Settings) -> Iterator[View]:
        world = _with_a_true_curve(pairing.worlds.world(settings))
        now = pairing.situation(settings)
        design = EvenDesign(world.curve, now.n, world.noise, world.seed)
        for parts in risk_parts(now.model, design, now.sizes, shown=now.size):
            yield _view(now, world, design, parts)

    n = pairing.n_knob.at_most_within(TOP_DEGREE + 1, 4000)
    n = replace(n, meaning="the number of training points, evenly spaced", default=n.nearest(20))
    return Experiment(
        name="bias-variance",
        summary="Split the mean test risk into noise, bias and variance",
        knobs=pairing.knobs(n),
        metrics=METRICS,
        run=run,
        featured=pairing.featured,
        printed=("bias2", "variance"),
    )


def _with_a_true_curve(world: World) -> CurveWorld:
    if isinstance(world, CurveWorld):
        return world
    if world.loss is not SQUARED:
        raise TutorError("bias and variance add up only for squared loss", "use a curve as the target")
    raise TutorError("bias is measured from the truth, which a table doesn't give", "use a curve as the target")


def _view(now: Situation, world: CurveWorld, design: EvenDesign, parts: RiskParts) -> View:
    test, sizes = world.floor + parts.bias2 + parts.variance, np.array(now.sizes, dtype=float)
    by_size = zip(METRICS, (parts.train, test, parts.bias2, parts.variance, parts.retest), strict=True)
    metrics = {name: float(values[now.here]) for name, values in by_size}
    curves = (overlaid(f"{SHOWN} fits", parts.fits), Series("fit", "average", COARSE, parts.average), world.truth)
    bias = Series("bias", "bias²", sizes, parts.bias2, shows="bias2")
    variance = Series("variance", "variance", sizes, parts.variance)
    axis = Axis("risk", world.risk_axis.low / 10, world.risk_axis.high / 10, log=True)
    risks = risk_along(now.axis, sizes, parts.train, test, now.size, bias, variance, axis=axis)
    sample = design.samples()[0]
    errors = _errors(parts, metrics)
    return View(
        metrics,
        Chart("", X_AXIS, world.y_axis, curves),
        replace(risks, title=""),
        coach(metrics["bias2"], metrics["variance"], world.floor, errors),
        x=sample.x[:, 0],
        y=sample.y,
        test_note="means" if parts.errors is None else "simulated",
        done=parts.done,
        errors=errors,
    )


def _errors(parts: RiskParts, metrics: Mapping[str, float]) -> dict[str, float]:
    """Give each simulated metric's own standard error. That of the test risk is all in its excess."""
    if parts.errors is None:
        return {}
    return {name: parts.errors["excess" if name == "test" else name] for name in metrics}


def coach(bias2: float, variance: float, floor: float, errors: Mapping[str, float]) -> str:
    """Name the largest part of the test risk, or the two that a simulation can't tell apart."""
    if np.isnan(bias2):
        return "Fitting the first sample."
    if bias2 == variance == floor == 0:
        return "No noise, no bias and no variance: every fit is the truth."
    values = {"bias²": bias2, "variance": variance, "noise²": floor}
    doubts = {"bias²": errors.get("bias2", 0.0), "variance": errors.get("variance", 0.0), "noise²": 0.0}
    _, second, first = sorted(values, key=values.__getitem__)
    if values[first] - values[second] < 2 * (doubts[first] + doubts[second]):
        pair = " and ".join(name for name in values if name in (first, second))
        return f"The largest of the three parts are {pair}, which are about equal."
    if bias2 > max(variance, floor):
        return "The largest of the three parts is bias²: even the average fit is off."
    if variance > floor * (1 + 1e-9):
        return "The largest of the three parts is variance: the fits disagree."
    if variance > floor * (1 - 1e-9):
        return "The variance equals noise²: each prediction copies one point's noise."
    return "The largest of the three parts is noise², which no fit can remove."


def experiment(worlds: WorldChoice = SIMULATED) -> Experiment:
    return general_experiment(describe, worlds)
