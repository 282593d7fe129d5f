"""A learner's curve, drawn into the panel's picture."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.core.view import Array, Chart, Series, View
from tutor.runner.client import running
from tutor.runner.job import Exercise, Job, Limits

LIMITS = Limits(seconds=1, patience=5)  # tighter than for grading, since every turn of a knob waits for it
MOMENT = 0.004  # the longest wait between views, in seconds
SAME = 1e-4  # of the picture's height: no screen could tell two such curves apart
STRIPES = 8


def curve_job(exercise: Exercise, source: str, view: View, settings: Settings) -> Job | None:
    """None if the view has no sample, or no chart to draw on."""
    chart = view.picture
    if not isinstance(chart, Chart) or not view.x.size or view.x.shape != view.y.shape:
        return None
    fit = _fit(chart)
    at = fit.x if fit else np.linspace(chart.x.low, chart.x.high, 257)
    return Job(exercise, source, LIMITS, scene={**settings, "x": view.x, "y": view.y, "at": at})


def with_curve(job: Job, view: View) -> Iterator[View]:
    """Rough views while the code runs. Dropping the generator stops it."""
    assert isinstance(view.picture, Chart) and job.scene
    at, start = job.scene["at"], monotonic()
    waiting = _drawn(view, view.picture, at[:0], at[:0])  # with its place in the legend, so that the chart holds still
    try:
        with running(job) as wait:
            while not (outcome := wait(MOMENT)):
                yield replace(waiting, done=min(0.99, (monotonic() - start) / job.limits.seconds))
    except TutorError as error:
        yield replace(view, coach=f"No curve of yours: {error.cause}.")
        return
    if outcome.status == "passed":
        yield _drawn(view, view.picture, at, np.array(outcome.curve))
    else:
        yield replace(view, coach="Your code gives no curve at these settings.")


def _fit(chart: Chart) -> Series | None:
    return next((series for series in chart.series if series.role == "fit" and series.x.size), None)


def _drawn(view: View, chart: Chart, at: Array, curve: Array) -> View:
    fit, series, coach = _fit(chart), chart.series, view.coach
    if fit and curve.size and np.allclose(curve, fit.y, rtol=SAME, atol=SAME * (chart.y.high - chart.y.low)):
        # The fit is drawn on top and would hide the learner's curve altogether, so the two take turns.
        is_gap = np.arange(curve.size) * STRIPES // curve.size % 2 == 1
        series = tuple(replace(fit, y=np.where(is_gap, np.nan, fit.y)) if one is fit else one for one in series)
        coach = "Your curve lies on the tutor's fit, so the two are drawn in turns."
    return replace(view, picture=replace(chart, series=(*series, Series("rival", "yours", at, curve))), coach=coach)
