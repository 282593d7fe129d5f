import itertools

import numpy as np
import pytest
from scipy.special import eval_legendre
from sklearn.linear_model import Lasso as TheirLasso
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tests.experiments.views import settled
from tests.ml.models.cases import table, whole_path, world_named
from tutor.core.errors import TutorError
from tutor.experiments import on_table
from tutor.experiments.general.table_choice import TableChoice
from tutor.ml.loss import SQUARED, ZERO_ONE
from tutor.ml.models.lasso import PENALTY, Lasso
from tutor.ml.sample import Sample
from tutor.tables.bundled.penguins import penguins


def features_of(sample, degree, x):
    if sample.is_on_line:
        return np.column_stack([np.sqrt(2 * k + 1) * eval_legendre(k, x[:, 0]) for k in range(1, degree + 1)])
    expand = PolynomialFeatures(degree, include_bias=False).fit_transform
    return StandardScaler().fit(expand(sample.x)).transform(expand(x))


def assert_is_the_minimum(sample, degree):
    """The total is convex, so these conditions on the residuals prove a minimum."""
    path = whole_path(Lasso({"degree": degree}), sample)
    residuals = sample.y - path.at_sample()
    pulls = residuals @ features_of(sample, degree, sample.x) / sample.n / (np.array(PENALTY.stops)[:, None] / 2)
    assert np.abs(residuals.mean(axis=1)).max() < 1e-8
    assert np.abs(pulls).max() < 1 + 1e-4
    assert np.abs(pulls - np.sign(path.theta))[path.theta != 0].max(initial=0) < 1e-4
    assert np.count_nonzero(path.theta, axis=1).max() < sample.n


@pytest.mark.parametrize(("name", "n", "degree"), [("sine", 15, 12), ("step", 200, 20), ("circle", 60, 3)])
@pytest.mark.parametrize("penalty", [0.003, 0.05, 0.3, 10.0])
def test_it_agrees_with_scikit_learn(name, n, degree, penalty):
    sample = world_named(name).sample(n)
    theirs = TheirLasso(penalty / 2, tol=1e-13, max_iter=10**6).fit(features_of(sample, degree, sample.x), sample.y)
    path = Lasso({"degree": degree}).path(sample, (penalty,))
    assert path.at_probes[0] == pytest.approx(theirs.predict(features_of(sample, degree, sample.probes)), abs=1e-7)
    assert path.metrics(0) == pytest.approx({"kept": np.count_nonzero(theirs.coef_), "norm": abs(theirs.coef_).sum()})


@pytest.mark.parametrize("name", ["sine", "line", "stripes", "spiral"])
@pytest.mark.parametrize("n", [1, 2, 3, 8, 21, 100])
def test_every_penalty_gets_its_minimum_however_few_the_points(name, n):
    degrees = (1, 8) if name == "spiral" else (1, 7, 20)
    for degree, noise, seed in itertools.product(degrees, (0, 0.3), range(2)):
        assert_is_the_minimum(world_named(name, noise, seed).sample(n), degree)


@pytest.mark.parametrize("loss", [SQUARED, ZERO_ONE])
@pytest.mark.parametrize(("n", "inputs", "levels"), [(4, 3, 2), (8, 4, 2), (12, 3, 3), (40, 4, 2), (30, 4, None)])
def test_ties_and_dependent_columns_do_not_stop_it(n, inputs, levels, loss):
    for seed in range(8):
        assert_is_the_minimum(table(n, inputs, loss, levels, seed=seed), 3)


def near_copies(gap, scale, seed):
    """Two inputs that differ by about `gap`, and a y of about `scale`."""
    first, difference, errors = np.random.default_rng(seed).standard_normal((3, 40))
    x = np.column_stack([first, first + gap * difference])
    return Sample(x, scale * (first + errors), probes=x)


@pytest.mark.parametrize("gap", [1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-12])
def test_a_column_and_its_rounded_copy_get_the_minimum(gap):
    for seed, degree in itertools.product(range(6), (1, 3)):
        assert_is_the_minimum(near_copies(gap, 1, seed), degree)


@pytest.mark.parametrize(("gap", "degree"), [(0.1, 4), (0.01, 3), (0.001, 2)])
@pytest.mark.parametrize("seed", range(4))
def test_a_penalty_that_is_nothing_beside_y_leaves_least_squares(gap, degree, seed):
    sample = near_copies(gap, 1e10, seed)
    features = np.column_stack([np.ones(sample.n), features_of(sample, degree, sample.x)])
    expected = features @ np.linalg.lstsq(features, sample.y)[0]
    assert Lasso({"degree": degree}).path(sample, (1e-4,)).at_sample()[0] == pytest.approx(expected, abs=1e5)


def test_of_two_copies_the_first_is_used():
    sample = table(50, 2, levels=2)  # each input's square is a copy of it, once both are scaled
    theta = whole_path(Lasso({"degree": 2}), sample).theta
    assert theta[0, :2].all()
    assert not theta[:, [2, 4]].any()


def test_the_test_risk_is_that_of_its_predictions():
    world = world_named("runge")
    path = whole_path(Lasso(), world.sample(25))
    x = (np.arange(40_000) + 0.5) / 20_000 - 1
    expected = np.mean((path.predict(x[:, None]) - world.target(x)) ** 2, axis=1)
    assert world.above_floor(path).values == pytest.approx(expected, rel=1e-5)


def test_the_penalty_reaches_the_scale_of_a_table():
    experiment, settings = settled(on_table("fit", TableChoice(penguins(), "mass", ["flipper"])), model="lasso")
    top = next(knob for knob in experiment.knobs if knob.name == "penalty").stops[-1]
    assert experiment.final({**settings, "penalty": top}).metrics["kept"] == 0


def test_too_many_terms_are_refused():
    with pytest.raises(TutorError, match="over 200 terms"):
        Lasso({"degree": 8}).path(table(10, 4), (0.1,))


@pytest.mark.parametrize(("n", "degree", "penalty"), [(15, 20, 1e-4), (1, 12, 0.05), (30, 0, 0.05), (200, 12, 10.0)])
def test_the_listing_gives_the_panels_risks(n, degree, penalty):
    experiment, settings = settled("fit", model="lasso", n=n, degree=degree, penalty=penalty)
    names = {}
    exec(experiment.recipe(settings), names)
    metrics = experiment.final(settings).metrics
    assert [names["train"], names["test"]] == pytest.approx([metrics["train"], metrics["test"]], rel=1e-4)
