import numpy as np
import pytest

from tests.ml.models.cases import world_named
from tutor.experiments import experiment_named
from tutor.ml.models.forest import Forest
from tutor.ml.worlds.line import GRID

BAGGING = experiment_named("bagging")
FIT = experiment_named("fit")


def final(experiment, **settings):
    variant = experiment.variant({**experiment.defaults(), **settings})
    return variant.final({**variant.defaults(), **settings})


@pytest.mark.parametrize("trees", [1, 2, 13, 100])
def test_the_newest_tree_copies_the_nearest_point_that_is_drawn_as_in_its_bag(trees):
    view = final(BAGGING, trees=trees)
    held, left_out, newest, _ = view.picture.series
    nearest = np.abs(GRID[:, None] - held.x).argmin(axis=1)
    np.testing.assert_allclose(newest.y, held.y[nearest], atol=1e-10)
    assert sorted([*held.x, *left_out.x]) == sorted(view.x)
    assert view.metrics["in_bag"] == held.x.size / 30


def test_its_risks_are_those_of_the_forest():
    own, general = final(BAGGING, trees=7), final(FIT, model="forest", trees=7)
    assert (own.metrics["train"], own.metrics["test"]) == (general.metrics["train"], general.metrics["test"])


def test_the_mean_share_in_a_bag_nears_the_chance_of_being_drawn():
    assert final(BAGGING, n=30, trees=100).metrics["mean_in_bag"] == pytest.approx(0.638338, abs=0.02)


@pytest.mark.parametrize(
    ("forest", "cure"),
    [
        *(({"target": "blobs", "n": 200, "noise": 0.15, "trees": 1, "seed": seed}, "trees") for seed in (4, 5, 7)),
        *(
            ({"target": name, "n": 200, "noise": 0.05, "trees": 30, "depth": "1"}, "depth")
            for name in ("xor", "spiral")
        ),
        *(
            ({"target": name, "n": 20, "noise": 0.05, "trees": 30, "seed": 2}, "n")
            for name in ("circle", "xor", "spiral")
        ),
    ],
)
def test_the_cure_that_the_lesson_names_for_a_forest_is_the_best(forest, cure):
    changes = {"trees": 10 * forest["trees"], "n": 10 * forest["n"], "depth": "full"}
    risks = {}
    for knob, value in changes.items():
        changed = {**forest, knob: value}
        world = world_named(changed["target"], changed["noise"], changed.get("seed", 1))
        path = Forest(changed).path(world.sample(changed["n"]), (changed["trees"],))
        risks[knob] = world.above_floor(path).values[0]
    assert min(risks, key=risks.get) == cure
