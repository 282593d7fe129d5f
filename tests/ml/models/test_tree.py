from fractions import Fraction

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.ml.models.cases import places_in, table, whole_path, world_named
from tutor.ml.evaluation.bias_variance import even_grid
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.models.tree import Tree
from tutor.ml.sample import Sample

MODEL = Tree()


def scikit_learn(sample, leaves, places, seed=0):
    if sample.loss is SQUARED:
        return DecisionTreeRegressor(max_leaf_nodes=leaves, random_state=seed).fit(sample.x, sample.y).predict(places)
    tree = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=seed).fit(sample.x, sample.y)
    return tree.predict_proba(places) @ tree.classes_


@pytest.mark.parametrize("n", [1, 2, 30, 200, 2000])
@pytest.mark.parametrize("world", ["sine", "step", "runge"])
def test_it_agrees_with_scikit_learn_on_the_line(world, n):
    sample = world_named(world).sample(n)
    path, places = whole_path(MODEL, sample), places_in(sample)
    predictions = path.predict(places)
    np.testing.assert_allclose(predictions[0], sample.y.mean())
    for leaves in (2, 3, 9, 32):
        expected = scikit_learn(sample, leaves, places)
        np.testing.assert_allclose(predictions[leaves - 1], expected, atol=1e-12)
        np.testing.assert_allclose(path.predict_one(leaves - 1, places), expected, atol=1e-12)
        np.testing.assert_allclose(MODEL.fit(sample, leaves)(places), expected, atol=1e-12)


@pytest.mark.parametrize("world", ["stripes", "blobs", "circle", "xor", "spiral"])
def test_it_agrees_with_scikit_learn_on_two_classes(world):
    """scikit-learn breaks ties at random, so this takes a sample large enough for the first splits to have none."""
    sample = world_named(world).sample(1000)
    places = places_in(sample)
    predictions = whole_path(MODEL, sample).predict(places)
    for leaves in (2, 3, 5):
        np.testing.assert_allclose(predictions[leaves - 1], scikit_learn(sample, leaves, places), atol=1e-12)


@pytest.mark.parametrize(("inputs", "levels"), [(1, 9), (2, None), (4, 3), (200, None), (200, 4)])
def test_it_agrees_with_scikit_learn_on_a_table(inputs, levels):
    """Two inputs can make the same split of a small leaf, so only the sample's own rows are sure to agree."""
    sample = table(400, inputs, levels=levels)
    path = whole_path(MODEL, sample)
    np.testing.assert_allclose(path.at_probes[2], scikit_learn(sample, 3, sample.probes), atol=1e-12)
    for leaves in (2, 9, 32):
        np.testing.assert_allclose(path.at_sample()[leaves - 1], scikit_learn(sample, leaves, sample.x), atol=1e-12)


def splits_by_the_stated_rule(x, y):
    """Try every split of every leaf, in exact arithmetic."""

    def error(rows):
        values = [Fraction(value) for value in y[rows]]
        return sum(value**2 for value in values) - sum(values) ** 2 / len(values)

    leaves = [np.arange(y.size)]
    while len(leaves) < 32:
        ways = [
            (error(rows[is_upper]) + error(rows[~is_upper]) - error(rows), leaf, column, threshold)
            for leaf, rows in enumerate(leaves)
            if error(rows)
            for column, values in enumerate(map(np.unique, x[rows].T))
            for threshold in (values[1:] + values[:-1]) / 2
            for is_upper in [x[rows, column] > threshold]
        ]
        if not ways:
            return
        _, leaf, column, threshold = min(ways)
        rows = leaves[leaf]
        leaves[leaf] = rows[x[rows, column] <= threshold]
        leaves.append(rows[x[rows, column] > threshold])
        yield leaf, column, threshold


@pytest.mark.parametrize(
    "sample",
    [
        world_named("stripes", 0.3).sample(40),
        world_named("xor", 0.3).sample(40),
        table(16, 3),
        table(40, 3, levels=3),
        table(60, 3, ZERO_ONE, levels=3),
    ],
    ids=["stripes", "xor", "table", "tied values", "tied values and classes"],
)
def test_ties_follow_the_stated_rule(sample):
    made = [(leaf, split.input, split.threshold) for leaf, split in whole_path(MODEL, sample).splits]
    assert made == list(splits_by_the_stated_rule(sample.x, sample.y))


def test_a_split_that_gains_nothing_is_made_if_the_leaf_is_mixed():
    corners = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    path = whole_path(MODEL, Sample(corners, np.array([0.0, 1, 1, 0]), ZERO_ONE))
    assert path.training_risks()[:4].tolist() == [0.5, 0.5, 0.25, 0]


def test_it_stops_at_leaves_that_share_y_and_says_so():
    x = np.linspace(-1, 1, 50)[:, None]
    path = whole_path(MODEL, Sample(x, np.where(x[:, 0] > 0.3, 0.1, 0.7), is_on_line=True))
    assert len(path.splits) == 1
    assert path.remark(1) == ""
    assert "stops at 2 leaves" in path.remark(2)


def test_an_offset_in_y_moves_no_split():
    sample = table(200, 2)
    thresholds = [
        [split.threshold for _, split in whole_path(MODEL, sample.with_points(sample.x, sample.y + offset)).splits]
        for offset in (0, 1e9)
    ]
    assert thresholds[0] == thresholds[1]


def test_neighbouring_floats_are_parted():
    x = np.nextafter(0.5, 0), 0.5
    path = whole_path(MODEL, Sample(np.array(x)[:, None], np.array([0.0, 1.0])))
    assert path.training_risks()[1] == 0


@pytest.mark.parametrize("leaves", [1, 2, 4, 8, 16])
def test_equal_leaves_on_the_line_cost_0_213333_over_their_number_squared(leaves):
    x = even_grid(1024)[:, None]
    world = world_named("line", noise=0)
    path = MODEL.path(Sample(x, world.target(x[:, 0]), is_on_line=True), (leaves,))
    np.testing.assert_allclose(path.staircases().edges[0], np.linspace(-1, 1, leaves + 1), atol=1e-12)
    assert world.above_floor(path).values[0] * leaves**2 == pytest.approx(0.213333, abs=5e-7)
