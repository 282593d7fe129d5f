"""The empirical risk against the risk as one sample grows, for a fixed predictor and for the fitted one."""

from collections.abc import Iterator

from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.numbers import figure
from tutor.core.view import View
from tutor.experiments.risk.growing_sample import GROWING_METRICS, KNOBS, growing_sample, sample_picture


def run(settings: Settings) -> Iterator[View]:
    sample = growing_sample(settings)
    origin = "fixed in advance" if settings["f"] == "fixed" else "fitted to this sample"
    gap = sample.metrics["gap"]
    side = "below" if gap > 0 else "above"
    yield View(
        metrics=sample.metrics,
        picture=sample_picture(sample, settings),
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
