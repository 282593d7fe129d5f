import pytest

from tests.courses import BUNDLED, Learner, study_at
from tutor.authoring.legibility import MOST_PRESSES
from tutor.authoring.presses import keys_to_solution
from tutor.course.questions import AnswerForm
from tutor.frontends.tui.keyboard import press

BY_KNOBS = [one.id for step in BUNDLED.steps() for one in step.questions if one.takes is AnswerForm.KNOBS]


@pytest.mark.parametrize("question_id", BY_KNOBS)
def test_a_dozen_presses_reach_the_solution(question_id, monkeypatch):
    question = BUNDLED.question(question_id)
    study = study_at(BUNDLED, question_id.rpartition("/")[0])
    monkeypatch.setattr(study.quiz, "notice_goals", lambda: None)  # so that nothing is fitted on the way
    attempt = study.quiz.ask(question)
    keys = keys_to_solution(study, attempt)
    ui = Learner(study).ui
    for key in keys:
        press(ui, key)
    solution = question.shown_at(attempt.variant)
    stepped = [knob.name for knob in study.knobs if solution.get(knob.name) in knob.stops]
    assert [study.live.settings[name] for name in stepped] == [solution[name] for name in stepped]
    assert len(keys) <= MOST_PRESSES
