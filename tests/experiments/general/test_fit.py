import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.experiments.oracles import sine_excess
from tests.experiments.views import final
from tutor.ml.worlds.targets import TARGETS


@settings(max_examples=300)
@given(
    st.integers(1, 60),
    st.integers(0, 30),
    st.sampled_from([0, 0.05, 0.3, 2]),
    st.integers(0, 99),
    st.sampled_from([*TARGETS]),
)
def test_the_coach_is_true(n, degree, noise, seed, target):
    view = final("fit", n=n, degree=degree, noise=noise, seed=seed, target=target)
    train, test = (series.y for series in view.risks.series[:2])
    coach = view.coach_line().lower()
    assert ("minimum norm" in coach) == (degree >= n)
    assert coach.startswith("interpolating") == (degree >= n - 1)
    if coach.startswith("interpolating"):
        assert train[degree] == 0
    if better := re.search(r"degree (\d+) would", coach):
        other = int(better[1])
        assert test[other] < test[degree]
        assert "overfitting" not in coach or (other < degree and train[other] >= train[degree])
        assert "underfitting" not in coach or other > degree
    if coach.startswith("about right"):
        assert test[: n if "below n" in coach else None].min() >= 0.9 * test[degree]
    if coach.startswith("exact"):
        assert (noise, test[degree]) == (0, 0)


def test_the_risks_are_those_of_the_sample_and_the_curve_that_are_drawn():
    view = final("fit", n=40, degree=5, noise=0.5)
    coefficients = np.polyfit(view.x, view.y, 5)
    assert view.metrics["train"] == pytest.approx(np.mean((np.polyval(coefficients, view.x) - view.y) ** 2))
    excess = sine_excess(np.poly1d(coefficients))
    assert view.metrics["test"] == pytest.approx(excess + 0.25, rel=1e-4)
    fit = next(series for series in view.picture.series if series.role == "fit")
    np.testing.assert_allclose(fit.y, np.polyval(coefficients, fit.x), atol=1e-9)


def test_noise_scales_the_same_errors():
    low, high = final("fit", noise=0.2), final("fit", noise=0.6)
    np.testing.assert_allclose(3 * (low.y - np.sin(np.pi * low.x)), high.y - np.sin(np.pi * high.x))


def test_a_guess_is_the_fit_at_x():
    view = final("guess", x=0.35)
    assert view.metrics["guess"] == pytest.approx(np.polyval(np.polyfit(view.x, view.y, 3), 0.35))
    assert view.metrics["truth"] == pytest.approx(np.sin(0.35 * np.pi))
