from functools import partial

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from tests.experiments.sweeps import (
    about,
    best_polynomial,
    least_squares,
    numbers_in,
    rounds_to,
    squared_distance,
    sweep,
    train_risk,
)
from tests.experiments.views import final

FINE = np.linspace(-1, 1, 40_001)[1::2]
TRUTH = np.sin(np.pi * FINE + 0.5)


view_at = partial(final, "empirical-risk")


@pytest.mark.parametrize("f", ["fixed", "fitted"])
@pytest.mark.parametrize("degree", [0, 2, 5])
def test_each_charted_size_scores_that_many_points_of_one_sample(f, degree):
    whole, view = view_at(n=1000), view_at(n=15, f=f, degree=degree)
    best = Polynomial.fit(FINE, TRUTH, degree)
    train, test = view.risks.series[:2]
    for n, charted in zip(train.x.astype(int), zip(train.y, test.y, strict=True), strict=True):
        x, y = whole.x[:n], whole.y[:n]
        curve = best if f == "fixed" else Polynomial.fit(x, y, degree, domain=[-1, 1])
        risks = np.mean((curve(x) - y) ** 2), np.mean((curve(FINE) - TRUTH) ** 2) + 0.09
        assert charted == pytest.approx(risks, rel=1e-5)
        if n == 15:
            drawn = view.picture.series[1]
            assert (view.metrics["train"], view.metrics["test"]) == charted
            assert drawn.y == pytest.approx(curve(drawn.x), abs=1e-6)
    assert view.metrics["class_best"] == pytest.approx(np.mean((best(FINE) - TRUTH) ** 2) + 0.09)


def test_erm_never_trains_worse_nor_tests_better_than_the_best_in_the_class():
    sides = set()
    for seed in range(20):
        fixed, fitted = (view_at(n=1 + seed, seed=seed, f=f) for f in ("fixed", "fitted"))
        assert fitted.metrics["train"] < fixed.metrics["train"]
        assert fitted.metrics["test"] > fixed.metrics["test"]
        side = "below" if fixed.metrics["train"] < fixed.metrics["test"] else "above"
        assert side in fixed.coach
        sides.add(side)
    assert sides == {"below", "above"}


def wave(x):
    return np.sin(np.pi * x + 0.5)


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("empirical-risk"):
        best = best_polynomial(wave, settings["degree"])
        predictor = best if settings["f"] == "fixed" else least_squares(view.x, view.y, settings["degree"])
        train = train_risk(predictor, view.x, view.y)
        test, class_best = (squared_distance(one, wave) + settings["noise"] ** 2 for one in (predictor, best))
        assert view.metrics == about({"train": train, "test": test, "gap": test - train, "class_best": class_best})
        assert rounds_to(abs(test - train), *numbers_in(view.coach)), settings
        assert ("below" if train < test else "above") in view.coach, settings
