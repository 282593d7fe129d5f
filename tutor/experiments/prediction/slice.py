"""The distribution of y at one x, and how good a guess is there."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, evenly
from tutor.core.plots import cursor, with_breaks
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, WHERE, N
from tutor.core.view import Handle, Link, Series, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.editable import editable
from tutor.experiments.regression import METRICS, regression, situation_of
from tutor.experiments.reveals import showing
from tutor.ml.numerics.normal import chance_within
from tutor.ml.worlds.line import X_AXIS
from tutor.ml.worlds.targets import TARGET

REACH = 0.1  # how near a guess must be to count as a hit
# The slice stands in a margin to the right of the inputs, where no dot or curve can cross it.
BASE = 1.1
PEAK = 0.7  # how far it stands out, whatever the noise
WITH_MARGIN = replace(X_AXIS, high=BASE + PEAK, ticks=(-1, 0, 1))
GUESS = evenly("y", "your guess of y at x", 0, -2, 2, 0.05)
YOUR_GUESS = Handle("your guess", (Link("x", per_x=1), Link("y", per_y=1)))
OWN_METRICS = {
    "hit": Metric(f"the chance that a fresh y at x lands within {REACH} of your guess", reveals=("mode", "best_hit")),
    "best_hit": Metric("the highest that hit can be", reveals=("hit",)),
    "mode": Metric("the likeliest y at x, which here is the true function", reveals=("truth",)),
}
_DEVIATIONS = np.linspace(3, 0, 25)  # from the mode, at which the slice is drawn from left to right


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    x = settings["x"]
    guess = settings["y"]
    fitted = regression(settings)
    mode = fitted.truth_at(x)
    hit = chance_within(REACH, guess, mode, fitted.noise)
    best_hit = chance_within(REACH, mode, mode, fitted.noise)
    guess_mark = Series("mark", "", np.array([x]), np.array([guess]), handles=(YOUR_GUESS,))
    pointer = Series("rival", "", np.array([x, WITH_MARGIN.high]), np.full(2, guess))
    bell = _bell(mode, fitted.noise)
    picture = fit_chart(fitted, degree, bell, _outline(bell), cursor(x), pointer, guess_mark)
    yield View(
        metrics={**fitted.metrics(degree), "hit": hit, "best_hit": best_hit, "mode": mode},
        picture=showing(replace(picture, x=WITH_MARGIN), "truth", "mode"),
        risks=risk_chart(fitted, degree),
        coach=f"At this x, about {round(100 * hit)} in 100 fresh points land within {REACH} of your guess.",
        x=fitted.x,
        y=fitted.y,
    )


def _bell(mode: float, noise: float) -> Series:
    """Draw the normal density on its side."""
    across = BASE + PEAK * np.exp(-(_DEVIATIONS**2) / 2)
    half_height = noise * _DEVIATIONS + 1e-9  # with no noise it is a spike, and still has to be drawn
    return Series("band", "p(y|x)", across, y=mode - half_height, top=mode + half_height, shows="mode")


def _outline(bell: Series) -> Series:
    """Trace both sides of the bell as a curve, since shading alone is only as fine as the cells."""
    across = with_breaks(np.array([bell.x, bell.x]))
    return Series("ghost", "", across, with_breaks(np.array([bell.y, bell.top])), shows=bell.shows)


def experiment() -> Experiment:
    built = Experiment(
        name="slice",
        summary="Slice through p(y|x), and guess y",
        knobs=(N, NOISE.starting_at(0.4), DEGREE, WHERE, GUESS, TARGET, SEED),
        metrics=METRICS | OWN_METRICS,
        run=run,
        featured=("x", "y"),
        printed=("hit",),
    )
    return editable(built, situation_of)
