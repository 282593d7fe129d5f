"""What is shown first, and what is kept, when the whole path takes longer than a frame."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from tests.courses import BUNDLED, study_at
from tutor.core import gradual
from tutor.core.cache import Cache
from tutor.ml.evaluation.risk import final_risks, size_risks
from tutor.ml.models.knn import NearestNeighbours
from tutor.ml.numerics import legendre_terms, line_path, neighbours
from tutor.ml.worlds.plane import PlaneWorld

EVERY_K = tuple(range(1, 51))


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(gradual, "SLICE_SECONDS", np.inf)


def calls_to(monkeypatch, module, name):
    calls = []
    usual = getattr(module, name)

    def counting(*arguments, **keywords):
        calls.append(arguments)
        return usual(*arguments, **keywords)

    monkeypatch.setattr(module, name, counting)
    return calls


def first_and_last_views(n=1000, **settings):
    study = study_at(BUNDLED, "lab", target="circle", n=n, **settings)
    first = study.view
    study.finish()
    return first, study.view


@pytest.mark.parametrize("model", ["knn", "logistic"])
def test_a_small_sample_in_the_plane_gets_no_rough_view(model, monkeypatch):
    monkeypatch.setattr(gradual, "SLICE_SECONDS", 0)
    first, _ = first_and_last_views(n=200, model=model)
    assert first.done == 1


def test_neighbours_show_their_regions_and_training_risk_before_any_test_risk():
    first, last = first_and_last_views(model="knn")
    assert first.done < 1
    np.testing.assert_array_equal(first.picture.regions.votes, last.picture.regions.votes)
    assert first.metrics["train"] == last.metrics["train"]
    assert np.isnan([first.metrics[name] for name in ("test", "gap", "best_k", "best_test")]).all()


def test_logistic_regression_shows_the_present_degree_first_and_names_no_best_one():
    first, last = first_and_last_views(model="logistic")
    assert first.done < 1
    np.testing.assert_allclose(first.picture.regions.votes, last.picture.regions.votes, atol=1e-5)
    assert (first.metrics["train"], first.metrics["test"]) == (last.metrics["train"], last.metrics["test"])
    assert np.isnan(first.metrics["best_degree"])


def test_turning_the_noise_again_searches_for_no_neighbours_of_the_sample(monkeypatch):
    def risks_at(noise):
        return list(size_risks(NearestNeighbours(), PlaneWorld("circle", noise, 1), 200, EVERY_K, first=5))

    with Cache().in_use():
        risks_at(0.1)
        risks_at(0.2)
        searches = calls_to(monkeypatch, neighbours, "blocks")
        (risks,) = risks_at(0.3)
        assert all(len(queries) < 200 for _, queries, _ in searches)  # only close calls among the probes

    sample = risks.sample
    for k in (1, 6, 50):
        says_one = KNeighborsRegressor(k).fit(sample.x, sample.y).predict(sample.x) > 0.5
        assert risks.train[k - 1] == pytest.approx(np.mean(says_one != sample.y))
    with Cache().in_use():
        afresh = final_risks(NearestNeighbours(), PlaneWorld("circle", 0.3, 1), 200, EVERY_K)
    np.testing.assert_array_equal(risks.test, afresh.test)


def test_a_new_sample_works_out_features_for_its_own_points_only(monkeypatch):
    study = study_at(BUNDLED, "lab", model="logistic", target="circle")
    study.finish()
    evaluations = calls_to(monkeypatch, legendre_terms, "legvander")
    study.set({"seed": 7})
    study.finish()
    assert {x.shape[1] for x, _ in evaluations} == {study.live.settings["n"]}


def test_turning_the_noise_under_a_chart_along_n_solves_nothing_again(monkeypatch):
    study = study_at(BUNDLED, "lab", along="n")
    study.finish()
    fits = calls_to(monkeypatch, line_path, "fit_all_degrees")
    study.set({"noise": 0.7})
    study.finish()
    assert not fits

    afresh = study_at(BUNDLED, "lab", along="n", noise=0.7)
    afresh.finish()
    for kept, expected in zip(study.view.risks.series, afresh.view.risks.series, strict=True):
        np.testing.assert_array_equal(kept.y, expected.y)
