import numpy as np
import pytest

from tests.experiments.oracles import DENSE, SINE, curve, mean_square
from tests.experiments.views import final
from tutor.core.numbers import figure
from tutor.ml.worlds.line import draw

X, ERRORS = draw(1, 30)
Y = SINE(X) + 0.3 * ERRORS
LAST = int(X.argmax())


def moved_by(x, y, degree):
    return mean_square(curve(x, y, degree) - curve(X, Y, degree)) ** 0.5


@pytest.mark.parametrize("degree", [0, 3, 7])
def test_moving_a_point_moves_the_fit_there_by_its_leverage(degree):
    y = Y - 2.0 * (np.arange(30) == LAST)
    view = final("one-point", degree=degree, near=1.0, lift=-2.0)
    share = (curve(X, y, degree, X[LAST]) - curve(X, Y, degree, X[LAST])) / -2
    expected = {
        "train": mean_square(curve(X, y, degree, X) - y),
        "test": mean_square(curve(X, y, degree) - SINE(DENSE)) + 0.09,
        "change": moved_by(X, y, degree),
        "leverage": share,
    }
    assert view.metrics == pytest.approx(expected, rel=1e-4)
    assert view.coach.endswith(f"{figure(share)}.")


def test_dropping_a_point_refits_the_rest():
    view = final("one-point", degree=5, near=1.0, edit="drop")
    change = moved_by(np.delete(X, LAST), np.delete(Y, LAST), 5)
    assert view.metrics["change"] == pytest.approx(change, rel=1e-4)
    assert figure(change) in view.coach
