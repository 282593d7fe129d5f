import pytest

from tests.experiments.oracles import DENSE, SINE, curve, mean_square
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
