"""The bounds, against exact arithmetic and by simulation."""

from fractions import Fraction
from math import comb, log

import numpy as np
import pytest

from tutor.ml.models.cuts import Cuts
from tutor.ml.topics import bounds
from tutor.ml.topics.capacity import best_agreements, random_labellings, sauer_bound, vc_dimension
from tutor.ml.topics.cell_rules import draw_samples, population_risks, training_risks
from tutor.ml.worlds.stripes import CLEAN, StripesWorld


def test_the_reference_values():
    assert bounds.chance_of_being_off(100, 0.5, 0.1) == pytest.approx(0.056888, abs=5e-7)
    assert bounds.hoeffding(100, 0.1) == pytest.approx(0.270671, abs=5e-7)
    assert bounds.points_needed(1000, 0.05, 0.05) == 2120


@pytest.mark.parametrize("n", [1, 7, 20, 100, 250])
@pytest.mark.parametrize("risk", ["0", "0.05", "0.3", "0.485", "0.5", "1"])
@pytest.mark.parametrize("epsilon", ["0.01", "0.1", "0.25"])
def test_the_exact_chance_is_that_of_whole_numbers_and_is_under_hoeffding(n, risk, epsilon):
    p = Fraction(risk)
    tails = [k for k in range(n + 1) if abs(Fraction(k, n) - p) >= Fraction(epsilon)]
    exact = sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in tails)
    assert bounds.chance_of_being_off(n, float(risk), float(epsilon)) == pytest.approx(float(exact), rel=1e-9, abs=0)
    assert exact <= bounds.hoeffding(n, float(epsilon))


@pytest.mark.parametrize("shape", [(0.02, 0.02), (1, 1), (0.2, 2)])
def test_hoeffding_holds_by_simulation_for_other_losses_between_0_and_1(shape):
    losses = np.random.default_rng(0).beta(*shape, size=(4000, 30))
    gaps = shape[0] / sum(shape) - losses.mean(axis=1)
    for epsilon in (0.15, 0.2, 0.3):
        assert bounds.is_off(gaps, epsilon).mean() <= bounds.hoeffding(30, epsilon) < 1


@pytest.mark.parametrize("rules", [1, 1000, 2**16])
def test_the_three_forms_of_the_union_bound_agree(rules):
    assert rules * bounds.hoeffding(300, bounds.gap_bound(300, rules, 0.02)) == pytest.approx(0.02)
    n = bounds.points_needed(rules, 0.07, 0.02)
    assert bounds.gap_bound(n, rules, 0.02) <= 0.07 < bounds.gap_bound(n - 1, rules, 0.02)


@pytest.mark.parametrize(("n", "noise"), [(20, 0.5), (200, 0.1), (200, 0.5)])
def test_the_union_bound_holds_by_simulation_where_the_bound_for_one_rule_fails(n, noise):
    on_samples = training_risks(*draw_samples(seed=1, n=n, noise=noise, count=1000, batch=0))
    exact = population_risks(noise)
    largest = (exact - on_samples).largest()
    for delta in (0.05, 0.5):
        limits = [bounds.gap_bound(n, 2**degree, delta) for degree in range(17)]
        assert np.mean(largest > limits, axis=0).max() <= delta
    assert np.mean(largest[:, -1] > bounds.gap_bound(n, 1, 0.05)) > 0.25
    estimation = exact.of(on_samples.best_rules) - exact.of(exact.best_rules)
    assert np.all(estimation <= 2 * largest + 1e-12)


def test_erm_is_probably_approximately_correct_by_simulation():
    n = bounds.points_needed(2**8, 0.2 / 2, 0.05)
    winners = training_risks(*draw_samples(seed=2, n=n, noise=0.2, count=200, batch=0)).best_rules
    exact = population_risks(0.2)
    estimation = exact.of(winners) - exact.of(exact.best_rules)
    assert np.mean(estimation[:, 8] > 0.2) <= 0.05


def largest_gap_of_cuts(sample, noise, cuts):
    """Find the largest test − train of any rule that cuts on a fine grid, by dynamic programming."""
    grid = np.linspace(-1, 1, 4001)
    chance_of_one = np.abs(CLEAN((grid[1:] + grid[:-1]) / 2) - noise)
    gaps_so_far = []
    for label, chance_of_mistake in enumerate([chance_of_one, 1 - chance_of_one]):
        mistakes, _ = np.histogram(sample.x[sample.y != label, 0], grid)
        gaps_so_far.append(np.append(0, np.cumsum(chance_of_mistake / 4000 - mistakes / sample.n)))
    best = own = np.array(gaps_so_far)
    for _ in range(cuts):
        best = own + np.maximum.accumulate(best[::-1] - own, axis=1)
    return best[:, -1].max()


@pytest.mark.parametrize(("n", "noise", "cuts"), [(50, 0.5, 1), (500, 0.2, 3), (500, 0.5, 8)])
def test_the_bounds_for_infinite_classes_hold_by_simulation(n, noise, cuts):
    worlds = [StripesWorld(noise, seed) for seed in range(100)]
    largest = np.array([largest_gap_of_cuts(world.sample(n), noise, cuts) for world in worlds])
    fit = Cuts().path(worlds[0].sample(n), (cuts,))
    assert largest[0] > noise + worlds[0].above_floor(fit).values[0] - fit.training_risks()[0] - 0.005

    complexity = best_agreements(random_labellings(n, 200, batch=0), cuts)[-1].mean()
    assert complexity / 3 < largest.mean() <= complexity
    for delta in (0.05, 0.5):
        assert np.mean(largest > bounds.rademacher_gap_bound(n, complexity, delta)) <= delta
        assert np.mean(largest > bounds.vc_gap_bound(n, vc_dimension(cuts), delta)) <= delta


@pytest.mark.parametrize("n", [1, 2, 10, 2000])
@pytest.mark.parametrize("dimension", [1, 4, 31])
def test_the_vc_bound_covers_all_the_labellings_of_twice_the_points(n, dimension):
    epsilon = bounds.vc_gap_bound(n, dimension, 0.05)
    assert log(4 * sauer_bound(2 * n, dimension)) - n * epsilon**2 / 8 <= log(0.05)


def test_the_bounds_for_infinite_classes_by_hand():
    assert bounds.vc_gap_bound(2000, 4, 0.05) == pytest.approx((8 * (4 * 7.907755 + 4.382027) / 2000) ** 0.5)
    assert bounds.rademacher_gap_bound(200, 0.23, 0.05) == pytest.approx(0.23 + (2.995732 / 400) ** 0.5)
