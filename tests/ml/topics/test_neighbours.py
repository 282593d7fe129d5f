import numpy as np
import pytest
from scipy.stats import beta, binom

from tutor.ml.topics.neighbours import chance_astray, limiting_risk, median_nearest


@pytest.mark.parametrize(("k", "limit"), [(1, 0.32), (3, 0.2624), (5, 0.234752)])
def test_the_limits_when_a_fifth_of_the_labels_are_flipped(k, limit):
    assert limiting_risk(k, 0.2) == pytest.approx(limit, abs=1e-12)


@pytest.mark.parametrize("flip", [0, 0.05, 0.3, 0.5])
def test_an_odd_vote_goes_astray_as_a_binomial_does_and_one_more_voter_changes_nothing(flip):
    for k in range(1, 50, 2):
        assert chance_astray(k, flip) == pytest.approx(binom.sf(k // 2, k, flip))
        assert chance_astray(k + 1, flip) == pytest.approx(chance_astray(k, flip))


def test_the_nearest_of_500_points_in_ten_dimensions_is_over_halfway_out():
    assert median_nearest(500, 10) == pytest.approx(0.517792, abs=5e-7)
    assert median_nearest(7_000_000_000, 10) == pytest.approx(0.1, rel=0.002)


@pytest.mark.parametrize(("n", "dimensions"), [(1, 2), (30, 3), (2000, 50)])
def test_the_median_is_that_of_the_least_of_n_uniform_shares(n, dimensions):
    assert median_nearest(n, dimensions) == pytest.approx(beta.median(1, n) ** (1 / dimensions))


def test_the_median_is_that_of_points_kept_from_a_cube():
    distances = np.linalg.norm(np.random.default_rng(0).uniform(-1, 1, (200_000, 4)), axis=1)
    samples = distances[distances < 1][:60_000].reshape(-1, 20)
    assert np.median(samples.min(axis=1)) == pytest.approx(median_nearest(20, 4), abs=0.01)
