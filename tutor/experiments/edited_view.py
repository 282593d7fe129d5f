"""What a view gains while points are edited: the point in hand, the unedited fit, and the metrics of both."""

from collections import deque
from dataclasses import replace
from typing import Any

import numpy as np

from tutor.core.cache import Cache, cached
from tutor.core.edits import NO_EDITS, UNEDITED
from tutor.core.experiment import Experiment
from tutor.core.knobs import Settings
from tutor.core.plots import with_breaks
from tutor.core.points_knob import POINTS, edits_of
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.general.pairing import Situation
from tutor.ml.editing import point_numbers
from tutor.ml.evaluation.influence import Fit, pull_of, shift_between
from tutor.ml.evaluation.risk import size_risks
from tutor.ml.loss import decide
from tutor.ml.model import Model
from tutor.ml.world import World


def with_points_shown(view: View, settings: Settings) -> View:
    """Number the points, count the edits, and mark the point in hand."""
    edits = edits_of(settings)
    if view.numbers is None:
        view = replace(view, numbers=point_numbers(settings["n"], edits))
    metrics = {**view.metrics, "edited": len(edits.within(settings["n"]))}
    picture = view.picture
    if (row := view.row_of(edits.held)) is not None:
        x, y = view.places[row]
        metrics |= {"point_x": float(x), "point_y": float(y)}
        if isinstance(picture, Chart) and picture.shows_sample:
            is_hollow = view.x.ndim == 2 and view.y[row] == 0
            hand = Series("hand0" if is_hollow else "hand", "", np.array([x]), np.array([y]), shows="data")
            picture = replace(picture, series=(*picture.series, hand))
    return replace(view, metrics=metrics, picture=picture)


def with_unedited_fit(view: View, experiment: Experiment, settings: Settings) -> View:
    """Draw the fit as it would be with no edits, faintly."""
    picture = view.picture
    if not view.metrics["edited"] or not isinstance(picture, Chart) or not picture.shows_sample:
        return view
    faint = _unedited_fit(experiment, tuple({**settings, POINTS: UNEDITED}.items()))
    return replace(view, picture=replace(picture, series=(*picture.series, *faint)))


def with_fit_measured(view: View, now: Situation, settings: Settings, y_unit: float) -> View:
    """Work out how far the fit has moved, and the pull of the point in hand."""
    if view.done < 1:
        return replace(view, metrics={**view.metrics, "shift": np.nan})
    metrics, errors = dict(view.metrics), dict(view.errors)
    fit = deque(size_risks(now.model, now.world, now.n, now.sizes, first=now.size), maxlen=1)[0].fit_of(now.size)
    if metrics["edited"]:
        unedited = _fit_to(now.model, now.world.edited(NO_EDITS), now.n, now.size)
        shift, error = shift_between(now.world, unedited, fit)
        metrics["shift"] = y_unit * shift
        if error:
            errors["shift"] = y_unit * error
    if "leverage" in metrics and (row := view.row_of(edits_of(settings).held)) is not None:
        residual, metrics["leverage"] = pull_of(now.model, fit, row)
        metrics["residual"] = y_unit * residual
    return replace(view, metrics=metrics, errors=errors)


@cached()
def _fit_to(model: Model, world: World, n: int, size: float) -> Fit:
    return model.path(world.sample(n), (size,)), 0


@cached()
def _second_cache() -> Cache:
    """Give the unedited sample a cache of its own, since most results are kept for one sample only."""
    return Cache()


@cached()
def _unedited_fit(experiment: Experiment, settings: tuple[tuple[str, Any], ...]) -> list[Series]:
    """Run the experiment with no edits until its picture has a fit, and give that as faint curves."""
    with _second_cache().in_use():
        for view in experiment.run(dict(settings)):
            if isinstance(view.picture, Chart) and (curves := _fits_in(view.picture)):
                return [replace(curve, role="ghost", label="", shows=curve.shows or "fit") for curve in curves]
    return []


def _fits_in(chart: Chart) -> list[Series]:
    if chart.regions:
        return [_boundary(chart, decide(chart.regions.votes))]
    return [series for series in chart.series if series.role == "fit" and np.isfinite(series.y).any()]


def _boundary(chart: Chart, classes: Array) -> Series:
    """Draw each side that two cells of unlike class share."""
    across = np.linspace(chart.x.low, chart.x.high, classes.shape[1] + 1)
    up = np.linspace(chart.y.low, chart.y.high, classes.shape[0] + 1)
    beside_rows, beside_columns = np.nonzero(np.diff(classes, axis=1))
    above_rows, above_columns = np.nonzero(np.diff(classes, axis=0))
    same = np.array([1, 1])
    both = np.array([0, 1])
    columns = np.vstack([beside_columns[:, None] + same, above_columns[:, None] + both])
    rows = np.vstack([beside_rows[:, None] + both, above_rows[:, None] + same])
    return Series("fit", "", with_breaks(across[columns]), with_breaks(up[rows]))
