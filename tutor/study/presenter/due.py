"""What is said of the questions that are due, and of when the others will be."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

from tutor.core.errors import TutorError
from tutor.core.text import counted
from tutor.course.course import LAB
from tutor.course.questions import Question
from tutor.progress.activity import present_moment
from tutor.study.errors import Speller
from tutor.study.study import Study


def due_answers(study: Study) -> Iterator[bool]:
    """Yield whether each question that has been worked on is due, doing only that question's work at a time."""
    now = present_moment()
    for question in _worked_on(study):
        yield study.progress.owner.is_asked(question) and study.mastery.recall(question).is_due(now)


def due_line(study: Study, speller: Speller) -> str:
    """Say at launch how many questions are due. Empty if none is, or if the learner came for the lab or to practise."""
    count = sum(due_answers(study)) if wants_due_line(study) else 0
    if not count:
        return ""
    return f"{counted(count, 'question')} {'is' if count == 1 else 'are'} due: {speller('practice')} starts a practice."


def wants_due_line(study: Study) -> bool:
    """Say whether this is a place to mention what is due."""
    return study.practice is None and study.step.id != LAB


def when_due(study: Study, questions: Iterable[Question]) -> str:
    """Say when the first of these questions comes back, as in "tomorrow". Empty if none is scheduled."""
    now = present_moment()
    recalls = [study.mastery.recall(question) for question in questions]
    if any(recall.is_due(now) for recall in recalls):
        return "at your next practice"
    times = [recall.due for recall in recalls if recall.due]
    return _in_days(min(times), now) if times else ""


def _in_days(moment: datetime, now: datetime) -> str:
    days = (moment.astimezone().date() - now.astimezone().date()).days
    return {0: "later today", 1: "tomorrow"}.get(days, f"in {days} days")


def _worked_on(study: Study) -> Iterator[Question]:
    worked = study.progress.questions_worked_on()
    lesson_ids = {question_id.partition("/")[0] for question_id in worked}
    for lesson_id in filter(lesson_ids.__contains__, study.course.files):
        with suppress(TutorError):  # the lesson's fault is told to whoever opens it
            yield from (question for question in study.course.lesson(lesson_id).questions if question.id in worked)
