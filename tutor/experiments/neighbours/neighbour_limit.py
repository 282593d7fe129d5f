"""Nearest neighbours in the plane, beside the test risk that they would have with endless data."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Knob, Settings, Switch
from tutor.core.view import Series, View
from tutor.experiments.general.worlds import WorldChoice
from tutor.experiments.neighbours.voting import neighbours_in
from tutor.ml.models.knn import NearestNeighbours
from tutor.ml.topics.neighbours import limiting_risk
from tutor.ml.world import World
from tutor.ml.worlds.plane import PLANE_TARGETS, PlaneWorld

TARGET = Switch("target", "the shape of the two classes", "circle", PLANE_TARGETS)
LIMIT = Metric("the test risk that this k tends to as n grows")


class InThePlane(WorldChoice):
    def knobs(self, kind: Settings) -> tuple[Knob, ...]:
        return (TARGET,)

    def world(self, settings: Settings) -> World:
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
