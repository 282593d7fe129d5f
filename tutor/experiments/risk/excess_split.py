"""One fit's excess risk, split into what its class costs and what its sample costs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.plots import risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Array, Axis, Series, View
from tutor.experiments.charts import fit_chart
from tutor.experiments.regression import METRICS, regression
from tutor.ml.numerics.quadrature import NODES, best_in_class
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.line import GRID
from tutor.ml.worlds.targets import TARGET, Target

TOP_DEGREE = 12
RISK_AXIS = Axis("risk", 0.001, 1, log=True)


def coach(metrics: Mapping[str, float]) -> str:
    if metrics["excess"] == 0:
        return "No excess risk: the class holds the truth, and the fit has found it."
    if metrics["approx"] == 0:
        return "The class holds the truth, so all of the excess risk is estimation error."
    if metrics["approx"] > metrics["estimation"]:
        return "Most of the excess risk is approximation error: more data won't remove it."
    return "Most of the excess risk is estimation error: enough data would remove that."


@cached(2)
def _best_curves(target: Target) -> Array:
    return best_in_class(target(NODES), TOP_DEGREE, GRID)


def run(settings: Settings) -> Iterator[View]:
    fitted, degree = regression(settings), settings["degree"]
    degrees, shown, metrics = np.arange(TOP_DEGREE + 1.0), slice(TOP_DEGREE + 1), fitted.metrics(degree)
    approx = Series("bias", "approx", degrees, fitted.approx[shown])
    estimation = Series("variance", "estim.", degrees, rounded_to_zero(fitted.excess - fitted.approx)[shown])
    risks = risk_by_degree(fitted.train[shown], fitted.test[shown], degree, approx, estimation, axis=RISK_AXIS)
    picture = fit_chart(fitted, degree, Series("rival", "best", GRID, _best_curves(fitted.target)[degree]))
    yield View(metrics, picture, replace(risks, title=""), coach(metrics), fitted.x, fitted.y)


def experiment() -> Experiment:
    knobs = (N, NOISE, DEGREE.within(0, TOP_DEGREE), TARGET, SEED)
    summary = "Split excess risk into approximation and estimation"
    return Experiment("excess-split", summary, knobs, METRICS, run, printed=("approx", "estimation"))
