import numpy as np
import pytest

from tests.experiments.oracles import DENSE
from tutor.ml.evaluation.bias_variance import EvenDesign, even_grid, simulated_parts
from tutor.ml.evaluation.learning_curve import rate_constant
from tutor.ml.models import model_named
from tutor.ml.numerics.line_path import decompose
from tutor.ml.worlds.targets import TARGETS


def test_two_noise_free_points_of_the_sine_give_the_known_values():
    """Abu-Mostafa et al. print 0.50 and 0.25 for a constant, and 0.21 and 1.69 (truly 1.676) for a line."""
    pairs = np.stack(np.meshgrid(even_grid(100), even_grid(200)), axis=-1).reshape(-1, 2)
    means = decompose(pairs, TARGETS["sine"], 1)
    assert means.bias2 == pytest.approx([0.5, 0.2067], abs=1e-4)
    assert means.variance(0) == pytest.approx([0.25, 1.6763], abs=5e-4)


@pytest.mark.parametrize("name", ["sine", "abs", "runge"])
def test_a_fixed_design_matches_the_pseudoinverse(name):
    x, target, noise = even_grid(17), TARGETS[name], 0.7
    means = decompose(x[None], target, 8)
    for degree in range(9):
        solve = np.linalg.pinv(np.vander(x, degree + 1))
        smoother, leftover = np.vander(DENSE, degree + 1) @ solve, np.eye(17) - np.vander(x, degree + 1) @ solve
        bias2 = np.mean((smoother @ target(x) - target(DENSE)) ** 2)
        train = np.mean((leftover @ target(x)) ** 2) + noise**2 * np.sum(leftover**2) / 17
        assert means.bias2[degree] == pytest.approx(bias2, rel=1e-3)
        assert means.variance(noise)[degree] == pytest.approx(noise**2 * np.mean(np.sum(smoother**2, 1)), rel=1e-3)
        assert means.train(noise)[degree] == pytest.approx(train)


def test_the_parts_add_up_to_the_mean_risk_of_real_refits():
    luck, sine, at = np.random.default_rng(0), TARGETS["sine"], DENSE[5::10]
    designs = luck.uniform(-1, 1, (20, 25))
    fits = [np.polyfit(x, sine(x)[:, None] + 0.5 * luck.standard_normal((25, 500)), 2) for x in designs]
    curves = np.vander(at, 3) @ np.hstack(fits)
    means = decompose(designs, sine, 2)
    assert means.variance(0.5)[2] == pytest.approx(curves.var(axis=1).mean(), rel=0.03)
    assert (means.bias2 + means.variance(0.5))[2] == pytest.approx(np.mean((curves.T - sine(at)) ** 2), rel=0.01)


def test_the_rate_constant_of_the_right_model_counts_its_coefficients():
    assert rate_constant(TARGETS["cubic"], 0.5, 5) == pytest.approx(0.25 * 6)


def test_the_rate_constant_of_a_mean_is_the_variance_of_y():
    assert rate_constant(TARGETS["sine"], 0.3, 0) == pytest.approx(0.5 + 0.09)


@pytest.mark.parametrize("n", [37, 200, 256, 320, 512, 768, 1024, 2000])
@pytest.mark.parametrize("name", ["sine", "runge", "step", "abs"])
@pytest.mark.parametrize(("model", "size"), [("knn", 1), ("knn", 4), ("knn", 25), ("tree", 9)])
def test_a_staircases_bias_is_within_its_stated_error_however_its_steps_fall(n, name, model, size):
    design = EvenDesign(TARGETS[name], n, noise=0, seed=1)
    *_, parts = simulated_parts(model_named(model)(), design, (size,), size)
    x = even_grid(n * 2 * (1 + 20_000 // n))
    fit = model_named(model)().fit(design.noise_free(), size)
    on_a_fine_grid = np.mean((fit(x[:, None]) - TARGETS[name](x)) ** 2)
    allowed = 2 * parts.errors["bias2"] + 0.002 * on_a_fine_grid + 1e-12
    assert parts.bias2[0] == pytest.approx(on_a_fine_grid, abs=allowed)
