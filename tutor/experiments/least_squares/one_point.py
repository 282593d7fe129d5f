"""Move or drop one training point, and see how far the fit follows.

The change is made either by the knobs `near`, `lift` and `edit`, or by dragging, whichever was used last.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import isnan, nan

import numpy as np

from tutor.core.edits import NO_EDITS, Edits
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Settings, Switch, evenly
from tutor.core.numbers import figure
from tutor.core.plots import floor, risk_by_degree
from tutor.core.points_knob import ON_A_CURVE, edits_of
from tutor.core.standard_knobs import DEGREE, NOISE, SEED, N
from tutor.core.view import Chart, Series, View
from tutor.experiments.editable import OF_THE_POINTS
from tutor.experiments.edited_view import with_points_shown
from tutor.experiments.regression import regression
from tutor.ml.editing import edited, point_numbers
from tutor.ml.evaluation.stability import distance
from tutor.ml.numerics.line_path import leverages
from tutor.ml.numerics.refit import refit
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.sample import Sample
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS
from tutor.ml.worlds.targets import TARGET

TOP_DEGREE = 12
NEAR = evenly("near", "the point nearest to this x is the one that is changed", 0, -1, 1, 0.1)
LIFT = evenly("lift", "how far a moved point goes up", 1, -2, 2, 0.25)
EDIT = Switch("edit", "whether the point is moved or dropped", "move", ("move", "drop"))
POINTS = replace(
    ON_A_CURVE,
    meaning="your edits, which stand in for near, lift and edit until one of those is turned",
    dropped_by=(NEAR.name, LIFT.name, EDIT.name, SEED.name),
)
METRICS = {
    "train": Metric("the training risk of the new fit, on the changed sample"),
    "test": Metric("the exact test risk of the new fit"),
    # For a constant, change = |lift| · leverage.
    "change": Metric("the root-mean-square distance between the old fit and the new", reveals=("leverage",)),
    "leverage": Metric(
        "the share of a rise of the point in hand, or else the changed one, that the fit follows at its x",
        reveals=("change",),
    ),
    **OF_THE_POINTS,
}


@dataclass(frozen=True, eq=False)
class ChangedSample:
    """A sample before and after some edits."""

    old: Sample
    new: Sample
    edits: Edits

    def row_of(self, number: int) -> int | None:
        """Find a point in the new sample."""
        return next(iter(np.flatnonzero(point_numbers(self.old.n, self.edits) == number).tolist()), None)

    @property
    def is_one_dropped(self) -> bool:
        return len(self.edits) == len(self.edits.removed) == 1


def run(settings: Settings) -> Iterator[View]:
    degree = settings["degree"]
    fitted = regression(settings, edits=NO_EDITS)
    drawn = fitted.risks.sample
    edits = edits_of(settings).within(drawn.n) or _by_the_knobs(drawn, settings)
    change = ChangedSample(drawn, edited(drawn, edits), edits)
    x, y = change.new.x[:, 0], change.new.y

    old = refit(fitted.x, fitted.y, degree)
    new = refit(x, y, TOP_DEGREE, GRID)
    train = rounded_to_zero(new.train)
    test = rounded_to_zero(new.excess(fitted.target)) + fitted.noise**2
    moved_by = float(distance(old.on_nodes[degree], new.on_nodes[degree]))
    in_hand = change.row_of(edits_of(settings).held)
    leverage = _leverage(change, in_hand, degree)
    series = (
        Series("data", "data", x, y),
        _marks(change),
        Series("rival", "old", GRID, fitted.curves[degree]),
        Series("fit", "new", GRID, new.elsewhere[degree]),
    )
    metrics = {"train": float(train[degree]), "test": float(test[degree]), "change": moved_by, "leverage": leverage}
    view = View(
        metrics=metrics | dict.fromkeys(OF_THE_POINTS, nan),
        picture=Chart("", X_AXIS, Y_AXIS, series),
        risks=risk_by_degree(train, test, degree, floor(fitted.noise**2)),
        coach=_coach(change.is_one_dropped and in_hand is None, moved_by, leverage),
        x=x,
        y=y,
        numbers=point_numbers(drawn.n, edits),
    )
    yield with_points_shown(view, settings)


def _by_the_knobs(drawn: Sample, settings: Settings) -> Edits:
    row = int(np.argmin(np.abs(drawn.x[:, 0] - settings["near"])))
    if settings["edit"] == "drop":
        return Edits(removed=(row + 1,))
    place = (float(drawn.x[row, 0]), float(drawn.y[row] + settings["lift"]))
    return Edits(moved=((row + 1, place),))


def _leverage(change: ChangedSample, in_hand: int | None, degree: int) -> float:
    """Give the leverage of the point in hand, or else of the only changed one. A dropped one's is what it had."""
    edits = change.edits
    if in_hand is None and change.is_one_dropped:
        return float(leverages(change.old.x[:, 0], degree)[edits.removed[0] - 1])
    if in_hand is None and len(edits) > 1:
        return nan
    only = edits.moved[0][0] if edits.moved else -1
    return float(leverages(change.new.x[:, 0], degree)[change.row_of(only) if in_hand is None else in_hand])


def _marks(change: ChangedSample) -> Series:
    """Mark the points that were put somewhere or, if there are none, those that were dropped."""
    edits = change.edits
    if not edits.moved and not edits.added:
        rows = [number - 1 for number in edits.removed]
        return Series("mark", "dropped", change.old.x[rows, 0], change.old.y[rows])
    numbers = point_numbers(change.old.n, edits)
    is_put = (numbers < 0) | np.isin(numbers, [number for number, _ in edits.moved])
    return Series("mark", "moved", change.new.x[is_put, 0], change.new.y[is_put])


def _coach(is_dropped: bool, moved_by: float, leverage: float) -> str:
    if is_dropped:
        return f"Without that one point, the curve as a whole moves by {figure(moved_by)}."
    if isnan(leverage):
        return f"Together, your edits move the curve as a whole by {figure(moved_by)}."
    return f"If this point rises by 1, the fit at its x rises by {figure(leverage)}."


def experiment() -> Experiment:
    return Experiment(
        name="one-point",
        summary="Move or drop one point, and watch the fit follow",
        knobs=(N.within(2, 1000), NOISE, DEGREE.within(0, TOP_DEGREE), NEAR, LIFT, EDIT, TARGET, POINTS, SEED),
        metrics=METRICS,
        run=run,
        featured=("near", "lift"),
        printed=("change",),
    )
