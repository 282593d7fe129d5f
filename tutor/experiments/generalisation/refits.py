"""The same method on different samples, the fits laid over one another."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.batches import samples, world_of
from tutor.experiments.charts import OVERLAID
from tutor.experiments.generalisation.resamples import KNOBS, METRICS, TOP_DEGREE, resampled_risks
from tutor.ml.numerics.refit import refit
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import COARSE, GRID, X_AXIS, overlaid
from tutor.ml.worlds.targets import target_named

OWN_METRICS = {
    # The overlaid fits go with it.
    "apart": Metric("the median root-mean-square distance between the fits to two samples", reveals=("fit",)),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    target = target_named(settings["target"], settings["seed"])
    fits = overlaid(f"fits to {OVERLAID} samples", _first_curves(*world_of(settings))[:, degree])
    series = (replace(fits, shows="apart"), Series("truth", "truth", GRID, target(GRID)))
    for resampled in resampled_risks(settings):
        medians, risks = resampled.summary(settings["noise"], degree)
        apart = float(np.median(resampled.apart[:, degree]))
        yield View(
            metrics=medians | {"apart": apart},
            picture=Chart("", X_AXIS, Y_AXIS, series),
            risks=risks,
            coach=_coach(apart),
            test_note="medians",
            done=resampled.done,
        )


@cached()
def _first_curves(n: int, noise: float, target: str, seed: int) -> Array:
    """Fit the first few samples at every degree: (OVERLAID, degrees, COARSE)."""
    x, y = samples(0, n, noise, target, seed)
    return refit(x[:OVERLAID], y[:OVERLAID], TOP_DEGREE, COARSE).elsewhere


def _coach(apart: float) -> str:
    if apart == 0:
        return "Two samples typically give the very same fit."
    return f"The fits to two different samples are typically {figure(apart)} apart."


def experiment() -> Experiment:
    return Experiment(
        name="refits",
        summary="Overlay the fits to different samples",
        knobs=KNOBS,
        metrics=METRICS | OWN_METRICS,
        run=run,
        printed=("apart",),
    )
