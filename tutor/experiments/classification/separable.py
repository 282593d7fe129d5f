"""Gradient descent on the log loss, which has no minimum if a score can part the two classes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment
from tutor.core.knobs import Dial, Settings
from tutor.core.plots import axis_along, risk_along
from tutor.core.standard_knobs import SEED, one_two_five
from tutor.core.view import View
from tutor.experiments.classification.on_the_line import (
    COEFFICIENTS,
    FLIPS,
    LOG_LOSS_AXIS,
    LOG_RISKS,
    MISTAKES,
    POINTS,
    SCORE_DEGREE,
    SHAPE,
    after_steps,
    chance_chart,
    floor_of,
    line_of,
    steps_knob,
)
from tutor.ml.topics.chances import ChanceLine, intercept_and_slope, log_loss_on, mistakes_on
from tutor.ml.topics.margins import MARGIN_LOSSES, MarginDescent

STEPS = steps_knob(10, most=5000)
PENALTY = Dial("penalty", "λ, the price of squared coefficients, the constant aside", 0.0, (0.0, *one_two_five(-4, -1)))
METRICS = {**LOG_RISKS, **COEFFICIENTS, "mistakes": MISTAKES}


def run(settings: Settings) -> Iterator[View]:
    line = line_of(settings)
    descent = _descent(line, settings["n"], settings["degree"], settings["penalty"], settings["seed"])
    for _ in descent.in_slices():
        yield _view(line, descent, settings)


@cached(2)
def _descent(line: ChanceLine, n: int, degree: int, penalty: float, seed: int) -> MarginDescent:
    start = np.zeros(degree + 1)
    return MarginDescent(line.sample(n, seed), MARGIN_LOSSES["log"], start, steps=STEPS.stops[-1], penalty=penalty)


def _view(line: ChanceLine, descent: MarginDescent, settings: Settings) -> View:
    sample = descent.sample
    steps = settings["steps"]
    counts = np.union1d(STEPS.stops, [steps]).astype(float)
    here = counts.searchsorted(steps)
    train = after_steps(descent, counts, partial(log_loss_on, sample))
    test = after_steps(descent, counts, line.log_risks)
    intercept, slope = intercept_and_slope(descent.thetas[steps])
    metrics = {
        "train": float(train[here]),
        "test": float(test[here]),
        "lowest": line.least_log_risk,
        "intercept": intercept,
        "slope": slope,
        "mistakes": float(mistakes_on(sample, descent.thetas[[steps]])[0]),
    }
    return View(
        metrics=metrics,
        picture=chance_chart(line, sample, descent.thetas[min(steps, descent.taken)]),
        risks=risk_along(axis_along(STEPS), counts, train, test, steps, floor_of(metrics), axis=LOG_LOSS_AXIS),
        coach=_coach(descent, settings),
        x=sample.x[:, 0],
        y=sample.y,
        done=descent.done,
    )


def _coach(descent: MarginDescent, settings: Settings) -> str:
    if settings["steps"] > descent.taken:
        return "Descending."
    if np.ptp(descent.sample.y) == 0:
        return "The labels are all alike, so the constant grows without limit."
    if settings["penalty"] > 0:
        return "The penalty gives the total a minimum, and descent is drawn to it."
    if descent.margins(settings["steps"]).min() > 0:
        return "Every point is on its own side, so a steeper fit always trains better."
    return "Some point is on the wrong side, and would pay for a steeper fit."


def experiment() -> Experiment:
    return Experiment(
        name="separable",
        summary="Descend the log loss, on classes that may or may not overlap",
        knobs=(POINTS.within(1, 400).starting_at(12), FLIPS, SCORE_DEGREE, STEPS, PENALTY, SHAPE, SEED),
        metrics=METRICS,
        run=run,
        featured=("steps", "penalty"),
        printed=("mistakes", "slope"),
    )
