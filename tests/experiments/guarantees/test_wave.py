import numpy as np
import pytest

from tests.experiments.views import final
from tutor.ml.worlds.stripes import CLEAN

DENSE = (np.arange(400_000) + 0.5) / 200_000 - 1


@pytest.mark.parametrize(("n", "degree"), [(1, 0), (7, 3), (12, 6), (12, 12)])
def test_the_risks_are_those_of_the_printed_frequency(n, degree):
    view = final("wave", n=n, degree=degree, noise=0.1)

    def rule(x):
        return np.sin(view.metrics["omega"] * (x + 1)) > 0

    assert view.metrics["omega"] <= 2**degree
    assert view.metrics["train"] == np.mean(rule(view.x) != view.y)
    assert view.metrics["test"] == pytest.approx(0.1 + 0.8 * np.mean(rule(DENSE) != CLEAN(DENSE)), abs=2e-4)
