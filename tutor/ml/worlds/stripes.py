"""Two classes on the line: x is uniform on [−1, 1], and its label, clean in four stripes, is flipped at random."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.edits import NO_EDITS, Edits
from tutor.core.experiment import Metric
from tutor.core.points_knob import ON_STRIPES
from tutor.core.standard_knobs import NOISE, N
from tutor.core.view import Array, Axis, Chart, Series
from tutor.ml.editing import edited
from tutor.ml.loss import TIE, ZERO_ONE, decide
from tutor.ml.numerics.quadrature import legendre_projector
from tutor.ml.numerics.roots import positive_parts
from tutor.ml.path import SizePath, Staircases
from tutor.ml.sample import Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.world import Estimate
from tutor.ml.worlds.line import GRID, X_AXIS, LineWorld, distances_by_search, draw_repeat
from tutor.ml.worlds.targets import EVEN_KNOTS, Curve

CUTS = np.array([-0.55, 0.0, 0.6])
CLEAN = Curve(  # the labels before any is flipped
    lambda x: np.asarray(np.searchsorted(CUTS, x) % 2, dtype=float),
    source="np.searchsorted([-0.55, 0, 0.6], x) % 2",
    own_knots=np.union1d(EVEN_KNOTS, CUTS),
)
TOP_DEGREE = 20  # of any polynomial that votes here
LABEL_AXIS = Axis("y", -0.05, 1.05, ticks=(0, 0.5, 1))
METRICS = {
    "train": Metric("the training risk: the share of the sample that the rule gets wrong"),
    "test": Metric("the test risk: the exact chance that it gets a fresh point wrong"),
    "bayes": Metric(
        "the Bayes risk: the lowest test risk that any rule can have", reveals=("floor",), label="Bayes R*"
    ),
    "excess": Metric("test − bayes", reveals=("test",)),
    "astray": Metric("the share of x on which the rule differs from the unflipped label", reveals=("test", "excess")),
}

_DRAWING = f"""\
clean = lambda x: {CLEAN.source}
x = rng(0).uniform(-1, 1, n)
y = np.abs(clean(x) - (rng({Purpose.CLASS_FLIPS:d}).random(n) < noise))
"""
_SCORING = """\
t = (np.arange(20_000) + 0.5) / 10_000 - 1  # a grid, good for 3 digits
test = noise + (1 - 2 * noise) * np.mean((fit(t) > 0.5 + 1e-9) != clean(t))
"""


@dataclass(frozen=True)
class StripesWorld(LineWorld):
    """The noise is the chance that a label is flipped. More noise flips further labels."""

    noise: float
    seed: int
    edits: Edits = NO_EDITS

    loss = ZERO_ONE
    floor_name = "Bayes"
    n_knob = N.within(1, 10_000)
    noise_knob = replace(NOISE.within(0, 1).starting_at(0.2), meaning="the chance that a label is flipped")
    points_knob = ON_STRIPES
    metrics = METRICS
    risk_axis = Axis("risk", 0, 0.6)

    @property
    def floor(self) -> float:
        """The risk of always guessing the likelier label, which past noise ½ is the flipped one."""
        return min(self.noise, 1 - self.noise)

    @property
    def blind_risk(self) -> float:
        return float(0.5 - abs(1 - 2 * self.noise) * abs(CLEAN.mean - 0.5))

    def sample(self, n: int, repeat: int = 0) -> Sample:
        x, _ = draw_repeat(self.seed, n, repeat)
        is_flipped = stream(self.seed, Purpose.CLASS_FLIPS, repeat).random(n) < self.noise
        drawn = Sample(x[:, None], np.abs(CLEAN(x) - is_flipped), ZERO_ONE, is_on_line=True)
        return edited(drawn, self.edits) if repeat == 0 else drawn

    def above_floor(self, path: SizePath) -> Estimate:
        """Where a rule differs from the likelier label, it errs more often by |1 − 2·noise|."""
        astray, cost = _astray(path), abs(1 - 2 * self.noise)
        unlikely = astray.values if self.noise <= 0.5 else np.maximum(1 - astray.values, 0)
        return Estimate(cost * unlikely, cost * astray.errors)

    def measure(self, path: SizePath, index: int) -> Mapping[str, float]:
        return {"bayes": self.floor, "astray": float(_astray(path).values[index])}

    def picture(self, path: SizePath, index: int) -> Chart:
        edges, guesses = _stretches(path, index)
        cuts = np.repeat(edges[1:-1], 2)
        clean_edges = np.concatenate([[-1.0], CUTS, [1.0]])
        chance = np.abs(CLEAN(clean_edges[1:]) - self.noise)  # 1 − noise where the clean label is 1, else noise
        series = (
            Series("data", "data", path.sample.x[:, 0], path.sample.y, is_binary=True),
            Series("band", "fit says 1", _ends(edges), np.zeros(2 * guesses.size), np.repeat(guesses, 2), shows="fit"),
            # Cuts are drawn too, since a stretch may be too narrow to shade.
            Series("fit", "", _in_pairs(cuts), _in_pairs(np.arange(cuts.size, dtype=float) % 2)),
            Series("truth", "p(1|x)", _in_pairs(_ends(clean_edges)), _in_pairs(np.repeat(chance, 2))),
        )
        return Chart("", X_AXIS, LABEL_AXIS, series)

    def listing(self) -> tuple[str, str]:
        return _DRAWING, _SCORING


@cached(2)
def decisions(path: SizePath) -> Staircases | None:
    """Give each size's classes as steps, if the path says enough for that."""
    if stairs := path.staircases():
        return Staircases(stairs.edges, decide(stairs.heights))
    at_nodes = path.at_nodes()
    return None if at_nodes is None else positive_parts((at_nodes - TIE) @ legendre_projector(TOP_DEGREE).T)


@cached(2)
def _astray(path: SizePath) -> Estimate:
    """Measure the share of x on which each size's class is not the clean label."""
    if stairs := decisions(path):
        return Estimate.exactly(CLEAN.distance_of_staircases(stairs))
    return distances_by_search(CLEAN, path, shown=decide)


def _stretches(path: SizePath, index: int) -> tuple[Array, Array]:
    """Give the edges between which one size's class holds, and the class in each stretch."""
    if stairs := decisions(path):
        edges, classes = stairs.edges[index], stairs.heights[index]
    else:
        edges, classes = GRID, decide(path.predict_one(index, (GRID[1:, None] + GRID[:-1, None]) / 2))
    is_wide = np.diff(edges) > 0
    starts, classes = edges[:-1][is_wide], classes[is_wide]
    is_new = np.append(True, np.abs(np.diff(classes)) > 0)
    return np.append(starts[is_new], 1.0), classes[is_new]


def _ends(edges: Array) -> Array:
    """List both ends of each stretch."""
    return np.repeat(edges, 2)[1:-1]


def _in_pairs(values: Array) -> Array:
    """Put a break after every second value, so that each pair is drawn as a segment of its own."""
    return np.insert(values, np.arange(2, values.size, 2), np.nan)
