"""Learning without labels: estimate where the points fall."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.coach import Ranking
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, evenly
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Chart, Series, View
from tutor.experiments.general.panel_parts import best_metrics
from tutor.experiments.regression import TOP_DEGREE
from tutor.experiments.reveals import with_risk_identities
from tutor.ml.topics.density import draw_points, estimate_coefficients, risks, series, true_coefficients
from tutor.ml.worlds.line import GRID

KNOBS = (
    N.within(1, 10_000).starting_at(100),
    replace(NOISE.within(0, 0.5).starting_at(0.05), meaning="the standard deviation of the jitter in each point"),
    replace(DEGREE.starting_at(4), meaning="the number of cosine waves added to a constant"),
    evenly("z", "where the density is read off", -0.55, -1, 1, 0.05),
    SEED,
)
_OWN_METRICS = {
    "train": Metric("the training risk: the mean of (∫f²) − 2f(z) on the sample"),
    "test": Metric("the test risk: the exact expectation of (∫f²) − 2f(z) on a fresh point"),
    "lowest": Metric("the risk of the true density p, jitter included: −∫p²", reveals=("floor",)),
    "excess": Metric("test − lowest, which is ∫(f − p)²", reveals=("test",)),
    "estimate": Metric("the estimated density at z", reveals=("fit",)),
    "truth": Metric("the true density at z, jitter included"),
    "mean": Metric("the mean of the sample"),
    **best_metrics("degree"),
}
METRICS = with_risk_identities(_OWN_METRICS, floor="lowest")
DENSITY_AXIS = Axis("density", -0.5, 1.75, ticks=(0, 1))
RISK_AXIS = Axis("risk", -1.2, -0.4)
CLOSE_RISKS = 0.02
PILES = 16  # across the picture


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    z = np.array([settings["z"]])
    points, estimated, true = _sample(settings["n"], settings["noise"], settings["seed"])
    train, test = risks(estimated, true)
    lowest = -float(true @ true)
    kept = estimated[: degree + 1]
    estimate = series(kept, z)
    metrics = {
        "train": float(train[degree]),
        "test": float(test[degree]),
        "lowest": lowest,
        "excess": float(np.sum((kept - true[: degree + 1]) ** 2) + np.sum(true[degree + 1 :] ** 2)),
        "estimate": float(estimate[0]),
        "truth": float(series(true, z)[0]),
        "mean": float(points.mean()),
        "best_degree": int(test.argmin()),
        "best_test": float(test.min()),
    }
    drawn = (
        Series("data", "data", points, _piled(points)),
        Series("fit", "fit", GRID, series(kept, GRID)),
        Series("truth", "truth", GRID, series(true, GRID)),
        Series("mark", "at z", z, estimate, shows="estimate"),
    )
    view = View(
        metrics,
        Chart("", Axis("z", -1, 1), DENSITY_AXIS, drawn),
        risk_by_degree(train, test, degree, replace(floor(lowest, "lowest"), shows="lowest"), axis=RISK_AXIS),
        "",
        points,
    )
    degrees = tuple(range(test.size))
    ranking = Ranking(knob="degree", sizes=degrees, here=degree, excess=test - lowest, floor=lowest, margin=CLOSE_RISKS)
    yield view.judged_by(ranking)


def _piled(points: Array) -> Array:
    """Give the points heights that stack them into a histogram, on the scale of a density."""
    width = 2 / PILES
    piles = np.minimum((points + 1) // width, PILES - 1)
    heights = np.empty(points.size)
    for pile in range(PILES):
        members = np.flatnonzero(piles == pile)
        heights[members] = (np.arange(members.size) + 0.5) / (points.size * width)
    return heights


@cached()
def _sample(n: int, noise: float, seed: int) -> tuple[Array, Array, Array]:
    points = draw_points(seed, n, noise)
    return points, estimate_coefficients(points, TOP_DEGREE), true_coefficients(noise)


def experiment() -> Experiment:
    summary = "Estimate a density from unlabelled points"
    return Experiment("density", summary, KNOBS, METRICS, run, featured=("z",), printed=("estimate",))
