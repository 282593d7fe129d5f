"""Least-squares polynomials of every degree on one sample from a curve: the start of many experiments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tutor.core.cache import cached
from tutor.core.edits import Edits
from tutor.core.experiment import Metric
from tutor.core.knobs import Settings
from tutor.core.points_knob import changes_of
from tutor.core.standard_knobs import DEGREE
from tutor.core.view import Array, View
from tutor.experiments.general.one_size import risks_of_one_size
from tutor.experiments.general.pairing import Pairing, Situation
from tutor.experiments.general.panel_parts import (
    approximation_errors,
    coached,
    declared_metrics,
    fit_metrics,
)
from tutor.experiments.general.worlds import SIMULATED
from tutor.ml.evaluation.risk import SizeRisks, final_risks
from tutor.ml.models.polynomial import Polynomial
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.targets import Curve, target_named

DEGREES = tuple(DEGREE.stops)
TOP_DEGREE: int = DEGREES[-1]
POLYNOMIAL = Polynomial()
METRICS = declared_metrics(Pairing(POLYNOMIAL, SIMULATED, SIMULATED.kind({})))


@dataclass(frozen=True, eq=False)
class Regression:
    """Arrays by degree run from 0 to TOP_DEGREE; from degree n on they describe the minimum-norm fit."""

    world: CurveWorld
    n: int  # how many points were drawn, before any edits
    risks: SizeRisks

    @property
    def x(self) -> Array:
        return self.risks.sample.x[:, 0]

    @property
    def y(self) -> Array:
        return self.risks.sample.y

    @property
    def noise(self) -> float:
        return self.world.noise

    @property
    def target(self) -> Curve:
        return self.world.target

    @property
    def curves(self) -> Array:
        """The fits: (degrees, GRID)."""
        return self.risks.fit_of(0)[0].at_probes

    @property
    def train(self) -> Array:
        return self.risks.train

    @property
    def excess(self) -> Array:
        return self.risks.excess

    @property
    def test(self) -> Array:
        return self.risks.test

    @cached_property
    def approx(self) -> Array:
        return np.asarray(approximation_errors(POLYNOMIAL, self.world, DEGREES))

    def truth_at(self, x: float) -> float:
        return float(np.round(self.target(np.array([x]))[0], 12))  # sin(π) is 0, not 1e-16

    def situation(self, degree: int) -> Situation:
        return Situation(model=POLYNOMIAL, world=self.world, n=self.n, knob=DEGREE, size=degree, sizes=DEGREES)

    def metrics(self, degree: int) -> Mapping[str, float]:
        """Work out METRICS for one degree."""
        return fit_metrics(self.situation(degree), self.risks, METRICS)

    def coached(self, view: View, degree: int) -> View:
        """Give a view the usual coach's line about one degree."""
        return coached(replace(view, advice=""), self.situation(degree), self.risks)


def standard_metrics(*names: str) -> dict[str, Metric]:
    """Pick some of METRICS, for an experiment that reports only those."""
    return {name: METRICS[name] for name in names}


def regression(settings: Settings, span: tuple[float, float] = (-1.0, 1.0), edits: Edits | None = None) -> Regression:
    """Fit the sample for n, noise, seed and target (sine if there is no such knob), its x drawn from `span`.

    It has the edits of the knob `points`, unless others are given.
    """
    return _regression(_world(settings, span, changes_of(settings) if edits is None else edits), settings["n"])


def regression_risks(settings: Settings, span: tuple[float, float] = (-1.0, 1.0)) -> Iterator[View]:
    """Yield the risks of `regression` at the present degree alone, as an experiment's `run_for_risks`."""
    world = _world(settings, span, changes_of(settings))
    now = Situation(model=POLYNOMIAL, world=world, n=settings["n"], knob=DEGREE, size=settings["degree"], sizes=DEGREES)
    return risks_of_one_size(now)


def situation_of(settings: Settings) -> Situation:
    """Say what `regression` fits at these settings."""
    return regression(settings).situation(settings["degree"])


def _world(settings: Settings, span: tuple[float, float], edits: Edits) -> CurveWorld:
    target = target_named(settings.get("target", "sine"), settings["seed"])
    return CurveWorld(target, settings["noise"], settings["seed"], span, edits)


@cached()
def _regression(world: CurveWorld, n: int) -> Regression:
    return Regression(world, n, final_risks(POLYNOMIAL, world, n, DEGREES))
