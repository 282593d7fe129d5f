import mpmath
import numpy as np
import pytest
from numpy.polynomial import Legendre, Polynomial
from sklearn.metrics import log_loss as sklearn_log_loss

from tutor.ml.topics.chances import ChanceLine, chance_of, intercept_and_slope, log_loss, log_loss_on, mistakes_on

RAMP = ChanceLine("ramp", noise=0.1)


def ramp(x):
    return 0.1 + 0.8 / (1 + mpmath.exp(1 - 5 * x))


def test_the_floor_at_a_flip_of_one_in_five():
    assert ChanceLine("flat", 0.2).least_log_risk == pytest.approx(0.500402, abs=5e-7)
    assert ChanceLine("flat", 0.0).least_log_risk == 0


def test_the_true_log_odds_reach_the_floor_and_others_do_not():
    line = ChanceLine("ramp", noise=0)
    truth, *others = line.log_risks(np.array([[-1, 5], [-1, 5.5], [-1, 4.5], [-0.8, 5]]))
    assert truth == pytest.approx(line.least_log_risk, rel=1e-12)
    assert min(others) > truth
    assert line.error_rates(np.array([[-1.0, 5.0]])) == pytest.approx(line.least_error_rate, rel=1e-5)


@pytest.mark.parametrize("slope", [0.5, 7, -3, 4000])
def test_the_test_risks_are_the_integrals(slope):
    def loss(x):
        score = slope * (x - 0.3137)
        return ramp(x) * mpmath.log1p(mpmath.exp(-score)) + (1 - ramp(x)) * mpmath.log1p(mpmath.exp(score))

    def mistake(x):
        return 1 - ramp(x) if slope * (x - 0.3137) > 0 else ramp(x)

    series = np.array([[-0.3137 * slope, slope]])
    assert RAMP.log_risks(series) == pytest.approx(float(mpmath.quad(loss, [-1, 0.3137, 1])) / 2, rel=2e-5)
    assert RAMP.error_rates(series) == pytest.approx(float(mpmath.quad(mistake, [-1, 0.3137, 1])) / 2, rel=2e-5)


@pytest.mark.parametrize("shape", ["ramp", "hill", "flat"])
def test_a_large_sample_scores_as_the_population_does(shape):
    line = ChanceLine(shape, noise=0.15)
    sample = line.sample(100_000, seed=4)
    series = np.array([[0.5, 1, -2, 0.7], [-1, 0, 0, 0]])
    assert log_loss_on(sample, series) == pytest.approx(line.log_risks(series), abs=0.01)
    assert mistakes_on(sample, series) == pytest.approx(line.error_rates(series), abs=0.006)
    np.testing.assert_array_equal(line.sample(10, seed=4).y, sample.y[:10])


def test_the_loss_is_scikit_learns_and_keeps_its_digits_at_the_extremes():
    scores = np.array([-2.0, 0.0, 0.7, 3.0])
    y = np.array([1.0, 0.0, 1.0, 0.0])
    assert log_loss(scores, y).mean() == pytest.approx(sklearn_log_loss(y, chance_of(scores)))
    assert log_loss(np.array([50.0, -1e6]), np.ones(2)) == pytest.approx([np.exp(-50), 1e6], rel=1e-12, abs=0)


@pytest.mark.parametrize("powers", [[2.0, 0.0], [2.0, -3.0], [2.0, -3.0, 4.0, 5.0]])
def test_the_printed_coefficients_are_those_of_plain_powers(powers):
    assert intercept_and_slope(Polynomial(powers).convert(kind=Legendre).coef) == pytest.approx(powers[:2])
