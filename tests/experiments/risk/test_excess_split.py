import math

import pytest

from tests.experiments.oracles import DENSE, SINE, curve, mean_square
from tests.experiments.sweeps import (
    about,
    best_polynomial,
    least_squares,
    squared_distance,
    sweep,
    truth_of,
)
from tests.experiments.views import final, series
from tutor.ml.worlds.line import GRID


@pytest.mark.parametrize(("degree", "approx"), [(0, 0.5), (2, 0.1960), (3, 0.00439), (6, 1.849e-5)])
def test_the_two_errors_are_the_squared_distances_between_the_curves(degree, approx):
    view = final("excess-split", degree=degree)
    estimation = mean_square(curve(view.x, view.y, degree) - curve(DENSE, SINE(DENSE), degree))
    assert series(view.picture, "rival").y == pytest.approx(curve(DENSE, SINE(DENSE), degree, GRID), abs=1e-5)
    assert series(view.risks, "bias").y[degree] == view.metrics["approx"] == pytest.approx(approx, rel=1e-3)
    assert series(view.risks, "variance").y[degree] == view.metrics["estimation"] == pytest.approx(estimation, rel=1e-3)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"target": "cubic", "noise": 0.0}, "No excess"),
        ({"target": "cubic"}, "all of the excess"),
        ({"degree": 1}, "is approximation"),
        ({"degree": 7}, "is estimation"),
    ],
)
def test_the_coach_names_the_larger_part(settings, words):
    assert words in final("excess-split", **settings).coach


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("excess-split"):
        truth = truth_of(settings)
        best = best_polynomial(truth, settings["degree"])
        approx = squared_distance(best, truth)
        estimation = squared_distance(least_squares(view.x, view.y, settings["degree"]), best)
        assert [view.metrics["approx"], view.metrics["estimation"]] == about([approx, estimation]), settings
        is_in_class = settings["degree"] >= {"line": 1, "cubic": 3}.get(settings["target"], math.inf)
        is_found = is_in_class and settings["noise"] == 0 and estimation < 1e-12
        if is_in_class:
            assert ("No excess" if is_found else "all of the excess") in view.coach, settings
        else:
            assert ("is approximation" if approx > estimation else "is estimation") in view.coach, settings
