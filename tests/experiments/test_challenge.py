from functools import partial
from itertools import product

import numpy as np
import pytest

from tests.experiments.views import final
from tutor.core.cache import Cache
from tutor.experiments.regularisation import challenge
from tutor.experiments.regularisation.hidden_targets import TALLEST, hidden_target
from tutor.ml.models.ridge import PENALTY

view_at = partial(final, "challenge", test_set="open")
STOPS = tuple(PENALTY.stops)
FINE_GRID = (np.arange(40_000) + 0.5) / 20_000 - 1


def ridge(x, y, degree, penalty, n):
    """Solve ridge as plain least squares, with a further row for each charged coefficient."""
    charges = np.sqrt(n * penalty) * np.eye(degree + 1)[1:]
    rows = np.vstack([np.vander(x, degree + 1, increasing=True), charges])
    return np.polynomial.Polynomial(np.linalg.lstsq(rows, np.append(y, np.zeros(degree)))[0])


def leave_one_out(x, y, degree, penalty):
    fits = [ridge(np.delete(x, i), np.delete(y, i), degree, penalty, x.size) for i in range(x.size)]
    return np.mean([(fit(x[i]) - y[i]) ** 2 for i, fit in enumerate(fits)])


def play(rounds, n):
    """Give, for each round, every setting's score, validation risk and freedom: each (rounds, settings)."""
    scores, validations, freedoms = [], [], []
    for seed in range(1, rounds + 1):
        tried = challenge.candidates(challenge.deal(n, 0.3, seed), STOPS)
        excess = tried.excess.ravel()
        scores.append(np.round(100 * excess[tried.validation.argmin()] / excess))
        validations.append(tried.validation.ravel())
        freedoms.append([path.metrics(stop)["freedom"] for path in tried.paths for stop in range(len(path.sizes))])
    return np.array(scores), np.array(validations), np.array(freedoms)


@pytest.fixture(scope="module")
def long_run():
    return play(rounds=400, n=50)


@pytest.mark.parametrize("seed", range(1, 25))
def test_the_risks_agree_with_refitting_and_a_fine_grid(seed):
    seen = view_at(seed=seed, n=20, degree=6, penalty=3.3e-5)
    truth = hidden_target(seed)(FINE_GRID)
    fit = ridge(seen.x, seen.y, 6, 3.3e-5, 20)
    assert np.abs(truth).max() <= TALLEST
    assert seen.metrics["excess"] == pytest.approx(np.mean((fit(FINE_GRID) - truth) ** 2), rel=1e-5)
    assert seen.metrics["train"] == pytest.approx(np.mean((fit(seen.x) - seen.y) ** 2))
    assert seen.metrics["validation"] == pytest.approx(leave_one_out(seen.x, seen.y, 6, 3.3e-5))


@pytest.mark.parametrize("seed", [1, 2, 102])
def test_the_rival_takes_the_lowest_validation_risk_and_copying_it_draws(seed):
    def at(degree, penalty):
        return view_at(seed=seed, degree=degree, penalty=penalty)

    degree, penalty = min(product(range(13), STOPS), key=lambda pair: at(*pair).metrics["validation"])
    copied = at(degree, penalty)
    assert (copied.metrics["cv_degree"], copied.metrics["cv_penalty"]) == (degree, penalty)
    assert copied.coach.startswith("A draw, score 100.")
    for own in [(0, 1e-8), (6, 1e-4), (5, 3.3e-5)]:
        seen = at(*own)
        score = round(100 * copied.metrics["excess"] / seen.metrics["excess"])
        assert seen.metrics["score"] == score
        assert seen.coach.startswith("A win") == (score > 100)
        assert seen.coach.startswith("A loss") == (score < 100)


def test_the_best_blind_setting_wins_about_one_round_in_three(long_run):
    scores, _, _ = long_run
    assert 0.28 < np.mean(scores > 100, axis=0).max() < 0.38


def test_no_blind_setting_wins_most_rounds_of_thirty_points():
    scores, _, _ = play(rounds=200, n=30)
    assert np.mean(scores > 100, axis=0).max() < 0.5


def test_the_tamest_model_that_validates_well_has_the_edge_that_the_lesson_says(long_run):
    scores, validations, freedoms = long_run
    is_close = validations <= 1.03 * validations.min(axis=1, keepdims=True)
    tamest = np.where(is_close, freedoms, np.inf).argmin(axis=1)
    own = scores[np.arange(len(scores)), tamest]
    assert np.mean(own > 100) == pytest.approx(9 / 20, abs=0.04)
    assert np.mean(own < 100) == pytest.approx(7 / 20, abs=0.04)


def test_with_no_noise_every_round_has_a_score():
    assert all(view_at(seed=seed, noise=0.0, degree=1).metrics["score"] >= 0 for seed in range(40))


def test_another_truth_through_the_same_points_shows_only_once_it_is_open(monkeypatch):
    def visible(test_set):
        with Cache().in_use():
            view = view_at(degree=5, test_set=test_set)
        secret = {"test"} | {name for name, metric in challenge.METRICS.items() if "test" in metric.reveals}
        metrics = {name: value for name, value in view.metrics.items() if name not in secret}
        drawn = [(one.x, one.y) for one in (*view.picture.series, *view.risks.series) if one.role != "test"]
        return metrics, view.coach, drawn

    x = view_at().x
    sealed = visible("sealed")
    opened = visible("open")

    def another(seed):
        return lambda at: hidden_target(seed)(at) + np.where(np.isin(at, x), 0, np.cos(9 * at))

    monkeypatch.setattr(challenge, "hidden_target", another)
    np.testing.assert_equal(visible("sealed"), sealed)
    with pytest.raises(AssertionError):
        np.testing.assert_equal(visible("open"), opened)
