"""While the test risk is sealed, what can be seen depends on the sample alone."""

from dataclasses import replace

import numpy as np
import pytest

from tests.experiments.views import settled
from tutor.core.cache import Cache
from tutor.course.lab import lab_step
from tutor.ml.worlds import targets
from tutor.study.hiding import Hiding


def visible(name, change, test_set):
    experiment, settings = settled(name, target="mystery", test_set=test_set, **change)
    with Cache().in_use():
        view = experiment.final(settings)
    left = Hiding(lab_step(experiment), ()).conceal(view, {**settings, "test_set": "sealed"})
    series = [(one.role, one.x, one.y) for chart in (left.picture, left.risks) for one in chart.series]
    return view.x, (dict(left.metrics), view.coach_line(), series)


@pytest.mark.parametrize(
    ("name", "change"), [("validation", {"degree": 5}), ("validation", {"model": "ridge"}), ("ridge", {"degree": 5})]
)
def test_another_truth_through_the_same_points_shows_only_once_it_is_open(name, change, monkeypatch):
    real = targets.mystery(1)
    (x, sealed), (_, opened) = visible(name, change, "sealed"), visible(name, change, "open")
    other = replace(real, function=lambda at: real(at) + ~np.isin(at, x) * np.cos(9 * at))
    monkeypatch.setattr(targets, "mystery", lambda seed: other)
    np.testing.assert_equal(visible(name, change, "sealed")[1], sealed)
    with pytest.raises(AssertionError):
        np.testing.assert_equal(visible(name, change, "open")[1], opened)
