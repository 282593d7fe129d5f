"""The risks of the present size alone, which is all that a chart along n or the noise needs of each stop."""

from collections.abc import Iterator

import numpy as np

from tutor.core.cache import cached
from tutor.core.plots import risk_along
from tutor.core.view import Grid, View
from tutor.experiments.general.pairing import Situation
from tutor.experiments.general.panel_parts import floor_of
from tutor.ml.evaluation.risk import size_risks
from tutor.ml.model import Model
from tutor.ml.world import World

KEPT_SAMPLES = 40  # the stops of two charts


def risks_of_one_size(now: Situation) -> Iterator[View]:
    """Yield the two risks and the floor. Once the size is turned, all sizes are fitted together if that is cheap."""
    known = _known_risks(now.model, now.world, now.n)
    if now.size not in known:
        sizes = now.sizes if known and now.model.shares_work else (now.size,)
        for risks in size_risks(now.model, now.world, now.n, sizes, first=now.size):
            if risks.done < 1:
                yield _view(now, np.nan, np.nan, done=risks.done)
        known.update(zip(sizes, zip(risks.train.tolist(), risks.test.tolist(), strict=True), strict=True))
    yield _view(now, *known[now.size], done=1)


@cached(KEPT_SAMPLES)
def _known_risks(model: Model, world: World, n: int) -> dict[float, tuple[float, float]]:
    """Give the place where one sample's training and test risks are kept, by size."""
    return {}


def _view(now: Situation, train: float, test: float, done: float) -> View:
    size, trains, tests = np.array([[now.size], [train], [test]], dtype=float)
    chart = risk_along(now.axis, size, trains, tests, now.size, *floor_of(now.world), axis=now.world.risk_axis)
    return View({"train": train, "test": test}, Grid("", ()), chart, coach="", done=done)
