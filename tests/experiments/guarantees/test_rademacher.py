from math import comb, log, sqrt

import numpy as np
import pytest

from tests.experiments.views import final, series
from tutor.ml.models.cuts import fewest_mistakes


@pytest.mark.parametrize(("degree", "expected"), [(0, 0.246094), (1, 0.528125), (3, 0.7953125)])
def test_the_reference_values_are_on_the_panel(degree, expected):
    assert final("rademacher", n=10, degree=degree).metrics["rad"] == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("n", [13, 100, 2000])
def test_a_simulated_complexity_is_right_to_the_two_decimals_that_it_prints(n):
    view = final("rademacher", n=n, degree=0)
    exact = sum(comb(n, k) * abs(2 * k - n) for k in range(n + 1)) / (2**n * n)
    assert view.metrics["rad"] == pytest.approx(exact, abs=0.005)
    assert view.printed("rad") == f"{view.metrics['rad']:.2f}"


def test_the_risk_on_coins_is_that_of_fitting_them():
    luck = np.random.default_rng(0)
    mistakes = [fewest_mistakes(luck.random(40), luck.integers(0, 2, 40), 3)[1][-1] for _ in range(400)]
    assert final("rademacher", n=40, degree=3).metrics["coins"] == pytest.approx(np.mean(mistakes) / 40, abs=0.008)


def test_the_ceiling_is_the_sum_of_its_three_parts():
    metrics = final("rademacher", n=200, delta=0.01).metrics
    assert metrics["ceiling"] == pytest.approx(metrics["train"] + metrics["rad"] + sqrt(log(100) / 400))
    assert metrics["test"] < metrics["lowest_ceiling"] <= metrics["ceiling"]


@pytest.mark.parametrize("name", ["coins", "rad"])
def test_either_measure_can_be_charted(name):
    view = final("rademacher", n=10, degree=3, draw=name)
    assert series(view.risks, "bias").value_at(3) == view.metrics[name]
