import numpy as np
import pytest

from tests.experiments.oracles import DENSE, SINE, curve, mean_square
from tests.experiments.sweeps import least_squares, numbers_in, rounds_to, squared_distance, sweep, train_risk, truth_of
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
    assert {name: view.metrics[name] for name in expected} == pytest.approx(expected, rel=1e-4)
    assert view.coach.endswith(f"{figure(share)}.")


def test_dropping_a_point_refits_the_rest():
    view = final("one-point", degree=5, near=1.0, edit="drop")
    change = moved_by(np.delete(X, LAST), np.delete(Y, LAST), 5)
    assert view.metrics["change"] == pytest.approx(change, rel=1e-4)
    assert figure(change) in view.coach


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("one-point"):
        degree = settings["degree"]
        truth = truth_of(settings)
        x, errors = draw(settings["seed"], settings["n"])
        y = truth(x) + settings["noise"] * errors
        point = np.abs(x - settings["near"]).argmin()
        is_point = np.arange(x.size) == point
        if settings["edit"] == "drop":
            new_x, new_y = x[~is_point], y[~is_point]
        else:
            new_x, new_y = x, y + settings["lift"] * is_point
        old = least_squares(x, y, degree)
        new = least_squares(new_x, new_y, degree)
        expected = {
            "train": train_risk(new, new_x, new_y),
            "test": squared_distance(new, truth) + settings["noise"] ** 2,
            "change": squared_distance(old, new) ** 0.5,
            "leverage": (least_squares(x, y + is_point, degree) - old)(x[point]),
        }
        assert {name: view.metrics[name] for name in expected} == pytest.approx(expected, rel=1e-3, abs=1e-7), settings
        said = view.metrics["change" if "Without" in view.coach else "leverage"]
        assert rounds_to(said, numbers_in(view.coach)[-1]), settings


def test_an_exact_fit_does_not_follow_a_dropped_point_however_clustered_the_rest():
    for seed in range(50):
        view = final("one-point", n=12, degree=10, noise=0.0, target="cubic", edit="drop", seed=seed)
        assert (view.metrics["change"], view.metrics["test"]) == (0, 0)


def test_a_dragged_point_stands_in_for_the_knobs():
    x, y = X.copy(), Y.copy()
    x[4], y[4] = 0.99, -1.5
    view = final("one-point", points="move 5 to 0.99, -1.5")
    share = curve(x, y + (x == 0.99), 3, 0.99) - curve(x, y, 3, 0.99)
    assert (view.metrics["change"], view.metrics["leverage"]) == pytest.approx((moved_by(x, y, 3), share), rel=1e-4)


def test_taking_or_removing_a_point_agrees_with_the_knobs():
    dropped = final("one-point", near=1.0, edit="drop")
    removed = final("one-point", points=f"remove {LAST + 1}")
    assert (removed.coach, removed.metrics["leverage"]) == (dropped.coach, dropped.metrics["leverage"])
    taken = final("one-point", points=f"take {LAST + 1}").metrics
    assert (taken["leverage"], taken["change"]) == (dropped.metrics["leverage"], final("one-point").metrics["change"])
