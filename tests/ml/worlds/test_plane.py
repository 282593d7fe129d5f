import numpy as np
import pytest

from tutor.ml.path import SizePath
from tutor.ml.worlds.plane import PLANE_TARGETS, PlaneWorld
from tutor.ml.worlds.shapes import SHAPES

every_target = pytest.mark.parametrize("target", PLANE_TARGETS)


class Rules(SizePath):
    def __init__(self, sample, *rules):
        super().__init__(sample, tuple(range(len(rules))))
        self.rules = rules

    def predict(self, x):
        return np.array([rule(x) for rule in self.rules], dtype=float)


@every_target
def test_classes_are_balanced_and_the_noise_is_the_bayes_risk(target):
    sample = PlaneWorld(target, 0.2, 1).sample(200_000)
    assert np.abs(sample.x).max() <= 1
    assert SHAPES[target].clean(sample.x).mean() == pytest.approx(0.5, abs=0.004)
    assert np.mean(SHAPES[target].clean(sample.x) != sample.y) == pytest.approx(0.2, abs=0.004)


@every_target
def test_more_points_and_more_noise_build_on_the_same_sample(target):
    small = PlaneWorld(target, 0.1, 3).sample(40)
    large = PlaneWorld(target, 0.1, 3).sample(300)
    noisier = PlaneWorld(target, 0.3, 3).sample(300)
    np.testing.assert_array_equal(large.x[:40], small.x)
    np.testing.assert_array_equal(large.y[:40], small.y)
    np.testing.assert_array_equal(noisier.x, large.x)
    clean = SHAPES[target].clean(large.x)
    assert set(np.flatnonzero(large.y != clean)) < set(np.flatnonzero(noisier.y != clean))
    assert not np.isin(PlaneWorld(target, 0.1, 3).sample(40, repeat=1).x, large.x).any()


@every_target
def test_the_risk_is_the_error_rate_on_fresh_points(target):
    world = PlaneWorld(target, 0.15, 1)
    rules = SHAPES[target].clean, lambda x: x[:, 0] > 0.2, lambda x: np.full(len(x), 0.5)
    excess = world.above_floor(Rules(world.sample(5), *rules))
    fresh = Rules(world.sample(400_000, repeat=1), *rules)
    np.testing.assert_allclose(world.floor + excess.values, fresh.training_risks(), atol=0.003)
    assert excess.values[0] == 0


def test_a_fit_to_part_of_the_sample_is_scored_on_the_lattice_too():
    world = PlaneWorld("xor", 0.1, 1)
    part = world.sample(9).without(np.arange(9) < 2)
    excess = world.above_floor(Rules(part, lambda x: (x[:, 0] > 0) & (x[:, 1] < 0)))
    assert excess.values == pytest.approx([0.8 * 0.25], abs=0.001)


def test_a_straight_boundary_is_scored_well_at_every_angle():
    """A line through the centre halves the circle and the rest alike, so exactly half of x is astray."""
    world = PlaneWorld("circle", 0, 1)
    rules = [lambda x, a=angle: x @ [np.cos(a), np.sin(a)] > 0 for angle in np.linspace(0, np.pi, 500)]
    np.testing.assert_allclose(world.above_floor(Rules(world.sample(5), *rules)).values, 0.5, atol=0.003)


@every_target
def test_the_drawn_boundary_parts_the_classes(target):
    shape = SHAPES[target]
    line = np.column_stack(shape.boundary())
    along = np.diff(line, axis=0)
    places = line[:-1] + 0.3 * along
    across = 0.02 * along[:, ::-1] * [1, -1] / np.hypot(*along.T)[:, None]
    is_drawn = np.isfinite(places[:, 0])
    assert (shape.clean(places + across) != shape.clean(places - across))[is_drawn].all()


def test_the_picture_has_each_class_and_the_regions_the_right_way_up():
    world = PlaneWorld("circle", 0.1, 1)
    sample = world.sample(30)
    chart = world.picture(Rules(sample, lambda x: (x[:, 0] > 0.5) & (x[:, 1] < 0)), 0)
    expected = np.zeros((48, 64))
    expected[:24, 48:] = 1
    np.testing.assert_array_equal(chart.regions.votes, expected)
    ones = next(series for series in chart.series if series.role == "class1")
    np.testing.assert_array_equal(np.column_stack([ones.x, ones.y]), sample.x[sample.y == 1])
