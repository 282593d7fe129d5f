import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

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


@pytest.mark.parametrize("n", [20, 200, 2000])
def test_a_close_up_shows_a_few_dozen_points_and_the_votes_among_them(n):
    view = final("neighbour-limit", n=n, k=1, show="close-up")
    picture = view.picture
    assert view.metrics["test"] == final("neighbour-limit", n=n, k=1).metrics["test"]
    assert 15 < series(picture, "class0").x.size + series(picture, "class1").x.size < 70
    rows, columns = picture.regions.votes.shape
    across = np.linspace(picture.x.low, picture.x.high, 2 * columns + 1)[1::2]
    up = np.linspace(picture.y.low, picture.y.high, 2 * rows + 1)[1::2]
    votes = KNeighborsClassifier(1).fit(view.x, view.y).predict([[x1, x2] for x2 in up for x1 in across])
    np.testing.assert_array_equal(picture.regions.votes.ravel(), votes)
