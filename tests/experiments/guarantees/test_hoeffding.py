import numpy as np
import pytest

from tests.experiments.views import final, series


def test_the_reference_values_are_on_the_panel():
    metrics = final("hoeffding", n=100, noise=0.5, epsilon=0.1).metrics
    assert (metrics["chance"], metrics["bound"]) == pytest.approx((0.056888, 0.270671), abs=5e-7)


@pytest.mark.parametrize(("degree", "astray"), [(0, 0.475), (1, 0.3), (2, 0.2), (3, 0)])
def test_the_fixed_rule_has_its_exact_risk(degree, astray):
    assert final("hoeffding", noise=0.1, degree=degree).metrics["test"] == pytest.approx(0.1 + 0.8 * astray)


def test_resampling_is_off_as_often_as_the_panel_says():
    runs = [final("hoeffding", n=20, degree=2, seed=seed).metrics for seed in range(300)]
    share = np.mean([abs(run["test"] - run["train"]) >= 0.1 for run in runs])
    assert share == pytest.approx(runs[0]["chance"], abs=0.07)


def test_the_drawn_chance_stays_under_the_drawn_bound():
    picture = final("hoeffding", noise=0.5, show="chance").picture
    assert np.all(series(picture, "fit").y < series(picture, "rival").y)
