"""Every model in every world in every general experiment, at the corners of its knobs: an answer or a reason."""

import math
from itertools import islice, product

import pytest
from rich.cells import cell_len

from tests.experiments.views import settled
from tutor.core.cache import Cache
from tutor.core.errors import TutorError
from tutor.core.text import width_of
from tutor.experiments import experiment_named, on_table
from tutor.experiments.general.table_choice import TableChoice
from tutor.experiments.general.worlds import IN_THE_PLANE
from tutor.ml.models import model_names
from tutor.ml.worlds.plane import PLANE_TARGETS
from tutor.render.charts import draw
from tutor.tables.bundled.penguins import penguins

EXPERIMENTS = ["fit", "validation", "learning-curve", "bias-variance", "stability"]
CURVES = ["sine", "mystery", "(x > 0.3) * (1 + x)"]
CLASSES = ["stripes", "blobs", "circle", "xor", "spiral"]
TABLES = {
    "one feature": ("mass", ["flipper"]),
    "four features": ("mass", ["flipper", "male", "adelie", "gentoo"]),
    "two sexes": ("male", ["mass", "bill_depth"]),
}
ROUGH_VIEWS = 3  # of a long simulation; the test at the defaults runs each to its end


@pytest.fixture(autouse=True)
def short_training(monkeypatch):
    """Train networks for a few steps only, and keep those fits from other tests."""
    monkeypatch.setattr("tutor.ml.models.network.STEPS", 20)
    with Cache().in_use():
        yield


def makes_sense(name, model, world):
    if name == "bias-variance" and world not in CURVES:
        return False
    return {"logistic": world in (*CLASSES, "two sexes"), "cuts": world == "stripes"}.get(model, True)


def pairing(name, model, world):
    if world in TABLES:
        return settled(on_table(name, TableChoice(penguins(), *TABLES[world])), model=model)
    return settled(experiment_named(name), model=model, target=world)


def corners(experiment):
    """Half of the corners of n, the noise and the size, chosen so that every pair of ends meets."""
    n, noise, size, *others = experiment.knobs
    for one, other in product((0, -1), repeat=2):
        third = 0 if one == other else -1
        rest = {knob.name: knob.stops[other] for knob in others if knob.name not in (*experiment.selectors, "x", "y")}
        yield {n.name: n.stops[one], noise.name: noise.stops[other], size.name: size.stops[third], **rest}


def assert_can_be_shown(view, experiment):
    assert set(view.metrics) == set(experiment.metrics)
    assert all(type(value) in (int, float) for value in view.metrics.values())
    assert {"train", "test"} <= {series.role for series in view.risks.series}
    for chart in (view.picture, view.risks):
        assert [width_of(line) for line in draw(chart, 38, 10, "braille")] == [38] * 10
    if view.done == 1:
        assert 0 < cell_len(view.coach_line()) <= 78, view.coach_line()


@pytest.mark.parametrize("world", [*CURVES, *CLASSES, *TABLES])
@pytest.mark.parametrize("model", model_names())
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_answer_or_a_reason(name, model, world):
    experiment, defaults = pairing(name, model, world)
    assert [knob.name for knob in experiment.knobs[:2]] == ["n", "noise"]
    if not makes_sense(name, model, world):
        with pytest.raises(TutorError) as reason:
            experiment.final(defaults)
        assert reason.value.cause and reason.value.remedy
        return

    if world in ("sine", "stripes", "circle", "one feature"):
        view = experiment.final(defaults)
        assert view.done == 1
        assert math.isfinite(view.metrics["train"]) and math.isfinite(view.metrics["test"])
        assert_can_be_shown(view, experiment)
    for corner in corners(experiment):
        try:
            *_, view = islice(experiment.run({**defaults, **corner}), ROUGH_VIEWS if name != "fit" else None)
        except TutorError as reason:
            assert world in TABLES and "terms" in reason.cause, corner
            continue
        assert_can_be_shown(view, experiment)
        assert (
            view.done < 1 or not math.isnan(view.metrics["test"]) or "Too many terms" in view.coach or world in TABLES
        )


def test_the_knob_offers_every_world_in_the_plane():
    assert IN_THE_PLANE == PLANE_TARGETS
