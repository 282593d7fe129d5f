import numpy as np
import pytest
from scipy.stats import kstest

from tests.experiments.views import final, series
from tutor.experiments.neighbours.ball import BallWorld


@pytest.mark.parametrize("dimensions", [2, 10, 50])
def test_the_points_are_uniform_in_the_ball(dimensions):
    x = BallWorld(0.0, 1, dimensions).sample(2000).x
    assert kstest(np.linalg.norm(x, axis=1) ** dimensions, "uniform").pvalue > 0.01
    np.testing.assert_allclose(np.cov(x.T) * (dimensions + 2), np.eye(dimensions), atol=0.12)


def test_half_of_all_samples_have_a_point_within_the_median():
    view = final("ball", n=500, dimensions=10)
    assert view.printed("median") == "0.518"
    samples = (BallWorld(0.0, 1, 10).sample(500, repeat) for repeat in range(200))
    nearest = np.array([np.linalg.norm(sample.x, axis=1).min() for sample in samples])
    assert np.mean(nearest < view.metrics["median"]) == pytest.approx(0.5, abs=0.1)


def test_the_picture_keeps_each_distance_from_the_centre():
    view = final("ball", n=100, dimensions=7)
    data = series(view.picture, "data")
    ring = series(view.picture, "fit")
    distances = np.linalg.norm(view.x, axis=1)
    np.testing.assert_allclose(np.hypot(data.x, data.y), distances)
    np.testing.assert_allclose(np.hypot(ring.x, ring.y), distances.min())
    assert view.metrics["nearest"] == distances.min()
