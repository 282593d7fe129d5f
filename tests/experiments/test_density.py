from functools import partial

import numpy as np
import pytest

from tests.experiments.views import final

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
