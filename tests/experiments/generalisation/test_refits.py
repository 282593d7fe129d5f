import numpy as np
import pytest

from tests.experiments.oracles import curve, sine_samples
from tests.experiments.sweeps import least_squares, numbers_in, rounds_to, squared_distance, sweep
from tests.experiments.views import final, series
from tutor.core.numbers import figure
from tutor.experiments.batches import samples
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


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("refits", count=12, n=range(2, 41)):
        world = (settings["n"], settings["noise"], settings["target"], settings["seed"])
        drawn = [sample for batch in range(4) for sample in zip(*samples(batch, *world), strict=True)]
        fits = [least_squares(x, y, settings["degree"]) for x, y in drawn]
        apart = np.median(np.sqrt(list(map(squared_distance, fits[::2], fits[1::2]))))
        assert view.metrics["apart"] == pytest.approx(apart, rel=1e-3, abs=1e-8), settings
        if "very same" not in view.coach:
            assert rounds_to(apart, *numbers_in(view.coach)), settings
