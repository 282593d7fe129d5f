"""The empirical risk against the risk as one sample grows, for a fixed predictor and for the fitted one."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import Chart, Series, View
from tutor.experiments.risk.growing_sample import GROWING_METRICS, KNOBS, fitted_curve, fixed_predictor, growth, wave
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS


def run(settings: Settings) -> Iterator[View]:
    grown, degree = growth(settings), settings["degree"]
    if settings["f"] == "fixed":
        curve, origin = Series("rival", "fixed f", GRID, fixed_predictor(degree)(GRID)), "fixed in advance"
    else:
        curve, origin = Series("fit", "fit", GRID, fitted_curve(grown, degree)), "fitted to this sample"
    series = Series("data", "data", grown.x, grown.y), curve, Series("truth", "truth", GRID, wave(GRID))
    gap = grown.metrics["gap"]
    coach = f"This f was {origin}; train is {figure(abs(gap))} {'below' if gap > 0 else 'above'} its risk."
    yield View(grown.metrics, Chart("", X_AXIS, Y_AXIS, series), grown.chart, coach, grown.x, grown.y)


def experiment() -> Experiment:
    summary = "Watch the empirical risk approach the risk"
    return Experiment("empirical-risk", summary, KNOBS, GROWING_METRICS, run, featured=("f",))
