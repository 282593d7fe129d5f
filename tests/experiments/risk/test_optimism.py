import numpy as np
import pytest

from tests.experiments.sweeps import (
    about,
    best_polynomial,
    least_squares,
    numbers_in,
    rounds_to,
    squared_distance,
    sweep,
    train_risk,
)
from tests.experiments.views import final
from tutor.experiments import experiment_named
from tutor.ml.worlds.line import draw_batch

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


def wave(x):
    return np.sin(np.pi * x + 0.5)


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("optimism", count=8, n=range(1, 31)):
        noise = settings["noise"]
        best = best_polynomial(wave, settings["degree"])
        risks = []
        for batch in range(8):
            for x, errors in zip(*draw_batch(settings["seed"], settings["n"], 50, batch), strict=True):
                y = wave(x) + noise * errors
                predictor = best if settings["f"] == "fixed" else least_squares(x, y, settings["degree"])
                risks.append(train_risk(predictor, x, y))
        assert [view.metrics["mean_train"], view.metrics["spread"]] == about([np.mean(risks), np.std(risks, ddof=1)])
        count, percent = numbers_in(view.coach)
        assert count == len(risks)
        assert rounds_to(100 * np.mean(risks) / (squared_distance(best, wave) + noise**2), percent), settings
