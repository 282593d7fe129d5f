"""A learner who answers everything rightly, and presses nothing else but space."""

import pytest

from tests.courses import BUNDLED, Learner, study_at
from tests.questions import solve
from tutor.course.questions import AnswerForm, Verdict
from tutor.render.screen.frame import present_room
from tutor.render.screen.panes.reading import text_pane


def answer_rightly(learner):
    attempt = learner.ui.attempt
    question = attempt.question
    if question.takes is AnswerForm.CODE:  # other tests run the solutions
        learner.study.quiz.record(attempt, question.starter, Verdict(True, question.starter))
        learner.study.live.overlay = None
    elif question.takes is AnswerForm.KNOBS:
        solve(learner.study)
    elif question.takes is AnswerForm.SENTENCE:
        learner.type("Because.")
    else:
        learner.type(question.solution(attempt.variant))
    learner.ui.catch_up()


@pytest.mark.parametrize("lesson_id", BUNDLED.files)
def test_beyond_the_answers_a_page_a_question_and_a_step_take_one_key_each(lesson_id):
    lesson = BUNDLED.lesson(lesson_id)
    learner = Learner(study_at(BUNDLED, lesson_id))
    study = learner.study
    keys = 0
    pages = 0
    for step in lesson.steps:
        assert study.step is step
        pages += text_pane(learner.ui, present_room(learner.ui)).pages
        while study.step is step and "end of the course" not in learner.ui.notice:
            if learner.ui.attempt and learner.ui.attempt.is_open:
                answer_rightly(learner)
                assert not learner.ui.attempt.is_open
            learner.press(" ")
            keys += 1
    done, questions = study.quiz.tally(lesson.steps)
    assert done == questions
    assert keys <= pages + questions + len(lesson.steps)
