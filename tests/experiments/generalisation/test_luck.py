import pytest

from tests.experiments.oracles import curve, mean_square, sine_samples
from tests.experiments.views import final, series
from tutor.experiments.batches import TEST_BATCHES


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
