import numpy as np
import pytest

from tests.courses import BUNDLED, Learner, study_at
from tests.experiments.views import final, series


def test_the_lesson_prints_the_evidence_of_two_ones():
    learner = Learner(study_at(BUNDLED, "where-losses-come-from/score-a-whole-class")).press("tab")
    attempt = learner.ui.attempt
    learner.type(attempt.question.solution(attempt.variant)).press("0")
    assert "log evidence -1.52" in learner.screen
    assert "log evidence -2.72" in learner.press("n").screen


@pytest.mark.parametrize("n", [1, 8, 200])
def test_no_class_has_more_evidence_than_its_best_curve_has_likelihood(n):
    view = final("evidence", n=n, show="scores")
    likelihoods, evidences = (series(view.picture, role).y for role in ("train", "validation"))
    assert (evidences < likelihoods).all()
    assert (np.diff(likelihoods) >= 0).all()
    assert view.metrics["chosen"] == evidences.argmax()


def test_the_cost_of_a_coefficient_leads_to_the_answer_in_every_variant():
    question = BUNDLED.question("where-losses-come-from/let-the-classes-compete/pay-for-each")
    for variant in question.variants:
        settings = question.settings_at(variant)
        view = final("evidence", **settings)
        cost = np.log(settings["tau"] * np.sqrt(settings["n"]) / settings["noise"])
        scores = series(view.picture, "train").y - cost * np.arange(13)
        assert scores.argmax() == view.metrics["chosen"]
        assert np.diff(np.sort(scores))[-1] > 1  # so that rounding can't change it
