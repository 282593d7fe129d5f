"""Refits of edited samples, against mpmath, scikit-learn and dense sums."""

import mpmath
import numpy as np
import pytest
from rich.cells import cell_len
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from tests.experiments.sweeps import POPULATION, WEIGHTS, least_squares, squared_distance, train_risk, truth_of
from tests.experiments.views import final, series, settled
from tutor.core.errors import TutorError
from tutor.core.experiment import SCORE
from tutor.core.points_knob import MOST_EDITS
from tutor.experiments import experiment_named, experiment_names
from tutor.ml.models import model_names
from tutor.ml.worlds.line import GRID

EDITS = "remove 7; add -0.3, -1.5; move 3 to 0.5, 1.2"
DENSE = (np.arange(400_000)[:, None] + 0.5) / 200_000 - 1
SINE = truth_of({"seed": 1})
EDITABLE = [name for name in experiment_names() if experiment_named(name).defaults().get("points") == "none"]


def by_hand(drawn):
    x, y = drawn.x.copy(), drawn.y.copy()
    x[2], y[2] = 0.5, 1.2
    return np.append(np.delete(x, 6), -0.3), np.append(np.delete(y, 6), -1.5)


@pytest.mark.parametrize("degree", [0, 3, 9])
def test_a_polynomial_is_refitted_and_measured(degree):
    drawn, view = final("fit", degree=degree), final("fit", degree=degree, points=EDITS)
    x, y = by_hand(drawn)
    old, new = least_squares(drawn.x, drawn.y, degree), least_squares(x, y, degree)
    expected = {
        "train": train_risk(new, x, y),
        "test": squared_distance(new, SINE) + 0.09,
        "edited": 3,
        "shift": squared_distance(old, new) ** 0.5,
        "leverage": (least_squares(x, y + (x == 0.5), degree) - new)(0.5),
        "residual": 1.2 - new(0.5),
        "point_x": 0.5,
        "point_y": 1.2,
    }
    assert {name: view.metrics[name] for name in expected} == pytest.approx(expected, rel=1e-8)
    np.testing.assert_array_equal([view.x, view.y], [x, y])
    np.testing.assert_allclose(series(view.picture, "ghost").y, old(GRID), atol=1e-8)


@pytest.mark.parametrize(
    ("settings", "rival"),
    [
        ({"model": "knn", "k": 4}, KNeighborsRegressor(4)),
        ({"model": "tree", "leaves": 5}, DecisionTreeRegressor(max_leaf_nodes=5)),
    ],
)
def test_a_staircase_is_refitted_and_measured(settings, rival):
    drawn, view = final("fit", **settings), final("fit", **settings, points=EDITS)
    x, y = by_hand(drawn)
    old = rival.fit(drawn.x[:, None], drawn.y).predict(DENSE)
    lifted = rival.fit(x[:, None], y + (x == 0.5)).predict([[0.5]])[0]
    new = rival.fit(x[:, None], y).predict(DENSE)
    expected = {
        "test": np.mean((new - SINE(DENSE[:, 0])) ** 2) + 0.09,
        "shift": np.mean((new - old) ** 2) ** 0.5,
        "leverage": lifted - rival.predict([[0.5]])[0],
    }
    assert {name: view.metrics[name] for name in expected} == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("model", ["polynomial", "knn"])
def test_on_stripes_the_shift_is_the_share_of_x_that_changes_class(model):
    def classes(view):
        if model == "knn":
            return KNeighborsClassifier(5).fit(view.x[:, None], view.y).predict(DENSE)
        return least_squares(view.x, view.y, 3)(DENSE[:, 0]) > 0.5

    drawn = final("fit", model=model, target="stripes")
    view = final("fit", model=model, target="stripes", points="flip 1; flip 2; flip 3; add 0.9, 0")
    np.testing.assert_array_equal(view.y, [*(1 - drawn.y[:3]), *drawn.y[3:], 0])
    assert 0 < view.metrics["shift"] == pytest.approx(np.mean(classes(drawn) != classes(view)), abs=1e-4)


def test_in_the_plane_a_point_keeps_its_class_until_it_is_flipped():
    settings = {"model": "knn", "k": 1, "target": "xor"}
    drawn = final("fit", **settings)
    view = final("fit", **settings, points="move 1 to 0.5, 0.5; move 2 to -0.5, 0.1; flip 2; add 0, -0.9, 0")
    np.testing.assert_array_equal(view.x, [[0.5, 0.5], [-0.5, 0.1], *drawn.x[2:], [0, -0.9]])
    np.testing.assert_array_equal(view.y, [drawn.y[0], 1 - drawn.y[1], *drawn.y[2:], 0])
    fresh = np.random.default_rng(0).uniform(-1, 1, (100_000, 2))
    old, new = (KNeighborsClassifier(1).fit(one.x, one.y).predict(fresh) for one in (drawn, view))
    assert view.metrics["shift"] == pytest.approx(np.mean(old != new), abs=view.errors["shift"])
    assert series(view.picture, "hand0").y == [-0.9]
    assert series(view.picture, "ghost").x.size


def exact_risks(x, y, degree):
    """Solve the normal equations in Legendre polynomials, or for the shortest solution, with 300 digits."""

    def rows(points):
        table = [[mpmath.mpf(1), mpmath.mpf(point)] for point in points]
        for row in table:
            for k in range(1, degree):
                row.append(((2 * k + 1) * row[1] * row[k] - k * row[k - 1]) / (k + 1))
        return mpmath.matrix(table)

    with mpmath.workdps(300):
        design, targets = rows(x.tolist()), mpmath.matrix(y.tolist())
        if degree < x.size:
            theta = mpmath.lu_solve(design.T * design, design.T * targets)
        else:
            theta = design.T * mpmath.lu_solve(design * design.T, targets)
        misses = np.array([float(value) for value in design * theta - targets])
    fit = np.polynomial.Legendre([float(value) for value in theta])
    return np.mean(misses**2), (fit(POPULATION) - SINE(POPULATION)) ** 2 @ WEIGHTS + 0.09


@pytest.mark.parametrize(
    ("n", "stacked", "degree"),
    [(5, 2, 3), (5, 2, 6), (5, 2, 30), (10, 6, 13), (10, 6, 30), (3, 12, 30), (1, 25, 30), (1, MOST_EDITS, 12)],
)
@pytest.mark.parametrize(("x", "gap"), [(0.5, 0), (1, 0), (0.5, 1e-9), (0.5, 1.1e-4)])
def test_points_on_one_x_stand_a_hair_apart_and_the_risks_are_right(n, stacked, degree, x, gap):
    points = "; ".join(f"add {x + k * gap}, {k % 3 - 1}" for k in range(stacked))
    view = final("fit", n=n, degree=degree, points=points)
    assert np.diff(np.sort(view.x)).min() > 1e-4
    assert np.abs(view.x[n:] - x).max() <= 0.001 * stacked
    assert view.x.max() <= 1
    expected = exact_risks(view.x, view.y, degree)
    assert (view.metrics["train"], view.metrics["test"]) == pytest.approx(expected, rel=1e-4, abs=1e-12)


def test_a_point_moved_straight_up_keeps_its_own_x():
    drawn = final("fit")
    np.testing.assert_array_equal(final("fit", points=f"move 4 to {drawn.x[3]:.3f}, 2").x, drawn.x)


def test_an_edit_waits_while_n_is_below_it_and_a_moved_point_ignores_the_noise():
    small = final("fit", n=5, points="remove 7; move 9 to 0, 2")
    assert (small.metrics["edited"], small.metrics["shift"]) == (0, 0)
    assert small.metrics["test"] == final("fit", n=5).metrics["test"]
    assert final("fit", n=9, noise=1.5, points="remove 7; move 9 to 0, 2").places[-1].tolist() == [0, 2]
    with pytest.raises(TutorError, match="every point has been removed"):
        final("fit", n=1, points="remove 1")


def test_salaries_are_edited_in_years_and_pay():
    drawn, view = final("salary"), final("salary", points="add 9, 20")
    old, new = (np.polynomial.Polynomial.fit(one.x, one.y, 1) for one in (drawn, view))
    assert view.places[-1] == pytest.approx([9, 20])
    assert view.metrics["residual"] == pytest.approx(20 - new(9))
    assert view.metrics["shift"] == pytest.approx(((new - old)(5 * POPULATION + 5) ** 2 @ WEIGHTS) ** 0.5)


def assert_sound(experiment, settings):
    view = experiment.final(settings)
    assert set(view.metrics) == set(experiment.metrics)
    assert all(type(value) in (int, float) for value in view.metrics.values())
    assert 0 < cell_len(view.coach_line()) <= 78
    return view


@pytest.mark.parametrize("name", EDITABLE)
def test_every_editable_experiment_refits_even_to_one_point(name):
    experiment, settings = settled(name)
    drawn = experiment.final(settings)
    x2 = "0.5, " if drawn.x.ndim == 2 else ""  # a point in the plane has two inputs
    view = assert_sound(experiment, {**settings, "points": f"add 0.9, {x2}1; add 0.9, {x2}0"})
    assert view.metrics["edited"] == 2
    assert view.metrics["train"] != drawn.metrics["train"]
    fewest = experiment.knobs[0].stops[0]
    lone = "; ".join([*(f"remove {number}" for number in range(1, fewest + 1)), f"add 1, {x2}1"])
    assert assert_sound(experiment, {**settings, "n": fewest, "points": lone}).y.size == 1


@pytest.mark.parametrize("target", ["sine", "stripes", "circle"])
@pytest.mark.parametrize("model", model_names())
def test_every_model_takes_edits_and_its_listing_agrees(model, target, capsys):
    add = "add 0.5, 1, 1" if target == "circle" else "add 0.5, 1"
    experiment, settings = settled("fit", model=model, target=target, points=f"remove 2; move 5 to 0.5, 1; {add}")
    try:
        experiment.final({**settings, "points": "none"})
    except TutorError:
        pytest.skip("the model doesn't suit this world")
    view = assert_sound(experiment, settings)
    listed = {}
    exec(experiment.recipe(settings), listed)
    np.testing.assert_allclose(listed["x"], view.x)
    np.testing.assert_allclose(listed["y"], view.y)
    assert (listed["train"], listed["test"]) == pytest.approx((view.metrics["train"], view.metrics["test"]), abs=0.005)


def test_no_game_can_be_edited():
    sealed = [experiment_named(name) for name in EDITABLE if "test_set" in experiment_named(name).defaults()]
    assert sealed
    assert not [experiment.name for experiment in sealed if SCORE in experiment.metrics]
