"""Two classes with many features. As in the plane, x has a clean label, which is flipped with chance `noise`.

No lattice can fill so many dimensions, so the share of x on which a rule is astray is counted on random inputs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.experiment import Metric
from tutor.core.view import Array
from tutor.ml.loss import ZERO_ONE
from tutor.ml.path import SizePath
from tutor.ml.sample import Flags, Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.world import Estimate, World
from tutor.ml.worlds import plane

TEST_POINTS = 3000
ACCURACY = 0.02  # over two standard errors, whatever the rule
METRICS = {
    **plane.METRICS,
    "test": Metric(f"the test risk, estimated on {TEST_POINTS:,} fresh inputs: to within about {ACCURACY}"),
}


@dataclass(frozen=True)
class ManyFeatures(World):
    """A subclass says where x falls, what its clean label is, and how a sample is pictured."""

    noise: float
    seed: int

    loss = ZERO_ONE
    floor_name = "Bayes"
    test_note = f"±{ACCURACY}"
    n_knob = plane.PlaneWorld.n_knob.starting_at(200)
    noise_knob = plane.PlaneWorld.noise_knob
    risk_axis = plane.PlaneWorld.risk_axis

    def inputs(self, count: int, luck: np.random.Generator) -> Array:
        """Draw inputs: (count, features). A larger count adds rows to the same ones."""
        raise NotImplementedError

    def clean(self, x: Array) -> Flags:
        """Say whether each input is of class 1, before any flip."""
        raise NotImplementedError

    @property
    def metrics(self) -> Mapping[str, Metric]:
        return METRICS

    @property
    def floor(self) -> float:
        return self.noise

    def sample(self, n: int, repeat: int = 0) -> Sample:
        x = self.inputs(n, stream(self.seed, Purpose.MANY_FEATURES, repeat))
        is_flipped = stream(self.seed, Purpose.PLANE_FLIPS, repeat).random(n) < self.noise
        y = (self.clean(x) ^ is_flipped).astype(float)
        return Sample(x, y, ZERO_ONE, probes=_test_inputs(replace(self, noise=0.0, seed=0)))

    def above_floor(self, path: SizePath) -> Estimate:
        astray = path.risks_at_probes(self.clean(path.sample.probes).astype(float))
        return Estimate.exactly((1 - 2 * self.noise) * astray)

    def measure(self, path: SizePath, index: int) -> Mapping[str, float]:
        return {"bayes": self.floor}


@cached()
def _test_inputs(world: ManyFeatures) -> Array:
    return world.inputs(TEST_POINTS, stream(world.seed, Purpose.MANY_FEATURES_TEST))
