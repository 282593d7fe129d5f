from functools import partial

import mpmath
import numpy as np
import pytest

from tests.experiments.sweeps import numbers_in, sweep, truth_of
from tests.experiments.views import final

view_at = partial(final, "slice")


@pytest.mark.parametrize(("x", "y", "noise"), [(0.5, 1, 0.4), (-0.3, 0.2, 0.5), (1, -2, 2), (0, 0.5, 0.05)])
def test_hit_is_the_area_under_the_slice_near_the_guess(x, y, noise):
    view = view_at(x=x, y=y, noise=noise)
    with mpmath.workdps(40):
        area = float(mpmath.quad(lambda at: mpmath.npdf(at, mpmath.sinpi(x), noise), [y - 0.1, y + 0.1]))
    assert view.metrics["hit"] == pytest.approx(area, rel=1e-9, abs=0)
    assert view.metrics["hit"] <= view.metrics["best_hit"]
    assert f"about {round(100 * area)} in 100" in view.coach


@pytest.mark.parametrize(("y", "hit"), [(0.85, 0), (0.9, 1), (1, 1), (1.1, 1), (1.15, 0)])
def test_without_noise_a_guess_always_hits_or_never_does(y, hit):
    assert view_at(x=0.5, y=y, noise=0).metrics["hit"] == hit


@pytest.mark.parametrize("x", [-1, -0.3, 0, 0.05, 1])
def test_the_bell_is_in_the_frame_but_clear_of_the_curves_and_peaks_at_the_truth(x):
    picture = view_at(x=x).picture
    bell = next(one for one in picture.series if one.role == "band")
    assert 1 < bell.x.min() < bell.x.max() <= picture.x.high
    assert bell.y[bell.x.argmax()] == pytest.approx(np.sin(np.pi * x), abs=1e-8)


def test_what_is_said_is_true_at_any_settings():
    for settings, view in sweep("slice"):
        mode = truth_of(settings)(np.array([settings["x"]]))[0]
        fresh = mode + settings["noise"] * np.random.default_rng(0).standard_normal(40_000)
        hit, best_hit = (np.mean(np.abs(fresh - guess) <= 0.1 + 1e-9) for guess in (settings["y"], mode))
        said = [view.metrics[name] for name in ("mode", "hit", "best_hit")]
        assert said == pytest.approx([mode, hit, best_hit], abs=0.008), settings
        assert float(numbers_in(view.coach)[0]) == pytest.approx(100 * hit, abs=1.3), settings
