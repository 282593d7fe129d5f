import time
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from tests.courses import Learner, study_at
from tests.practising import FLOOR, GUESS, PICK, play, reply, varied_course
from tutor.progress import Progress
from tutor.progress.activity import present_moment
from tutor.progress.schedule import LONGEST_INTERVAL
from tutor.study import Study

KNOWN = "second/floor/floor"


@pytest.fixture
def course(tmp_path, clock):
    return varied_course(tmp_path / "course")


def recall_after(course, question_id, *tries, hints=0):
    return play(course, Progress.in_memory(), question_id, *tries, hints=hints).mastery.recall(
        course.question(question_id)
    )


@pytest.mark.parametrize("misses", [1, 4])
def test_over_60_days_a_missed_question_returns_sooner_and_more_often_and_changed(course, clock, misses):
    progress = Progress.in_memory()
    variants = {
        FLOOR: [play(course, progress, FLOOR, False, True).quiz.attempt.variant],
        KNOWN: [play(course, progress, KNOWN, True).quiz.attempt.variant],
    }
    days = {FLOOR: [], KNOWN: []}
    for day in range(1, 61):
        clock.pass_by(days=1)
        learner = Learner(study_at(course, "first/floor", progress))
        if not learner.study.mastery.summary(map(course.question, days)).due:
            continue
        learner.press("v")
        while attempt := learner.ui.attempt:
            asked = attempt.question.id
            days[asked].append(day)
            variants[asked].append(attempt.variant)
            reply(learner, rightly=asked == KNOWN or len(days[asked]) >= misses).press("tab")
    assert days[FLOOR][0] < days[KNOWN][0]
    assert len(days[FLOOR]) > len(days[KNOWN]) >= 3
    assert max(later - earlier for earlier, later in pairwise(days[KNOWN])) == LONGEST_INTERVAL
    assert all(earlier != later for seen in variants.values() for earlier, later in pairwise(seen))


@pytest.mark.parametrize(("question_id", "tries"), [(FLOOR, [False]), (FLOOR, [False, True]), (GUESS, [False])])
def test_a_miss_a_second_try_and_a_wrong_prediction_are_due_at_once(course, question_id, tries):
    assert recall_after(course, question_id, *tries).is_due(present_moment())


def test_a_hint_brings_a_question_back_sooner(course):
    assert recall_after(course, FLOOR, True).due == datetime(2027, 1, 6, tzinfo=UTC)
    assert recall_after(course, FLOOR, True, hints=1).due == datetime(2027, 1, 5, tzinfo=UTC)


def test_retyping_an_answer_does_not_put_its_question_off(course):
    progress = Progress.in_memory()
    for rightly in (False, True, True, True):
        study = play(course, progress, PICK, rightly)
    recall = study.mastery.recall(course.question(PICK))
    assert (recall.is_due(present_moment()), recall.due) == (False, datetime(2027, 1, 5, tzinfo=UTC))


def test_days_begin_at_the_local_midnight(course, monkeypatch):
    monkeypatch.setenv("TZ", "WEST10")  # where it is still Sunday, at 23:00
    time.tzset()
    assert recall_after(course, FLOOR, True).due == datetime(2027, 1, 5, 10, tzinfo=UTC)


def test_the_variant_changes_even_after_an_old_round_is_played_again(course):
    progress = Progress.in_memory()
    play(course, progress, FLOOR, True, round=7)
    study = play(course, progress, FLOOR, False, round=0)
    assert study.mastery.fresh_round(course.question(FLOOR)) == 9


@pytest.mark.parametrize("stamp", ["9999-12-31T23:59:59Z", "2027-13-45T99:00:00Z", "0001-01-01T00:00:00Z"])
def test_an_answer_at_a_time_that_cannot_be_true_is_due(course, stamp):
    played = play(course, Progress.in_memory(), FLOOR, True).progress
    progress = Progress.in_memory()
    progress.merge(event._replace(time=stamp) for event in played.events())
    recall = Study(course, progress).mastery.recall(course.question(FLOOR))
    assert (recall.mark, recall.is_due(present_moment())) == (1, True)
