"""A comparison of two degrees on one sample, repeated on a hundred others."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Series, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.regression import METRICS, regression
from tutor.experiments.reveals import also_revealing
from tutor.ml.numerics.arnoldi import Fits, fit_all_degrees
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.worlds.line import GRID, draw_batch
from tutor.ml.worlds.targets import TARGETS

TRUTH = TARGETS["sine"]
REPEATS = 100
TOP_DEGREE = 10
KNOBS = (
    N.within(TOP_DEGREE + 1, 500).starting_at(20),
    NOISE,
    DEGREE.within(0, TOP_DEGREE).starting_at(7),
    replace(DEGREE.within(0, TOP_DEGREE), name="versus", meaning="the degree to compare with"),
    SEED,
)
OWN_METRICS = {
    "rival": Metric("the test risk of degree `versus` on this sample", reveals=("test",)),
    "wins": Metric(f"on how many of {REPEATS} other samples the degree tests lower than `versus`"),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    versus = settings["versus"]
    fitted = regression(settings)
    others = _other_excess_risks(settings["n"], settings["seed"], fitted.noise)
    wins = int(np.count_nonzero(others[:, degree] < others[:, versus]))
    yield View(
        metrics={**fitted.metrics(degree), "rival": float(fitted.test[versus]), "wins": wins},
        picture=fit_chart(fitted, degree, Series("rival", "rival", GRID, fitted.curves[versus])),
        risks=risk_chart(fitted, degree, TOP_DEGREE),
        coach=_coach(degree, versus, fitted.test, wins),
        x=fitted.x,
        y=fitted.y,
    )


def _coach(degree: int, versus: int, test: Array, wins: int) -> str:
    if degree == versus:
        return "The two degrees are the same, so neither can win."
    here = "beats" if test[degree] < test[versus] else "loses to"
    return f"Degree {degree} {here} degree {versus} here; it wins on {wins} of {REPEATS} other samples."


@cached()
def _other_excess_risks(n: int, seed: int, noise: float) -> Array:
    """Score every degree on each of the other samples: (REPEATS, TOP_DEGREE + 1)."""
    signal_fits, error_fits = _other_fits(n, seed)
    fits = signal_fits.plus(noise, error_fits)
    return excess_risk(fits.predictions(), TRUTH(NODES))


@cached()
def _other_fits(n: int, seed: int) -> tuple[Fits, Fits]:
    """Fit the other samples' signal and errors apart, so that turning the noise solves nothing again."""
    x, errors = draw_batch(seed, n, REPEATS)
    return fit_all_degrees(x, np.stack([TRUTH(x), errors]), TOP_DEGREE, NODES).apart()


def experiment() -> Experiment:
    return Experiment(
        name="replicate",
        summary="Repeat a comparison on 100 other samples",
        knobs=KNOBS,
        metrics=also_revealing(METRICS, test=("rival",)) | OWN_METRICS,
        run=run,
        featured=("versus",),
        printed=("rival", "wins"),
    )
