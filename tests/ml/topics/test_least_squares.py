"""The matrix form of least squares, the literal formula and gradient descent, against slower and surer ways."""

import mpmath
import numpy as np
import pytest

from tutor.ml.topics.descent import parameters, rate_limit, risk_above_least, shares_left, steps_to_shrink
from tutor.ml.topics.least_squares import design_matrix, hessian, risk_bowl
from tutor.ml.topics.literal_formula import correct_digits, leading_inverses, literal_predictions
from tutor.ml.worlds.line import draw


def problem(n, degree):
    x, errors = draw(5, n)
    return design_matrix(x, degree), x * x + 0.3 * errors


def risk(design, y, theta):
    return np.mean((y - design @ theta) ** 2)


def test_the_hessian_times_the_way_from_the_bottom_is_the_slope_of_the_risk():
    design, y = problem(12, 3)
    theta = np.array([0.5, -1, 2, 0.25])
    slopes = [(risk(design, y, theta + step) - risk(design, y, theta - step)) / 2 for step in np.eye(4)]
    gradient = hessian(design) @ (theta - np.linalg.lstsq(design, y)[0])
    assert gradient == pytest.approx(slopes)  # a central difference is exact on a parabola


@pytest.mark.parametrize(("n", "degree"), [(12, 3), (4, 3), (3, 6), (1, 0)])
def test_the_bowl_is_the_risk_and_its_bottom_is_the_shortest_minimiser(n, degree):
    design, y = problem(n, degree)
    bowl, theta = risk_bowl(design, y), np.linspace(-1, 2, degree + 1)
    height = bowl.least + bowl.curvatures @ (bowl.directions @ theta - bowl.offsets) ** 2 / 2
    assert height == pytest.approx(risk(design, y, theta))
    assert bowl.bottom == pytest.approx(np.linalg.lstsq(design, y)[0])
    assert bowl.curvatures == pytest.approx(np.linalg.eigvalsh(2 / n * design.T @ design)[::-1][:n])


@pytest.mark.parametrize(("n", "degree"), [(30, 3), (15, 12), (3, 6), (1, 0)])
@pytest.mark.parametrize("rate", [0.05, 0.5, 0.8, 1.3])
def test_the_closed_form_is_the_loop(n, degree, rate):
    design, y = problem(n, degree)
    walked = [np.zeros(degree + 1)]
    for _ in range(150):
        walked.append(walked[-1] + rate * 2 / n * design.T @ (y - design @ walked[-1]))
    bowl, steps = risk_bowl(design, y), np.arange(151.0)
    np.testing.assert_allclose(parameters(bowl, rate, steps), walked, rtol=1e-8, atol=1e-12)
    risks = [risk(design, y, theta) for theta in walked]
    np.testing.assert_allclose(bowl.least + risk_above_least(bowl, rate, steps), risks, rtol=1e-8, atol=1e-20)


def test_a_billion_steps_match_a_matrix_power_in_high_precision():
    design, y = problem(13, 12)
    with mpmath.workdps(60):
        exact, pull = mpmath.matrix(design.tolist()), mpmath.mpf(0.3) * 2 / 13
        bottom = mpmath.lu_solve(exact, mpmath.matrix(y.tolist()))
        theta = bottom - (mpmath.eye(13) - pull * exact.T * exact) ** 10**9 * bottom
    assert parameters(risk_bowl(design, y), 0.3, np.array([1e9]))[0] == pytest.approx(list(map(float, theta)), rel=1e-7)


def test_descent_converges_below_the_limit_and_diverges_above_it():
    bowl = risk_bowl(*problem(30, 3))
    below, above = (risk_above_least(bowl, share * rate_limit(bowl), np.array([1e6]))[0] for share in (0.999, 1.001))
    assert below < 1e-20
    assert above == np.inf
    assert steps_to_shrink(bowl, rate_limit(bowl), 0.01) == np.inf


@pytest.mark.parametrize(("degree", "rate"), [(0, 0.5), (0, 0.9), (1, 0.95), (3, 0.3), (5, 0.7)])
def test_the_count_of_steps_is_the_fewest_that_do(degree, rate):
    bowl = risk_bowl(*problem(30, degree))
    count = steps_to_shrink(bowl, rate, 0.01)
    before, after = np.abs(shares_left(bowl, rate, np.array([count - 1.0, count]))).max(axis=1)
    assert after <= 0.01 < before


def by_hand(rows, y):
    """The formula in Python's own floats, which no BLAS or vector unit touches."""

    def dot(one, other):
        total = 0.0
        for a, b in zip(one, other, strict=True):
            total += a * b
        return total

    columns = list(zip(*rows, strict=True))
    k = len(columns)
    table = [[dot(one, other) for other in columns] + np.eye(k)[i].tolist() for i, one in enumerate(columns)]
    for i in range(k):
        table[i] = [entry / table[i][i] for entry in table[i]]
        for other in set(range(k)) - {i}:
            table[other] = [a - table[other][i] * b for a, b in zip(table[other], table[i], strict=True)]
    moments = [dot(column, y) for column in columns]
    return [dot(row[k:], moments) for row in table]


@pytest.mark.parametrize("degree", [0, 3, 18, 30])
def test_the_literal_formula_makes_the_very_rounding_errors_of_plain_floats(degree):
    design, y = problem(50, 30)
    value = 0.0
    for coefficient in reversed(by_hand(design[:, : degree + 1].tolist(), y.tolist())):
        value = value * 0.7 + coefficient
    assert literal_predictions(leading_inverses(design), design, y, np.array([0.7]))[degree, 0] == value


def test_correct_digits():
    reference = np.array([200.0, -3.0])
    counts = [correct_digits(reference + error, reference, 12) for error in (0, 1e-4, 19, 21, np.nan)]
    assert counts == [12, 6, 1, 0, 0]
