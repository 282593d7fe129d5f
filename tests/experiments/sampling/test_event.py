import math
from functools import partial

import numpy as np
import pytest

from tests.experiments.sweeps import (
    numbers_in,
    sweep,
)
from tests.experiments.views import final, series

view_at = partial(final, "event")


def test_chance_and_wobble_are_the_mean_and_spread_of_the_share():
    metrics = [view_at(n=8, cut=0.4, seed=seed).metrics for seed in range(500)]
    shares = [one["share"] for one in metrics]
    assert np.mean(shares) == pytest.approx(metrics[0]["chance"], abs=0.02)
    assert np.std(shares) == pytest.approx(metrics[0]["wobble"], rel=0.1)


@pytest.mark.parametrize(("cut", "expected"), [(-1, "30"), (0.5, "7.5"), (0.9, "1.5"), (1, "0")])
def test_the_coach_counts_the_points_in_the_event(cut, expected):
    view = view_at(n=30, cut=cut)
    count = sum(x > cut for x in view.x)
    assert view.coach == f"In the event: {count} of 30 here, and {expected} on average over samples."


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("event"):
        n = settings["n"]
        count = np.sum(view.x > settings["cut"])
        chance = np.mean(np.linspace(-1, 1, 801)[1::2] > settings["cut"])
        assert list(map(float, numbers_in(view.coach.replace(",", "")))) == pytest.approx([count, n, n * chance])
        said = [view.metrics[name] for name in ("share", "chance", "wobble")]
        assert said == pytest.approx([count / n, chance, math.sqrt(chance * (1 - chance) / n)]), settings


@pytest.mark.parametrize("n", [1, 25, 2500])
def test_the_running_share_is_that_of_each_smaller_sample(n):
    view = view_at(n=n, cut=0.4, show="share")
    share = series(view.picture, "fit")
    assert share.x[[0, -1]].tolist() == [1, n]
    assert share.y == pytest.approx([np.mean(view.x[: int(count)] > 0.4) for count in share.x])
    funnel = series(view.picture, "rival")
    assert sorted(funnel.y[funnel.x == n]) == pytest.approx([0.3 - math.sqrt(0.21 / n), 0.3 + math.sqrt(0.21 / n)])
