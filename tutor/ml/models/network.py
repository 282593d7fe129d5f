"""A network with one hidden layer: a linear model whose features are fitted too.

    g(x) = c + Σⱼ vⱼ · h(wⱼ·x + bⱼ),   over `width` hidden units, where h is ReLU, max(z, 0), or tanh.

For numbers, g is fitted by squared loss to y scaled to mean 0 and standard deviation 1. For classes, g is the log odds
of class 1, and is fitted by log loss. The risk has many valleys, so the fit is defined by how it is reached:

- v and c start at 0. Each w starts with length 2, in a random direction, and its unit bends at a random point of
  [−1, 1]ᵈ. The knob `start` picks those, and a wider network starts with the units of a narrower one.
- Adam then takes 500 steps on the whole sample, at a rate that falls evenly from 0.04 towards 0.

A rate that ends at 0 also keeps rounding errors from growing, so every machine prints the same digits.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tutor.core.knobs import Dial, Switch
from tutor.core.view import Array
from tutor.ml.loss import SQUARED, TIED_ODDS, ZERO_ONE, chance
from tutor.ml.model import Model
from tutor.ml.numerics.backpropagation import SMALL_GRADIENT, Networks, Trainer
from tutor.ml.numerics.steps import Steps
from tutor.ml.path import SizePath, Sizes, Staircases
from tutor.ml.sample import Sample
from tutor.ml.streams import Purpose, stream
from tutor.ml.world import World

STEPS = 500
FIRST_RATE = 0.04  # much more would kill many ReLUs in the first steps
FIRST_LENGTH = 2
WIDTH = Dial("width", "the number of hidden units", 8, (1, 2, 3, 4, 6, 8, 16, 32))
ACTIVATION = Switch("activation", "the shape of a hidden unit: a hinge, or a smooth step", "relu", ("relu", "tanh"))
START = Dial("start", "which random weights the training starts from", 1, range(1, 100))

_PROBES_AT_ONCE = 1000
_SEARCHED = np.linspace(-1, 1, 1025)  # for the places where the class changes

_TRAINING = f"""\
X = lambda x: np.c_[x, np.ones(len(x))]
h = np.tanh if activation == "tanh" else lambda z: np.maximum(z, 0)
luck = np.random.default_rng([start, {Purpose.FIRST_WEIGHTS:d}])
w, bend = luck.uniform(-1, 1, (width, 2, x[0].size)).swapaxes(0, 1)
w *= {FIRST_LENGTH} / np.linalg.norm(w, axis=1, keepdims=True)
W, v, c = np.c_[w, -np.vecdot(w, bend)], np.zeros(width), np.zeros(1)
fit = lambda x: out(h(X(x) @ W.T) @ v + c)
m, s = [0, 0, 0], [0, 0, 0]
for t in range(1, {STEPS + 1}):  # Adam: m and s average the gradient and its square
    A, e = h(X(x) @ W.T), (fit(x) - y) / scale / n
    slope = 1 - A**2 if activation == "tanh" else A > 0
    rate = {FIRST_RATE} * ({STEPS + 1} - t) / {STEPS} * (1 - 0.999**t)**0.5 / (1 - 0.9**t)
    for i, g in enumerate([(slope * np.outer(e, v)).T @ X(x), e @ A, sum(e)]):
        m[i], s[i] = 0.9 * m[i] + 0.1 * g, 0.999 * s[i] + 0.001 * g**2
        (W, v, c)[i][:] -= rate * m[i] / (s[i]**0.5 + {SMALL_GRADIENT})
"""
_FOR_NUMBERS = "scale, out = y.std() or 1, lambda g: y.mean() + scale * g\n"
_FOR_CLASSES = "scale, out = 1, lambda g: 0.5 + np.tanh(g / 2) / 2\n"


class Network(Model):
    name = "network"
    summary = "Learn the features too, in one hidden layer"
    size = WIDTH
    knobs = (ACTIVATION, START)
    losses = (SQUARED, ZERO_ONE)
    most_points = 1000
    is_slow = True

    def path(self, sample: Sample, sizes: Sizes) -> "NetworkPath":
        return NetworkPath(sample, sizes, self.settings["activation"], self.settings["start"])

    def listing(self, world: World) -> str:
        return (_FOR_NUMBERS if world.loss is SQUARED else _FOR_CLASSES) + _TRAINING


def first_weights(width: int, inputs: int, start: int) -> Array:
    """Draw each unit's w and b: (width, inputs + 1)."""
    directions, bends = stream(start, Purpose.FIRST_WEIGHTS).uniform(-1, 1, (width, 2, inputs)).swapaxes(0, 1)
    w = directions * (FIRST_LENGTH / np.linalg.norm(directions, axis=1, keepdims=True))
    return np.column_stack([w, -np.vecdot(w, bends)])


class NetworkFits(SizePath):
    """A network of each width. A subclass says where the weights come from."""

    networks: Networks

    def __init__(self, sample: Sample, sizes: Sizes) -> None:
        super().__init__(sample, sizes)
        self.has_classes = sample.loss is ZERO_ONE
        self.centre = 0.0 if self.has_classes else float(sample.y.mean())
        self.scale = 1.0 if self.has_classes else float(sample.y.std()) or 1.0

    def predict(self, x: Array) -> Array:
        return self._in_terms_of_y(self.networks.values(x))

    def predict_one(self, index: int, x: Array) -> Array:
        first = int(sum(self.sizes[:index]))
        network = self.networks.one(index, slice(first, first + int(self.sizes[index])))
        return self._in_terms_of_y(network.values(x)[0])

    def bends(self) -> Array:
        """With one input: give the x at which each unit's w·x + b is 0."""
        w, b = self.networks.hidden.T
        return np.asarray(-b / w)

    def kinks(self) -> Array:
        bends = self.bends()
        return bends[np.abs(bends) < 1]

    def staircases(self) -> Staircases | None:
        """Give the classes. g is straight, or all but straight, between the places searched."""
        if not self.has_classes:
            return None
        x = np.union1d(_SEARCHED, self.kinks())
        margins = self.networks.values(x[:, None]) - TIED_ODDS
        changes = np.diff(margins > 0)
        edges = np.ones((len(margins), changes.sum(axis=1).max() + 2))
        edges[:, 0] = -1
        for row, margin in enumerate(margins):
            before = np.flatnonzero(changes[row])
            shares = margin[before] / (margin[before] - margin[before + 1])
            edges[row, 1 : before.size + 1] = x[before] + shares * (x[before + 1] - x[before])
        classes = ((margins[:, :1] > 0) + np.arange(edges.shape[1] - 1)) % 2
        return Staircases(edges, classes.astype(float))

    def _in_terms_of_y(self, values: Array) -> Array:
        return chance(values) if self.has_classes else self.centre + self.scale * values


class PartlyTrained(NetworkFits):
    """The networks after some of the steps."""

    is_rough = True

    def __init__(self, sample: Sample, sizes: Sizes, networks: Networks) -> None:
        super().__init__(sample, sizes)
        self.networks = networks

    def is_slow_to_test(self) -> bool:
        return len(self.sample.probes) * len(self.networks.hidden) > 200_000


class NetworkPath(NetworkFits):
    """The networks after all the steps, which are taken when they are first needed. Frozen units keep their w and b."""

    def __init__(self, sample: Sample, sizes: Sizes, activation: str, start: int, is_frozen: bool = False) -> None:
        super().__init__(sample, sizes)
        widths = [int(size) for size in sizes]
        self._trainer = Trainer(
            sample.x,
            (sample.y - self.centre) / self.scale,
            widths=widths,
            hidden=first_weights(max(widths), sample.x.shape[1], start),
            activation=activation,
            has_classes=self.has_classes,
            is_frozen=is_frozen,
        )
        self._at_probes = np.empty((len(sizes), len(sample.probes)))
        self._steps = Steps(self._train())

    def _train(self) -> Iterator[float]:
        for step in range(STEPS):
            self._trainer.step(FIRST_RATE * (1 - step / STEPS))
            yield step / STEPS
        trained = self.so_far()
        for first in range(0, len(self.sample.probes), _PROBES_AT_ONCE):
            some = slice(first, first + _PROBES_AT_ONCE)
            self._at_probes[:, some] = trained.predict(self.sample.probes[some])
            yield 1 - 1 / STEPS

    def is_slow_to_fit(self) -> bool:
        return True

    def work(self) -> Iterator[float]:
        return self._steps

    def so_far(self) -> PartlyTrained:
        return PartlyTrained(self.sample, self.sizes, self._trainer.networks())

    @cached_property
    def networks(self) -> Networks:  # type: ignore[override]
        self._steps.finish()
        return self._trainer.networks()

    @cached_property
    def at_probes(self) -> Array:
        self._steps.finish()
        return self._at_probes
