"""A learner's curve, drawn into the panel's picture."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

import numpy as np

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.core.view import Array, Chart, Series, View
from tutor.runner.client import running
from tutor.runner.messages import Exercise, RunLimits, RunRequest

LIMITS = RunLimits(cpu_seconds=1, wall_seconds=5)  # tighter than for grading, since every turn of a knob waits for it
POLL_SECONDS = 0.004  # the longest wait between views
SAME_CURVE = 1e-4  # of the picture's height: no screen could tell two such curves apart
STRIPES = 8


def curve_request(exercise: Exercise, source: str, view: View, settings: Settings) -> RunRequest | None:
    """Give the request for a learner's curve. None if the view has no sample, or no chart to draw on."""
    chart = view.picture
    if not isinstance(chart, Chart) or not view.x.size or view.x.shape != view.y.shape:
        return None
    fit = _fit(chart)
    at = fit.x if fit else np.linspace(chart.x.low, chart.x.high, 257)
    return RunRequest(exercise, source, LIMITS, curve_inputs={**settings, "x": view.x, "y": view.y, "at": at})


def with_curve(request: RunRequest, view: View) -> Iterator[View]:
    """Yield rough views while the code runs, and then the view with its curve. Dropping the generator stops it."""
    assert isinstance(view.picture, Chart) and request.curve_inputs
    at = request.curve_inputs["at"]
    start = monotonic()
    waiting = _drawn(view, view.picture, at[:0], at[:0])  # with its place in the legend, so that the chart holds still
    try:
        with running(request) as wait:
            while not (result := wait(POLL_SECONDS)):
                yield replace(waiting, done=min(0.99, (monotonic() - start) / request.limits.cpu_seconds))
    except TutorError as error:
        yield replace(view, coach=f"No curve of yours: {error.cause}.")
        return
    if result.status == "passed":
        yield _drawn(view, view.picture, at, np.array(result.curve))
    else:
        yield replace(view, coach="Your code gives no curve at these settings.")


def _fit(chart: Chart) -> Series | None:
    return next((series for series in chart.series if series.role == "fit" and series.x.size), None)


def _drawn(view: View, chart: Chart, at: Array, curve: Array) -> View:
    fit = _fit(chart)
    series = chart.series
    coach = view.coach
    height = chart.y.high - chart.y.low
    if fit and curve.size and np.allclose(curve, fit.y, rtol=SAME_CURVE, atol=SAME_CURVE * height):
        # The fit is drawn on top and would hide the learner's curve altogether, so the two take turns.
        is_gap = np.arange(curve.size) * STRIPES // curve.size % 2 == 1
        series = tuple(replace(fit, y=np.where(is_gap, np.nan, fit.y)) if each is fit else each for each in series)
        coach = "Your curve lies on the tutor's fit, so the two are drawn in turns."
    return replace(view, picture=replace(chart, series=(*series, Series("rival", "yours", at, curve))), coach=coach)
