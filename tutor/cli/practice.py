"""The practice command."""

from argparse import Namespace

from tutor.cli.learn import launch, open_study
from tutor.core.errors import TutorError
from tutor.study.practice.plan import PracticeRequest


def practice(arguments: Namespace) -> int:
    """Open a practice or a test. When it ends, the course is open where the learner left off."""
    if arguments.lesson is not None and arguments.unit is not None:
        raise TutorError("practice takes a lesson or a --unit, not both", "leave one out")
    study = open_study(arguments)
    if arguments.unit is not None:
        lesson_ids = study.course.lessons_in(arguments.unit)
    elif arguments.lesson is not None:
        lesson_ids = [study.course.lesson(arguments.lesson.rstrip("/")).id]
    else:
        lesson_ids = None
    study.resume(remember=False)
    study.start_practice(PracticeRequest(lesson_ids, is_exam=arguments.exam))
    return launch(study, arguments)
