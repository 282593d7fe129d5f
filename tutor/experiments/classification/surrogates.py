"""Gradient descent on one loss of the margin, judged by the mistakes that it leaves."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch, evenly
from tutor.core.plots import axis_along, floor, risk_along
from tutor.core.standard_knobs import SEED
from tutor.core.view import Array, Axis, Chart, Handle, Link, Series, View
from tutor.experiments.classification.on_the_line import (
    FLIPS,
    POINTS,
    SCORE_DEGREE,
    SHAPE,
    after_steps,
    line_of,
    steps_knob,
)
from tutor.experiments.reveals import showing
from tutor.ml.topics.chances import ChanceLine, mistakes_on
from tutor.ml.topics.margins import MARGIN_LOSSES, MarginDescent

STEPS = steps_knob(10, most=200)
LOSS = Switch("loss", "what descent lowers", "log", tuple(MARGIN_LOSSES))
MARGIN = evenly("margin", "where the mark on the loss stands", 0, -2.5, 2.5, 0.25)
START = np.array([0.5, -2, 0, 0, 0, 0])  # a score that slopes the wrong way, so that there is much to mend
MARGIN_AXIS = Axis("margin", -3, 3)
COST_AXIS = Axis("loss", -0.1, 3.6, ticks=(0, 1, 2, 3))
ERROR_AXIS = Axis("risk", 0, 1)
GRID = np.linspace(MARGIN_AXIS.low, MARGIN_AXIS.high, 241)
THE_MARK = Handle("the mark", (Link("margin", per_x=1),))

METRICS = {
    "train": Metric("the training risk: the share of the sample that the score's sign gets wrong"),
    "test": Metric("the test risk: the chance that it gets a fresh point wrong"),
    "bayes": Metric("the Bayes risk: the lowest test risk that any rule can have", label="Bayes R*"),
    "push": Metric("minus the slope of the loss at the mark: how hard descent pushes such a margin up"),
}
COACHING = {
    "0-1": "The loss is flat on both sides of its jump, so descent feels no slope.",
    "log": "Log loss pushes every margin up, and the low ones hardest.",
    "hinge": "Hinge loss pushes all margins below 1 equally, and leaves the rest alone.",
    "squared": "Squared loss pulls every margin towards 1, from either side.",
}


def run(settings: Settings) -> Iterator[View]:
    line = line_of(settings)
    descent = _descent(line, settings["n"], settings["degree"], settings["loss"], settings["seed"])
    for _ in descent.in_slices():
        yield _view(line, descent, settings)


@cached(2)
def _descent(line: ChanceLine, n: int, degree: int, loss: str, seed: int) -> MarginDescent:
    return MarginDescent(line.sample(n, seed), MARGIN_LOSSES[loss], START[: degree + 1], steps=STEPS.stops[-1])


def _view(line: ChanceLine, descent: MarginDescent, settings: Settings) -> View:
    steps = settings["steps"]
    counts = np.union1d(STEPS.stops, [steps]).astype(float)
    here = counts.searchsorted(steps)
    train = after_steps(descent, counts, partial(mistakes_on, descent.sample))
    test = after_steps(descent, counts, line.error_rates)
    slope = MARGIN_LOSSES[settings["loss"]].slope(np.array(settings["margin"]))
    metrics = {
        "train": float(train[here]),
        "test": float(test[here]),
        "bayes": line.least_error_rate,
        "push": 0 - float(slope),  # unlike a minus sign, this never gives −0
    }
    lowest = floor(metrics["bayes"], "Bayes")
    risks = risk_along(axis_along(STEPS), counts, train, test, steps, lowest, axis=ERROR_AXIS)
    return View(
        metrics=metrics,
        picture=_loss_chart(settings, descent.margins(min(steps, descent.taken))),
        risks=showing(risks, "floor", "bayes"),
        coach=COACHING[settings["loss"]],
        x=descent.sample.x[:, 0],
        y=descent.sample.y,
        done=descent.done,
    )


def _loss_chart(settings: Settings, margins: Array) -> Chart:
    """Draw the loss beside the 0-1 loss, with each point of the sample at its margin."""
    cost = MARGIN_LOSSES[settings["loss"]].cost
    mark = np.array([settings["margin"]])
    drawn = [
        Series("fresh", "points", margins, cost(margins)),
        Series("fit", "loss", GRID, cost(GRID)),
        Series("mark", "", mark, cost(mark), handles=(THE_MARK,)),
    ]
    if settings["loss"] != "0-1":
        drawn.append(Series("truth", "zero-one", GRID, MARGIN_LOSSES["0-1"].cost(GRID)))
    return Chart("", MARGIN_AXIS, COST_AXIS, tuple(drawn))


def experiment() -> Experiment:
    return Experiment(
        name="surrogates",
        summary="Descend a stand-in for the count of mistakes",
        knobs=(POINTS, FLIPS, SCORE_DEGREE, STEPS, LOSS, MARGIN, SHAPE, SEED),
        metrics=METRICS,
        run=run,
        featured=("steps", "loss"),
    )
