import math
from functools import partial

import mpmath
import numpy as np
import pytest

from tests.experiments.sweeps import (
    about,
    numbers_in,
    rounds_to,
    sweep,
)
from tests.experiments.views import final
from tutor.ml.worlds.line import GRID

view_at = partial(final, "formula")


def test_at_a_low_degree_the_formula_is_least_squares():
    expected = final("fit", n=50, noise=0.05, degree=4, target="runge").metrics
    view = view_at(degree=4)
    assert [view.metrics[risk] for risk in ("train", "test")] == pytest.approx([expected["train"], expected["test"]])
    assert "12 digits or more" in view.coach


@pytest.mark.parametrize("degree", [10, 14, 18, 30])
def test_the_digits_are_those_shared_with_the_exact_fit(degree):
    view = view_at(degree=degree)
    with mpmath.workdps(80):
        design = mpmath.matrix([[mpmath.mpf(x) ** power for power in range(degree + 1)] for x in view.x])
        theta = list(mpmath.lu_solve(design.T * design, design.T * mpmath.matrix(view.y.tolist())))
        exact = [float(mpmath.fsum(c * mpmath.mpf(x) ** power for power, c in enumerate(theta))) for x in GRID]
    curve = next(series.y for series in view.picture.series if series.label == "formula")
    digits = max(0, math.floor(-math.log10(abs(curve - exact).max() / max(map(abs, exact)))))
    assert view.metrics["digits"] == digits
    assert (f"with {digits} correct" if digits else "No digit is right") in view.coach


def test_rounding_can_make_the_training_risk_rise_but_never_beat_the_minimum():
    metrics = [view_at(degree=degree).metrics for degree in range(31)]
    assert all(one["train"] >= one["stable_train"] * (1 - 1e-9) for one in metrics)
    assert metrics[30]["train"] > 2 * metrics[14]["train"]


def test_with_too_few_points_there_is_no_fit():
    view = view_at(n=5, degree=5)
    assert math.isnan(view.metrics["train"])
    assert view.coach.startswith("XᵀX is singular")
    assert view_at(n=5, degree=4).metrics["digits"] > 5


def exact_fit(x, y, degree):
    """Give the least-squares curve at GRID and its training risk, from arithmetic with 200 digits."""
    with mpmath.workdps(200):
        sums = [mpmath.fsum(mpmath.mpf(one) ** power for one in x) for power in range(2 * degree + 1)]
        gram = mpmath.matrix([sums[row : row + degree + 1] for row in range(degree + 1)])
        moments = [mpmath.fdot((mpmath.mpf(one) ** power for one in x), y) for power in range(degree + 1)]
        fit = np.polynomial.Polynomial(list(mpmath.lu_solve(gram, moments)))
        curve, at_sample = (fit(np.array(at)).astype(float) for at in (GRID, x))
    return curve, np.mean((at_sample - y) ** 2)


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("formula", count=20, n=range(1, 41)):
        if settings["degree"] >= settings["n"]:
            assert view.coach.startswith("XᵀX is singular"), settings
            continue
        exact, least = exact_fit(view.x.tolist(), view.y.tolist(), settings["degree"])
        curve = next(series.y for series in view.picture.series if series.label == "formula")
        error = np.abs(curve - exact).max() / np.abs(exact).max()
        digits = int(np.sum(error <= 0.1 ** np.arange(1, 13)))
        assert (view.metrics["digits"], view.metrics["stable_train"]) == (digits, about(least)), settings
        if digits:
            assert numbers_in(view.coach) == [digits], settings
        else:
            assert all(map(rounds_to, (view.metrics["train"], least), numbers_in(view.coach))), settings
