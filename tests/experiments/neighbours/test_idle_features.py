import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from tests.experiments.views import final, series
from tutor.experiments.neighbours.idle_features import ASKED_AT, IdleWorld
from tutor.ml.worlds.many_features import ACCURACY


@pytest.mark.parametrize(("idle", "scale", "k"), [(0, 1.0, 1), (4, 1.0, 9), (1, 20.0, 5), (30, 0.1, 25)])
def test_the_risks_are_scikit_learns_on_other_fresh_points(idle, scale, k):
    view = final("idle-features", n=100, noise=0.1, k=k, idle=idle, scale=scale)
    luck = np.random.default_rng(1)
    fresh = luck.uniform(-1, 1, (30_000, 2 + idle)) * [1, 1, *[scale] * idle]
    labels = (fresh[:, 0] * fresh[:, 1] < 0) ^ (luck.random(len(fresh)) < 0.1)
    fitted = KNeighborsClassifier(k, algorithm="brute").fit(view.x, view.y)
    assert view.metrics["train"] == pytest.approx(1 - fitted.score(view.x, view.y))
    assert view.metrics["test"] == pytest.approx(1 - fitted.score(fresh, labels), abs=ACCURACY)


def test_more_points_or_features_leave_the_earlier_ones_alone():
    few = final("idle-features", n=20, idle=1)
    many = final("idle-features", n=50, idle=6)
    np.testing.assert_array_equal(many.x[:20, :3], few.x)
    np.testing.assert_array_equal(many.y[:20], few.y)


def test_the_picture_has_the_nearest_points_in_all_the_features():
    view = final("idle-features", n=200, k=9, idle=10)
    fresh = [*ASKED_AT, *IdleWorld(0.1, 1, idle=10, scale=1.0).sample(1).probes[0, 2:]]
    (voters,) = NearestNeighbors(n_neighbors=9).fit(view.x).kneighbors([fresh], return_distance=False)
    for label in (0, 1):
        assert set(series(view.picture, f"class{label}").x) == set(view.x[voters[view.y[voters] == label], 0])


@pytest.mark.parametrize(
    ("idle", "scale", "is_said"), [(2, 1.0, False), (3, 1.0, True), (1, 2.0, True), (30, 0.1, False)]
)
def test_the_coach_says_when_idle_features_outweigh_the_others(idle, scale, is_said):
    assert ("idle" in final("idle-features", idle=idle, scale=scale).coach) == is_said
