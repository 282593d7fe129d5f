"""A slow model shows its training in every general experiment, and never works for long between two views."""

from itertools import islice

import numpy as np
import pytest

from tests.experiments.views import settled
from tutor.core.cache import Cache
from tutor.core.gradual import Pause, pausing_at_once
from tutor.experiments import experiment_named, on_table
from tutor.experiments.general.table_choice import TableChoice
from tutor.ml.models import network
from tutor.ml.numerics.backpropagation import Trainer
from tutor.tables.bundled.penguins import penguins

STEPS = 15
SLICE = 3  # steps between two views
EDITS = "move 3 to 0.5, 1.2; take 3"
CASES = {
    "fit": ("fit", {}),
    "plane": ("fit", {"target": "circle"}),
    "stripes": ("fit", {"target": "stripes"}),
    "edited": ("fit", {"points": EDITS}),
    "sealed": ("validation", {"split": "hold-out"}),
    "sealed and edited": ("validation", {"split": "hold-out", "points": EDITS}),
    "open": ("validation", {"split": "hold-out", "test_set": "open"}),
    "learning curve": ("learning-curve", {}),
    "bias and variance": ("bias-variance", {"noise": 0.0}),
    "stability": ("stability", {}),
    "table": ("learning-curve", None),
}


@pytest.fixture
def steps(monkeypatch):
    """Shorten the training, and count its steps. They take the place of the clock."""
    taken = []
    step = Trainer.step
    monkeypatch.setattr(network, "STEPS", STEPS)
    monkeypatch.setattr(Trainer, "step", lambda trainer, rate: taken.append(step(trainer, rate)))
    monkeypatch.setattr(Pause, "restart", lambda pause: setattr(pause, "start", len(taken)))
    monkeypatch.setattr(Pause, "is_due", property(lambda pause: len(taken) - pause.start >= SLICE))
    return taken


def case(name):
    experiment, change = CASES[name]
    if change is None:
        return settled(on_table(experiment, TableChoice(penguins(), "mass", ["flipper"])), model="network")
    return settled(experiment_named(experiment), model="network", **change)


def fit_in(view):
    (fit,) = (series for series in view.picture.series if series.role == "fit")
    return fit.y


@pytest.mark.parametrize("name", CASES)
def test_no_view_waits_for_a_whole_fit(steps, name):
    experiment, settings = case(name)
    counts = [0]
    views = []
    with Cache().in_use():
        for view in experiment.run(settings):
            counts.append(len(steps))
            views.append(view)
    assert counts[-1] >= 2 * STEPS
    assert np.diff(counts).max() < STEPS
    *rough, final = views
    assert all(view.done < 1 and "nan" not in view.coach and "No estimate" not in view.coach for view in rough)
    assert all(set(view.metrics) == set(experiment.metrics) for view in views)
    assert final.done == 1
    assert not final.is_fit_rough


@pytest.mark.parametrize("name", ["fit", "sealed", "open", "bias and variance", "stability", "table"])
def test_the_fit_is_drawn_as_it_trains(name):
    experiment, settings = case(name)
    with Cache().in_use(), pausing_at_once():
        fits = [fit_in(view) for view in islice(experiment.run(settings), 3)]
    assert np.isfinite(fits).all()
    assert len({fit.tobytes() for fit in fits}) == 3


@pytest.mark.parametrize("name", ["fit", "edited", "sealed", "bias and variance"])
def test_work_that_is_dropped_halfway_ends_in_the_same_numbers(steps, name):
    experiment, settings = case(name)
    with Cache().in_use():
        undisturbed = experiment.final(settings)
    with Cache().in_use():
        for count in (1, 2, 3):
            list(islice(experiment.run(settings), count))
        np.testing.assert_equal(dict(experiment.final(settings).metrics), dict(undisturbed.metrics))


def test_the_faint_unedited_fit_is_the_finished_one(steps):
    experiment, settings = case("edited")
    with Cache().in_use():
        (faint,) = (series for series in experiment.final(settings).picture.series if series.role == "ghost")
        unedited = experiment.final(case("fit")[1])
    np.testing.assert_allclose(faint.y, fit_in(unedited), atol=1e-12)
