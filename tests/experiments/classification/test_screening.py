import numpy as np
import pytest

from tests.experiments.views import final, series


@pytest.mark.parametrize("prevalence", [0.001, 0.2, 0.9])
def test_the_matrix_adds_up_and_gives_the_printed_numbers(prevalence):
    view = final("screening", prevalence=prevalence, study="balanced", threshold=0.33, cost=4.0, show="matrix")
    tp, fn, fp, tn = (view.metrics[name] for name in ("tp", "fn", "fp", "tn"))
    assert (tp + fn, tp + fn + fp + tn) == (round(10_000 * prevalence), 10_000)
    assert view.metrics["accuracy"] == pytest.approx((tp + tn) / 10_000, abs=1e-4)
    assert view.metrics["test"] == pytest.approx((fp + 4 * fn) / 10_000, abs=3e-4)
    assert view.metrics["precision"] == pytest.approx(tp / (tp + fp), abs=1e-3)
    assert [text.split() for text, _ in view.picture.rows[2][1:3]] == [["TP", f"{tp:,}"], ["FN", f"{fn:,}"]]


def test_a_balanced_study_keeps_its_rule_whoever_is_tested():
    rare, common = (final("screening", study="balanced", prevalence=share).metrics for share in (0.01, 0.5))
    for name in ("train", "sensitivity", "specificity", "auc"):
        assert rare[name] == pytest.approx(common[name])
    assert rare["precision"] < common["precision"] / 5


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_the_mark_is_on_the_roc_curve(degree):
    picture = final("screening", show="roc", n=30, noise=1.0, degree=degree, threshold=0.25).picture
    curve, mark = series(picture, "fit"), series(picture, "mark")
    assert np.interp(mark.x, curve.x, curve.y) == pytest.approx(mark.y, abs=1e-3)


@pytest.mark.parametrize("degree", range(4))
def test_the_shade_is_where_the_drawn_chance_is_above_the_threshold(degree):
    picture = final("screening", show="fit", n=30, noise=1.0, degree=degree, threshold=0.25).picture
    fit, band = series(picture, "fit"), series(picture, "band")
    np.testing.assert_array_equal(np.interp(fit.x, band.x, band.top), fit.y > 0.25)


def test_the_bells_have_the_areas_of_their_classes():
    picture = final("screening", prevalence=0.1).picture
    assert series(picture, "truth").y.sum() / series(picture, "fit").y.sum() == pytest.approx(9, rel=1e-4)


def test_the_coach_says_when_the_sample_has_nobody_ill():
    assert "only one class" in final("screening", n=20, prevalence=0.001).coach
