import numpy as np
import pytest

from tests.experiments.views import final, series


def test_many_points_test_near_the_limit_of_each_small_k():
    views = [final("neighbour-limit", n=2000, noise=0.2, target="blobs", seed=seed) for seed in range(4)]
    tests = np.mean([series(view.risks, "test").y[:6] for view in views], axis=0)
    limits = series(views[0].risks, "level").y[:6]
    np.testing.assert_allclose(limits[::2], [0.32, 0.2624, 0.234752])
    np.testing.assert_allclose(tests, limits, atol=0.012)


@pytest.mark.parametrize("noise", [0.05, 0.2, 0.4])
def test_one_neighbour_ends_between_the_bayes_risk_and_twice_that(noise):
    assert noise < final("neighbour-limit", n=2000, noise=noise, k=1, target="blobs").metrics["test"] < 2.2 * noise
