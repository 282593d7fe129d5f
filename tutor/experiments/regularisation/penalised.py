"""One sample from the default world, fitted by ridge regression at every stop of the penalty knob."""

from dataclasses import dataclass

import numpy as np

from tutor.core.cache import cached
from tutor.core.knobs import Dial, Switch
from tutor.core.standard_knobs import one_two_five
from tutor.core.view import Array, Chart, Series
from tutor.ml.models.ridge import Path, ridge_path
from tutor.ml.numerics.quadrature import NODES, excess_risk
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.worlds.curve import Y_AXIS
from tutor.ml.worlds.line import GRID, X_AXIS, draw
from tutor.ml.worlds.targets import Target, target_named

_LADDER = one_two_five(-8, 2)
PENALTIES = np.array(_LADDER)
PENALTY = Dial("penalty", "λ, the price of the squared coefficients of x, x², ...; the constant is free", 1e-3, _LADDER)
ESTIMATE = Switch("estimate", "how the test risk is estimated from the sample", "none", ("none", "leave-one-out"))


@dataclass(frozen=True, eq=False)
class Sample:
    x: Array
    y: Array
    target: Target


@dataclass(frozen=True, eq=False)
class Penalised:
    """Arrays have one row for each penalty."""

    sample: Sample
    path: Path
    excess: Array

    def picture(self, row: int, with_truth: bool) -> Chart:
        data, fit = Series("data", "data", self.sample.x, self.sample.y), self.path.predictions(GRID)[row]
        truth = [Series("truth", "truth", GRID, self.sample.target(GRID))] if with_truth else []
        return Chart("", X_AXIS, Y_AXIS, (data, Series("fit", "fit", GRID, fit), *truth))


@cached()
def sample_of(n: int, noise: float, seed: int, name: str) -> Sample:
    (x, errors), target = draw(seed, n), target_named(name, seed)
    return Sample(x, target(x) + noise * errors, target)


@cached(48)
def penalised(sample: Sample, degree: int, penalties: tuple[float, ...] = _LADDER) -> Penalised:
    path = ridge_path(sample.x, sample.y, degree, np.array(penalties))
    return Penalised(sample, path, rounded_to_zero(excess_risk(path.predictions(NODES), sample.target(NODES))))
