from itertools import product

import pytest

from tests.experiments.views import final, series


def test_the_reference_values_are_on_the_panel():
    metrics = final("shatter", n=10, degree=3).metrics
    assert (metrics["labellings"], metrics["sauer"]) == (260, 386)


@pytest.mark.parametrize(("n", "degree", "count"), [(3, 2, 8), (4, 2, 14), (5, 1, 10)])
def test_flipping_labels_finds_as_many_perfect_fits_as_are_counted(n, degree, count):
    perfect = 0
    for flips in product([False, True], repeat=n):
        points = "; ".join(f"flip {index + 1}" for index in range(n) if flips[index]) or "none"
        view = final("shatter", n=n, degree=degree, points=points)
        assert (view.metrics["train"] == 0) == (view.metrics["changes"] <= degree) == ("can't" not in view.coach)
        perfect += view.metrics["train"] == 0
    assert perfect == view.metrics["labellings"] == count


def test_added_points_are_counted():
    metrics = final("shatter", n=3, degree=2, points="add 0.9, 1").metrics
    assert (metrics["size"], metrics["labellings"]) == (4, 14)


def test_the_chart_of_counts_goes_far_enough_to_part_the_class_from_sauer():
    view = final("shatter", n=10, degree=3, show="count")
    assert series(view.picture, "rival").y[-1] > 10 * series(view.picture, "fit").y[-1]
    assert "260" in view.coach
