import numpy as np
import pytest

from tests.experiments.views import final
from tutor.experiments import experiment_named

OPTIMISM = experiment_named("optimism")


@pytest.mark.parametrize(("f", "spent"), [("fixed", 0), ("fitted", 8)])
@pytest.mark.parametrize("n", [10, 30, 200])
def test_the_training_risk_is_chi_squared_with_a_degree_of_freedom_lost_to_each_coefficient(f, spent, n):
    view = final("optimism", n=n, noise=0.5, degree=7, f=f)
    mean, spread = 0.25 * (n - spent) / n, 0.25 * np.sqrt(2 * (n - spent)) / n
    assert view.metrics["mean_train"] == pytest.approx(mean, abs=3 * spread / np.sqrt(400))
    assert view.metrics["spread"] == pytest.approx(spread, rel=0.15)
    assert (
        f"Over 400 samples, train averages {view.metrics['mean_train'] / view.metrics['class_best']:.0%}" in view.coach
    )


def test_the_histogram_balances_on_its_marked_mean():
    bars, *_, mean = final("optimism", f="fitted").picture.series
    assert np.average(bars.x, weights=bars.top) == pytest.approx(mean.x[0], abs=0.02)


def test_a_long_simulation_shows_its_progress():
    unseen = {**OPTIMISM.defaults(), "n": 1000, "seed": 4321}
    assert [view.done for view in OPTIMISM.run(unseen)] == [batch / 8 for batch in range(1, 9)]
    assert [view.done for view in OPTIMISM.run(unseen)] == [1]
