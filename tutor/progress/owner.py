"""Whose progress it is, and which questions they are asked."""

import getpass
from dataclasses import dataclass

from tutor.course.questions import Question
from tutor.runner import system_can_run_code


@dataclass(frozen=True)
class Owner:
    """A learner in a course."""

    course: str
    learner: str
    student: bool = False  # named by --student
    can_run_code: bool = True

    def is_asked(self, question: Question) -> bool:
        """Say whether a question is this learner's to do. Code counts against nobody who can't run it."""
        return self.can_run_code or not question.runs_code


def present_owner(course_id: str, student: str | None) -> Owner:
    """Give the owner of what this tutor saves: the --student, or else whoever is logged in."""
    if student is not None:
        return Owner(course_id, student, student=True, can_run_code=False)
    return Owner(course_id, _login_name(), can_run_code=system_can_run_code())


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a user id with no account, as in many containers
        return "learner"
