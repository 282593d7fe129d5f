from functools import partial

import numpy as np
import pytest

from tests.experiments.views import final, series

view_at = partial(final, "density")


def test_degree_0_is_the_uniform_density_whatever_the_sample():
    metrics = view_at(degree=0, n=1).metrics
    assert [metrics[name] for name in ("estimate", "train", "test")] == pytest.approx([0.5, -0.5, -0.5])


@pytest.mark.parametrize("degree", [1, 6, 30])
def test_the_printed_numbers_are_those_of_the_drawn_curves(degree):
    view = view_at(degree=degree, noise=0.2, z=0.5)
    fit, truth = (next(one for one in view.picture.series if one.role == role) for role in ("fit", "truth"))
    metrics = view.metrics
    assert metrics["excess"] == pytest.approx(np.trapezoid((fit.y - truth.y) ** 2, fit.x))
    assert metrics["excess"] == pytest.approx(metrics["test"] - metrics["lowest"])
    assert metrics["estimate"] == pytest.approx(np.interp(0.5, fit.x, fit.y))
    assert metrics["truth"] == pytest.approx(np.interp(0.5, truth.x, truth.y))


@pytest.mark.parametrize("n", [1, 30, 1000])
def test_the_points_pile_up_to_the_height_of_a_histogram(n):
    dots = series(view_at(n=n).picture, "data")
    heights, edges = np.histogram(dots.x, bins=16, range=(-1, 1), density=True)
    for height, left, right in zip(heights, edges, edges[1:], strict=False):
        pile = dots.y[(left <= dots.x) & (dots.x < right)]
        assert np.unique(pile).size == pile.size
        assert pile.sum() == pytest.approx(pile.size * height / 2)  # evenly spread from 0 up to it
