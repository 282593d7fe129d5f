"""The mean test risk as noise² + bias² + variance, over the noise at fixed, evenly spaced inputs.

    bias² = E (the average fit(x) − truth(x))²,        variance = E (fit(x) − the average fit(x))².

That holds for squared loss only. A model with a closed form gives it exactly. Any other is fitted to many samples.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from tutor.core.cache import cached
from tutor.core.gradual import paced
from tutor.core.view import Array
from tutor.ml.model import Decomposition, Model
from tutor.ml.numerics.quadrature import gauss_rule
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.path import SizePath, Sizes, unfinished
from tutor.ml.sample import Sample
from tutor.ml.worlds.line import COARSE, draw_batch
from tutor.ml.worlds.targets import Curve

SHOWN = 8  # more curves than this blur into one
DRAWS = 200
DRAWS_OF_A_SLOW_MODEL = 40
GROUPS = 20  # of draws; leaving out each in turn shows how far bias² and the variance may be off
CELLS = 256  # of the rule for integrals over x, or up to twice as many
RULE_ERROR = 1e-3  # of such an integral, as a share of it, ...
SPARSE_RULE_ERROR = 0.02  # ... or where there are more inputs than cells
NEAR_A_BREAK = 64  # half-gaps between inputs, over which a fit that averages neighbours feels a jump or an end
PARTS = ("train", "retest", "excess", "bias2", "variance")


@dataclass(frozen=True, eq=False, kw_only=True)
class RiskParts:
    """Means over the noise, by size; and for one size, some fits to look at."""

    train: Array
    retest: Array  # the risk on new values of y at the training inputs
    bias2: Array
    variance: Array
    errors: Mapping[str, float] | None  # the standard error of each of PARTS at that size, if they are simulated
    average: Array  # at COARSE
    fits: Array  # (up to SHOWN, COARSE)
    done: float = 1.0


@dataclass(frozen=True)
class EvenDesign:
    """The samples that are averaged over: the same n inputs each time, with fresh noise."""

    curve: Curve
    n: int
    noise: float
    seed: int

    def samples(self, batch: int = 0) -> list[Sample]:
        """Draw SHOWN samples, which are independent of any other batch."""
        _, errors = draw_batch(self.seed, self.n, SHOWN, batch)
        clean = self.noise_free()
        lucks = range(batch * SHOWN, (batch + 1) * SHOWN)
        return [replace(clean, y=clean.y + self.noise * e, luck=luck) for luck, e in zip(lucks, errors, strict=True)]

    def noise_free(self) -> Sample:
        x = even_grid(self.n)
        return Sample(x[:, None], self.curve(x), is_on_line=True)

    def cells(self) -> Array:
        """Give the edges of cells to integrate over. A staircase that is fitted here steps only at multiples of 1/n."""
        breaks = np.union1d(self.curve.breaks, [-1.0, 0.0, 1.0])  # any curve may have one in the middle
        if self.n <= CELLS:
            count = 2 * self.n * math.ceil(CELLS / (2 * self.n))
            return np.union1d(np.linspace(-1, 1, count + 1), breaks)
        # Cells of a whole number of gaps would meet every stair at the same place, which the golden ratio avoids.
        gaps_per_cell = self.n // CELLS + 0.382
        sparse = np.linspace(-1, 1, round(self.n / gaps_per_cell) + 1)
        near = np.round(breaks * self.n)[:, None] + np.arange(-NEAR_A_BREAK, NEAR_A_BREAK + 1)
        return np.unique(np.concatenate([sparse, breaks, np.clip(near / self.n, -1, 1).ravel()]))

    @property
    def rule_error(self) -> float:
        return RULE_ERROR if self.n <= CELLS else SPARSE_RULE_ERROR


def even_grid(n: int) -> Array:
    """Give the midpoints of n equal parts of [−1, 1]."""
    return (2 * np.arange(n) + 1.0) / n - 1


def risk_parts(model: Model, design: EvenDesign, sizes: Sizes, shown: float) -> Iterator[RiskParts]:
    """Split the mean risk of every size. A simulation yields rough results first."""
    exact = _closed_form(model, design.curve, design.n, sizes)
    if exact is None:
        yield from simulated_parts(model, design, sizes, shown)
        return
    # A fit that is linear in y has, as its average, the fit to the noise-free values.
    average, *fits = model.refit_each([design.noise_free(), *design.samples()], shown, COARSE[:, None])
    yield RiskParts(
        train=rounded_to_zero(exact.train(design.noise)),
        retest=rounded_to_zero(exact.retest(design.noise)),
        bias2=rounded_to_zero(exact.bias2),
        variance=rounded_to_zero(exact.variance(design.noise)),
        errors=None,
        average=average,
        fits=np.array(fits),
    )


def simulated_parts(model: Model, design: EvenDesign, sizes: Sizes, shown: float) -> Iterator[RiskParts]:
    """Split the mean risk by the general route, which any model can take."""
    simulation = _simulation(model, design, sizes)
    for _ in paced(simulation.work()):
        yield simulation.parts(sizes.index(shown))
    yield simulation.parts(sizes.index(shown))


@cached()
def _closed_form(model: Model, curve: Curve, n: int, sizes: Sizes) -> Decomposition | None:
    return model.decomposition(even_grid(n)[None], curve, sizes)


class _Simulation:
    """Running sums over the draws so far."""

    def __init__(self, model: Model, design: EvenDesign, sizes: Sizes) -> None:
        self._model, self._design, self._sizes = model, design, sizes
        self.count = 0
        draws = DRAWS if model.shares_work and not model.is_slow else DRAWS_OF_A_SLOW_MODEL
        self.total = 2 if design.noise == 0 and not model.is_random else draws
        nodes, self._weights = gauss_rule(2, design.cells())
        self._x = np.concatenate([nodes, COARSE])[:, None]
        self._truth = design.curve(self._x[:, 0])
        self._clean_y = design.noise_free().y
        self._waiting: list[Sample] = []
        self._misses = np.zeros((len(sizes), len(self._x)))  # the sum of fit − truth
        self._group_misses = np.zeros((GROUPS, len(sizes), nodes.size))  # the same within each group
        self._risks: list[Array] = []  # for each draw: train, retest and excess
        self._fits: list[Array] = []
        self._path: SizePath | None = None  # of the draw that is being fitted

    def work(self) -> Iterator[object]:
        """Fit the draws that are left, yielding wherever there can be a pause."""
        while self.count < self.total:
            self._path = self._path or self._next_path()
            yield from self._path.slow_work()
            self._add_draw(self._path)
            self._path = None
            if self.count < self.total:
                yield None

    def _next_path(self) -> SizePath:
        self._waiting = self._waiting or self._design.samples(batch=self.count // SHOWN)
        return self._model.path(self._waiting.pop(0), self._sizes)

    def _add_draw(self, path: SizePath) -> None:
        sample = path.sample
        at_sample, fits = path.at_sample(), path.predict(self._x)
        misses, nodes = fits - self._truth, self._weights.size
        train = sample.loss.risk(at_sample, sample.y)
        retest = sample.loss.risk(at_sample, self._clean_y) + self._design.noise**2
        self._risks.append(np.array([train, retest, misses[:, :nodes] ** 2 @ self._weights]))
        self._misses += misses
        self._group_misses[self.count % GROUPS] += misses[:, :nodes]
        if self.count < SHOWN:
            self._fits.append(fits[:, nodes:].copy())
        self.count += 1

    def parts(self, shown: int) -> RiskParts:
        if self._path and not self.count:
            return self._first_fit_so_far(self._path, shown)
        count, nodes, risks = self.count, self._weights.size, np.array(self._risks)
        train, retest, excess = risks.mean(axis=0)
        mean_miss = self._misses / count
        # The average of a few fits still has 1/count of their variance, which is no part of the bias.
        spread = excess - mean_miss[:, :nodes] ** 2 @ self._weights
        variance = np.where(spread < 1e-12 * excess, 0.0, np.minimum(spread * count / max(1, count - 1), excess))
        return RiskParts(
            train=rounded_to_zero(train),
            retest=rounded_to_zero(retest),
            bias2=rounded_to_zero(excess - variance),
            variance=rounded_to_zero(variance),
            errors=self._errors(shown, risks[:, :, shown]),
            average=(mean_miss[shown] + self._truth)[nodes:],
            fits=np.array([fits[shown] for fits in self._fits]),
            done=count / self.total,
        )

    def _errors(self, shown: int, risks: Array) -> dict[str, float]:
        """Give the standard errors at one size, from each draw's train, retest and excess there: (draws, 3)."""
        errors = dict(zip(PARTS[:3], risks.std(axis=0) / max(1, self.count - 1) ** 0.5, strict=True))
        excess = risks[:, 2]
        errors["excess"] += self._design.rule_error * excess.mean()
        for name, estimates in self._split_without_each_group(shown, excess).items():
            jackknife = estimates.std() * (estimates.size - 1) ** 0.5
            errors[name] = jackknife + self._design.rule_error * abs(estimates.mean())
        # Too few draws can't be split again, so the parts take the error of their sum.
        return {name: float(rounded_to_zero(errors.get(name, errors["excess"]))) for name in PARTS}

    def _split_without_each_group(self, shown: int, excess: Array) -> dict[str, Array]:
        """Estimate bias² and the variance again with each group of draws left out, if that leaves two draws."""
        if self.count < 3:
            return {}
        groups = np.arange(self.count) % GROUPS
        kept = self.count - np.bincount(groups)
        misses = self._group_misses[: kept.size, shown]
        mean_miss = (misses.sum(axis=0) - misses) / kept[:, None]
        mean_excess = (excess.sum() - np.bincount(groups, excess)) / kept
        variance = (mean_excess - mean_miss**2 @ self._weights) * kept / (kept - 1)
        return {"bias2": mean_excess - variance, "variance": variance}

    def _first_fit_so_far(self, path: SizePath, shown: int) -> RiskParts:
        unknown = np.full(len(self._sizes), np.nan)
        fit = unfinished(path).predict_one(shown, COARSE[:, None])
        return RiskParts(
            train=unknown,
            retest=unknown,
            bias2=unknown,
            variance=unknown,
            errors=dict.fromkeys(PARTS, 0.0),
            average=fit,
            fits=fit[None],
            done=0.0,
        )


@cached(2)  # a question's variant, and the step's own settings
def _simulation(model: Model, design: EvenDesign, sizes: Sizes) -> _Simulation:
    return _Simulation(model, design, sizes)
