"""What k-NN, trees, their ensembles and logistic regression must all do."""

from itertools import islice

import numpy as np
import pytest

from tests.ml.models.cases import table, whole_path, world_named
from tutor.ml.loss import ZERO_ONE, decide
from tutor.ml.models.boosting import Boosting
from tutor.ml.models.forest import Forest
from tutor.ml.models.knn import NearestNeighbours
from tutor.ml.models.logistic import Logistic
from tutor.ml.models.tree import Tree
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.own_curve import own_curve
from tutor.ml.worlds.plane import ACCURACY, PLANE_TARGETS
from tutor.ml.worlds.shapes import SHAPES
from tutor.ml.worlds.stripes import CLEAN
from tutor.ml.worlds.targets import TARGETS, mystery

KNN, TREE, LOGISTIC = NearestNeighbours(), Tree(), Logistic()
FOREST, BOOSTING = Forest(), Boosting()
CURVES = {
    **TARGETS,
    "mystery": mystery(3),
    "jump": own_curve("(x > 0.3) * (1 + x)"),
    "kinks": own_curve("abs(x - 0.123) + max(x, -0.41) - 2 * (x < -0.777)"),
}
FINE_LINE = (np.arange(1_000_000) + 0.5) / 500_000 - 1


def each(*models):
    return pytest.mark.parametrize("model", models, ids=lambda model: model.name)


def some_sizes(path):
    return 0, 3, len(path.sizes) - 1


def fine_grid(side):
    """One random point in each cell of a grid on [0, 1]², which has nothing in common with the world's lattice."""
    cells = np.indices((side, side)).reshape(2, -1).T
    return (cells + np.random.default_rng(0).random(cells.shape)) / side


@each(KNN, TREE, FOREST, BOOSTING)
@pytest.mark.parametrize("curve", CURVES)
def test_the_risk_on_a_curve_is_right_to_four_digits(model, curve):
    truth = CURVES[curve](FINE_LINE)
    for n, noise in ((12, 0), (300, 0.3)):
        world = CurveWorld(CURVES[curve], noise, seed=n)
        path = whole_path(model, world.sample(n))
        excess = world.above_floor(path).values
        for index in some_sizes(path):
            expected = np.mean((path.predict_one(index, FINE_LINE[:, None]) - truth) ** 2)
            assert excess[index] == pytest.approx(expected, rel=5e-5, abs=2e-6)  # the grid's error at a jump


@each(KNN, TREE, LOGISTIC, FOREST, BOOSTING)
@pytest.mark.parametrize("n", [1, 2, 12, 300])
def test_the_risk_on_stripes_is_right_to_four_digits(model, n):
    world = world_named("stripes", 0.2)
    path = whole_path(model, world.sample(n))
    excess = world.above_floor(path).values
    x = FINE_LINE[::2]
    for index in some_sizes(path):
        astray = np.mean(decide(path.predict_one(index, x[:, None])) != CLEAN(x))
        assert world.floor + excess[index] == pytest.approx(0.2 + 0.6 * astray, rel=5e-5)


@each(KNN, TREE, LOGISTIC, FOREST, BOOSTING)
@pytest.mark.parametrize(("target", "n", "noise"), [("blobs", 200, 0.2), ("circle", 30, 0), ("xor", 3, 0.1)])
def test_the_risk_in_the_plane_is_right_to_the_stated_accuracy(model, target, n, noise):
    world, shape = world_named(target, noise), SHAPES[target]
    path = whole_path(model, world.sample(n))
    x = shape.place(fine_grid(300))
    expected = (1 - 2 * noise) * ZERO_ONE.risk(path.predict(x), shape.clean(x))
    np.testing.assert_allclose(world.above_floor(path).values, expected, atol=ACCURACY)


@pytest.mark.parametrize("target", PLANE_TARGETS)
def test_so_is_the_risk_of_the_most_ragged_rule(target):
    world, shape = world_named(target, 0.15), SHAPES[target]
    path = KNN.path(world.sample(int(world.n_knob.stops[-1])), (1,))
    x = shape.place(fine_grid(400))
    expected = 0.7 * ZERO_ONE.risk(path.predict(x), shape.clean(x))
    np.testing.assert_allclose(world.above_floor(path).values, expected, atol=ACCURACY)


@each(KNN, TREE, LOGISTIC)
@pytest.mark.parametrize("n", [1, 8, 150])
def test_counted_risks_are_the_mean_loss_of_the_predictions(model, n):
    sample = world_named("spiral").sample(n)
    path = whole_path(model, sample)
    y = 1.0 * (sample.probes[:, 0] > 0.2)
    np.testing.assert_allclose(path.risks_at_probes(y), ZERO_ONE.risk(path.predict(sample.probes), y))
    np.testing.assert_allclose(path.training_risks(), ZERO_ONE.risk(path.predict(sample.x), sample.y))


@each(KNN, TREE, LOGISTIC, FOREST, BOOSTING)
@pytest.mark.parametrize("name", ["stripes", "circle"])
@pytest.mark.parametrize("label", [0.0, 1.0])
def test_a_sample_of_one_class_is_fitted(model, name, label):
    world = world_named(name)
    for n in (1, 9):
        drawn = world.sample(n)
        path = whole_path(model, drawn.with_points(drawn.x, np.full(n, label)))
        assert not path.training_risks().any()
        assert world.floor + world.above_floor(path).values[0] == pytest.approx(0.5, abs=0.02)
        assert all(len(path.remark(index)) <= 78 for index in range(len(path.sizes)))


@each(KNN, TREE, LOGISTIC, BOOSTING)
def test_work_can_be_left_and_resumed_or_skipped(model):
    sample = table(500, 2, ZERO_ONE, probes=3000)
    path = whole_path(model, sample)
    shares = list(islice(path.work(), 2))
    shares += islice(path.work(), 2)
    shares += path.work()
    assert len(shares) > 4
    assert shares == sorted(shares)
    assert shares[0] >= 0
    assert shares[-1] < 1
    assert not list(path.work())
    reversed_rows = sample.with_points(sample.x[::-1], sample.y[::-1])  # so that nothing is kept from above
    np.testing.assert_allclose(path.at_probes, whole_path(model, reversed_rows).at_probes, atol=1e-6)


@pytest.mark.parametrize(
    ("model", "name"),
    [(model, name) for model in (KNN, TREE, LOGISTIC) for name in ("stripes", *PLANE_TARGETS)]
    + [(KNN, "sine"), (TREE, "sine"), (TREE, "step")]
    + [(model, name) for model in (FOREST, BOOSTING) for name in ("sine", "stripes", "xor", "spiral")]
    + [(Forest({"depth": "2"}), "sine"), (Forest({"depth": "3"}), "circle")],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_listing_gives_the_same_risks(model, name):
    n, noise, index = (3, 0.1, 4) if name == "xor" else (60, 0.2, -1)  # one sample is smaller than the size
    if isinstance(model, Forest):
        index = 3  # its listing is slow
    world = world_named(name, noise, seed=7)
    path = whole_path(model, world.sample(n))
    drawing, scoring = world.listing()
    names = {
        "np": np,
        "n": n,
        "noise": noise,
        model.size.name: path.sizes[index],
        **model.settings,
        "rng": lambda purpose: np.random.default_rng([7, purpose]),
    }
    exec(drawing + model.listing(world) + scoring, names)
    assert max(map(len, (drawing + model.listing(world) + scoring).splitlines())) <= 80
    assert world.loss.risk(names["fit"](names["x"]), names["y"]) == pytest.approx(path.training_risks()[index])
    tolerance = 1e-3 if world.is_on_line else 1e-9  # on the line the listing has only a grid
    assert names["test"] == pytest.approx(world.floor + world.above_floor(path).values[index], rel=tolerance)
