import numpy as np
import pytest

from tests.courses import BUNDLED, Learner, study_at, write_course
from tutor.course.course import open_course
from tutor.frontends.plain.chart_tables import read_out


def curve(study, role):
    return next((series.y for series in study.view.picture.series if series.role == role), None)


def predict(study):
    attempt = study.quiz.ask()
    study.quiz.record(attempt, "b", attempt.question.grade("b", attempt.variant))


def test_a_new_sample_leaves_the_last_fit_until_another_knob_turns(sample):
    study = study_at(sample, "sample/plain")
    for _ in range(2):
        before = curve(study, "fit")
        study.resample()
        np.testing.assert_array_equal(curve(study, "earlier"), before)
    assert "earlier" in Learner(study).screen
    assert any("earlier" in line for line in read_out(study.view.picture))
    study.turn("degree", 1)
    study.turn("degree", -1)
    assert curve(study, "earlier") is None


def test_a_prediction_leaves_the_fit_that_it_started_from(sample):
    study = study_at(sample, "sample/guess")
    before = curve(study, "fit")
    predict(study)
    study.turn("degree", -1)
    np.testing.assert_array_equal(curve(study, "earlier"), before)
    study.turn("noise", 1)
    assert curve(study, "earlier") is None


def test_there_is_none_on_opening_a_step_or_after_restoring_it(sample):
    study = study_at(sample, "sample/plain", seed=5)
    assert curve(study, "earlier") is None
    study.restore()
    assert curve(study, "earlier") is None


@pytest.mark.parametrize("hidden", ["fit", "picture"])
def test_it_is_hidden_with_the_fit(tmp_path, hidden):
    question = f'id = "q"\nkind = "text"\nask = "Why?"\nexplain = "So."\nhide = ["{hidden}"]'
    study = study_at(open_course(write_course(tmp_path, f"## S\n```question\n{question}\n```\n")), "sample")
    assert "earlier" not in Learner(study).screen
    assert "earlier" not in Learner(study).press("r").screen


def test_an_earlier_boundary_is_not_drawn_on_axes_that_have_moved():
    learner = Learner(study_at(BUNDLED, "neighbours-and-dimension/with-enough-data")).press("enter", "c", "enter")
    assert learner.settings["n"] == 2000
    assert not learner.study.view.picture.regions.earlier_votes.size


def test_regions_keep_their_earlier_boundary():
    study = study_at(BUNDLED, "lab", target="circle", model="knn")
    study.finish()
    before = study.view.picture.regions.votes
    learner = Learner(study, (120, 40)).press("r")
    np.testing.assert_array_equal(study.view.picture.regions.earlier_votes, before)
    assert "earlier" in learner.screen
