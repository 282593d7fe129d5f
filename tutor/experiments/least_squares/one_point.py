"""Move or drop one training point, and see how far the fit follows."""

from collections.abc import Iterator

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch, evenly
from tutor.core.numbers import figure
from tutor.core.plots import floor, risk_by_degree
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Chart, Series, View
from tutor.experiments.regression import regression
from tutor.ml.evaluation.stability import distance, leverages
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS
from tutor.ml.worlds.targets import TARGET

TOP_DEGREE = 12
NEAR = evenly("near", "the point nearest to this x is the one that is changed", 0, -1, 1, 0.1)
LIFT = evenly("lift", "how far a moved point goes up", 1, -2, 2, 0.25)
EDIT = Switch("edit", "whether the point is moved or dropped", "move", ("move", "drop"))
METRICS = {
    "train": Metric("the training risk of the new fit, on the changed sample"),
    "test": Metric("the exact test risk of the new fit"),
    "change": Metric("the root-mean-square distance between the old fit and the new"),
    "leverage": Metric("the share of any move of this point that the fit follows, at the point's own x"),
}


def coach(is_dropped: bool, change: float, leverage: float) -> str:
    if is_dropped:
        return f"Without that one point, the curve as a whole moves by {figure(change)}."
    return f"If this point rises by 1, the fit at its x rises by {figure(leverage)}."


def run(settings: Settings) -> Iterator[View]:
    fitted, degree, is_dropped = regression(settings), settings["degree"], settings["edit"] == "drop"
    x, y, point = fitted.x, fitted.y.copy(), [int(np.argmin(np.abs(fitted.x - settings["near"])))]
    if not is_dropped:
        y[point] += settings["lift"]
    mark = Series("mark", "dropped" if is_dropped else "moved", x[point], y[point])
    if is_dropped:
        x, y = np.delete(x, point), np.delete(y, point)
    old, new = refit(fitted.x, fitted.y, degree), refit(x, y, TOP_DEGREE, GRID)
    train, test = rounded_to_zero(new.train), rounded_to_zero(new.excess(fitted.target)) + fitted.noise**2
    change = float(distance(old.on_nodes[degree], new.on_nodes[degree]))
    leverage = float(leverages(fitted.x, degree)[point[0]])
    curves = Series("rival", "old", GRID, fitted.curves[degree]), Series("fit", "new", GRID, new.elsewhere[degree])
    yield View(
        {"train": float(train[degree]), "test": float(test[degree]), "change": change, "leverage": leverage},
        Chart("", X_AXIS, Y_AXIS, (Series("data", "data", x, y), mark, *curves)),
        risk_by_degree(train, test, degree, floor(fitted.noise**2)),
        coach(is_dropped, change, leverage),
        x,
        y,
    )


def experiment() -> Experiment:
    knobs = (N.within(2, 1000), NOISE, DEGREE.within(0, TOP_DEGREE), NEAR, LIFT, EDIT, TARGET, SEED)
    summary = "Move or drop one point, and watch the fit follow"
    return Experiment("one-point", summary, knobs, METRICS, run, featured=("near", "lift"), printed=("change",))
