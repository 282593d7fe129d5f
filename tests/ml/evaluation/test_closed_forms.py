"""Each closed form against the general route, and the general routes against plain loops."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge as ScikitRidge
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import PolynomialFeatures

from tests.experiments.views import final
from tutor.ml.evaluation.bias_variance import EvenDesign, risk_parts, simulated_parts
from tutor.ml.evaluation.learning_curve import polynomial_curve, simulated_curve
from tutor.ml.evaluation.validation import fit_without, held_out_predictions
from tutor.ml.models import model_named
from tutor.ml.sample import Sample
from tutor.ml.worlds.curve import CurveWorld
from tutor.ml.worlds.own_curve import own_curve
from tutor.ml.worlds.plane import PlaneWorld
from tutor.ml.worlds.targets import TARGETS

KINKED = own_curve("(x > 0.3) * (1 + x)")


def last(results):
    return list(results)[-1]


@pytest.mark.parametrize(("name", "sizes"), [("polynomial", (0, 2, 7)), ("ridge", (1e-6, 0.3)), ("knn", (1, 4, 9))])
def test_leave_one_out_equals_refitting(name, sizes):
    model, sample = model_named(name)(), CurveWorld(KINKED, 0.3, 5).sample(25)
    paths = [fit_without(model, sample, sizes, np.arange(25) == point) for point in range(25)]
    refitted = np.hstack([held_out_predictions(path) for path in paths])
    np.testing.assert_allclose(model.leave_one_out(sample, sizes), refitted, rtol=1e-6)


@pytest.mark.parametrize("curve", [TARGETS["sine"], KINKED])
def test_the_exact_decomposition_equals_the_simulated_one(curve):
    model, design, sizes = model_named("polynomial")(), EvenDesign(curve, 40, 0.5, 1), (0, 2, 8)
    exact, simulated = (last(route(model, design, sizes, 2)) for route in (risk_parts, simulated_parts))
    assert exact.errors is None
    for part in ("train", "retest", "bias2", "variance"):
        assert getattr(simulated, part) == pytest.approx(getattr(exact, part), abs=0.012), part
    for index, size in enumerate(sizes):
        errors = last(simulated_parts(model, design, sizes, size)).errors
        for part in ("train", "retest", "bias2", "variance"):
            assert abs(getattr(simulated, part) - getattr(exact, part))[index] < 3 * errors[part], part


@pytest.mark.parametrize("k", [1, 12])
def test_each_simulated_part_has_the_error_that_its_reruns_show(k):
    designs = [EvenDesign(TARGETS["sine"], 20, 0.5, seed) for seed in range(16)]
    runs = [last(simulated_parts(model_named("knn")(), design, (k,), k)) for design in designs]
    for part in ("train", "retest", "bias2", "variance"):
        scatter = np.std([getattr(run, part) for run in runs], ddof=1)
        error = np.mean([run.errors[part] for run in runs])
        assert 0.5 * scatter <= error <= 2 * scatter, part


def test_the_variance_of_k_neighbours_is_the_noise_over_k():
    metrics = final("bias-variance", model="knn", n=50, noise=0.5, k=5).metrics
    assert metrics["variance"] == pytest.approx(0.25 / 5, rel=0.05)


def test_the_exact_learning_curve_equals_the_simulated_one():
    exact = last(polynomial_curve(KINKED, 0.3, 1, 4, [100, 400]))
    simulated = last(simulated_curve(model_named("polynomial")(), CurveWorld(KINKED, 0.3, 1), 4, [100, 400]))
    assert (np.abs(simulated.excess - exact.excess) < 3 * simulated.errors).all()
    assert simulated.train == pytest.approx(exact.train, rel=0.06)


def test_one_neighbour_tends_to_twice_the_flips_times_the_rest():
    metrics = final("learning-curve", model="knn", target="stripes", noise=0.2, k=1, n=2000).metrics
    assert metrics["test"] == pytest.approx(2 * 0.2 * 0.8, abs=0.01)


@pytest.mark.parametrize(("target", "rival"), [("sine", KNeighborsRegressor), ("circle", KNeighborsClassifier)])
@pytest.mark.parametrize("split", ["5-fold", "one-out"])
def test_validation_equals_scikit_learns(target, rival, split):
    view = final("validation", model="knn", target=target, n=43, k=3, split=split)
    folds = LeaveOneOut() if split == "one-out" else PredefinedSplit(np.arange(43) % 5)
    predictions = cross_val_predict(rival(3), view.x.reshape(43, -1), view.y, cv=folds)
    assert view.metrics["validation"] == pytest.approx(np.mean((predictions - view.y) ** 2))


@pytest.mark.parametrize(("name", "size", "alpha"), [("polynomial", 3, 0), ("ridge", 0.01, 80 * 0.01)])
def test_least_squares_in_the_plane_equals_scikit_learns(name, size, alpha):
    sample, at = PlaneWorld("xor", 0.1, 2).sample(80), np.random.default_rng(0).uniform(-1, 1, (50, 2))
    terms = PolynomialFeatures(3, include_bias=False).fit(at)
    expected = ScikitRidge(alpha, solver="svd").fit(terms.transform(sample.x), sample.y).predict(terms.transform(at))
    np.testing.assert_allclose(model_named(name)({"degree": 3}).fit(sample, size)(at), expected, atol=1e-9)


@pytest.mark.parametrize(("model", "change"), [("polynomial", {"degree": 4}), ("ridge", {"penalty": 1e-5})])
def test_a_polynomials_classes_on_the_line_are_scored_exactly(model, change):
    view = final("fit", model=model, target="stripes", n=60, **change)
    grid = (np.arange(400_000) + 0.5) / 200_000 - 1
    votes = model_named(model)().fit(Sample(view.x[:, None], view.y, is_on_line=True), *change.values())(grid[:, None])
    astray = np.mean((votes > 0.5) != np.searchsorted([-0.55, 0, 0.6], grid) % 2)
    assert view.metrics["test"] == pytest.approx(0.2 + 0.6 * astray, rel=5e-5)
