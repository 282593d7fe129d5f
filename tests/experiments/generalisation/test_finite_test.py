import math

import numpy as np
import pytest

from tests.experiments.oracles import curve
from tests.experiments.sweeps import (
    about,
    least_squares,
    numbers_in,
    rounds_to,
    squared_distance,
    sweep,
    train_risk,
    truth_of,
)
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


def test_what_is_said_is_true_at_any_settings():
    said = set()
    fewest = sweep("finite-test", count=150, fresh=(10,))  # only these often miss by a factor of 2
    for settings, view in (*sweep("finite-test", count=150), *fewest):
        fit = least_squares(view.x, view.y, settings["degree"])
        fresh = series(view.picture, "fresh")
        score = train_risk(fit, fresh.x, fresh.y)
        test = squared_distance(fit, truth_of(settings)) + settings["noise"] ** 2
        assert [view.metrics["score"], view.metrics["test"]] == about([score, test]), settings
        is_exact = test < 1e-16
        ratio = math.nan if is_exact else score / test
        truths = {
            "scores 0": is_exact,
            "twice": ratio > 2,
            "half": ratio < 0.5,
            "within 1%": 0.99 < ratio < 1.01,
            "too high": ratio > 1 and rounds_to(100 * (ratio - 1), numbers_in(view.coach)[-1]),
            "too low": ratio < 1 and rounds_to(100 * (1 - ratio), numbers_in(view.coach)[-1]),
        }
        (words,) = (words for words in truths if words in view.coach)
        assert truths[words], settings
        said.add(words)
    assert said == set(truths)


def test_rounding_error_on_a_clustered_sample_is_not_called_a_miss():
    for seed in range(50):
        assert "scores 0" in final("finite-test", n=11, degree=10, noise=0.0, target="cubic", seed=seed).coach
