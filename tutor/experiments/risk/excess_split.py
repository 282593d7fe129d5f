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
from tutor.experiments.editable import editable
from tutor.experiments.regression import METRICS, regression, situation_of
from tutor.experiments.reveals import also_revealing
from tutor.ml.numerics.quadrature import NODES, best_in_class
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.line import GRID
from tutor.ml.worlds.targets import TARGET, Target

TOP_DEGREE = 12
RISK_AXIS = Axis("risk", 0.001, 1, log=True)


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    fitted = regression(settings)
    metrics = fitted.metrics(degree)
    best = Series("rival", "best", GRID, _best_curves(fitted.target)[degree], shows="truth")

    charted = slice(TOP_DEGREE + 1)
    degrees = np.arange(TOP_DEGREE + 1.0)
    estimation = rounded_to_zero(fitted.excess - fitted.approx)
    parts = (
        Series("bias", "approx", degrees, fitted.approx[charted], shows="approx"),
        Series("variance", "estim.", degrees, estimation[charted], shows="estimation"),
    )
    risks = risk_by_degree(fitted.train[charted], fitted.test[charted], degree, *parts, axis=RISK_AXIS)
    yield View(
        metrics=metrics,
        picture=fit_chart(fitted, degree, best),
        risks=replace(risks, title=""),  # the legend needs the room
        coach=_coach(metrics),
        x=fitted.x,
        y=fitted.y,
    )


@cached(2)
def _best_curves(target: Target) -> Array:
    """Evaluate the best polynomial of each degree at GRID."""
    return best_in_class(target(NODES), TOP_DEGREE, GRID)


def _coach(metrics: Mapping[str, float]) -> str:
    if metrics["excess"] == 0:
        return "No excess risk: the class holds the truth, and the fit has found it."
    if metrics["approx"] == 0:
        return "The class holds the truth, so all of the excess risk is estimation error."
    if metrics["approx"] > metrics["estimation"]:
        return "Most of the excess risk is approximation error: more data won't remove it."
    return "Most of the excess risk is estimation error: enough data would remove that."


def experiment() -> Experiment:
    built = Experiment(
        name="excess-split",
        summary="Split excess risk into approximation and estimation",
        knobs=(N, NOISE, DEGREE.within(0, TOP_DEGREE), TARGET, SEED),
        metrics=also_revealing(METRICS, approx=("bias",), estimation=("variance",)),
        run=run,
        printed=("approx", "estimation"),
    )
    return editable(built, situation_of)
