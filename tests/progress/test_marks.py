import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.courses import Learner, study_at
from tests.practising import FLOOR, PICK, play, reply, varied_course
from tests.progress.sample_course import report_rows, tutor
from tutor.progress import Progress
from tutor.progress.marks import mark_of
from tutor.progress.mastery import Mastery


@pytest.fixture
def course(tmp_path, clock):
    return varied_course(tmp_path / "course")


@pytest.fixture
def progress(course):
    return Progress.open(course.id)


def mark(course, progress, question_id):
    return Mastery(progress).recall(course.question(question_id)).mark


@pytest.mark.parametrize(
    ("tries", "thirds"),
    [("", 0), ("y", 3), ("ynnn", 3), ("n", 0), ("ny", 1), ("nyy", 2), ("nynyn", 2), ("nynnynny", 1), ("nnyyyn", 3)],
)
def test_the_mark(tries, thirds):
    assert mark_of([letter == "y" for letter in tries]) == thirds / 3


@given(st.lists(st.booleans()), st.lists(st.booleans()))
def test_practice_never_costs_a_mark(earlier, later):
    assert mark_of(earlier) <= mark_of(earlier + later) <= 1


def test_a_second_try_earns_nothing_and_three_fresh_variants_earn_all(course, progress):
    play(course, progress, FLOOR, False, True)
    marks = [mark(course, progress, FLOOR)]
    for _ in range(3):
        play(course, progress, FLOOR, True)
        marks.append(mark(course, progress, FLOOR))
    assert marks == [0, 1 / 3, 2 / 3, 1]


def test_an_answer_just_shown_earns_nothing_until_it_has_rested(course, progress, clock):
    play(course, progress, PICK, False)
    clock.pass_by(days=3)
    learner = Learner(study_at(course, "first/pick", progress)).press("enter", "h", "y", "enter")
    for _ in range(4):
        reply(learner.press("R"), rightly=True)
        clock.pass_by(hours=7)
    assert (learner.status(PICK), mark(course, progress, PICK)) == ("solved", 0)
    for _ in range(3):
        clock.pass_by(hours=8)
        reply(learner.press("R"), rightly=True)
    assert mark(course, progress, PICK) == 1


def test_going_round_all_the_variants_and_retyping_earns_nothing(course, progress):
    for rightly in [False] * 8 + [True] * 8:
        play(course, progress, FLOOR, rightly)
    assert mark(course, progress, FLOOR) == 0


def test_report_and_progress_give_the_same_score(course, progress, home):
    play(course, progress, PICK, True)
    play(course, progress, FLOOR, False)
    play(course, progress, FLOOR, True)
    [row] = report_rows(home, course=course.folder)
    assert [row[column] for column in ("score", "first: score", "second: score")] == ["22.2", "66.7", "0"]
    printed = json.loads(tutor("progress", "--json", course=course.folder).out)
    assert (printed["score"], printed["lessons"]["first"]) == (22.2, {"mastery": 66.7, "due": 0})
    assert printed["marks"] == {FLOOR: 1 / 3, PICK: 1}


def test_a_reset_hides_no_miss_from_the_gradebook_and_later_rounds_count(course, progress, home, clock):
    for _ in range(3):
        play(course, progress, FLOOR, False)
    progress.reset(None)
    play(course, progress, FLOOR, True)
    assert report_rows(home, course=course.folder)[0]["first: score"] == "0"
    clock.pass_by(days=1)
    for _ in range(3):
        play(course, progress, FLOOR, True)
    [row] = report_rows(home, course=course.folder)
    assert (row["first: score"], row["right first time"]) == ("50", "0")
