import numpy as np
import pytest
from numpy.polynomial.legendre import legvander
from scipy import optimize, stats

from tutor.ml.sample import Sample
from tutor.ml.topics.likelihood import LeastAbsolute, TailedWorld, likeliest_width, log_densities
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.targets import TARGETS

ERRORS = np.array([-1.3, 0.0, 0.2, 0.7, 4.0])


def errors_of(shape, n):
    sample = TailedWorld(TARGETS["sine"], 1.0, 1, shape=shape).sample(n)
    return sample.y - np.sin(np.pi * sample.x[:, 0])


@pytest.mark.parametrize(("assumed", "law"), [("normal", stats.norm), ("laplace", stats.laplace)])
def test_densities_and_widths_agree_with_scipy(assumed, law):
    assert log_densities(ERRORS, assumed, 0.6) == pytest.approx(law(scale=0.6 / law.std()).logpdf(ERRORS))
    assert likeliest_width(ERRORS, assumed) == pytest.approx(law(*law.fit(ERRORS, floc=0)).std())


@pytest.mark.parametrize("shape", ["normal", "laplace", "wild"])
def test_errors_have_their_shape_and_variance_1(shape):
    narrow = stats.norm(scale=10.9**-0.5)
    below = {
        "normal": stats.norm.cdf,
        "laplace": stats.laplace(scale=0.5**0.5).cdf,
        "wild": lambda error: 0.9 * narrow.cdf(error) + 0.1 * narrow.cdf(error / 10),
    }
    errors = errors_of(shape, 100_000)
    assert stats.kstest(errors, below[shape]).pvalue > 0.01
    assert errors.var() == pytest.approx(1, abs=0.04)
    assert errors[:7] == pytest.approx(errors_of(shape, 7))


def test_normal_errors_are_those_of_the_usual_world():
    usual, tailed = (kind(TARGETS["sine"], 0.3, 4).sample(9) for kind in (CurveWorld, TailedWorld))
    np.testing.assert_array_equal(usual.y, tailed.y)


@pytest.mark.parametrize("noise", [0, 0.5])
@pytest.mark.parametrize("n", [1, 2, 6, 40])
@pytest.mark.parametrize("seed", range(3))
def test_least_absolute_matches_a_linear_program_even_with_most_points_on_a_line(noise, n, seed):
    drawn = TailedWorld(TARGETS["line"], noise, seed, shape="wild").sample(n)
    y = drawn.y + 2 * (np.arange(n) % 7 == 0)
    path = LeastAbsolute().path(Sample(drawn.x, y), (0, 1, 3, 8))
    for degree, fitted in zip(path.sizes, path.at_sample(), strict=True):
        columns = legvander(drawn.x[:, 0], degree)
        dual = optimize.linprog(-y, A_eq=columns.T, b_eq=np.zeros(degree + 1), bounds=(-1, 1))
        assert np.abs(y - fitted).sum() == pytest.approx(-dual.fun, abs=1e-6)
