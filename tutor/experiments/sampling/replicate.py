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
from tutor.ml.numerics.arnoldi import Fits, fit_all_degrees
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.worlds.line import GRID, draw_batch
from tutor.ml.worlds.targets import TARGETS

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
    "rival": Metric("the test risk of degree `versus` on this sample"),
    "wins": Metric(f"on how many of {REPEATS} other samples the degree tests lower than `versus`"),
}


def run(settings: Settings) -> Iterator[View]:
    fitted, degree, versus = regression(settings), settings["degree"], settings["versus"]
    others = _excess_risks(settings["n"], settings["seed"], fitted.noise)
    wins = int(np.count_nonzero(others[:, degree] < others[:, versus]))
    yield View(
        {**fitted.metrics(degree), "rival": float(fitted.test[versus]), "wins": wins},
        fit_chart(fitted, degree, Series("rival", "rival", GRID, fitted.curves[versus])),
        risk_chart(fitted, degree, TOP_DEGREE),
        _tally(degree, versus, fitted.test, wins),
        fitted.x,
        fitted.y,
    )


def _tally(degree: int, versus: int, test: Array, wins: int) -> str:
    if degree == versus:
        return "The two degrees are the same, so neither can win."
    here = "beats" if test[degree] < test[versus] else "loses to"
    return f"Degree {degree} {here} degree {versus} here; it wins on {wins} of {REPEATS} other samples."


@cached()
def _excess_risks(n: int, seed: int, noise: float) -> Array:
    """(REPEATS, TOP_DEGREE + 1)"""
    signal_fits, error_fits = _factored(n, seed)
    return excess_risk(signal_fits.plus(noise, error_fits).predictions(), TARGETS["sine"](NODES))


@cached()
def _factored(n: int, seed: int) -> tuple[Fits, Fits]:
    x, errors = draw_batch(seed, n, REPEATS)
    return fit_all_degrees(x, np.stack([TARGETS["sine"](x), errors]), TOP_DEGREE, NODES).apart()


def experiment() -> Experiment:
    summary = "Repeat a comparison on 100 other samples"
    return Experiment("replicate", summary, KNOBS, METRICS | OWN_METRICS, run, ("versus",), printed=("rival", "wins"))
