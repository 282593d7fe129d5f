import numpy as np
import pytest

from tutor.experiments import experiment_named
from tutor.ml.world import draw_batch

REPLICATE = experiment_named("replicate")
GRID = np.linspace(-1, 1, 4001)


def view_at(**settings):
    return REPLICATE.final({**REPLICATE.defaults(), **settings})


def excess(x, y, degree):
    return np.trapezoid((np.polyval(np.polyfit(x, y, degree), GRID) - np.sin(np.pi * GRID)) ** 2, GRID) / 2


@pytest.mark.parametrize(("n", "degree", "versus", "seed"), [(15, 6, 3, 241), (15, 6, 3, 1), (100, 2, 1, 5)])
def test_the_tally_is_that_of_fitting_each_sample_alone(n, degree, versus, seed):
    view = view_at(n=n, noise=0.3, degree=degree, versus=versus, seed=seed)
    inputs, errors = draw_batch(seed, n, 100)
    samples = zip(inputs, np.sin(np.pi * inputs) + 0.3 * errors, strict=True)
    wins = sum(excess(x, y, degree) < excess(x, y, versus) for x, y in samples)
    here = "beats" if excess(view.x, view.y, degree) < excess(view.x, view.y, versus) else "loses to"
    assert view.metrics["wins"] == wins
    assert view.metrics["rival"] == pytest.approx(0.09 + excess(view.x, view.y, versus), rel=1e-4)
    assert view.coach == f"Degree {degree} {here} degree {versus} here; it wins on {wins} of 100 other samples."


def test_a_degree_never_beats_itself():
    view = view_at(degree=4, versus=4)
    assert view.metrics["wins"] == 0
    assert "the same" in view.coach
