import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from tutor.core.gradual import pausing_at_once
from tutor.ml.topics.chances import ChanceLine, log_loss_on
from tutor.ml.topics.margins import MARGIN_LOSSES, MarginDescent

SAMPLE = ChanceLine("ramp", noise=0.1).sample(60, seed=2)


def descended(loss, sample=SAMPLE, steps=1000, penalty=0.0, terms=2):
    descent = MarginDescent(sample, MARGIN_LOSSES[loss], np.zeros(terms), steps=steps, penalty=penalty)
    list(descent.in_slices())
    return descent


@pytest.mark.parametrize("name", MARGIN_LOSSES)
def test_each_slope_is_that_of_its_loss(name):
    loss = MARGIN_LOSSES[name]
    margins = np.array([-2.3, -0.4, 0.3, 0.9, 1.1, 2.7])
    rises = (loss.cost(margins + 1e-6) - loss.cost(margins - 1e-6)) / 2e-6
    assert loss.slope(margins) == pytest.approx(rises, abs=1e-8)


@pytest.mark.parametrize("penalty", [0, 0.002, 0.1])
def test_the_log_loss_leads_to_scikit_learns_fit(penalty):
    strength = 1 / (2 * SAMPLE.n * penalty) if penalty else np.inf
    oracle = LogisticRegression(C=strength, tol=1e-10).fit(SAMPLE.x, SAMPLE.y)
    theta = descended("log", penalty=penalty).thetas[-1]
    assert theta == pytest.approx([oracle.intercept_[0], oracle.coef_[0, 0]], abs=1e-5)


def test_the_squared_loss_leads_to_least_squares_on_signs():
    expected = np.polynomial.polynomial.polyfit(SAMPLE.x[:, 0], 2 * SAMPLE.y - 1, 1)
    assert descended("squared").thetas[-1] == pytest.approx(expected)


def test_the_hinge_loss_gets_close_to_its_minimum():
    cost = MARGIN_LOSSES["hinge"].cost
    scores = SVC(kernel="linear", C=1000).fit(SAMPLE.x, SAMPLE.y).decision_function(SAMPLE.x)
    least = cost(scores * (2 * SAMPLE.y - 1)).mean()
    assert cost(descended("hinge", steps=200).margins(200)).mean() == pytest.approx(least, rel=0.01)


@pytest.mark.parametrize("n", [1, 2, 5, 40])
def test_no_step_raises_the_log_loss(n):
    sample = ChanceLine("hill", noise=0.2).sample(n, seed=n)
    assert np.diff(log_loss_on(sample, descended("log", sample, steps=200, terms=6).thetas)).max() < 1e-12


def test_work_that_is_dropped_and_taken_up_again_ends_the_same():
    descent = MarginDescent(SAMPLE, MARGIN_LOSSES["log"], np.zeros(2), steps=120)
    with pausing_at_once():
        next(descent.in_slices())
    assert 0 < descent.done < 1
    list(descent.in_slices())
    np.testing.assert_array_equal(descent.thetas, descended("log", steps=120).thetas)
