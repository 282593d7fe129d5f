import pytest

from tests.experiments.sweeps import least_squares, squared_distance, sweep, truth_of
from tests.experiments.views import final


@pytest.mark.parametrize(("degree", "words"), [(0, "too stiff"), (3, "closely"), (10, "lead it away")])
def test_the_coach_uses_plain_words(degree, words):
    assert words in final("pattern", n=20, noise=0.2, degree=degree).coach


def test_only_a_fit_that_is_near_the_truth_is_called_close():
    for settings, view in sweep("pattern", n=range(12, 31), degree=range(7), noise=(0, 0.2, 0.5)):
        distance = squared_distance(least_squares(view.x, view.y, settings["degree"]), truth_of(settings))
        assert ("closely" in view.coach) == (distance < 0.03), settings


@pytest.mark.parametrize("name", ["pattern", "guess"])
def test_the_floor_is_not_drawn_before_it_is_taught(name):
    assert {series.role for series in final(name).risks.series} == {"train", "test", "cursor"}
