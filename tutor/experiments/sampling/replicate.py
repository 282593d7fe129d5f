"""A comparison of two degrees on one sample, repeated on a hundred others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch
from tutor.core.plots import level
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Chart, Grid, Role, Series, View
from tutor.experiments.charts import fit_chart, risk_chart
from tutor.experiments.regression import METRICS, Regression, regression
from tutor.experiments.reveals import also_revealing
from tutor.ml.numerics.arnoldi import Fits, fit_all_degrees
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.worlds.line import GRID, draw_batch
from tutor.ml.worlds.targets import TARGETS

TRUTH = TARGETS["sine"]
REPEATS = 100
LABS_IN_A_ROW = 10
TOP_DEGREE = 10
KNOBS = (
    N.within(TOP_DEGREE + 1, 500).starting_at(20),
    NOISE,
    DEGREE.within(0, TOP_DEGREE).starting_at(7),
    replace(DEGREE.within(0, TOP_DEGREE), name="versus", meaning="the degree to compare with"),
    Switch("show", "the picture: the outcome in each other lab, or this sample's two fits", "labs", ("labs", "fits")),
    SEED,
)
OWN_METRICS = {
    "rival": Metric("the test risk of degree `versus` on this sample", reveals=("test",)),
    "wins": Metric(f"on how many of {REPEATS} other samples the degree tests lower than `versus`"),
}

Outcome = tuple[str, Role]
WON: Outcome = ("●", "fit")
NOT_WON: Outcome = ("○", "ghost")
UNKNOWN: Outcome = ("?", "ghost")


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    versus = settings["versus"]
    fitted = regression(settings)
    others = _other_excess_risks(settings["n"], settings["seed"], fitted.noise)
    has_won = (others[:, degree] < others[:, versus]).tolist()
    wins = sum(has_won)
    picture: Chart | Grid
    if settings["show"] == "labs":
        picture = _labs(has_won, degree)
    else:
        picture = fit_chart(fitted, degree, Series("contender", "rival", GRID, fitted.curves[versus], shows="rival"))
    yield View(
        metrics={**fitted.metrics(degree), "rival": float(fitted.test[versus]), "wins": wins},
        picture=picture,
        risks=_risks(fitted, degree, versus),
        coach=_coach(degree, versus, fitted.test, wins if settings["show"] == "labs" else None),
        x=fitted.x,
        y=fitted.y,
    )


def run_for_risks(settings: Settings) -> Iterator[View]:
    """Give this sample's risks, without fitting the other labs' samples."""
    degree = settings["degree"]
    fitted = regression(settings)
    metrics = {"train": float(fitted.train[degree]), "test": float(fitted.test[degree])}
    yield View(metrics, Grid("", ()), _risks(fitted, degree, settings["versus"]), coach="")


def _risks(fitted: Regression, degree: int, versus: int) -> Chart:
    """Chart both risks, and the rival's test risk where the floor would be: the legend has no room for both."""
    chart = risk_chart(fitted, degree, TOP_DEGREE)
    rival = replace(level(fitted.test[versus], "rival"), shows="rival")
    return replace(chart, series=tuple(rival if series.role == "floor" else series for series in chart.series))


def _labs(has_won: Sequence[bool], degree: int) -> Grid:
    """Picture each lab's outcome. A lab keeps its place as the knobs turn."""
    outcomes = [WON if won else NOT_WON for won in has_won]
    awaited = _tally(f"{REPEATS} labs, yet to report", [UNKNOWN] * REPEATS)
    title = f"{REPEATS} labs: {WON[0]} where degree {degree} wins"
    return replace(_tally(title, outcomes), shows=("wins",), stand_in=awaited)


def _tally(title: str, outcomes: Sequence[Outcome]) -> Grid:
    rows = tuple(tuple(outcomes[start : start + LABS_IN_A_ROW]) for start in range(0, REPEATS, LABS_IN_A_ROW))
    return Grid(title, rows, is_tally=True)


def _coach(degree: int, versus: int, test: Array, wins: int | None) -> str:
    """Say which degree wins here and, if the other labs are in the picture, in how many of those."""
    if degree == versus:
        return "The two degrees are the same, so neither can win."
    here = "beats" if test[degree] < test[versus] else "loses to"
    if wins is None:
        return f"Degree {degree} {here} degree {versus} on this sample."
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
        run_for_risks=run_for_risks,
        featured=("versus",),
        printed=("rival", "wins"),
    )
