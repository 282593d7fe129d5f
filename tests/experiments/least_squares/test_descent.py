import itertools
import math
from functools import partial

import numpy as np
import pytest
from numpy.polynomial.legendre import legvander

from tests.experiments.sweeps import (
    POPULATION,
    WEIGHTS,
    about,
    least_squares,
    numbers_in,
    rounds_to,
    sweep,
    train_risk,
    truth_of,
)
from tests.experiments.views import final
from tutor.experiments.least_squares.descent import FLAT_START, STEPS

view_at = partial(final, "descent")


def walk(view, degree, rate, steps):
    design, thetas = view.x[:, None] ** np.arange(degree + 1), [np.zeros(degree + 1)]
    for _ in range(steps):
        thetas.append(thetas[-1] - rate * 2 * design.T @ (design @ thetas[-1] - view.y) / view.x.size)
    return design, np.array(thetas)


@pytest.mark.parametrize("rate", [0.3, 1.2])
def test_the_metrics_are_those_of_the_literal_loop(rate):
    view = view_at(rate=rate, steps=37, target="line")
    design, thetas = walk(view, 3, rate, 37)
    square = (np.polynomial.Polynomial(thetas[-1] - [0.2, 0.8, 0, 0]) ** 2).integ()
    assert view.metrics["train"] == pytest.approx(np.mean((design @ thetas[-1] - view.y) ** 2))
    assert view.metrics["test"] == pytest.approx((square(1) - square(-1)) / 2 + 0.3**2)
    assert view.metrics["length"] == pytest.approx(np.linalg.norm(thetas[-1]))
    assert view.metrics["condition"] == pytest.approx(np.linalg.cond(design.T @ design))


@pytest.mark.parametrize("features", ["powers", "orthonormal"])
def test_either_kind_of_features_ends_at_the_least_squares_fit(features):
    expected, metrics = (
        final("fit", degree=6).metrics,
        view_at(degree=6, steps=10**9, features=features).metrics,
    )
    assert metrics["above"] == 0
    assert [metrics["train"], metrics["test"]] == pytest.approx([expected["train"], expected["test"]])


def test_an_overflow_is_an_infinite_risk():
    metrics = view_at(rate=1.5, steps=10**9).metrics
    assert metrics["train"] == metrics["test"] == metrics["length"] == math.inf


def test_the_coach_and_the_path_tell_what_the_loop_does():
    said = set()
    for degree, rate, steps in itertools.product((0, 1, 3), (0.1, 0.5, 0.8, 1.0, 1.1), (0, 2, 30)):
        view = view_at(degree=degree, rate=rate, steps=steps, show="path")
        design, thetas = walk(view, degree, rate, steps + 1)
        distances = (thetas - np.linalg.lstsq(design, view.y)[0]) @ np.linalg.eigh(design.T @ design)[1]
        shares = distances / distances[0]
        factor, mark = shares[1, -1], next(series for series in view.picture.series if series.role == "mark")
        truths = {
            "No step taken yet": steps == 0,
            "On the limit": math.isclose(factor, -1),
            "Diverging": factor < -1.000001,
            "Arrived": abs(shares[steps]).max() <= 0.01,
            "Zigzagging": -1 < factor < 0,
            "Descending": abs(factor) < 1 and abs(shares[steps]).max() > 0.01,
        }
        verdict = view.coach.partition(":")[0]
        assert truths[verdict], (degree, rate, steps)
        place = [mark.x[0] / FLAT_START, mark.y[0]]
        assert place == pytest.approx(shares[steps, [0, -1]], abs=1e-9 * abs(shares).max())
        said.add(verdict)
    assert said == set(truths)


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("descent", steps=STEPS.stops[:14]):
        rate = settings["rate"]
        degree = settings["degree"]
        if settings["features"] == "powers":
            design, fresh = (x[:, None] ** np.arange(degree + 1) for x in (view.x, POPULATION))
        else:
            design, fresh = (
                legvander(x, degree) * np.sqrt(2 * np.arange(degree + 1) + 1) for x in (view.x, POPULATION)
            )
        theta = np.zeros(degree + 1)
        for _ in range(settings["steps"]):
            theta -= rate * 2 / view.x.size * design.T @ (design @ theta - view.y)
        with np.errstate(over="ignore"):
            train = np.mean((design @ theta - view.y) ** 2)
            test = (fresh @ theta - truth_of(settings)(POPULATION)) ** 2 @ WEIGHTS + settings["noise"] ** 2
        curvatures = 2 / view.x.size * np.linalg.svdvals(design) ** 2
        expected = {
            "train": train,
            "test": test,
            "above": train - train_risk(least_squares(view.x, view.y, degree), view.x, view.y),
            "length": math.hypot(*theta),
            "steepest": curvatures[0],
            "condition": curvatures[0] / curvatures[-1],
            "limit": 2 / curvatures[0],
        }
        assert {name: view.metrics[name] for name in expected} == about(expected), settings
        slowest = np.abs(1 - rate * curvatures).max()
        if view.advice and slowest < 1 - 1e-12:
            assert rounds_to(math.ceil(math.log(0.01) / math.log(slowest)), numbers_in(view.advice)[0]), settings


def test_the_steps_that_are_needed_are_advice():
    view = view_at()
    assert numbers_in(view.coach) == []
    assert numbers_in(view.advice)[0] == view.metrics["needed"]


def test_a_length_is_finite_for_as_long_as_the_coefficients_are():
    view = view_at(degree=0, rate=1.5, steps=1000)
    assert view.metrics["length"] == pytest.approx(abs(view.y.mean()) * 2.0**1000)


@pytest.mark.parametrize("degree", [0, 1, 3])
def test_no_step_size_shrinks_the_slowest_direction_faster_than_the_best(degree):
    view = view_at(degree=degree)
    design = np.vander(view.x, degree + 1)
    hessian = 2 / len(view.x) * design.T @ design
    rates = np.linspace(0.001, 1.5, 1500)
    slowest = [np.linalg.norm(np.eye(degree + 1) - rate * hessian, 2) for rate in rates]
    assert view.metrics["best_rate"] == pytest.approx(rates[np.argmin(slowest)], abs=0.001)


def test_the_curve_can_be_shown_without_erm():
    def labels(show):
        return [one.label for one in view_at(show=show).picture.series]

    assert labels("curve") == [*labels("alone"), "ERM"]
