import numpy as np
import pytest

from tutor.experiments import experiment_named

LEFTOVERS = experiment_named("leftovers")


def final(**settings):
    return LEFTOVERS.final({**LEFTOVERS.defaults(), **settings})


@pytest.mark.parametrize(("rounds", "rate"), [(1, 0.5), (4, 1.0), (12, 0.1)])
def test_the_next_round_adds_its_share_of_the_stump_that_is_drawn(rounds, rate):
    view = final(rounds=rounds, rate=rate)
    residuals, stump = view.picture.series
    now, then = (final(rounds=own, rate=rate, show="fit").picture.series[1].y for own in (rounds, rounds + 1))
    np.testing.assert_allclose(then - now, rate * stump.y, atol=1e-12)
    assert np.mean(residuals.y**2) == pytest.approx(view.metrics["train"])
