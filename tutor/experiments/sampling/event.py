"""An event's probability in the population, and its share of a sample."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, evenly
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import View
from tutor.experiments.charts import fit_chart, risk_chart, shaded_past
from tutor.experiments.regression import METRICS, regression, regression_risks
from tutor.ml.worlds.targets import TARGET

CUT = evenly("cut", "the event is that x exceeds this", 0.5, -1, 1, 0.05)
OWN_METRICS = {
    "chance": Metric("the probability of the event", reveals=("wobble",)),
    "share": Metric("the share of the sample that is in the event"),
    "wobble": Metric("the standard deviation of share over samples", reveals=("chance",)),
}


def run(settings: Settings) -> Iterator[View]:
    n = settings["n"]
    degree = settings["degree"]
    cut = settings["cut"]
    fitted = regression(settings)
    chance = (1 - cut) / 2
    count = int(np.count_nonzero(fitted.x > cut))
    wobble = (chance * (1 - chance) / n) ** 0.5
    yield View(
        metrics={**fitted.metrics(degree), "chance": chance, "share": count / n, "wobble": wobble},
        picture=fit_chart(fitted, degree, shaded_past(cut, "event")),
        risks=risk_chart(fitted, degree),
        coach=f"In the event: {count:,} of {n:,} here, and {n * chance:,.8g} on average over samples.",
        x=fitted.x,
        y=fitted.y,
    )


def experiment() -> Experiment:
    return Experiment(
        name="event",
        summary="Compare an event's share of a sample with its chance",
        knobs=(N, NOISE, DEGREE, CUT, TARGET, SEED),
        metrics=METRICS | OWN_METRICS,
        run=run,
        run_for_risks=regression_risks,
        featured=("cut",),
        printed=("share", "chance"),
    )
