"""An event's probability in the population, and its share of a sample."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, evenly
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import View
from tutor.experiments.charts import fit_chart, risk_chart, shaded_past
from tutor.experiments.regression import METRICS, regression
from tutor.ml.worlds.targets import TARGET

CUT = evenly("cut", "the event is that x exceeds this", 0.5, -1, 1, 0.05)
OWN_METRICS = {
    "chance": Metric("the probability of the event"),
    "share": Metric("the share of the sample that is in the event"),
    "wobble": Metric("the standard deviation of share over samples"),
}


def run(settings: Settings) -> Iterator[View]:
    fitted, n, degree, cut = regression(settings), settings["n"], settings["degree"], settings["cut"]
    chance, count = (1 - cut) / 2, int(np.count_nonzero(fitted.x > cut))
    own = {"chance": chance, "share": count / n, "wobble": (chance * (1 - chance) / n) ** 0.5}
    yield View(
        {**fitted.metrics(degree), **own},
        fit_chart(fitted, degree, shaded_past(cut, "event")),
        risk_chart(fitted, degree),
        f"In the event: {count:,} of {n:,} here, and {n * chance:,.8g} on average over samples.",
        fitted.x,
        fitted.y,
    )


def experiment() -> Experiment:
    knobs, summary = (N, NOISE, DEGREE, CUT, TARGET, SEED), "Compare an event's share of a sample with its chance"
    return Experiment("event", summary, knobs, METRICS | OWN_METRICS, run, ("cut",), printed=("share", "chance"))
