import json

import pytest

from tests.courses import Learner, study_at
from tests.questions import CHOICE, NUMBER, PREDICT, STEP, Q, course_of
from tutor.progress import Progress


def solution(learner):
    attempt = learner.study.quiz.attempt
    return attempt.question.solution(attempt.variant)


def outcomes(progress):
    return [(result.number, result.right_first_time) for result in progress.rounds(Q)]


def reopened(course):
    progress = Progress.open(course.id)
    progress.use_course(course)
    return progress


def test_a_closed_question_is_tried_again_in_another_variant(tmp_path):
    course = course_of(tmp_path / "course", NUMBER)
    learner = Learner(study_at(course, STEP, reopened(course)))
    assert "Only a question that is closed" in learner.press("R").screen
    first = learner.press("enter").settings
    learner.type("7").type(solution(learner)).press("R")
    assert learner.settings != first
    learner.press("h", "h", "y", "enter", "R")
    assert "Square it." not in learner.screen  # each round has its own hints
    last = learner.press("h").type(solution(learner)).settings
    assert outcomes(reopened(course)) == [(0, False), (1, False), (2, True)]
    assert reopened(course).next_round(Q) == 3
    assert Learner(study_at(course, STEP, reopened(course))).press("enter").settings == last


def test_a_round_stays_open_while_the_text_is_read(tmp_path):
    learner = Learner(study_at(course_of(tmp_path, CHOICE + 'hide = ["test"]\n'), STEP)).press("enter")
    learner.type(solution(learner)).press("R")
    learner.study.back_to_text()
    assert "test" not in learner.study.view.metrics
    assert learner.study.quiz.ask().round == 1


def test_a_varied_prediction_hides_the_way_from_its_own_start(tmp_path):
    study = study_at(course_of(tmp_path, PREDICT), STEP)
    question = study.step.questions[0]
    for number in range(2):
        start = study.quiz.ask(question, round=number).variant["degree"]
        hiding = study.quiz.hiding()
        assert "test" not in hiding.hidden_at(study.live.settings)
        assert "test" in hiding.hidden_at({**study.live.settings, "degree": 3})
        assert "test" not in hiding.hidden_at({**study.live.settings, "degree": 2 * start - 1 if start > 3 else 0})


def test_show_and_answer_agree_on_each_round(tmp_path, tutor_says):
    course = course_of(tmp_path / "course", NUMBER)

    def says(*words):
        return tutor_says("--lessons", course.folder, *words)

    assert json.loads(says("list", "--json")[1])["lessons"][0]["steps"][0]["questions"][0]["variants"] == 6
    for number in range(3):
        noise = json.loads(says("show", Q, "--round", number, "--json")[1])["settings"]["noise"]
        assert f"With noise {noise:.2f}" in says("show", Q, "--round", number)[1]
        assert f"With noise {noise:.2f}" in says("show", Q, "--round", number, "--plain")[1]
        assert says("answer", Q, f"{noise**2:.3f}", "--round", number)[0] == 0
    assert says("show", Q) == says("show", Q, "--round", 0)
    assert outcomes(reopened(course)) == [(0, True), (1, True), (2, True)]


@pytest.mark.parametrize("words", [(Q, "--round", "-1"), (Q, "--round", "x"), (STEP, "--round", "1"), (f"{STEP}/no",)])
def test_show_refuses_what_is_no_round_of_a_question(tmp_path, tutor_says, words):
    code, said, errors = tutor_says("--lessons", course_of(tmp_path, NUMBER).folder, "show", *words)
    assert (code, said, errors.count("\n")) == (2, "", 1)


def test_marks_follow_a_corrected_key_in_each_variant_that_remains(tmp_path, tutor_says):
    folder = tmp_path / "course"
    question = course_of(folder, CHOICE.replace("approx > estimation", "n > 0").replace("approx <", "0 >")).question(Q)
    for number in range(4):
        tutor_says("--lessons", folder, "answer", Q, "a", "--round", number)
    mended = course_of(folder, CHOICE.replace("seed = [1, 2]", "seed = [7, 1]"))
    now_wrong = {"n": 12, "degree": 10, "seed": 1}
    expected = [(number, question.variant_for("learner", number) != now_wrong) for number in range(4)]
    assert outcomes(reopened(mended)) == expected
