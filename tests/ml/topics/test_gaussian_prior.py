import numpy as np
import pytest
from scipy import special, stats

from tutor.ml.sample import Sample
from tutor.ml.topics.gaussian_prior import ChargedRidge, average_risks, drawn_truth, log_evidences, prior_draws
from tutor.ml.worlds.line import draw


def design(x, degree):
    return np.column_stack([np.sqrt(2 * k + 1) * special.eval_legendre(k, x) for k in range(degree + 1)])


def test_two_ones_from_a_constant():
    (evidence,) = log_evidences(np.array([-0.5, 0.5]), np.ones(2), 0, noise=1, tau=1)
    assert evidence == pytest.approx(-2.720517, abs=5e-7)


@pytest.mark.parametrize(("n", "noise", "tau"), [(1, 1, 1), (5, 0.05, 10), (30, 0.3, 0.5), (60, 2, 0.01)])
def test_the_evidence_is_the_density_of_a_normal_vector(n, noise, tau):
    x, y = draw(3, n)
    covariances = (noise**2 * np.eye(n) + tau**2 * design(x, degree) @ design(x, degree).T for degree in range(13))
    expected = [stats.multivariate_normal(cov=covariance).logpdf(y) for covariance in covariances]
    assert log_evidences(x, y, 12, noise=noise, tau=tau) == pytest.approx(expected, rel=1e-7)


def test_the_evidence_is_the_likelihood_averaged_over_draws_from_the_prior():
    x, y = draw(1, 4)
    curves = prior_draws(50_000, 2, 0.5, seed=1) @ design(x, 2).T
    average = stats.norm.pdf(y - curves).prod(axis=1).mean()
    assert log_evidences(x, y, 2, noise=1, tau=0.5)[2] == pytest.approx(np.log(average), abs=0.02)


@pytest.mark.parametrize("n", [3, 40])
def test_ridge_at_the_implied_penalty_is_the_mean_of_the_posterior(n):
    x, y = draw(2, n)
    features = design(x, 6)
    mean = 0.3**2 * features.T @ np.linalg.solve(0.3**2 * features @ features.T + 0.5**2 * np.eye(n), y)
    path = ChargedRidge({"degree": 6}).path(Sample(x[:, None], y), (0.5**2 / (n * 0.3**2),))
    assert path.coefficients[0] == pytest.approx(mean)


@pytest.mark.parametrize(("n", "noise", "tau"), [(3, 0.5, 1), (20, 0.6, 0.3), (500, 0.1, 0.05)])
def test_the_average_risk_is_least_at_the_implied_penalty(n, noise, tau):
    penalties = tuple(factor * noise**2 / (n * tau**2) for factor in (0.1, 0.99, 1, 1.01, 10))
    assert average_risks(draw(1, n)[0], 8, penalties, noise=noise, tau=tau).argmin() == 2


def test_the_average_risk_agrees_with_a_simulation():
    x, _ = draw(1, 8)
    grid = (np.arange(400) + 0.5) / 200 - 1
    luck = np.random.default_rng(0)
    penalties = (0.02, 0.3, 5.0)
    risks = []
    for seed in range(1500):
        truth = drawn_truth(4, 0.3, seed)
        path = ChargedRidge({"degree": 4}).path(Sample(x[:, None], truth(x) + luck.normal(0, 0.5, 8)), penalties)
        risks.append(0.5**2 + np.mean((path.predict(grid[:, None]) - truth(grid)) ** 2, axis=1))
    assert average_risks(x, 4, penalties, noise=0.5, tau=0.3) == pytest.approx(np.mean(risks, axis=0), rel=0.04)
