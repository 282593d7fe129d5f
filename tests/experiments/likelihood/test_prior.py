import pytest

from tests.experiments.views import final, series


@pytest.mark.parametrize(("n", "noise", "tau"), [(20, 1, 0.5), (50, 0.5, 0.1), (200, 0.3, 0.3), (1, 1, 1)])
def test_the_best_penalty_is_the_one_that_the_prior_implies(n, noise, tau):
    view = final("prior", n=n, noise=noise, tau=tau, penalty=0.0123)
    assert view.metrics["best_penalty"] == pytest.approx(noise**2 / (n * tau**2))
    assert series(view.risks, "mark").x.tolist() == [view.metrics["best_penalty"]]
