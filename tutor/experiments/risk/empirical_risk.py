"""The empirical risk against the risk as one sample grows, for a fixed predictor and for the fitted one."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import Chart, Series, View
from tutor.experiments.risk.growing_sample import GROWING_METRICS, KNOBS, fixed_predictor, growing_sample, wave
from tutor.ml.numerics.refit import refit
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    sample = growing_sample(settings)
    if settings["f"] == "fixed":
        origin = "fixed in advance"
        # Being the best in the class, it traces the truth.
        curve = Series("rival", "fixed f", GRID, fixed_predictor(degree)(GRID), shows="truth")
    else:
        origin = "fitted to this sample"
        curve = Series("fit", "fit", GRID, refit(sample.x, sample.y, degree, GRID).elsewhere[degree])
    series = (Series("data", "data", sample.x, sample.y), curve, Series("truth", "truth", GRID, wave(GRID)))
    gap = sample.metrics["gap"]
    side = "below" if gap > 0 else "above"
    yield View(
        metrics=sample.metrics,
        picture=Chart("", X_AXIS, Y_AXIS, series),
        risks=sample.chart,
        coach=f"This f was {origin}; train is {figure(abs(gap))} {side} its risk.",
        x=sample.x,
        y=sample.y,
    )


def experiment() -> Experiment:
    return Experiment(
        name="empirical-risk",
        summary="Watch the empirical risk approach the risk",
        knobs=KNOBS,
        metrics=GROWING_METRICS,
        run=run,
        featured=("f",),
    )
