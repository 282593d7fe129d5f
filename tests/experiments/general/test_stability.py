import numpy as np
import pytest

from tests.experiments.oracles import SINE, curve, mean_square, sine_samples
from tests.experiments.views import final
from tutor.core.numbers import figure
from tutor.ml.numerics.line_path import leverages
from tutor.ml.worlds.line import draw

X, ERRORS = draw(1, 30)
Y = SINE(X) + 0.3 * ERRORS


def moved_by(x, y, degree):
    return mean_square(curve(x, y, degree) - curve(X, Y, degree)) ** 0.5


@pytest.mark.parametrize(("degree", "total"), [(0, 1), (4, 5), (7, 8), (12, 8)])
def test_leverages_add_up_to_the_coefficients_or_the_points(degree, total):
    assert leverages(X[:8], degree).sum() == pytest.approx(total)


def test_stability_replaces_each_point_in_turn():
    ((new_x, new_y),) = sine_samples([0], 40, count=1)
    changes = []
    for trial in range(40):
        x, y = X.copy(), Y.copy()
        x[trial % 30], y[trial % 30] = new_x[trial], new_y[trial]
        changes.append(moved_by(x, y, 3))
    view = final("stability")
    assert view.metrics["change"] == pytest.approx(np.median(changes), rel=1e-4)
    assert figure(np.median(changes)) in view.coach


def test_an_exact_fit_does_not_move():
    assert final("stability", target="cubic", noise=0.0).metrics["change"] == 0


def test_the_change_in_loss_is_that_at_fresh_points():
    ((new_x, new_y),) = sine_samples([0], 40, count=1)
    luck = np.random.default_rng(0)
    at = luck.uniform(-1, 1, 100_000)
    fresh_y = SINE(at) + 0.3 * luck.standard_normal(at.size)
    changes = []
    for trial in range(40):
        x, y = X.copy(), Y.copy()
        x[trial % 30], y[trial % 30] = new_x[trial], new_y[trial]
        changes.append(np.mean(np.abs((curve(x, y, 3, at) - fresh_y) ** 2 - (curve(X, Y, 3, at) - fresh_y) ** 2)))
    assert final("stability").metrics["loss_change"] == pytest.approx(np.mean(changes), rel=0.015)
