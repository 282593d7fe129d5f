from functools import partial

import numpy as np
import pytest

from tests.experiments.oracles import fit_excess
from tests.experiments.views import final

view_at = partial(final, "biased")


def test_a_line_on_half_the_sine_settles_on_that_halfs_mean():
    """The half is symmetric about −½, so its best line is the constant −2/π."""
    metrics = view_at(n=100_000, noise=0).metrics
    assert metrics["train"] == pytest.approx(0.5 - 4 / np.pi**2, rel=0.02)
    assert metrics["test"] == pytest.approx(0.5 + 4 / np.pi**2, rel=0.02)


@pytest.mark.parametrize(("edge", "missed"), [(0, "50%"), (0.3, "35%"), (0.9, "5%"), (0.99, "0.5%")])
def test_it_trains_up_to_the_edge_is_tested_everywhere_and_says_so(edge, missed):
    view = view_at(n=200, degree=3, edge=edge)
    assert edge - 0.05 < view.x.max() <= edge
    assert view.metrics["excess"] == pytest.approx(fit_excess(view.x, view.y, 3))
    assert view.coach == f"Biased sample: it has no x above {edge}, where {missed} of fresh points fall."


def test_with_the_edge_at_1_it_is_the_ordinary_fit():
    view, ordinary = view_at(edge=1.0, degree=3), final("fit")
    assert (view.metrics, view.coach) == (ordinary.metrics, ordinary.coach)
