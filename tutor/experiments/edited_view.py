"""What a view gains while points are edited: the point in hand, the unedited fit, and the metrics of both."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from tutor.core.cache import Cache, cached
from tutor.core.edits import NO_EDITS, UNEDITED
from tutor.core.experiment import Experiment
from tutor.core.gradual import paced
from tutor.core.knobs import Settings
from tutor.core.plots import with_breaks
from tutor.core.points_knob import POINTS, edits_of
from tutor.core.view import Array, Chart, Series, View
from tutor.experiments.general.pairing import Situation
from tutor.ml.editing import point_numbers
from tutor.ml.evaluation.influence import lifted_fit, pull_of, shift_between
from tutor.ml.evaluation.risk import NEARLY_DONE, size_risks
from tutor.ml.loss import decide
from tutor.ml.model import Model
from tutor.ml.path import SizePath
from tutor.ml.world import World


def edited_views(
    views: Iterator[View],
    experiment: Experiment,
    situation: Callable[[Settings], Situation],
    settings: Settings,
    y_unit: float,
) -> Iterator[View]:
    """Add all of that to each view of an edited sample."""
    for view in views:
        for shown in _with_unedited_fit(with_points_shown(view, settings), experiment, settings):
            yield from _with_fit_measured(shown, situation(settings), settings, y_unit)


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


def _with_unedited_fit(view: View, experiment: Experiment, settings: Settings) -> Iterator[View]:
    """Draw the fit as it would be with no edits, faintly. Only a final view waits for a slow one."""
    picture = view.picture
    if not view.metrics["edited"] or not isinstance(picture, Chart) or not picture.shows_sample:
        yield view
        return
    unedited = _unedited_fit(experiment, tuple({**settings, POINTS: UNEDITED}.items()))
    while not unedited.advance() and view.done == 1:
        yield replace(view, done=NEARLY_DONE)
    yield replace(view, picture=replace(picture, series=(*picture.series, *unedited.curves)))


def _with_fit_measured(view: View, now: Situation, settings: Settings, y_unit: float) -> Iterator[View]:
    """Work out how far the fit has moved, and the pull of the point in hand. Slow refits yield rough views first."""
    unmeasured = replace(view, metrics={**view.metrics, "shift": np.nan}, done=min(view.done, NEARLY_DONE))
    if view.done < 1:
        yield unmeasured
        return
    metrics = dict(view.metrics)
    errors = dict(view.errors)
    fit = deque(size_risks(now.model, now.world, now.n, now.sizes, first=now.size), maxlen=1)[0].fit_of(now.size)
    if metrics["edited"]:
        unedited = _fit_to(now.model, now.world.edited(NO_EDITS), now.n, now.size)
        for _ in paced(unedited.slow_work()):
            yield unmeasured
        shift, error = shift_between(now.world, (unedited, 0), fit)
        metrics["shift"] = y_unit * shift
        if error:
            errors["shift"] = y_unit * error
    if "leverage" in metrics and (row := view.row_of(edits_of(settings).held)) is not None:
        if fit[0].is_slow_to_fit():
            for _ in paced(lifted_fit(now.model, fit, row).work()):
                yield unmeasured
        residual, metrics["leverage"] = pull_of(now.model, fit, row)
        metrics["residual"] = y_unit * residual
    yield replace(view, metrics=metrics, errors=errors)


@cached()
def _fit_to(model: Model, world: World, n: int, size: float) -> SizePath:
    return model.path(world.sample(n), (size,))


@cached()
def _second_cache() -> Cache:
    """Give the unedited sample a cache of its own, since most results are kept for one sample only."""
    return Cache()


class _UneditedFit:
    """A run of the experiment with no edits, which goes on until its picture has a finished fit."""

    def __init__(self, views: Iterator[View]) -> None:
        self._views = views
        self.curves: list[Series] = []  # that fit, drawn faintly

    def advance(self) -> bool:
        """Run on, and say whether that is the end. It stops short at each view of a fit that is being trained."""
        with _second_cache().in_use():
            for view in self._views:
                if view.is_fit_rough:
                    return False
                if isinstance(view.picture, Chart) and (fits := _fits_in(view.picture)):
                    self.curves = [replace(fit, role="ghost", label="", shows=fit.shows or "fit") for fit in fits]
                    break
        self._views = iter(())
        return True


@cached()
def _unedited_fit(experiment: Experiment, settings: tuple[tuple[str, Any], ...]) -> _UneditedFit:
    with _second_cache().in_use():
        return _UneditedFit(iter(experiment.run(dict(settings))))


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
