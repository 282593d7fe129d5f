import numpy as np
import pytest

from tests.experiments.oracles import curve, mean_square, sine_samples
from tests.experiments.views import final, series
from tutor.experiments.batches import TEST_BATCHES
from tutor.experiments.generalisation.finite_test import coach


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


@pytest.mark.parametrize(
    ("score", "test", "words"),
    [
        (0, 0, "scores 0"),
        (3, 1, "twice"),
        (0.4, 1, "half"),
        (1.005, 1, "within 1%"),
        (1.3, 1, "30% too high"),
        (0.8, 1, "20% too low"),
    ],
)
def test_the_coach_measures_the_miss(score, test, words):
    assert words in coach(score, test, 25)


def test_luck_counts_the_draws_in_which_the_score_is_lower():
    view = final("luck", n=30, degree=1, fresh=100)
    test_sets = sine_samples(range(TEST_BATCHES + 1, TEST_BATCHES + 9), 100)
    gaps = [
        mean_square(curve(x, y, 1, new_x) - new_y) - mean_square(curve(x, y, 1, x) - y)
        for (x, y), (new_x, new_y) in zip(sine_samples(range(8), 30), test_sets, strict=True)
    ]
    lower = sum(gap < 0 for gap in gaps)
    assert series(view.picture, "validation").y == pytest.approx(sorted(gaps))
    assert view.metrics["lower"] == lower / 400 == pytest.approx(0.3, abs=0.05)
    assert f"{lower} of 400" in view.coach


def test_rounding_error_is_not_luck():
    assert final("luck", target="cubic", noise=0.0).metrics["lower"] == 0
