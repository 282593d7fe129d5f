"""The same method on different samples, the fits laid over one another."""

from collections.abc import Iterator

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.batches import samples, world_of
from tutor.experiments.charts import OVERLAID
from tutor.experiments.generalisation.resamples import KNOBS, METRICS, TOP_DEGREE, resamples
from tutor.ml.numerics.refit import refit
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import COARSE, GRID, X_AXIS, overlaid
from tutor.ml.worlds.targets import target_named

OWN_METRICS = {"apart": Metric("the median root-mean-square distance between the fits to two samples")}


@cached()
def _curves(n: int, noise: float, target: str, seed: int) -> Array:
    x, y = samples(0, n, noise, target, seed)
    return refit(x[:OVERLAID], y[:OVERLAID], TOP_DEGREE, COARSE).elsewhere


def coach(apart: float) -> str:
    if apart == 0:
        return "Two samples typically give the very same fit."
    return f"The fits to two different samples are typically {figure(apart)} apart."


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    truth = Series("truth", "truth", GRID, target_named(settings["target"], settings["seed"])(GRID))
    fits = overlaid(f"fits to {OVERLAID} samples", _curves(*world_of(settings))[:, degree])
    picture = Chart("", X_AXIS, Y_AXIS, (fits, truth))
    for many in resamples(settings):
        medians, risks = many.summary(degree)
        apart = float(np.median(many.apart[:, degree]))
        yield View(medians | {"apart": apart}, picture, risks, coach(apart), test_note="medians", done=many.done)


def experiment() -> Experiment:
    summary = "Overlay the fits to different samples"
    return Experiment("refits", summary, KNOBS, METRICS | OWN_METRICS, run, printed=("apart",))
