"""The distribution of y at one x, and how good a guess is there."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, evenly
from tutor.core.plots import cursor
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, WHERE, N
from tutor.core.view import Series, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.regression import METRICS, regression
from tutor.ml.numerics.normal import chance_within
from tutor.ml.worlds.targets import TARGET

REACH = 0.1  # how near a guess must be to count as a hit
PEAK = 0.6  # how far the slice stands out from its x, whatever the noise
GUESS = evenly("y", "your guess of y at x", 0, -2, 2, 0.05)
OWN_METRICS = {
    "hit": Metric(f"the chance that a fresh y at x lands within {REACH} of your guess"),
    "best_hit": Metric("the highest that hit can be"),
    "mode": Metric("the likeliest y at x, which here is the true function"),
}
_DEVIATIONS = np.linspace(0, 3, 25)


def run(settings: Settings) -> Iterator[View]:
    fitted, degree, x, guess = regression(settings), settings["degree"], settings["x"], settings["y"]
    mode = fitted.truth_at(x)
    hit, best_hit = (chance_within(REACH, at, mode, fitted.noise) for at in (guess, mode))
    drawn = _bell(x, mode, fitted.noise), cursor(x), Series("mark", "", np.array([x]), np.array([guess]))
    yield View(
        {**fitted.metrics(degree), "hit": hit, "best_hit": best_hit, "mode": mode},
        fit_chart(fitted, degree, *drawn),
        risk_chart(fitted, degree),
        f"At this x, about {round(100 * hit)} in 100 fresh points land within {REACH} of your guess.",
        fitted.x,
        fitted.y,
    )


def _bell(x: float, mode: float, noise: float) -> Series:
    """The normal density on its side. It points inwards, so as to stay in the frame."""
    across = x + (-PEAK if x > 0 else PEAK) * np.exp(-(_DEVIATIONS**2) / 2)
    rising = np.argsort(across)
    reach = noise * _DEVIATIONS[rising] + 1e-9  # with no noise it is a spike, and still has to be drawn
    return Series("band", "p(y|x)", across[rising], mode - reach, mode + reach)


def experiment() -> Experiment:
    knobs = (N, NOISE.starting_at(0.4), DEGREE, WHERE, GUESS, TARGET, SEED)
    summary = "Slice through p(y|x), and guess y"
    return Experiment("slice", summary, knobs, METRICS | OWN_METRICS, run, featured=("x", "y"), printed=("hit",))
