from dataclasses import replace
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from tests.ml.models.cases import places_in, table, whole_path, world_named
from tutor.ml.evaluation.bias_variance import EvenDesign, simulated_parts
from tutor.ml.loss import ZERO_ONE
from tutor.ml.models.forest import Forest, bags
from tutor.ml.sample import Sample
from tutor.ml.worlds.targets import TARGETS


def scikit_learn(sample, trees, depth, places):
    """Average its trees on the same bags."""
    tree = DecisionTreeRegressor(max_depth=None if depth == "full" else int(depth))
    return np.mean([tree.fit(sample.x, sample.y, bag).predict(places) for bag in bags(sample, trees)], axis=0)


@pytest.mark.parametrize("depth", ["1", "3", "full"])
@pytest.mark.parametrize("n", [1, 2, 30, 700])
def test_it_agrees_with_scikit_learn_on_the_line(n, depth):
    sample = world_named("sine").sample(n)
    places = places_in(sample)
    path = whole_path(Forest({"depth": depth}), sample)
    for trees in (1, 7, 100) if (n, depth) == (700, "3") else (1, 7):  # the largest takes two batches
        expected = scikit_learn(sample, trees, depth, places)
        np.testing.assert_allclose(path.predict(places)[path.sizes.index(trees)], expected, atol=1e-12)
        np.testing.assert_allclose(path.predict_one(path.sizes.index(trees), places), expected, atol=1e-12)


@pytest.mark.parametrize(("inputs", "levels"), [(1, 9), (2, None), (4, 3), (12, None)])
def test_it_agrees_with_scikit_learn_on_a_table(inputs, levels):
    """Two inputs can make the same split of a small leaf, so in a deep tree only the bag's rows are sure to agree."""
    sample = table(400, inputs, levels=levels)
    shallow = Forest({"depth": "1"}).path(sample, (5,))
    np.testing.assert_allclose(shallow.at_probes[0], scikit_learn(sample, 5, "1", sample.probes), atol=1e-12)
    is_in_bag = bags(sample, 1)[0] > 0
    for depth in ("4", "full"):
        fitted = Forest({"depth": depth}).path(sample, (1, 3)).at_sample()[0]
        np.testing.assert_allclose(fitted[is_in_bag], scikit_learn(sample, 1, depth, sample.x[is_in_bag]), atol=1e-12)


def by_the_stated_rule(x, y, places):
    """Try every split in exact arithmetic, and predict at the places."""

    def error(values):
        values = [Fraction(value) for value in values]
        return sum(value**2 for value in values) - sum(values) ** 2 / len(values)

    ways = [
        (error(y[x[:, column] > threshold]) + error(y[x[:, column] <= threshold]), column, threshold)
        for column, values in enumerate(map(np.unique, x.T))
        for threshold in (values[1:] + values[:-1]) / 2
    ]
    if not ways or not np.ptp(y):
        return np.full(len(places), y.mean())
    _, column, threshold = min(ways)
    is_upper = x[:, column] > threshold
    upper = by_the_stated_rule(x[is_upper], y[is_upper], places)
    lower = by_the_stated_rule(x[~is_upper], y[~is_upper], places)
    return np.where(places[:, column] > threshold, upper, lower)


@pytest.mark.parametrize(
    "sample",
    [
        world_named("stripes", 0.3).sample(30),
        world_named("xor", 0.3).sample(30),
        table(20, 2),
        table(16, 3),
        table(30, 2, levels=3),
        table(40, 3, ZERO_ONE, levels=3),
    ],
    ids=["stripes", "xor", "two inputs", "three inputs", "tied values", "tied values and classes"],
)
def test_ties_follow_the_stated_rule(sample):
    places = places_in(sample)
    rows = [np.arange(sample.n).repeat(bag) for bag in bags(sample, 3)]
    expected = np.mean([by_the_stated_rule(sample.x[own], sample.y[own], places) for own in rows], axis=0)
    np.testing.assert_allclose(Forest().fit(sample, 3)(places), expected, atol=1e-12)


def test_the_shortcuts_agree_with_walking_down_the_trees():
    on_line = world_named("sine").sample(90)
    places = places_in(on_line)
    walked = whole_path(Forest(), replace(on_line, is_on_line=False)).predict(places)
    np.testing.assert_allclose(whole_path(Forest(), on_line).predict(places), walked, atol=1e-12)

    in_plane = world_named("spiral", 0.5).sample(900)
    path = whole_path(Forest(), in_plane)
    few = whole_path(Forest(), replace(in_plane, probes=in_plane.probes[:50]))
    np.testing.assert_allclose(path.at_probes[:, :50], few.at_probes, atol=1e-12)


def test_a_bootstrap_of_30_holds_a_given_point_with_chance_0_638338():
    chance = 1 - (1 - 1 / 30) ** 30
    counts = bags(world_named("sine").sample(30), 20_000)
    assert chance == pytest.approx(0.638338, abs=5e-7)
    assert (counts.sum(axis=1) == 30).all()
    assert (counts > 0).mean() == pytest.approx(chance, abs=0.002)
    np.testing.assert_allclose((counts > 0).mean(axis=0), chance, atol=0.013)


@pytest.mark.parametrize("noise", [0, 0.5])
def test_the_luck_of_the_bags_counts_as_variance_and_not_as_bias(noise):
    design = EvenDesign(TARGETS["sine"], 20, noise, seed=1)
    *_, parts = simulated_parts(Forest(), design, (1, 30), shown=1)
    assert parts.bias2[0] == pytest.approx(parts.bias2[1], abs=0.001)
    assert parts.variance[0] > parts.variance[1] + 0.015


def test_an_offset_in_y_moves_no_split():
    sample = table(200, 2)
    plain, raised = (Forest().path(sample.with_points(sample.x, sample.y + by), (5,)).at_probes for by in (0, 1e6))
    np.testing.assert_allclose(raised - 1e6, plain, atol=1e-6)


@pytest.mark.parametrize("is_on_line", [True, False])
def test_neighbouring_floats_are_parted(is_on_line):
    x = np.array([[np.nextafter(0.5, 0)], [0.5]])
    sample = Sample(x, np.array([0.0, 1.0]), is_on_line=is_on_line)
    in_bags = bags(sample, 20) > 0
    expected = [np.mean(~in_bags[:, 0]), np.mean(in_bags[:, 1])]
    np.testing.assert_allclose(Forest().fit(sample, 20)(x), expected, atol=1e-12)


@pytest.mark.parametrize("sample", [world_named("sine").sample(900), table(300, 2)], ids=["line", "table"])
def test_work_can_be_left_and_resumed_or_skipped(sample):
    model = Forest({"depth": "4"})
    path = whole_path(model, sample)
    assert path.is_slow_to_fit()
    shares = list(islice(path.work(), 2))
    shares += path.work()
    assert len(shares) > 4
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] < 1
    assert not list(path.work())
    np.testing.assert_array_equal(
        path.at_probes, whole_path(model, replace(sample)).at_probes
    )  # a copy shares no trees


@pytest.mark.parametrize("depth", ["1", "full"])
def test_more_trees_leave_the_bias_and_divide_all_of_the_variance_but_the_covariance(depth):
    sizes = (1, 2, 5, 50)
    *_, parts = simulated_parts(Forest({"depth": depth}), EvenDesign(TARGETS["sine"], 30, 0.4, seed=1), sizes, shown=1)
    one, two = parts.variance[:2]
    covariance = 2 * two - one
    np.testing.assert_allclose(parts.variance, covariance + (one - covariance) / np.array(sizes), atol=0.006)
    assert covariance / one == pytest.approx(0.35 if depth == "1" else 0.47, abs=0.08)
    np.testing.assert_allclose(parts.bias2, 0.065 if depth == "1" else 0, atol=0.005)
