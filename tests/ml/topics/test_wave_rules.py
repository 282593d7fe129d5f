"""The exact search over frequencies, against the sine on a fine grid."""

import numpy as np
import pytest

from tutor.ml.topics.wave_rules import sweep_frequencies, wave_cuts


def labels(frequencies, x):
    return np.sin(np.multiply.outer(frequencies, x + 1)) > 0


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("limit", [1, 8, 32])
def test_the_search_finds_what_a_fine_grid_does(seed, limit):
    luck = np.random.default_rng(seed)
    x = luck.uniform(-1, 1, 6)
    y = luck.integers(0, 2, 6)
    on_grid = labels(np.linspace(1e-6, limit, 100_000), x)
    sweep = sweep_frequencies(x, 32)
    best = sweep.best_below(limit, y)
    assert sweep.count_below(limit) == np.unique(on_grid @ 2 ** np.arange(6)).size
    assert 0 < best < limit
    assert np.sum(labels(best, x) != y) == np.sum(on_grid != y, axis=1).min()


@pytest.mark.parametrize("n", [1, 5, 12])
def test_one_parameter_shatters_points_at_halving_distances(n):
    x = 2.0 ** -np.arange(n) - 1
    limit = 2**n * np.pi + 1
    assert sweep_frequencies(x, limit).count_below(limit) == 2**n


def test_the_cuts_are_the_zeros_of_the_wave():
    assert wave_cuts(1.5).size == 0
    assert wave_cuts(5) == pytest.approx([np.pi / 5 - 1, 2 * np.pi / 5 - 1, 3 * np.pi / 5 - 1])
