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
from tutor.ml.evaluation.stability import distance
from tutor.ml.numerics.line_path import leverages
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
    # For a constant, change = |lift| · leverage.
    "change": Metric("the root-mean-square distance between the old fit and the new", reveals=("leverage",)),
    "leverage": Metric(
        "the share of any move of this point that the fit follows, at the point's own x", reveals=("change",)
    ),
}


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    is_dropped = settings["edit"] == "drop"
    fitted = regression(settings)
    point = int(np.argmin(np.abs(fitted.x - settings["near"])))
    if is_dropped:
        x = np.delete(fitted.x, point)
        y = np.delete(fitted.y, point)
        mark = Series("mark", "dropped", fitted.x[[point]], fitted.y[[point]])
    else:
        x = fitted.x
        y = fitted.y.copy()
        y[point] += settings["lift"]
        mark = Series("mark", "moved", x[[point]], y[[point]])

    old = refit(fitted.x, fitted.y, degree)
    new = refit(x, y, TOP_DEGREE, GRID)
    train = rounded_to_zero(new.train)
    test = rounded_to_zero(new.excess(fitted.target)) + fitted.noise**2
    change = float(distance(old.on_nodes[degree], new.on_nodes[degree]))
    leverage = float(leverages(fitted.x, degree)[point])
    series = (
        Series("data", "data", x, y),
        mark,
        Series("rival", "old", GRID, fitted.curves[degree]),
        Series("fit", "new", GRID, new.elsewhere[degree]),
    )
    yield View(
        metrics={"train": float(train[degree]), "test": float(test[degree]), "change": change, "leverage": leverage},
        picture=Chart("", X_AXIS, Y_AXIS, series),
        risks=risk_by_degree(train, test, degree, floor(fitted.noise**2)),
        coach=_coach(is_dropped, change, leverage),
        x=x,
        y=y,
    )


def _coach(is_dropped: bool, change: float, leverage: float) -> str:
    if is_dropped:
        return f"Without that one point, the curve as a whole moves by {figure(change)}."
    return f"If this point rises by 1, the fit at its x rises by {figure(leverage)}."


def experiment() -> Experiment:
    return Experiment(
        name="one-point",
        summary="Move or drop one point, and watch the fit follow",
        knobs=(N.within(2, 1000), NOISE, DEGREE.within(0, TOP_DEGREE), NEAR, LIFT, EDIT, TARGET, SEED),
        metrics=METRICS,
        run=run,
        featured=("near", "lift"),
        printed=("change",),
    )
