import numpy as np
import pytest
from sklearn.linear_model import Ridge

from tutor.ml.models.lasso import PENALTY, Lasso
from tutor.ml.numerics.orthonormal import coefficients_of, orthonormal_features
from tutor.ml.numerics.quadrature import NODES
from tutor.ml.sample import Sample
from tutor.ml.topics.sparsity import SeriesRidge, risk_along_first, sparse_curve
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.targets import TARGETS

SINE = np.array([0.551329, 0, -0.437774, 0, 0.066118])


def test_the_coefficients_of_the_sine():
    assert coefficients_of(TARGETS["sine"](NODES), 5)[1:] == pytest.approx(SINE, abs=5e-7)


def test_on_orthonormal_features_the_lasso_soft_thresholds_at_half_the_penalty():
    x = (np.arange(20_000) + 0.5) / 10_000 - 1
    path = Lasso({"degree": 5}).path(Sample(x[:, None], np.sin(np.pi * x), is_on_line=True), tuple(PENALTY.stops))
    expected = np.sign(SINE) * (np.abs(SINE) - np.array(PENALTY.stops)[:, None] / 2).clip(0)
    assert path.theta == pytest.approx(expected, abs=1e-6)
    np.testing.assert_array_equal(path.theta == 0, expected == 0)


@pytest.mark.parametrize("n", [5, 60])
@pytest.mark.parametrize("penalty", [1e-4, 0.3, 10.0])
def test_ridge_agrees_with_scikit_learn_and_drops_nothing(n, penalty):
    sample = CurveWorld(TARGETS["abs"], 0.3, 1).sample(n)
    theirs = Ridge(n * penalty).fit(orthonormal_features(sample.x[:, 0], 12)[1:].T, sample.y)
    path = SeriesRidge().path(sample, (penalty,))
    assert path.coefficients[0] == pytest.approx([theirs.intercept_, *theirs.coef_], abs=1e-9)
    assert path.metrics(0) == {"kept": 12}


@pytest.mark.parametrize("used", [1, 3, 20])
def test_a_drawn_truth_uses_so_many_features_and_has_the_variance_of_the_sine(used):
    curve = sparse_curve(used, seed=7)
    assert np.sum(np.abs(coefficients_of(curve(NODES), 25)) > 1e-12) == used
    assert curve.variance == pytest.approx(0.5)


def test_the_risk_along_the_first_coefficient_refits_the_constant():
    sample = CurveWorld(TARGETS["sine"], 0.3, 1).sample(9)
    features = orthonormal_features(sample.x[:, 0], 2)
    expected = [np.var(sample.y - np.array([0, first, -0.2]) @ features) for first in (-1, 0, 0.7)]
    assert risk_along_first(sample, np.array([5, 0.4, -0.2]), np.array([-1, 0, 0.7])) == pytest.approx(expected)
