import numpy as np
import pytest
from scipy.special import eval_legendre
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from tests.ml.models.cases import places_in, table, whole_path, world_named
from tutor.ml.loss import ZERO_ONE
from tutor.ml.models.logistic import PENALTY, Logistic
from tutor.ml.sample import Sample

MODEL = Logistic()


def features(sample, x, degree):
    powers = PolynomialFeatures(degree).fit(x).powers_
    scaled = x / np.maximum(np.abs(sample.x).max(axis=0), 1)
    return eval_legendre(powers, scaled[:, None]).prod(axis=2)


def assert_agrees_with_scikit_learn(sample, degrees):
    path, places = whole_path(MODEL, sample), places_in(sample)
    predictions = path.predict(places)
    for degree in degrees:
        rival = LogisticRegression(C=1 / PENALTY, fit_intercept=False, solver="newton-cholesky", tol=1e-14)
        rival.fit(features(sample, sample.x, degree), sample.y)
        expected = rival.predict_proba(features(sample, places, degree))[:, 1]
        np.testing.assert_allclose(predictions[degree], expected, atol=1e-5)
        np.testing.assert_allclose(path.predict_one(degree, places), expected, atol=1e-5)
        np.testing.assert_allclose(MODEL.fit(sample, degree)(places), expected, atol=1e-5)
        np.testing.assert_allclose(path.at_sample()[degree], expected[: sample.n], atol=1e-5)


@pytest.mark.parametrize(("n", "noise"), [(10, 0.1), (30, 0.1), (200, 0), (200, 0.1), (2000, 0.3)])
@pytest.mark.parametrize("world", ["stripes", "blobs", "spiral"])
def test_it_agrees_with_scikit_learn(world, n, noise):
    assert_agrees_with_scikit_learn(world_named(world, noise).sample(n), degrees=(0, 1, 3, 8))


@pytest.mark.parametrize(("inputs", "levels", "degrees"), [(1, 3, (1, 8)), (4, None, (1, 3)), (260, None, (1,))])
def test_it_agrees_with_scikit_learn_on_a_table(inputs, levels, degrees):
    assert_agrees_with_scikit_learn(table(300, inputs, ZERO_ONE, levels, probes=20), degrees)


def test_the_penalty_hardly_matters_where_the_classes_overlap():
    """2 of 10 are positive at x = 0, and 7 of 10 at x = 1, so those are the likeliest chances."""
    y = np.concatenate([np.arange(10) < 2, np.arange(10) < 7]).astype(float)
    path = whole_path(MODEL, Sample(np.repeat([0.0, 1.0], 10)[:, None], y, ZERO_ONE))
    np.testing.assert_allclose(path.coefficients[1, :2], [-1.386294, 2.233592], atol=5e-6)
    assert path.remark(1) == ""


def test_it_parts_classes_that_can_be_parted_and_says_what_holds_the_weights():
    path = whole_path(MODEL, world_named("circle", noise=0).sample(200))
    assert not path.training_risks()[2:].any()
    assert path.remark(1) == ""
    assert "penalty" in path.remark(2)


def test_far_inputs_do_not_overflow():
    path = whole_path(MODEL, world_named("xor").sample(20))
    assert np.isfinite(path.predict(np.array([[1e100, -1e100], [3.0, 50.0]]))).all()


def test_a_degree_with_too_many_terms_is_left_out_with_a_reason():
    sample = table(50, 30, ZERO_ONE)
    path = whole_path(MODEL, sample)
    assert np.isnan(path.training_risks()).tolist() == [False] * 2 + [True] * 7
    assert np.isnan(path.risks_at_probes(np.zeros(len(sample.probes)))[2:]).all()
    assert "too many" in path.remark(2)
    assert np.isnan(MODEL.fit(sample, 2)(sample.x)).all()
