import numpy as np
import pytest

from tests.courses import BUNDLED
from tests.experiments.views import final, series


@pytest.mark.parametrize("degree", [0, 5, 16])
@pytest.mark.parametrize("seed", range(3))
def test_the_dots_reach_the_largest_gap_and_the_fit_is_the_leftmost(degree, seed):
    view = final("union-bound", degree=degree, seed=seed)
    rules = series(view.picture, "data")
    fit = series(view.picture, "mark")
    assert np.abs(rules.y).max() == pytest.approx(view.metrics["largest"])
    assert fit.x[0] == pytest.approx(view.metrics["train"])
    assert fit.y[0] == pytest.approx(view.metrics["test"] - view.metrics["train"])
    assert fit.x[0] <= rules.x.min() + 1e-12


def test_the_points_needed_bring_the_bound_down_to_epsilon():
    needed = final("union-bound", degree=10, epsilon=0.05).metrics["needed"]
    enough, too_few = (final("union-bound", degree=10, n=n).metrics["bound"] for n in (needed, needed - 1))
    assert enough <= 0.05 < too_few


def test_the_coach_says_when_the_bound_has_failed():
    views = [final("union-bound", degree=0, noise=0.5, delta=0.5, seed=seed) for seed in range(40)]
    failures = [view.metrics["largest"] > view.metrics["bound"] for view in views]
    assert ["past the bound" in view.coach for view in views] == failures
    assert 0 < sum(failures) <= 20


def test_the_lesson_has_the_chance_that_one_of_a_thousand_coins_is_all_heads():
    question = BUNDLED.question("a-guarantee/cover-them-all-at-once/some-coin")
    union = question.value.value({"degree": 10})
    exact = question.wrong[1].value.value({"degree": 10})
    assert exact == pytest.approx(0.623576, abs=5e-7)
    heads = np.random.default_rng(0).binomial(10, 0.5, size=(1000, 1000))
    assert np.mean(heads.max(axis=1) == 10) == pytest.approx(exact, abs=0.04)
    assert exact < union == 1000 / 1024
