import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from tests.ml.models.cases import places_in, table, whole_path, world_named
from tutor.ml.loss import SQUARED, ZERO_ONE, decide
from tutor.ml.models.knn import NearestNeighbours
from tutor.ml.sample import Sample

MODEL = NearestNeighbours()


def assert_agrees_with_scikit_learn(sample):
    path, places = whole_path(MODEL, sample), places_in(sample)
    predictions = path.predict(places)
    for k in (1, 2, 7, 50):
        neighbours = min(k, sample.n)
        expected = KNeighborsRegressor(neighbours).fit(sample.x, sample.y).predict(places)
        np.testing.assert_allclose(predictions[k - 1], expected, atol=1e-12)
        np.testing.assert_allclose(path.predict_one(k - 1, places), expected, atol=1e-12)
        np.testing.assert_allclose(MODEL.fit(sample, k)(places), expected, atol=1e-12)
        np.testing.assert_allclose(path.at_sample()[k - 1], expected[: sample.n], atol=1e-12)
        if sample.loss is ZERO_ONE:
            classes = KNeighborsClassifier(neighbours).fit(sample.x, sample.y).predict(places)
            np.testing.assert_array_equal(decide(predictions[k - 1]), classes)


@pytest.mark.parametrize("n", [1, 2, 30, 200, 2000])
@pytest.mark.parametrize("world", ["sine", "stripes", "blobs", "spiral"])
def test_it_agrees_with_scikit_learn(world, n):
    assert_agrees_with_scikit_learn(world_named(world).sample(n))


@pytest.mark.parametrize("loss", [SQUARED, ZERO_ONE], ids=lambda loss: loss.name)
@pytest.mark.parametrize(("n", "inputs"), [(1, 3), (400, 1), (400, 2), (40, 5), (300, 200)])
def test_it_agrees_with_scikit_learn_on_a_table(n, inputs, loss):
    assert_agrees_with_scikit_learn(table(n, inputs, loss))


@pytest.mark.parametrize("loss", [SQUARED, ZERO_ONE], ids=lambda loss: loss.name)
@pytest.mark.parametrize(("n", "inputs"), [(40, 1), (300, 1), (300, 2), (300, 6)])
def test_of_equally_near_points_the_earlier_counts(n, inputs, loss):
    """The oracle works in whole numbers, whose ties are exact. The model sees them standardised."""
    luck = np.random.default_rng(n)
    whole = luck.integers(0, 5, (n + 500, inputs))
    x, y = (whole - whole.mean()) / whole.std(), 1.0 * luck.integers(0, 2, n)
    order = ((whole[n:, None] - whole[:n]) ** 2).sum(axis=2).argsort(stable=True)
    expected = [y[order[:, :k]].mean(axis=1) for k in MODEL.size.stops]
    np.testing.assert_allclose(whole_path(MODEL, Sample(x[:n], y, loss, probes=x[n:])).at_probes, expected)


def test_on_the_line_the_left_of_two_equally_near_points_counts():
    sample = Sample(np.array([[0.5], [-0.5]]), np.array([7.0, 3.0]), is_on_line=True)
    assert whole_path(MODEL, sample).predict(np.zeros((1, 1)))[0] == [3]
    assert MODEL.fit(sample, 1)(np.zeros((1, 1))) == [3]


def test_a_far_outlier_leaves_the_other_points_apart():
    x = np.append(np.random.default_rng(1).normal(size=499), 1e7)[:, None]
    x = (x - x.mean()) / x.std()
    path = whole_path(MODEL, Sample(x, np.arange(500.0), probes=np.vstack([x, [[1e100]]])))
    np.testing.assert_array_equal(path.at_probes[0, :500], np.arange(500))
    assert np.isfinite(path.at_probes).all()


@pytest.mark.parametrize(
    "sample",
    [
        world_named("sine").sample(2),
        world_named("sine").sample(60),
        world_named("stripes").sample(20),
        world_named("xor").sample(60),
        table(60, 3),
        table(120, 1, levels=2),  # more copies of a row than neighbours
    ],
    ids=["two points", "sine", "stripes", "xor", "table", "copies"],
)
def test_leave_one_out_is_what_refitting_gives(sample):
    refits = [whole_path(MODEL, sample.without(held)).at_probes[:, 0] for held in np.eye(sample.n, dtype=bool)]
    np.testing.assert_allclose(MODEL.leave_one_out(sample, tuple(MODEL.size.stops)), np.transpose(refits), atol=1e-12)


def test_it_says_when_k_is_more_than_n():
    path = whole_path(MODEL, world_named("sine").sample(12))
    assert path.remark(11) == ""
    assert "12 points" in path.remark(12)


def test_a_narrow_search_is_not_taken_for_a_wide_one():
    sample = table(80, 3, seed=2)
    narrow = MODEL.fit(sample, 2)(sample.x)
    wide = whole_path(MODEL, sample).predict(sample.x)
    np.testing.assert_allclose(wide[1], narrow)
    np.testing.assert_allclose(wide[49], KNeighborsRegressor(50).fit(sample.x, sample.y).predict(sample.x))


def test_turning_the_noise_changes_a_kept_search():
    for noise in (0.1, 0.4):
        sample = world_named("circle", noise).sample(40)
        np.testing.assert_array_equal(whole_path(MODEL, sample).at_sample()[0], sample.y)
