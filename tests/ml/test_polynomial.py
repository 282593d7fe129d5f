import tracemalloc

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.polynomial import Polynomial

from tutor.experiments.regression import regression
from tutor.ml.numerics.arnoldi import fit_all_degrees, orthonormal_basis
from tutor.ml.numerics.quadrature import NODES, approximation_errors
from tutor.ml.worlds.line import GRID, draw, draw_batch
from tutor.ml.worlds.targets import TARGETS

EXACT_TARGETS = {
    "sine": lambda x: mp.sin(mp.pi * x),
    "line": lambda x: mp.mpf("0.8") * x + mp.mpf("0.2"),
    "cubic": lambda x: 4 * x**3 - 3 * x,
    "step": lambda x: -1 if x < 0 else 1,
    "abs": abs,
    "runge": lambda x: 1 / (1 + 25 * x**2),
}


def exact_risks(fitted, degree, target):
    """Eighty digits: the normal equations, or the minimum-norm formula, and adaptive integration."""
    with mp.workdps(80):
        x, y = [mp.mpf(value) for value in fitted.x], mp.matrix(fitted.y.tolist())
        if degree < len(x):
            design = mp.matrix([[point**k for k in range(degree + 1)] for point in x])
            powers = list(mp.lu_solve(design.T * design, design.T * y))
        else:
            design = mp.matrix([[mp.legendre(k, point) for k in range(degree + 1)] for point in x])
            weights = design.T * mp.lu_solve(design * design.T, y)
            powers = [mp.mpf(0)] * (degree + 1)
            for k in range(degree + 1):
                for j in range(k // 2 + 1):
                    powers[k - 2 * j] += (
                        weights[k] * (-1) ** j * mp.binomial(k, j) * mp.binomial(2 * k - 2 * j, k) / 2**k
                    )

        def fit(point):
            return mp.fsum(power * point**k for k, power in enumerate(powers))

        train = mp.fsum((fit(point) - value) ** 2 for point, value in zip(x, y, strict=True)) / len(x)
        with mp.workdps(45):
            excess = (
                mp.quad(lambda t: (fit(t) - EXACT_TARGETS[target](t)) ** 2, [-1, 0, 1], method="gauss-legendre") / 2
            )
        return float(train), float(excess) + fitted.noise**2


@pytest.mark.parametrize(
    ("n", "degree", "noise", "target", "seed"),
    [
        (1, 0, 0.3, "sine", 1),
        (2, 1, 0.01, "line", 2),
        (12, 3, 0.3, "step", 3),
        (12, 10, 0.01, "cubic", 4),
        (12, 11, 2.0, "abs", 5),
        (20, 15, 0.01, "sine", 6),
        (31, 29, 0.01, "runge", 7),
        (31, 30, 0.01, "sine", 8),
        (31, 30, 0.3, "step", 9),
        (100, 30, 0.05, "runge", 10),
        (2000, 8, 0.01, "abs", 11),  # dense enough for the short recurrence
    ],
)
def test_risks_agree_with_eighty_digit_arithmetic_to_nine_digits(n, degree, noise, target, seed):
    fitted = regression({"n": n, "noise": noise, "target": target, "seed": seed})
    train, test = exact_risks(fitted, degree, target)
    assert fitted.train[degree] == pytest.approx(train, rel=1e-9, abs=1e-20)
    assert fitted.test[degree] == pytest.approx(test, rel=1e-9, abs=0)


@pytest.mark.parametrize(("n", "degree"), [(1, 1), (1, 30), (5, 9), (12, 12), (12, 30), (20, 30), (29, 30)])
def test_past_interpolation_the_fit_has_minimum_norm_in_legendre_polynomials(n, degree):
    fitted = regression({"n": n, "noise": 0.3, "seed": 3})
    assert fitted.train[degree] == 0
    assert fitted.test[degree] == pytest.approx(exact_risks(fitted, degree, "sine")[1], rel=1e-7)


@pytest.mark.parametrize(
    "printed",
    [
        [0.19],
        [0.82, -1.27],
        [0.31, 7.99, -25.43, 17.37],
        [0.35, 232.37, -5321.83, 48568.31, -231639.30, 640042.26, -1061800.52, 1042400.18, -557682.99, 125201.43],
    ],
)
def test_table_1_1_of_bishops_pattern_recognition_and_machine_learning(printed):
    t = [0.349486, 0.830839, 1.007332, 0.971507, 0.133066, 0.166823, -0.848307, -0.445686, -0.563567, 0.261502]
    degree = len(printed) - 1
    curve = fit_all_degrees(np.arange(10) / 9, np.array(t), degree, (GRID + 1) / 2).predictions()[degree]
    coefficients = Polynomial.fit((GRID + 1) / 2, curve, degree).convert().coef
    np.testing.assert_allclose(coefficients, printed, rtol=1e-4, atol=0.005)


def test_approximation_errors_of_the_sine():
    expected = [0.5, 0.1960, 0.1960, 0.00439, 0.00439, 1.849e-5, 1.849e-5]
    np.testing.assert_allclose(approximation_errors(np.sin(np.pi * NODES), 6), expected, rtol=1e-3)


@given(st.integers(1, 3000), st.floats(0, 2), st.integers(0, 999_999), st.sampled_from([*TARGETS, "mystery"]))
def test_training_risk_never_rises_and_no_fit_beats_the_best_in_its_class(n, noise, seed, target):
    fitted = regression({"n": n, "noise": noise, "seed": seed, "target": target})
    assert (np.diff(fitted.train) <= 0).all()
    assert (fitted.excess >= fitted.approx * (1 - 1e-6) - 1e-19).all()


def test_the_largest_sample_agrees_with_a_dense_solver():
    fitted = regression({"n": 100_000, "noise": 0.3, "seed": 5})
    legendre, (residual, *_) = np.polynomial.Legendre.fit(fitted.x, fitted.y, 30, full=True)
    assert fitted.train[30] == pytest.approx(residual[0] / 100_000, rel=1e-11)
    np.testing.assert_allclose(fitted.curves[30], legendre(GRID), atol=1e-10)


def test_without_noise_a_target_in_the_class_is_found_exactly():
    fitted = regression({"n": 10, "noise": 0.0, "seed": 1, "target": "cubic"})
    assert (fitted.train[3], fitted.test[3]) == (0, 0)
    assert fitted.test[2] > 0.1


def test_a_dense_sample_with_outliers_keeps_its_digits():
    x = np.concatenate([np.random.default_rng(0).uniform(-0.1, 0.1, 5000), [-1, 0.7, 1]])
    q = orthonormal_basis(x, 20, np.empty(0)).on_sample
    np.testing.assert_allclose(q @ q.T, np.eye(21), atol=1e-12)
    y = np.cos(40 * x)
    np.testing.assert_allclose(fit_all_degrees(x, y, 20).weights, q @ y, atol=1e-10)


def test_the_largest_sample_needs_only_a_few_arrays():
    x, y = draw(1, 100_000)
    tracemalloc.start()
    fit_all_degrees(x, y, 30)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * x.nbytes


def test_a_batch_gives_what_polyfit_gives_for_each_sample():
    x, y = draw_batch(seed=1, n=30, count=5)
    predictions = fit_all_degrees(x, y, 6, GRID).predictions()
    for one in range(5):
        np.testing.assert_allclose(predictions[one, 4], np.polyval(np.polyfit(x[one], y[one], 4), GRID), atol=1e-10)


def test_a_larger_sample_extends_a_smaller_one():
    for small, large in zip(draw(7, 10) + draw_batch(7, 10, 3), draw(7, 500) + draw_batch(7, 500, 3), strict=True):
        np.testing.assert_array_equal(small, large[..., :10])


def test_the_random_streams_are_those_that_the_lessons_were_written_for():
    x, errors = draw(1, 2)
    assert x.tolist() == [0.023643249400513433, 0.9009273926518706]
    assert errors.tolist() == [0.5333538783849469, 1.242245677966544]
