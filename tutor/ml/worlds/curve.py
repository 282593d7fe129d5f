"""Where the data come from: x is uniform on [−1, 1], and y = target(x) + noise · ε with ε standard normal."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from tutor.core.knobs import Switch
from tutor.core.view import Array
from tutor.ml.streams import Purpose, stream

Target = Callable[[Array], Array]

TARGETS: dict[str, Target] = {
    "sine": lambda x: np.sin(np.pi * x),
    "line": lambda x: 0.8 * x + 0.2,
    "cubic": lambda x: 4 * x**3 - 3 * x,
    "step": lambda x: np.where(x < 0, -1.0, 1.0),
    "abs": lambda x: np.abs(x),
    "runge": lambda x: 1 / (1 + 25 * x**2),
}


TARGET = Switch("target", "the true function; a mystery changes with the seed", "sine", (*TARGETS, "mystery"))


def draw(seed: int, n: int) -> tuple[Array, Array]:
    """x and ε, each (n,). A larger n adds points to the same sample."""
    return stream(seed, Purpose.INPUTS).uniform(-1, 1, n), stream(seed, Purpose.ERRORS).standard_normal(n)


def draw_batch(seed: int, n: int, count: int, batch: int = 0) -> tuple[Array, Array]:
    """x and ε for `count` further samples, each (count, n). A larger n adds points to the same samples."""
    x = stream(seed, Purpose.BATCH_INPUTS, batch).uniform(-1, 1, (n, count))
    errors = stream(seed, Purpose.BATCH_ERRORS, batch).standard_normal((n, count))
    return np.ascontiguousarray(x.T), np.ascontiguousarray(errors.T)


@lru_cache(maxsize=8)
def mystery(seed: int) -> Target:
    """A smooth target that differs from seed to seed: two waves, with |target| ≤ 1.4."""
    luck = stream(seed, Purpose.MYSTERY_TARGET)
    slow, fast, first_phase, second_phase = luck.uniform([1, 3, 0, 0], [3, 7, 2 * np.pi, 2 * np.pi])
    return lambda x: 0.8 * np.sin(slow * x + first_phase) + 0.6 * np.sin(fast * x + second_phase)


def target_named(name: str, seed: int) -> Target:
    return mystery(seed) if name == "mystery" else TARGETS[name]
