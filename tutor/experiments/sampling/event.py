"""An event's probability in the population, and its share of a sample."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch, evenly
from tutor.core.plots import cursor, floor, with_breaks
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Axis, Chart, Series, View
from tutor.experiments.charts import fit_chart, risk_chart, shaded_past
from tutor.experiments.regression import METRICS, regression, regression_risks
from tutor.ml.worlds.targets import TARGET

CUT = evenly("cut", "the event is that x exceeds this", 0.5, -1, 1, 0.05)
SHOW = Switch("show", "the picture: the sample, or the share as the points come in", "sample", ("sample", "share"))
COUNT_AXIS = Axis("points", 1, 10_000, log=True)
SHARE_AXIS = Axis("share", 0, 1, ticks=(0, 0.5, 1))
DRAWN_COUNTS = 200  # at most, along the running share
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
    if settings["show"] == "share":
        picture = _running_share(fitted.x > cut, chance)
    else:
        picture = fit_chart(fitted, degree, shaded_past(cut, "event"))
    yield View(
        metrics={**fitted.metrics(degree), "chance": chance, "share": count / n, "wobble": wobble},
        picture=picture,
        risks=risk_chart(fitted, degree),
        coach=f"In the event: {count:,} of {n:,} here, and {n * chance:,.8g} on average over samples.",
        x=fitted.x,
        y=fitted.y,
    )


def _running_share(is_in_event: NDArray[np.bool_], chance: float) -> Chart:
    """Chart the share among the first so many points, between curves one wobble either side of the chance."""
    n = is_in_event.size
    counts = np.unique(np.geomspace(1, n, DRAWN_COUNTS).round())
    shares = np.cumsum(is_in_event)[counts.astype(int) - 1] / counts
    wobbles = np.sqrt(chance * (1 - chance) / counts)
    funnel = np.array([chance - wobbles, chance + wobbles])
    series = (
        Series("fit", "share", counts, shares, shows="share"),
        replace(floor(chance, "chance"), shows="chance"),
        Series("rival", "wobble", with_breaks(np.array([counts, counts])), with_breaks(funnel), shows="wobble"),
        cursor(n),
    )
    return Chart("", replace(COUNT_AXIS, high=max(COUNT_AXIS.high, n)), SHARE_AXIS, series)


def experiment() -> Experiment:
    return Experiment(
        name="event",
        summary="Compare an event's share of a sample with its chance",
        knobs=(N, NOISE, DEGREE, CUT, SHOW, TARGET, SEED),
        metrics=METRICS | OWN_METRICS,
        run=run,
        run_for_risks=regression_risks,
        featured=("cut",),
        printed=("share", "chance"),
    )
