import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score

from tutor.ml.topics.chances import chance_of
from tutor.ml.topics.screening import Confusion, ScreeningFit, least_mean_cost

THRESHOLDS = np.array([0.05, 0.3, 0.5, 0.9])


def fit_of(n=300, deviation=1.0, degree=1, prevalence=0.3, seed=1):
    return ScreeningFit(n=n, deviation=deviation, degree=degree, prevalence=prevalence, seed=seed)


def cells(confusion):
    return np.array(
        [confusion.true_negatives, confusion.false_positives, confusion.false_negatives, confusion.true_positives]
    ).T


def counted_cells(y, chances):
    return np.array([confusion_matrix(y, chances > each, normalize="all").ravel() for each in THRESHOLDS])


@pytest.mark.parametrize(("deviation", "auc"), [(1.0, 0.760250), (0.5, 0.921350)])
def test_the_auc_with_means_one_and_two_deviations_apart(deviation, auc):
    assert fit_of(deviation=deviation).auc == pytest.approx(auc, abs=2e-6)


def test_the_bayes_risk_with_means_two_deviations_apart():
    assert least_mean_cost(deviation=0.5, prevalence=0.5, miss=1) == pytest.approx(0.158655, abs=5e-7)


def test_the_precision_of_a_good_test_for_a_rare_illness():
    confusion = Confusion.from_rates(0.01, ill_flagged=np.array(0.95), healthy_flagged=np.array(0.05))
    assert confusion.precision == pytest.approx(0.161017, abs=5e-7)


def test_the_fit_and_its_training_matrix_are_scikit_learns():
    fit = fit_of()
    chances = LogisticRegression(C=np.inf, tol=1e-10).fit(fit.x[:, None], fit.y).predict_proba(fit.x[:, None])[:, 1]
    assert chance_of(fit.log_odds(fit.x)) == pytest.approx(chances, abs=1e-5)
    assert cells(fit.on_sample(THRESHOLDS)) == pytest.approx(counted_cells(fit.y, chances))


@pytest.mark.parametrize("degree", range(4))
def test_the_population_matrix_and_auc_agree_with_a_simulation(degree):
    fit = fit_of(n=25, degree=degree, seed=3)  # so few that the score is not monotone
    luck = np.random.default_rng(0)
    y = luck.random(100_000) < 0.4
    scores = fit.log_odds(y + luck.standard_normal(y.size))
    assert cells(fit.on_population(THRESHOLDS, 0.4)) == pytest.approx(counted_cells(y, chance_of(scores)), abs=0.005)
    assert fit.auc == pytest.approx(roc_auc_score(y, scores), abs=0.005)


@pytest.mark.parametrize("miss", [0.25, 1, 9])
def test_the_best_threshold_follows_from_the_costs_and_reaches_the_bayes_risk(miss):
    thresholds = np.linspace(0.01, 0.99, 99)
    costs = fit_of(n=5000).on_population(thresholds, 0.3).mean_cost(miss)
    assert thresholds[costs.argmin()] == pytest.approx(1 / (1 + miss), abs=0.03)
    assert 1 <= costs.min() / least_mean_cost(deviation=1, prevalence=0.3, miss=miss) < 1.001


def test_with_nobody_flagged_there_is_no_precision():
    confusion = fit_of(degree=0).on_population(np.array([0.9]), 0.3)
    assert np.isnan(confusion.precision[0])
    assert confusion.accuracy == pytest.approx(0.7)
