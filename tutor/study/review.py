"""A review round: the missed and revealed questions, asked again."""

from dataclasses import dataclass

from tutor.core.errors import TutorError
from tutor.core.knobs import Settings
from tutor.course.course import Course
from tutor.course.lesson import Step
from tutor.course.questions import Question
from tutor.study.quiz import Quiz


@dataclass
class ReviewRound:
    questions: list[tuple[Step, Question]]
    home: tuple[Step, Settings]  # where the learner was
    number: int = 0  # how many have been put up


def plan_review(course: Course, quiz: Quiz) -> ReviewRound:
    """Gather the questions that are due, in the course's order. Raises if there is none."""
    due = [
        (step, question)
        for step in course.steps()
        for question in step.questions
        if quiz.progress.standing(question.id).status in ("missed", "revealed") and quiz.is_available(question)
    ]
    if not due:
        raise TutorError("there is nothing to review", "questions that you miss or reveal come back here")
    return ReviewRound(due, home=(quiz.step, quiz.live.settings))
