"""The shortcuts of a cell at a time, against a list of every rule."""

from itertools import product

import numpy as np
import pytest

from tutor.ml.topics.cell_rules import cell_edges, draw_samples, population_risks, some_rules, training_risks
from tutor.ml.worlds.stripes import CLEAN, StripesWorld

DENSE = (np.arange(1600) + 0.5) / 800 - 1  # every cut and every edge lies halfway between two of these


def guesses_of_every_rule(degree, x):
    rules = np.array(list(product([0, 1], repeat=degree)) if degree else [[0]])
    return rules[:, np.digitize(x, cell_edges(degree)[1:-1])]


@pytest.mark.parametrize("degree", [0, 1, 3, 9])
@pytest.mark.parametrize(("n", "noise"), [(10, 0), (60, 0.2), (60, 0.5), (200, 0.9)])
def test_the_best_rule_and_the_largest_gap_are_those_of_the_whole_list(degree, n, noise):
    sample = StripesWorld(noise, seed=degree).sample(n)
    train = np.mean(guesses_of_every_rule(degree, sample.x[:, 0]) != sample.y, axis=1)
    test = noise + (1 - 2 * noise) * np.mean(guesses_of_every_rule(degree, DENSE) != CLEAN(DENSE), axis=1)
    on_sample = training_risks(sample.x[:, 0], sample.y)
    exact = population_risks(noise)

    assert on_sample.of(on_sample.best_rules)[degree] == pytest.approx(train.min())
    assert exact.of(on_sample.best_rules)[degree] == pytest.approx(test[train.argmin()])
    assert exact.of(exact.best_rules)[degree] == pytest.approx(test.min())
    assert (exact - on_sample).largest()[degree] == pytest.approx(np.abs(test - train).max())
    assert sorted(exact.of_many(some_rules(degree, 512), degree)) == pytest.approx(sorted(test))


def test_each_class_holds_the_one_before():
    for degree in range(1, 16):
        assert set(cell_edges(degree)) < set(cell_edges(degree + 1))


def test_several_samples_are_scored_as_each_is_alone():
    x, y = draw_samples(seed=1, n=40, noise=0.2, count=5, batch=0)
    np.testing.assert_array_equal(training_risks(x, y).leans[3], training_risks(x[3], y[3]).leans)


def test_further_samples_come_from_the_stripes():
    x, y = draw_samples(seed=1, n=500, noise=0.2, count=100, batch=0)
    np.testing.assert_allclose(training_risks(x, y).leans.mean(axis=0), population_risks(0.2).leans, atol=0.01)
