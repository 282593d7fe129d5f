from functools import partial

import numpy as np
import pytest

from tests.experiments.oracles import SINE, sine_excess, sine_samples
from tests.experiments.sweeps import about, least_squares, numbers_in, rounds_to, squared_distance, sweep, train_risk
from tests.experiments.views import final, series
from tutor.ml.worlds.line import draw_batch

view_at = partial(final, "contest")


@pytest.mark.parametrize(("tries", "degree"), [(1, 0), (7, 3), (200, 8)])
def test_the_winner_is_the_fit_with_the_lowest_score(tries, degree):
    seen, (x, errors) = view_at(tries=tries, degree=degree), draw_batch(1, 15, 200)
    fresh, y = seen.picture.series[0], np.sin(np.pi * x) + 0.3 * errors
    fits = [np.polynomial.Polynomial.fit(x[i], y[i], degree) for i in range(tries)]
    scores = [np.mean((fit(fresh.x) - fresh.y) ** 2) for fit in fits]
    winner = int(np.argmin(scores))
    expected = {
        "train": np.mean((fits[winner](x[winner]) - y[winner]) ** 2),
        "test": sine_excess(fits[winner]) + 0.09,
        "score": scores[winner],
    }
    assert seen.metrics == pytest.approx(expected, rel=1e-5)
    assert not np.isin(fresh.x, x).any()


def test_one_score_is_fair_on_average_and_the_best_of_many_is_not():
    def flattery(tries):
        runs = [view_at(tries=tries, degree=3, n=30, seed=seed).metrics for seed in range(300)]
        return np.mean([run["score"] / run["test"] for run in runs])

    assert flattery(1) == pytest.approx(1, abs=0.08)
    assert flattery(200) < 0.7


def test_the_coach_cites_the_floor_only_when_the_score_prints_as_less():
    views = [view_at(seed=seed) for seed in range(20)]
    is_under = [round(view.metrics["score"], 3) < 0.09 for view in views]
    assert set(is_under) == {True, False}
    assert ["no predictor" in view.coach for view in views] == is_under


def test_a_score_that_prints_as_the_floor_is_not_set_against_it():
    view = view_at(noise=1.05, seed=0)
    assert 1.05 < view.metrics["score"] < 1.05**2
    assert view.coach == "The best of 200 scores 1.1 on the test set; its exact risk is 1.5."


def test_a_typed_number_of_tries_is_charted():
    for tries in (3, 7, 33, 150):
        view = view_at(tries=tries)
        scores = series(view.risks, "validation")
        assert scores.y[scores.x == tries].tolist() == [view.metrics["score"]]


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("contest", count=25):
        noise = settings["noise"]
        fresh = view.picture.series[0]
        samples = list(sine_samples([0], settings["n"], 200, noise, settings["seed"]))[: settings["tries"]]
        fits = [least_squares(x, y, settings["degree"]) for x, y in samples]
        scores = [train_risk(fit, fresh.x, fresh.y) for fit in fits]
        winner = np.argmin(scores)
        test = squared_distance(fits[winner], SINE) + noise**2
        expected = {"train": train_risk(fits[winner], *samples[winner]), "test": test, "score": scores[winner]}
        assert view.metrics == about(expected), settings
        said = numbers_in(view.coach)
        if "no predictor" in view.coach:
            assert all(map(rounds_to, (scores[winner], noise**2), said)), settings
            assert said[0] < said[1], settings
        elif settings["tries"] > 1:
            assert all(map(rounds_to, (settings["tries"], scores[winner], test), said)), settings
