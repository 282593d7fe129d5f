"""While the test risk is sealed, what can be seen depends on the sample alone."""

import numpy as np
import pytest

from tutor.course.lab import lab_step
from tutor.experiments import experiment_named, regression
from tutor.experiments.regularisation import penalised
from tutor.ml.worlds import targets as world
from tutor.study.hiding import Hiding


def visible(experiment, test_set):
    for cached in (penalised.sample_of, regression._regression, regression._factored):
        cached.cache_clear()
    view = experiment.final({**experiment.defaults(), "target": "mystery", "degree": 5, "test_set": test_set})
    left = Hiding(lab_step(experiment), ()).conceal(view, {"test_set": "sealed"})
    series = [(one.role, one.x, one.y) for chart in (left.picture, left.risks) for one in chart.series]
    return view.x, (dict(left.metrics), view.coach, series)


@pytest.mark.parametrize("name", ["validation", "ridge"])
def test_another_truth_through_the_same_points_shows_only_once_it_is_open(name, monkeypatch):
    experiment, mystery = experiment_named(name), world.mystery
    (x, sealed), (_, opened) = visible(experiment, "sealed"), visible(experiment, "open")
    with monkeypatch.context() as patch:
        patch.setattr(world, "mystery", lambda seed: lambda at: mystery(seed)(at) + ~np.isin(at, x) * np.cos(9 * at))
        also_opened, also_sealed = visible(experiment, "open")[1], visible(experiment, "sealed")[1]
    visible(experiment, "sealed")  # leaves the real truth in the caches
    np.testing.assert_equal(also_sealed, sealed)
    with pytest.raises(AssertionError):
        np.testing.assert_equal(also_opened, opened)
