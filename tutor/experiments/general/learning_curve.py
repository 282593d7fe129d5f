"""The mean excess risk against n, on logarithmic axes, and the n that brings it down to ε."""

from collections.abc import Iterator
from dataclasses import replace
from math import isnan, nan

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.gradual import paced
from tutor.core.knobs import Dial, Settings
from tutor.core.numbers import figure
from tutor.core.plots import cursor, floor, level, risk_along
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.general.pairing import Pairing, Situation, general_experiment
from tutor.experiments.general.panel_parts import CLASS_METRICS, approximation_errors, floor_of
from tutor.experiments.general.worlds import SIMULATED, WorldChoice
from tutor.experiments.reveals import with_risk_identities
from tutor.ml.evaluation.learning_curve import (
    STEADY_DEGREE,
    LearningCurve,
    polynomial_curve,
    rate_constant,
    sample_complexity,
    simulated_curve,
)
from tutor.ml.evaluation.risk import one_fit, sample_of
from tutor.ml.models import DEFAULT_MODEL
from tutor.ml.path import unfinished

TOLERANCES = (0.0, 1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
EPSILON = Dial("epsilon", "the mean excess risk to get down to; 0 sets no such aim", 0.002, TOLERANCES, label="ε")
EXCESS_AXIS = Axis("excess", 1e-5, 10, log=True)
SIMULATED_N = (10, 20, 30, 50, 100, 200, 400, 800, 1250, 2000)  # fewer stops, since each costs many fits


def describe(pairing: Pairing) -> Experiment:
    has_closed_form = pairing.model.name == DEFAULT_MODEL and pairing.example.curve is not None
    knows_floor = bool(pairing.example.floor_name)
    if has_closed_form:
        pairing = replace(pairing, top_degree=STEADY_DEGREE)
    n = pairing.n_knob.within(100, 10_000) if has_closed_form else _sparser(pairing.n_knob)
    declared = _declared(n, has_closed_form, knows_floor)
    across = Axis("n", n.stops[0], n.stops[-1], log=True)

    def run(settings: Settings) -> Iterator[View]:
        now = pairing.situation(settings)
        wanted = list(dict.fromkeys((now.n, *n.stops)))  # the present n first, so that the printed risks never wait
        approx = constant = nan
        stand_in = None
        if has_closed_form and (truth := now.world.curve):
            degree, noise = int(now.size), settings["noise"]
            errors = approximation_errors(now.model, now.world, now.sizes)
            approx = nan if errors is None else float(errors[now.here])
            constant = rate_constant(truth, noise, degree)
            curves = polynomial_curve(truth, noise, settings["seed"], degree, wanted)
            stand_in = now.world.picture(one_fit(now.model, sample_of(now.world, now.n), now.size), 0)
        else:
            curves = simulated_curve(now.model, now.world, now.size, wanted)
        for curve in curves:
            view = _risks_view(now, curve, across)
            if knows_floor:
                view = _with_excess(view, now, curve, settings["epsilon"], approx, constant)
            view = replace(view, metrics={name: view.metrics[name] for name in declared}, stand_in=stand_in)
            yield from (view,) if knows_floor else _with_one_fit(view, now)

    epsilon = EPSILON if has_closed_form else EPSILON.starting_at(0.02)
    return Experiment(
        name="learning-curve",
        summary=f"Follow the mean {'excess' if knows_floor else 'test'} risk as n grows",
        knobs=pairing.knobs(n, epsilon) if knows_floor else pairing.knobs(n),
        metrics=declared,
        run=run,
        featured=(*pairing.featured, "epsilon") if knows_floor else pairing.featured,
        printed=("excess",) if knows_floor else (),
    )


def _sparser(n: Dial) -> Dial:
    top = min(n.stops[-1], SIMULATED_N[-1])
    stops = (*([stop for stop in SIMULATED_N if stop < top] or [1]), top)
    return replace(n, stops=stops, default=min(100, top))


def _declared(n: Dial, has_closed_form: bool, knows_floor: bool) -> dict[str, Metric]:
    how = "exact over the noise, simulated over the inputs" if has_closed_form else "over random samples"
    metrics = {"train": Metric(f"the mean training risk: {how}"), "test": Metric("the mean test risk, likewise")}
    if not knows_floor:
        return metrics
    metrics["excess"] = Metric("the mean excess risk: test less the lowest risk that there is", reveals=("test",))
    if has_closed_form:
        metrics["approx"] = CLASS_METRICS["approx"]
        metrics["estimation"] = replace(
            CLASS_METRICS["estimation"], meaning="the mean estimation error: excess − approx"
        )
    beyond = "inf if there is none" if has_closed_form else "none if it is not on the chart"
    meaning = f"n(ε): the n from which excess stays within epsilon; at least {n.stops[0]}, and {beyond}"
    return with_risk_identities(metrics) | {"needed": Metric(meaning, reveals=("excess",), label="needed n(ε)")}


def _risks_view(now: Situation, curve: LearningCurve, across: Axis) -> View:
    world, here = now.world, int(np.searchsorted(curve.n, now.n))
    test = curve.excess + world.floor
    risks = risk_along(across, curve.n, curve.train, test, now.n, *floor_of(world), axis=world.risk_axis)
    return View(
        {"train": float(curve.train[here]), "test": float(test[here]), "excess": float(curve.excess[here])},
        risks,
        replace(risks, title="mean"),
        coach="",
        test_note="means",
        done=curve.done,
        errors={} if curve.errors is None else dict.fromkeys(("train", "test", "excess"), float(curve.errors[here])),
    )


def _with_excess(
    view: View, now: Situation, curve: LearningCurve, epsilon: float, approx: float, constant: float
) -> View:
    """Add the picture of the excess risk, and what it says about ε."""
    excess = view.metrics["excess"]
    metrics = {
        **view.metrics,
        "approx": approx,
        "estimation": max(0.0, excess - approx),
        "needed": sample_complexity(curve, epsilon, approx, constant) if curve.done == 1 else nan,
    }
    rules = [rule for rule in (level(epsilon, "ε"), replace(floor(approx, "approx"), shows="approx")) if rule.y[0] > 0]
    series = (Series("excess", "mean excess", curve.n, curve.excess), *rules, cursor(now.n))
    axis = EXCESS_AXIS if curve.errors is None else Axis("excess", 1e-3, now.world.risk_axis.high, log=True)
    picture = Chart("", view.risks.x, axis, series)
    return replace(view, metrics=metrics, picture=picture, coach=coach(now.n, excess, epsilon, approx))


def _with_one_fit(view: View, now: Situation) -> Iterator[View]:
    """Picture one of the fits, since a table's excess risk is unknown. A slow one is shown as it trains."""
    path = one_fit(now.model, sample_of(now.world, now.n), now.size)
    coach = "Each risk is a mean over random splits. The picture shows one split."
    view = replace(view, coach=coach, test_note="held out")
    for _ in paced(path.slow_work()):
        yield replace(view, picture=now.world.picture(unfinished(path), 0), done=0.0)
    yield replace(view, picture=now.world.picture(path, 0), coach=path.remark(0) or coach)


def coach(n: int, excess: float, epsilon: float, approx: float) -> str:
    """Say how the mean excess risk stands to ε. `approx` is NaN where it is unknown."""
    if isnan(excess):
        return "The size is fixed while n grows."
    if isnan(approx):
        side = "above" if excess > epsilon else "within"
        return f"At n = {n:,} the mean excess risk is {side} ε." if epsilon else "The size is fixed while n grows."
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


def experiment(worlds: WorldChoice = SIMULATED) -> Experiment:
    return general_experiment(describe, worlds)
