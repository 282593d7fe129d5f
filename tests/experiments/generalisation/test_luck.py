import pytest

from tests.experiments.oracles import curve, mean_square, sine_samples
from tests.experiments.sweeps import least_squares, numbers_in, sweep, train_risk
from tests.experiments.views import final, series
from tutor.experiments.batches import TEST_BATCHES, samples


def test_luck_counts_the_draws_in_which_the_score_is_lower():
    view = final("luck", n=30, degree=1, fresh=100)
    test_sets = sine_samples(range(TEST_BATCHES + 1, TEST_BATCHES + 9), 100)
    gaps = [
        mean_square(curve(x, y, 1, new_x) - new_y) - mean_square(curve(x, y, 1, x) - y)
        for (x, y), (new_x, new_y) in zip(sine_samples(range(8), 30), test_sets, strict=True)
    ]
    lower = sum(gap < 0 for gap in gaps)
    assert series(view.picture, "fit").y == pytest.approx(sorted(gaps))
    assert view.metrics["lower"] == lower / 400 == pytest.approx(0.3, abs=0.05)
    assert f"{lower} of 400" in view.coach


def test_rounding_error_is_not_luck():
    assert final("luck", target="cubic", noise=0.0).metrics["lower"] == 0


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("luck", count=6, n=range(1, 31), fresh=(10, 25)):
        world = (settings["noise"], settings["target"], settings["seed"])
        lower = 0
        for batch in range(8):
            training = samples(batch, settings["n"], *world)
            fresh = samples(TEST_BATCHES + 1 + batch, settings["fresh"], *world)
            for x, y, fresh_x, fresh_y in zip(*training, *fresh, strict=True):
                fit = least_squares(x, y, settings["degree"])
                lower += train_risk(fit, fresh_x, fresh_y) < train_risk(fit, x, y) - 1e-20
        assert numbers_in(view.coach) == [lower, 400], settings
        assert view.metrics["lower"] == lower / 400
