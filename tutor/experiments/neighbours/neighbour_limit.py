"""Nearest neighbours in the plane, beside the test risk that they would have with endless data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Knob, Settings, Switch
from tutor.core.view import Array, Axis, Chart, Regions, Series, View
from tutor.experiments.general.worlds import WorldChoice
from tutor.experiments.neighbours.voting import neighbours_in
from tutor.ml.models.knn import NearestNeighbours
from tutor.ml.path import SizePath
from tutor.ml.topics.neighbours import limiting_risk
from tutor.ml.world import World
from tutor.ml.worlds.plane import PLANE_TARGETS, REGION_COLUMNS, REGION_ROWS, PlaneWorld
from tutor.ml.worlds.shapes import SHAPES

TARGET = Switch("target", "the shape of the two classes", "circle", PLANE_TARGETS)
SHOW = Switch("show", "whether the picture closes in on one spot as n grows", "whole", ("whole", "close-up"))
LIMIT = Metric("the test risk that this k tends to as n grows")
SPOT = 0.35  # both coordinates of the place that a close-up closes in on: well inside the circle, and a blob's centre
MOST_IN_VIEW = 60  # points, if they are uniform; more are speckle at 80x24


@dataclass(frozen=True)
class CloseUp(PlaneWorld):
    """The same world, of which only a square that holds a few dozen points is pictured."""

    ends: tuple[float, float] = (-1.0, 1.0)  # of either axis

    def picture(self, path: SizePath, index: int) -> Chart:
        low, high = self.ends
        x, y = path.sample.x, path.sample.y
        is_in_view = ((low <= x) & (x <= high)).all(axis=1)
        series = [
            Series("class0", "0", *x[is_in_view & (y == 0)].T),
            Series("class1", "1", *x[is_in_view & (y == 1)].T),
        ]
        if (low, high) == (-1, 1):  # any closer, and it would be only arrows at the edge
            series.append(Series("truth", "truth", *SHAPES[self.target].boundary()))
        across, up = np.meshgrid(_centres(low, high, REGION_COLUMNS), _centres(low, high, REGION_ROWS))
        votes = path.predict_one(index, np.column_stack([across.ravel(), up.ravel()])).reshape(across.shape)
        return Chart("", Axis("x1", low, high), Axis("x2", low, high, is_fixed=True), tuple(series), Regions(votes))


def window(n: int) -> tuple[float, float]:
    """Give the two ends of either axis of a close-up. It halves each time that n grows fourfold."""
    share = 1.0
    while n * share**2 > MOST_IN_VIEW:
        share /= 2
    return SPOT * (1 - share) - share, SPOT * (1 - share) + share


def _centres(low: float, high: float, count: int) -> Array:
    return low + (high - low) * (np.arange(count) + 0.5) / count


class InThePlane(WorldChoice):
    def knobs(self, kind: Settings) -> tuple[Knob, ...]:
        return TARGET, SHOW

    def world(self, settings: Settings) -> World:
        if settings["show"] == "close-up":
            return CloseUp(settings["target"], settings["noise"], settings["seed"], ends=window(settings["n"]))
        return PlaneWorld(settings["target"], settings["noise"], settings["seed"])


def _with_limit(run: Callable[[Settings], Iterator[View]], settings: Settings) -> Iterator[View]:
    """Add the limit to each view, as a number and as a line."""
    limit = limiting_risk(settings["k"], settings["noise"])
    for view in run(settings):
        risks = replace(view.risks, series=(_limits_along_k(settings["noise"]), *view.risks.series))
        yield replace(view, metrics={**view.metrics, "limit": limit}, risks=risks)


@cached()
def _limits_along_k(noise: float) -> Series:
    ks = NearestNeighbours.size.stops
    limits = [limiting_risk(k, noise) for k in ks]
    return Series("level", "limit", np.array(ks, dtype=float), np.array(limits), shows="limit")


@cache
def experiment() -> Experiment:
    built = neighbours_in(InThePlane(), "neighbour-limit", "See what endless data would do for k neighbours")
    return replace(
        built,
        metrics={**built.metrics, "limit": LIMIT},
        run=partial(_with_limit, built.run),
        run_for_risks=partial(_with_limit, built.run_for_risks or built.run),
        featured=(),
        printed=("limit",),
    )
