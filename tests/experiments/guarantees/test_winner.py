import numpy as np
import pytest

from tests.experiments.views import final


def test_a_class_of_one_is_off_as_often_as_a_fixed_rule():
    assert final("winner", noise=0.5, degree=0).metrics["off"] == pytest.approx(0.056888, abs=0.03)


def test_the_share_that_is_off_is_that_of_resampling():
    runs = [final("union-bound", noise=0.5, degree=6, seed=seed).metrics for seed in range(200)]
    share = np.mean([run["test"] - run["train"] > 0.0999 for run in runs])
    assert final("winner", noise=0.5, degree=6).metrics["off"] == pytest.approx(share, abs=0.1)


def test_the_winner_is_the_fit_of_the_union_bound():
    winner = final("winner", degree=7, show="rule").metrics
    fit = final("union-bound", degree=7).metrics
    assert (winner["train"], winner["test"], winner["rules"]) == (fit["train"], fit["test"], 128)
