"""A test gives nothing away, and is not lost by a slip."""

import pytest

from tests.courses import Learner, study_at
from tests.questions import CHOICE, DECIDE, DECIDE_PANEL, NUMBER, STEP, Q, course_of
from tutor.progress.noted_answers import noted_answers
from tutor.study.answering import answer
from tutor.study.practice.plan import PracticeRequest

HIDING = NUMBER + 'hide = ["test"]\n'


@pytest.fixture
def sit(tmp_path, clock):
    """Answer each question rightly, and then begin a test."""

    def sit(*questions):
        study = study_at(course_of(tmp_path / "course", *questions, panel=DECIDE_PANEL), STEP)
        for question in study.step.questions:
            assert answer(study, question.solution(study.quiz.ask(question).variant)).right
        study.start_practice(PracticeRequest(is_exam=True))
        return Learner(study)

    return sit


def own_id(learner):
    return learner.study.quiz.attempt.question.id.rpartition("/")[2]


def test_a_skipped_question_returns_before_the_later_ones_of_its_step(sit):
    learner = sit(DECIDE, CHOICE)
    assert [own_id(learner), own_id(learner.press("tab")), own_id(learner.press("tab"))] == ["q", "q", "q2"]


def test_a_later_question_hides_what_it_did_when_it_was_new(sit):
    learner = sit(NUMBER, HIDING)
    assert (own_id(learner), "test" in learner.study.view.metrics) == ("q", False)


def test_a_shared_line_does_not_end_the_test(sit):
    learner = sit(DECIDE, CHOICE).press("o").type("lab")
    assert (learner.study.quiz.attempt.question.id, "The test is not over" in learner.screen) == (Q, True)


def test_skipping_keeps_the_earlier_answer_in_the_notes(sit):
    learner = sit(NUMBER).press("tab", "tab")
    assert learner.study.practice is None
    assert "Your answer (right):" in noted_answers(learner.study.step, learner.study.progress)


def test_the_coach_is_silent_while_the_panel_decides_a_choice(tmp_path):
    study = study_at(course_of(tmp_path, CHOICE), STEP)
    attempt = study.quiz.ask()
    assert study.view.coach == ""
    answer(study, attempt.question.solution(attempt.variant))
    assert "fitting" in study.view.coach
