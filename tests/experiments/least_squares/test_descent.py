import itertools
import math
from functools import partial

import numpy as np
import pytest

from tests.experiments.views import final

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
        verdict = view.coach.partition(":")[0].removesuffix(".")
        assert truths[verdict], (degree, rate, steps)
        assert [mark.x[0], mark.y[0]] == pytest.approx(shares[steps, [0, -1]], abs=1e-9 * abs(shares).max())
        said.add(verdict)
    assert said == set(truths)
