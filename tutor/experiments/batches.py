"""Further samples from the default world, drawn in numbered batches that are independent of one another."""

from tutor.core.knobs import Settings
from tutor.core.view import Array
from tutor.ml.worlds.line import draw_batch
from tutor.ml.worlds.targets import target_named

BATCH = 50  # samples in a batch
TEST_BATCHES = 1000  # an experiment that needs test sets numbers them from here, clear of its training samples


def samples(batch: int, n: int, noise: float, target: str, seed: int, count: int = BATCH) -> tuple[Array, Array]:
    """x and y, each (count, n)."""
    x, errors = draw_batch(seed, n, count, batch)
    return x, target_named(target, seed)(x) + noise * errors


def world_of(settings: Settings) -> tuple[int, float, str, int]:
    """All that a sample depends on, as a cache's key: n, noise, target and seed."""
    return settings["n"], settings["noise"], settings["target"], settings["seed"]


def batches_a_view(points: int) -> int:
    """How many batches take a few milliseconds, if each sample has so many points. Small ones need no rough View."""
    return max(1, 500 // points)
