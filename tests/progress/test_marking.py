"""Saved answers under a key that has been corrected since."""

import pytest

from tests.progress.sample_course import (
    EXPORT,
    FLOOR,
    FOLDER,
    GOAL,
    GUESS,
    PICK,
    WHY,
    edited_copy,
    report_rows,
    statuses,
    tutor,
)
from tutor.course.course import open_course
from tutor.course.questions import Question
from tutor.progress import Progress
from tutor.study import Study

DOUBLED = ('value = "noise**2"', 'value = "2 * noise**2"')
SWAPPED = [(", right = true }", " }"), ('reply = "It never sees that."', "right = true")]
NOW_A_NUMBER = ('kind = "text"', 'kind = "number"\nvalue = 3')


@pytest.fixture
def corrected(tmp_path):
    return lambda *changes: edited_copy(tmp_path / "corrected", *changes)


def marks(rows):
    return {row["student"]: (int(row["right first time"]), int(row["right in the end"])) for row in rows}


def test_the_gradebook_follows_a_corrected_value_and_says_so(corrected, home):
    for student, answers in {"ann": ["0.5"], "bo": ["0.25"], "cy": ["0.5", "0.25"], "di": ["9"]}.items():
        for answer in answers:
            tutor("--student", student, "answer", FLOOR, answer)
    assert tutor("report", home).err == ""
    course = corrected(DOUBLED)
    assert marks(report_rows(home, course=course)) == {"ann": (1, 1), "bo": (0, 0), "cy": (1, 1), "di": (0, 0)}
    assert report_rows(home, "--by-question", course=course)[1]["commonest wrong answer"] == "0.25"
    [note] = tutor("report", home, course=course).err.splitlines()
    assert f"4 answers (2 now right, 2 now wrong), at {FLOOR}" in note


def test_answers_of_format_1_follow_it_too(corrected):
    assert marks(report_rows(EXPORT)) == {"Zoë": (0, 1)}
    assert marks(report_rows(EXPORT, course=corrected(*SWAPPED))) == {"Zoë": (1, 1)}


def test_the_learner_sees_the_present_status_and_the_log_keeps_the_old(corrected):
    tutor("answer", FLOOR, "0.5")
    tutor("answer", PICK, "a")
    before = tutor("export", "-").out
    course = corrected(DOUBLED, *SWAPPED)
    assert statuses(course) == {FLOOR: ("solved", 1), PICK: ("missed", 1)}
    notes = tutor("notes", course=course)
    assert "Your answer (right):\n\n> 0.5" in notes.out
    assert "> The training risk\n\nStill to solve." in notes.out
    assert "2 answers" in notes.err and "2 answers" in tutor("progress", course=course).err
    assert tutor("export", "-").out == before
    assert statuses() == {FLOOR: ("missed", 1), PICK: ("solved", 1)}


def test_the_tutor_reopens_the_question_and_says_so_once(corrected):
    tutor("answer", FLOOR, "0.25")
    course = open_course(corrected(DOUBLED))
    warnings = []
    for _ in range(2):
        study = Study(course, Progress.open("sample"))
        study.open("risk/loss")
        assert study.quiz.is_open(course.question(FLOOR))
        warnings.append(study.progress.take_warning())
    assert "1 question" in warnings[0]
    assert warnings[1] is None


@pytest.mark.parametrize(
    ("question", "answer", "change"),
    [
        (PICK, "a", ('"The training risk"', '"The risk on the sample"')),
        (FLOOR, "0.25", ("at = { noise = 0.5 }", "vary = { noise = [0.1, 0.2] }")),
        (GOAL, "n=1000", ("n >= 1000", "n >= 2000")),
        (FLOOR, "0.25", ('value = "noise**2"', 'value = "nose**2"')),
    ],
    ids=["option gone", "variant gone", "goal raised", "lesson broken"],
)
def test_elsewhere_the_saved_verdict_stands(corrected, question, answer, change):
    tutor("answer", question, answer)
    assert statuses(corrected(change)) == {question: ("solved", 1)}


def test_a_prediction_is_judged_again_and_stays_unmarked(corrected):
    tutor("answer", GUESS, "a")
    course = corrected(("test < 0.01", "test < 100"), ("test >= 0.01", "test >= 100"))
    assert statuses(course) == {GUESS: ("answered", 1)}
    assert "Your answer (right):" in tutor("notes", course=course).out


def test_a_sentence_for_what_is_now_a_number_is_kept_and_the_question_is_open(corrected, home):
    tutor("answer", WHY, "Fresh noise.")
    course = corrected(NOW_A_NUMBER)
    assert statuses(course) == {}
    assert "> Fresh noise.\n\nStill to solve." in tutor("notes", course=course).out
    assert "not counted" in tutor("report", home, course=course).err
    assert tutor("answer", WHY, "3", course=course).code == 0
    assert marks(report_rows(home, course=course)) == {"learner": (1, 1)}
    assert report_rows(home, "--by-question", course=course)[4]["written answer"] == "Fresh noise."


def test_only_the_lesson_asked_about_is_read():
    tutor("import", EXPORT)
    tutor("answer", GOAL, "n=1000")
    course = open_course(FOLDER)
    progress = Progress.open("sample")
    progress.use_course(course)
    assert progress.standing(PICK).status == "solved"
    assert list(course.parsed) == ["risk"]


def test_an_answer_is_not_judged_again_while_its_key_is_unchanged(monkeypatch):
    tutor("answer", FLOOR, "0.25")
    monkeypatch.setattr(Question, "regrade", lambda *_: False)
    assert statuses() == {FLOOR: ("solved", 1)}
