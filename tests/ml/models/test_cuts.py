"""The fewest mistakes against trying every labelling, and the exact risk against counting."""

from itertools import product

import numpy as np
import pytest

from tutor.ml.models.cuts import Cuts, fewest_mistakes
from tutor.ml.worlds.stripes import CLEAN, StripesWorld


def draw_labelled(seed, n, noise):
    sample = StripesWorld(noise, seed).sample(n)
    return sample.x[:, 0], sample.y


@pytest.mark.parametrize("n", range(1, 12))
def test_no_labelling_with_as_few_switches_makes_fewer_mistakes(n):
    labellings = np.array(list(product([0, 1], repeat=n)))
    switches = np.count_nonzero(np.diff(labellings), axis=1)
    for seed in range(15):
        x, y = draw_labelled(seed, n, 0.4)
        counts = np.count_nonzero(labellings != y[np.argsort(x)], axis=1)
        for degree, (rule, mistakes) in enumerate(zip(*fewest_mistakes(x, y, 12), strict=True)):
            assert mistakes == counts[switches <= degree].min() == np.count_nonzero(rule(x) != y)
            assert rule.cuts.size == switches[counts <= mistakes].min()


def test_a_large_sample_gets_rules_that_make_the_mistakes_reported():
    x, y = draw_labelled(1, 3000, 0.3)
    rules, mistakes = fewest_mistakes(x, y, 30)
    assert [np.count_nonzero(rule(x) != y) for rule in rules] == mistakes
    assert mistakes[3] <= np.count_nonzero(CLEAN(x) != y)


def test_a_cut_falls_halfway_between_its_neighbours():
    rules, _ = fewest_mistakes(np.array([0.9, -0.5, 0.25]), np.array([0.0, 1.0, 0.0]), 1)
    assert (rules[1].first, rules[1].cuts.tolist()) == (1, [-0.125])


@pytest.mark.parametrize("noise", [0, 0.2, 0.5, 0.9])
def test_the_exact_risk_is_the_error_rate_on_fresh_points(noise):
    fresh, labels = draw_labelled(99, 200_000, noise)
    grid = np.linspace(-1, 1, 200_001)
    world = StripesWorld(noise, 1)
    path = Cuts().path(world.sample(40), (0, 3, 6, 9))
    for index, test in enumerate(world.above_floor(path).values + world.floor):
        astray = world.measure(path, index)["astray"]
        assert astray == pytest.approx(np.mean(path.predict_one(index, grid[:, None]) != CLEAN(grid)), abs=1e-4)
        assert test == pytest.approx(np.mean(path.predict_one(index, fresh[:, None]) != labels), abs=0.005)
    flipped = np.mean(CLEAN(fresh) != labels)
    assert world.floor == pytest.approx(min(flipped, 1 - flipped), abs=0.005)


def test_more_noise_flips_further_labels_of_the_same_sample():
    x, few = draw_labelled(1, 200, 0.1)
    longer, many = draw_labelled(1, 300, 0.3)
    np.testing.assert_array_equal(longer[:200], x)
    assert set(np.flatnonzero(few != CLEAN(x))) < set(np.flatnonzero(many[:200] != CLEAN(x)))
