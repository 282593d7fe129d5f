"""The contract that every experiment keeps, at the ends of its ranges and between them."""

import random

import numpy as np
import pytest
from rich.cells import cell_len

from tutor.core.text import width_of
from tutor.core.view import Chart
from tutor.experiments import experiment_named, experiment_names
from tutor.ml.models import model_named, model_names
from tutor.render.charts import draw

every_experiment = pytest.mark.parametrize("name", experiment_names())


def some_settings(experiment, count=24):
    luck = random.Random(experiment.name)
    yield experiment.defaults()
    for end in (0, -1):
        yield {knob.name: knob.stops[end] for knob in experiment.knobs}
    for _ in range(count):
        yield {
            knob.name: luck.choice([knob.stops[0], knob.stops[-1], knob.default, luck.choice(knob.stops)])
            for knob in experiment.knobs
        }


def drawn(view):
    return [draw(chart, 60, 20, "braille") for chart in (view.picture, view.risks)], dict(view.metrics)


@every_experiment
def test_it_has_the_common_knobs_and_distinct_names(name):
    experiment = experiment_named(name)
    names = [knob.name for knob in experiment.knobs]
    assert experiment.name == name
    assert names[:2] == ["n", "noise"]
    assert names[2] in {model_named(model).size.name for model in model_names()}
    assert "seed" in names
    assert not set(names) & set(experiment.metrics)
    assert all(knob.accept(knob.spell(knob.default)) == knob.default for knob in experiment.knobs)


@every_experiment
def test_any_settings_give_views_that_can_be_shown(name):
    experiment = experiment_named(name)
    # Other models and worlds have a test of their own.
    selected = {name: experiment.defaults()[name] for name in experiment.selectors}
    for settings in (each | selected for each in some_settings(experiment)):
        *rough, view = experiment.run(settings)
        assert all(one.done < 1 for one in rough), settings
        assert view.done == 1, settings
        assert set(view.metrics) == set(experiment.metrics), settings
        assert all(type(value) in (int, float) for value in view.metrics.values()), settings
        assert 0 < cell_len(view.coach_line()) <= 78, view.coach
        assert {"train", "test"} <= {series.role for series in view.risks.series}, settings
        for chart in (view.picture, view.risks):
            assert [width_of(line) for line in draw(chart, 38, 10, "braille")] == [38] * 10, settings


@every_experiment
@pytest.mark.parametrize("place", range(3), ids=["n", "noise", "size"])
def test_each_main_knob_does_something_while_the_axes_hold_still(name, place):
    experiment = experiment_named(name)
    knob = experiment.knobs[place]
    start = experiment.defaults()
    by = 1 if knob.default != knob.stops[-1] else -1
    before, after = experiment.final(start), experiment.final({**start, knob.name: knob.turned(knob.default, by)})
    assert drawn(before) != drawn(after)
    for one, other in ((before.picture, after.picture), (before.risks, after.risks)):
        if isinstance(one, Chart):
            assert (one.x, one.y) == (other.x, other.y)


@every_experiment
def test_the_same_settings_give_the_same_numbers_whatever_came_between(name):
    experiment = experiment_named(name)
    first = dict(experiment.final(experiment.defaults()).metrics)
    experiment.final({**experiment.defaults(), "seed": 77, "noise": 0.1})
    np.testing.assert_equal(dict(experiment.final(experiment.defaults()).metrics), first)
