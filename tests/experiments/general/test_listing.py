"""The numpy listing gives the panel's sample and risks, or says that it doesn't."""

import itertools

import numpy as np
import pytest

from tests.experiments.views import settled
from tutor.core.errors import TutorError
from tutor.experiments import experiment_named
from tutor.ml.models import model_names
from tutor.ml.worlds.targets import TARGET


def compared(capsys, name="fit", **change):
    """Whether the listing prints the panel's risks, and whether it prints a caution."""
    experiment, names = experiment_named(name), {}
    settings = {**experiment.defaults(), **change}
    listing, view = experiment.recipe(settings), experiment.final(settings)
    assert listing.isascii()
    assert len(listing.splitlines()) <= 18
    assert max(map(len, listing.splitlines())) <= 78
    exec(listing, names)
    np.testing.assert_array_equal(names["x"], view.x)
    np.testing.assert_allclose(names["y"], view.y, rtol=0, atol=1e-15)
    first, *caution = capsys.readouterr().out.splitlines()
    risks = [view.metrics["train"], view.metrics["test"]]
    return [float(word) for word in first.split()[1::2]] == pytest.approx(risks, rel=1e-6, abs=1e-20), bool(caution)


@pytest.mark.parametrize("target", TARGET.stops)
@pytest.mark.parametrize(("n", "degree"), [(30, 3), (12, 9), (1, 0), (1, 30), (6, 5), (6, 6), (8, 25), (2000, 30)])
def test_it_prints_the_panels_risks(capsys, target, n, degree):
    for noise, seed in ((0.0, 1), (0.35, 999_999)):
        assert compared(capsys, target=target, n=n, degree=degree, noise=noise, seed=seed) == (True, False)


def test_guess_has_it_too(capsys):
    assert compared(capsys, "guess", x=-0.5) == (True, False)


def test_it_cautions_exactly_when_digits_are_lost(capsys):
    near_interpolation = itertools.product((20, 28, 31, 40), (19, 27, 30), (0.0, 0.3), (1, 2, 3))
    found = {compared(capsys, n=n, degree=d, noise=noise, seed=seed) for n, d, noise, seed in near_interpolation}
    assert found == {(True, False), (False, True)}


@pytest.mark.parametrize("target", ["sine", "(x > 0.3) * (1 + x)", "stripes", "circle"])
@pytest.mark.parametrize("model", model_names())
def test_every_model_has_one_in_every_world_that_suits_it(model, target):
    experiment, settings = settled("fit", model=model, target=target, n=50)
    try:
        view = experiment.final(settings)
    except TutorError:
        assert model in ("logistic", "cuts")
        return
    listing, names = experiment.recipe(settings), {}
    exec(listing, names)
    assert len(listing.splitlines()) <= 40
    assert max(map(len, listing.splitlines())) <= 78
    assert names["train"] == pytest.approx(view.metrics["train"], rel=1e-6)
    assert names["test"] == pytest.approx(view.metrics["test"], abs=0.005 if target == "circle" else 5e-4)


@pytest.mark.parametrize("model", ["knn", "logistic"])
@pytest.mark.parametrize("target", ["stripes", "blobs", "spiral"])
def test_a_classifiers_listing_fits_80_by_24_between_its_heading_and_the_footer(model, target):
    experiment, settings = settled("fit", model=model, target=target)
    lines = experiment.recipe(settings).splitlines()
    assert len(lines) <= 22
    assert max(map(len, lines)) <= 78


@pytest.mark.parametrize("target", ["blobs", "xor"])
def test_the_listing_draws_the_same_points_in_the_plane(target):
    experiment, settings = settled("fit", model="logistic", target=target)
    names = {}
    exec(experiment.recipe(settings), names)
    view = experiment.final(settings)
    np.testing.assert_allclose(names["x"], view.x, atol=1e-12)
    assert names["test"] == pytest.approx(view.metrics["test"], abs=1e-4)
