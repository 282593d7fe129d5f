"""Points that are uniform in a ball of many dimensions, and how far the nearest is from its centre."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from tutor.core.experiment import Experiment, Metric
from tutor.core.knobs import Dial, Knob, Settings
from tutor.core.view import Array, Axis, Chart, Series
from tutor.experiments.general.worlds import WorldChoice
from tutor.experiments.neighbours.voting import neighbours_in
from tutor.ml.path import SizePath
from tutor.ml.sample import Flags
from tutor.ml.topics.neighbours import median_nearest
from tutor.ml.world import World
from tutor.ml.worlds.many_features import METRICS, ManyFeatures

MOST_DIMENSIONS = 50
DIMENSIONS = Dial("dimensions", "how many features a point has", 2, (*range(2, 13), 15, 20, 30, 40, MOST_DIMENSIONS))
OWN_METRICS = {
    "nearest": Metric("the distance from the centre to the nearest point of this sample"),
    "median": Metric("the median of that distance, over all samples"),
}
_ANGLES = np.linspace(0, 2 * np.pi, 49)


@dataclass(frozen=True)
class BallWorld(ManyFeatures):
    """The unit ball, whose half with x1 > 0 is class 1."""

    dimensions: int

    @property
    def metrics(self) -> Mapping[str, Metric]:
        return METRICS | OWN_METRICS

    def inputs(self, count: int, luck: np.random.Generator) -> Array:
        """Give each point a direction and a distance, which only grows as dimensions are added."""
        normals = luck.standard_normal((count, 2 + MOST_DIMENSIONS))
        share_within = np.exp(-(normals[:, 0] ** 2 + normals[:, 1] ** 2) / 2)  # uniform on [0, 1]
        directions = normals[:, 2 : 2 + self.dimensions]
        stretch = share_within ** (1 / self.dimensions) / np.linalg.norm(directions, axis=1)
        return np.asarray(directions * stretch[:, None])

    def clean(self, x: Array) -> Flags:
        return x[:, 0] > 0

    def measure(self, path: SizePath, index: int) -> Mapping[str, float]:
        return {
            **super().measure(path, index),
            "nearest": float(np.linalg.norm(path.sample.x, axis=1).min()),
            "median": median_nearest(path.sample.n, self.dimensions),
        }

    def picture(self, path: SizePath, index: int) -> Chart:
        """Chart each point at its true distance from the centre, in the direction of its x1 and x2."""
        x = path.sample.x
        distances = np.linalg.norm(x, axis=1)
        angles = np.arctan2(x[:, 1], x[:, 0])
        series = (
            Series("data", "data", *_flat(distances, angles)),
            Series("mark", "centre", np.zeros(1), np.zeros(1)),
            Series("fit", "nearest", *_flat(distances.min(), _ANGLES), shows="nearest"),
        )
        return Chart("", Axis("", -1.5, 1.5, ticks=(-1, 0, 1)), Axis("", -1, 1, ticks=(-1, 0, 1)), series)


def _flat(distances: Array, angles: Array) -> tuple[Array, Array]:
    return distances * np.cos(angles), distances * np.sin(angles)


class InABall(WorldChoice):
    def knobs(self, kind: Settings) -> tuple[Knob, ...]:
        return (DIMENSIONS,)

    def world(self, settings: Settings) -> World:
        return BallWorld(settings["noise"], settings["seed"], dimensions=settings["dimensions"])


@cache
def experiment() -> Experiment:
    built = neighbours_in(InABall(), "ball", "Look for a near neighbour in many dimensions")
    return replace(built, printed=("nearest", "median"))
