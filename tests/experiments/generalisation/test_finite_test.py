import numpy as np
import pytest

from tests.experiments.oracles import curve
from tests.experiments.views import final, series


def test_the_score_and_its_standard_error_come_from_the_points_drawn():
    view = final("finite-test", degree=4, fresh=50)
    fresh = series(view.picture, "fresh")
    losses = (curve(view.x, view.y, 4, fresh.x) - fresh.y) ** 2
    assert not set(fresh.x) & set(view.x)
    assert view.metrics["score"] == pytest.approx(losses.mean())
    assert view.metrics["std_error"] == pytest.approx(losses.std(ddof=1) / 50**0.5)


def test_scores_miss_the_exact_risk_by_about_one_standard_error():
    runs = [final("finite-test", fresh=400, seed=seed).metrics for seed in range(200)]
    misses = np.array([(run["score"] - run["test"]) / run["std_error"] for run in runs])
    assert abs(misses.mean()) < 0.3
    assert 0.85 < misses.std() < 1.2


def test_a_larger_test_set_adds_to_the_same_points():
    small, large = (series(final("finite-test", fresh=size).picture, "fresh") for size in (10, 100))
    np.testing.assert_array_equal(small.y, large.y[:10])
