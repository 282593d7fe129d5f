"""Two classes in the plane: x has a clean label, which is flipped with chance `noise`.

The best guess is the clean label, so the Bayes risk is the noise. A rule that departs from the clean label on a share
`astray` of x errs there on the labels that were not flipped, and so

    test risk = noise + (1 − 2·noise) · astray.

That share is counted on a lattice, which spreads its points far more evenly than chance would.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from tutor.core.cache import cached
from tutor.core.edits import NO_EDITS, Edits
from tutor.core.experiment import Metric
from tutor.core.knobs import evenly
from tutor.core.points_knob import IN_A_PLANE
from tutor.core.standard_knobs import N
from tutor.core.view import Array, Axis, Chart, Regions, Series
from tutor.ml.editing import edited
from tutor.ml.loss import ZERO_ONE
from tutor.ml.path import Predictor, SizePath
from tutor.ml.sample import Flags, Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.world import Estimate, Population, World
from tutor.ml.worlds.shapes import SHAPES

PLANE_TARGETS = tuple(SHAPES)
ACCURACY = 0.003
# The most ragged rule, the nearest neighbour of 2,000 noisy points, is then counted with a standard error of 0.0007.
LATTICE_POINTS = 17_711
POPULATION_POINTS = 4181
REGION_ROWS = 48
REGION_COLUMNS = 64

METRICS = {
    "train": Metric("the training risk: the share of the sample that the rule gets wrong"),
    "test": Metric(f"the test risk: the chance that it gets a fresh point wrong, to within {ACCURACY}"),
    "bayes": Metric(
        "the Bayes risk: the lowest test risk that any rule can have", reveals=("floor",), label="Bayes R*"
    ),
    "excess": Metric("test − bayes", reveals=("test",)),
}

_DRAWING = f"""\
{{place}}
clean = lambda x: {{clean}}
x = place(*np.hsplit(rng({Purpose.PLANE_INPUTS:d}).random((n, 2)), 2))
y = 1.0 * (clean(x) ^ (rng({Purpose.PLANE_FLIPS:d}).random(n) < noise))
"""
_SCORING = f"""\
u = (np.c_[:{LATTICE_POINTS}] + 0.5) / {LATTICE_POINTS}  # a lattice of fresh points, good to {ACCURACY}
t = place(u, (u * {LATTICE_POINTS} * 0.6180339887 + (u - 0.5)**2 / 6) % 1)
test = noise + (1 - 2 * noise) * np.mean((fit(t) > 0.5 + 1e-9) != clean(t))
"""


@dataclass(frozen=True)
class PlaneWorld(World):
    """One of PLANE_TARGETS. More noise flips further labels, and moves no point."""

    target: str
    noise: float
    seed: int
    edits: Edits = NO_EDITS

    loss = ZERO_ONE
    floor_name = "Bayes"
    test_note = f"±{ACCURACY}"
    n_knob = N.within(1, 2000)  # more points would allow rules too ragged for the lattice
    noise_knob = evenly("noise", "the chance that a label is flipped, which is the Bayes risk", 0.1, 0, 0.5, 0.05)
    points_knob = IN_A_PLANE
    metrics = METRICS
    risk_axis = Axis("risk", 0, 0.6)

    @property
    def floor(self) -> float:
        return self.noise

    def sample(self, n: int, repeat: int = 0) -> Sample:
        shape = SHAPES[self.target]
        x = shape.place(stream(self.seed, Purpose.PLANE_INPUTS, repeat).random((n, 2)))
        is_flipped = stream(self.seed, Purpose.PLANE_FLIPS, repeat).random(n) < self.noise
        probes, _ = _test_points(self.target)
        drawn = Sample(x, (shape.clean(x) ^ is_flipped).astype(float), ZERO_ONE, probes=probes)
        return edited(drawn, self.edits) if repeat == 0 else drawn

    def above_floor(self, path: SizePath) -> Estimate:
        probes, clean = _test_points(self.target)
        if path.sample.probes is probes:
            astray = path.risks_at_probes(clean)
        else:
            astray = ZERO_ONE.risk(path.predict(probes), clean)
        return Estimate((1 - 2 * self.noise) * astray, np.full(astray.shape, ACCURACY))

    def population(self, path: SizePath) -> Population:
        x = SHAPES[self.target].place(lattice(POPULATION_POINTS))
        return Population(x, np.full(POPULATION_POINTS, 1 / POPULATION_POINTS))

    def measure(self, path: SizePath, index: int) -> Mapping[str, float]:
        return {"bayes": self.floor}

    def picture(self, path: SizePath, index: int) -> Chart:
        x, y = path.sample.x, path.sample.y
        series = (
            Series("class0", "0", *x[y == 0].T),
            Series("class1", "1", *x[y == 1].T),
            Series("truth", "truth", *SHAPES[self.target].boundary()),
        )
        votes = path.predict_one(index, _cell_centres()).reshape(REGION_ROWS, REGION_COLUMNS)
        return Chart("", Axis("x1", -1, 1), Axis("x2", -1, 1), series, Regions(votes))

    def points(self, sample: Sample, chosen: Flags, predictor: Predictor) -> tuple[Array, Array]:
        return sample.x[chosen, 0], sample.x[chosen, 1]

    def listing(self) -> tuple[str, str]:
        shape = SHAPES[self.target]
        return _DRAWING.format(place=shape.place_source, clean=shape.clean_source), _SCORING


def lattice(count: int) -> Array:
    """Spread points evenly over [0, 1]², by the golden ratio: (count, 2).

    The rows are bent a little. A straight boundary along a straight row would put all of the row on one side.
    """
    steps = np.arange(count) + 0.5
    across = steps / count
    return np.column_stack([across, (steps * 0.6180339887 + (across - 0.5) ** 2 / 6) % 1])


@cached()
def _test_points(target: str) -> tuple[Array, Array]:
    """Give the lattice of fresh inputs, and their clean labels."""
    shape = SHAPES[target]
    x = shape.place(lattice(LATTICE_POINTS))
    return x, shape.clean(x).astype(float)


@cache
def _cell_centres() -> Array:
    """Give the centres of the picture's cells, row by row from the bottom: (cells, 2)."""
    across = (2 * np.arange(REGION_COLUMNS) + 1) / REGION_COLUMNS - 1
    up = (2 * np.arange(REGION_ROWS) + 1) / REGION_ROWS - 1
    return np.column_stack([np.tile(across, up.size), np.repeat(up, across.size)])
