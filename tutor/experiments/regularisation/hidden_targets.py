"""The challenge's hidden targets: flat, smooth, rough and kinked, large and small.

They differ so much that no one degree and penalty suits most of them. A player has to look at the sample.
"""

from collections.abc import Callable

import numpy as np

from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream
from tutor.ml.worlds.targets import Target

BREAKS = (-0.5, -0.25, 0.0, 0.25, 0.5)  # the only places where a target has a kink or a jump
TALLEST = 1.5  # no target goes further from 0 than this

# Each takes x, a place from BREAKS and a phase, and stays between −1 and 1.
SHAPES: dict[str, Callable[[Array, float, float], Array]] = {
    "flat": lambda x, place, phase: 0.7 * np.sin(phase) + 0.02 * x,
    "line": lambda x, place, phase: (x - place) / 1.5,
    "bend": lambda x, place, phase: np.cos(1.5 * (x - place)),
    "wave": lambda x, place, phase: np.sin(3.5 * x + phase),
    "waves": lambda x, place, phase: np.sin(6 * x + phase),
    "ripples": lambda x, place, phase: np.sin(8.5 * x + phase),
    "bump": lambda x, place, phase: 2 * np.exp(-12 * (x - place) ** 2) - 1,
    "kink": lambda x, place, phase: np.abs(x - place) / 0.75 - 1,
    "jump": lambda x, place, phase: np.where(x < place, -1.0, 1.0),
}


def hidden_target(seed: int) -> Target:
    """Deal one round's target: a shape, at a random place, size and sign."""
    luck = stream(seed, Purpose.CHALLENGE_TARGET)
    shape = list(SHAPES.values())[luck.integers(len(SHAPES))]
    place = float(luck.choice(BREAKS))
    phase = luck.uniform(0, 2 * np.pi)
    height = luck.choice([-1, 1]) * luck.uniform(0.4, TALLEST)
    return lambda x: height * shape(x, place, phase)
