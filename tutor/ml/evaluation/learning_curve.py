"""The mean risks of one size as n grows, over random samples."""

import math
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander

from tutor.core.cache import cached
from tutor.core.gradual import gradually, gradually_in_steps
from tutor.core.view import Array
from tutor.ml.model import Decomposition, Model
from tutor.ml.numerics.line_path import decompose
from tutor.ml.numerics.quadrature import best_in_class, gauss_rule
from tutor.ml.numerics.rounding import rounded_to_zero
from tutor.ml.world import World
from tutor.ml.worlds.line import draw_batch
from tutor.ml.worlds.targets import Curve

# For the polynomials' closed form. From 100 points on, the mean is steady at each of these degrees.
STEADY_DEGREE = 6
POINTS_OF_A_CLOSED_FORM = 10_000  # in all the samples of one n; the relative error depends on little else
POINTS_OF_A_SIMULATION = 4000
FEWEST_REPEATS, MOST_REPEATS = 8, 60


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Arrays run over the values of n that are done so far, which rise."""

    n: Array
    train: Array
    excess: Array  # the test risk less the world's floor
    errors: Array | None  # of the test risk, if the noise is simulated
    done: float


def simulated_curve(model: Model, world: World, size: float, wanted: Sequence[int]) -> Iterator[LearningCurve]:
    """Average over samples of each n in turn, by the general route. Rough results come first."""
    pieces = [(n, repeat) for n in wanted for repeat in range(1, _repeats(model, n) + 1)]
    for finished in gradually_in_steps(_risks_of_repeat, pieces, model, world, size):
        if not finished:
            unknown = np.full(1, np.nan)
            yield LearningCurve(np.array(wanted[:1], dtype=float), unknown, unknown, errors=np.zeros(1), done=0.0)
            continue
        by_n: dict[int, list[tuple[float, float, float]]] = {}
        for (n, _), risks in finished.items():
            by_n.setdefault(n, []).append(risks)
        order = sorted(by_n)
        train, excess, errors = np.transpose([_summary(by_n[n]) for n in order])
        yield LearningCurve(np.array(order, dtype=float), train, excess, errors, len(finished) / len(pieces))


def _repeats(model: Model, n: int) -> int:
    if model.is_slow:
        return FEWEST_REPEATS
    return min(max(POINTS_OF_A_SIMULATION // n, FEWEST_REPEATS), MOST_REPEATS)


def _risks_of_repeat(
    piece: tuple[int, int], model: Model, world: World, size: float
) -> Generator[float, None, tuple[float, float, float]]:
    path = model.path(world.sample(*piece), (size,))
    yield from path.slow_work()
    excess = world.above_floor(path)
    return float(path.training_risks()[0]), float(excess.values[0]), float(excess.errors[0])


def _summary(risks: list[tuple[float, float, float]]) -> tuple[float, float, float]:
    """Give the mean training and excess risk, and the standard error of the second if that exceeds its own error."""
    count = len(risks)
    train, excess, error = (sum(column) / count for column in zip(*risks, strict=True))
    scatter = math.hypot(*(own - excess for _, own, _ in risks))
    return train, excess, max(error, scatter / max(1, count * (count - 1)) ** 0.5)


def polynomial_curve(
    curve: Curve, noise: float, seed: int, degree: int, wanted: Sequence[int]
) -> Iterator[LearningCurve]:
    """Average least-squares polynomials over the noise exactly, and over simulated inputs."""
    for means in gradually(_decomposed, wanted, curve, seed, stride=3):
        order = sorted(means)
        train = np.array([means[n].train(noise)[degree] for n in order])
        excess = np.array([(means[n].bias2 + means[n].variance(noise))[degree] for n in order])
        sizes, done = np.array(order, dtype=float), len(means) / len(wanted)
        yield LearningCurve(sizes, rounded_to_zero(train), rounded_to_zero(excess), errors=None, done=done)


def _decomposed(n: int, curve: Curve, seed: int) -> Decomposition:
    x, _ = draw_batch(seed, n, max(2, POINTS_OF_A_CLOSED_FORM // n), batch=n)
    return decompose(x, curve, STEADY_DEGREE)


def has_steady_mean(n: int, degree: int) -> bool:
    """Say whether a few hundred samples of random inputs pin down a polynomial's mean excess risk.

    All n inputs fall within δ of each other with chance about δⁿ⁻¹, and noise then costs about δ^(−2·degree). So the
    mean is infinite for 2 ≤ n ≤ 2·degree + 1, and rare samples rule it well beyond that.
    """
    return n >= 2 * (degree + 1) ** 2


@cached(4)
def rate_constant(curve: Curve, noise: float, degree: int) -> float:
    """Give the limit of n × a polynomial's mean estimation error: E (σ² + r(x)²) Σₖ (2k + 1) Pₖ(x)².

    r is what the best polynomial misses, and Pₖ is Legendre's. If r = 0 this is σ² (degree + 1).
    """
    x, weights = gauss_rule(8, curve.cells(32))
    missed = curve(x) - best_in_class(curve.polynomial_part[0], degree, x)[degree]
    reach = legvander(x, degree) ** 2 @ (2 * np.arange(degree + 1) + 1)
    return float(((noise**2 + missed**2) * reach) @ weights)


def sample_complexity(curve: LearningCurve, epsilon: float, approx: float, constant: float) -> float:
    """Find where the curve last crosses ε. Past its end, the mean excess risk is approx + constant / n.

    Where that law is not known, `constant` is NaN, and so is an n that lies past the end.
    """
    above = np.flatnonzero(curve.excess > epsilon)
    if not above.size:
        return int(curve.n[0])
    if approx >= epsilon:
        return math.inf
    if curve.excess[-1] > epsilon:
        beyond = float(np.maximum(constant / (epsilon - approx), curve.n[-1]))
        return round(beyond) if beyond < 1e9 else beyond  # an int is printed in full
    around = [above[-1] + 1, above[-1]]
    return round(1 / float(np.interp(epsilon, curve.excess[around], 1 / curve.n[around])))
