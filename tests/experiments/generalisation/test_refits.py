import numpy as np
import pytest

from tests.experiments.oracles import curve, sine_samples
from tests.experiments.views import final, series
from tutor.core.numbers import figure
from tutor.ml.worlds.line import COARSE


def test_refits_draws_real_fits_and_measures_the_distance_between_pairs():
    samples = list(sine_samples(range(4), 30))
    curves = np.array([curve(x, y, 3) for x, y in samples])
    apart = np.median(np.sqrt(np.mean((curves[::2] - curves[1::2]) ** 2, axis=1)))
    view = final("refits")
    drawn = series(view.picture, "ghost").y.reshape(8, -1)[:, :-1]
    np.testing.assert_allclose(drawn, [curve(x, y, 3, COARSE) for x, y in samples[:8]], atol=1e-9)
    assert view.metrics["apart"] == pytest.approx(apart, rel=1e-4)
    assert figure(apart) in view.coach
