import numpy as np
import pytest

from tests.experiments.oracles import DENSE, SINE, curve
from tests.experiments.views import final, series
from tutor.ml.worlds.line import COARSE


@pytest.mark.parametrize("degree", [0, 1, 5])
def test_every_number_matches_a_simulation(degree):
    view, at = final("bias-variance", n=20, noise=0.5, degree=degree), DENSE[10::20]
    y, new_y = SINE(view.x)[:, None] + 0.5 * np.random.default_rng(0).standard_normal((2, 20, 20_000))
    coefficients = np.polyfit(view.x, y, degree)
    curves, fitted = np.vander(at, degree + 1) @ coefficients, np.vander(view.x, degree + 1) @ coefficients
    expected = {
        "train": np.mean((fitted - y) ** 2),
        "test": 0.25 + np.mean((curves.T - SINE(at)) ** 2),
        "bias2": np.mean((curves.mean(axis=1) - SINE(at)) ** 2),
        "variance": curves.var(axis=1).mean(),
        "retest": np.mean((fitted - new_y) ** 2),
    }
    assert view.metrics == pytest.approx(expected, rel=0.02, abs=3e-5)


@pytest.mark.parametrize(("n", "degree"), [(13, 12), (20, 3), (500, 7)])
def test_the_right_model_trains_and_retests_evenly_round_the_noise(n, degree):
    metrics = final("bias-variance", n=n, noise=0.5, degree=degree, target="cubic").metrics
    assert metrics["bias2"] == 0
    assert metrics["train"] == pytest.approx(0.25 * (1 - (degree + 1) / n))
    assert metrics["retest"] == pytest.approx(0.25 * (1 + (degree + 1) / n))


def test_the_picture_has_the_fit_to_the_sample_and_the_average_fit():
    view = final("bias-variance")
    assert series(view.picture, "ghost").y[: COARSE.size] == pytest.approx(curve(view.x, view.y, 3, COARSE))
    assert series(view.picture, "fit").y == pytest.approx(curve(view.x, SINE(view.x), 3, COARSE))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"degree": 1}, "is bias²"),
        ({"degree": 3}, "is noise²"),
        ({"degree": 12}, "is variance"),
        ({"noise": 0.0, "target": "cubic"}, "every fit is the truth"),
    ],
)
def test_the_coach_names_the_largest_part(settings, words):
    assert words in final("bias-variance", **settings).coach


def test_a_small_part_is_printed_to_its_own_accuracy():
    view = final("bias-variance", model="tree", n=30, noise=0.4, leaves=30)
    assert view.printed("train") == "0"
    assert float(view.printed("bias2")) == pytest.approx(np.pi**2 / 2 * (2 / 30) ** 2 / 12, abs=0.001)
    assert "variance and noise², which are about equal" in view.coach
