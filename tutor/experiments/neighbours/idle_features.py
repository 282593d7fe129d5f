"""Nearest neighbours among two features that settle the class, and others that have nothing to do with it."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from tutor.core.experiment import Experiment
from tutor.core.knobs import Dial, Knob, Settings
from tutor.core.plots import with_breaks
from tutor.core.standard_knobs import one_two_five
from tutor.core.view import Array, Axis, Chart, Series
from tutor.experiments.general.worlds import WorldChoice
from tutor.experiments.neighbours.voting import neighbours_in
from tutor.ml.path import SizePath
from tutor.ml.sample import Flags, Sample
from tutor.ml.world import World
from tutor.ml.worlds.many_features import ManyFeatures
from tutor.ml.worlds.shapes import SHAPES

MOST_IDLE = 30
IDLE = Dial("idle", "how many further features are pure chance", 2, (0, 1, 2, 3, 4, 6, 8, 10, 15, 20, 25, MOST_IDLE))
SCALE = Dial("scale", "how far the idle features range, if the others range from −1 to 1", 1.0, one_two_five(-2, 2))
QUARTERS = SHAPES["xor"]
ASKED_AT = (0.45, -0.45)  # x1 and x2 of the fresh point whose neighbours are pictured
CLASS_ONE = Series(
    "band", "truly 1", x=np.array([-1.0, 0, 0, 1]), y=np.array([0.0, 0, -1, -1]), top=np.array([1.0, 1, 0, 0])
)


@dataclass(frozen=True)
class IdleWorld(ManyFeatures):
    """The class is that of `xor` at (x1, x2). All features are uniform and independent."""

    idle: int
    scale: float

    def inputs(self, count: int, luck: np.random.Generator) -> Array:
        x = luck.uniform(-1, 1, (count, 2 + MOST_IDLE))  # all are drawn, so that adding one leaves the others alone
        return np.column_stack([x[:, :2], self.scale * x[:, 2 : 2 + self.idle]])

    def clean(self, x: Array) -> Flags:
        return QUARTERS.clean(x)

    def remark(self, sample: Sample) -> str:
        is_swamped = self.idle * self.scale**2 > 2  # what x1 and x2 add to a mean squared distance, in like units
        swamped = "The idle features now have more say in who is nearest than x1 and x2 have."
        return super().remark(sample) or (swamped if is_swamped else "")

    def picture(self, path: SizePath, index: int) -> Chart:
        """Chart x1 and x2 of a fresh point, and of the points that vote on it."""
        sample = path.sample
        fresh = np.concatenate([ASKED_AT, sample.probes[0, 2:]])
        order = np.linalg.norm(sample.x - fresh, axis=1).argsort(stable=True)
        voters = order[: int(path.sizes[index])]
        places = sample.x[voters, :2]
        labels = sample.y[voters]
        series = (
            Series("class0", "0", *places[labels == 0].T),
            Series("class1", "1", *places[labels == 1].T),
            Series("mark", "fresh", fresh[:1], fresh[1:2]),
            CLASS_ONE,
            Series("fit", "", *_spokes(fresh[:2], places)),
        )
        return Chart("", Axis("x1", -1, 1), Axis("x2", -1, 1, is_fixed=True), series)


def _spokes(hub: Array, ends: Array) -> tuple[Array, Array]:
    """Give the two coordinates along separate lines from one point to each of some others (count, 2)."""
    lines = np.stack([np.broadcast_to(hub, ends.shape), ends], axis=1)
    return with_breaks(lines[..., 0]), with_breaks(lines[..., 1])


class WithIdleFeatures(WorldChoice):
    def knobs(self, kind: Settings) -> tuple[Knob, ...]:
        return IDLE, SCALE

    def world(self, settings: Settings) -> World:
        return IdleWorld(settings["noise"], settings["seed"], idle=settings["idle"], scale=settings["scale"])


@cache
def experiment() -> Experiment:
    built = neighbours_in(WithIdleFeatures(), "idle-features", "Give the neighbours features that say nothing")
    return replace(built, featured=("idle",))
