"""Finding the step to go to, past any lessons that have a fault."""

from typing import NamedTuple

from tutor.core.errors import TutorError
from tutor.course.course import Course
from tutor.course.lesson import Step
from tutor.study.errors import CommandError


class Destination(NamedTuple):
    step: Step
    faults: list[TutorError]  # of the lessons that were passed over on the way

    @property
    def notice(self) -> str:
        """What to tell the learner of those lessons, or "" if there are none."""
        count = len(self.faults)
        if not count:
            return ""
        lessons = "A lesson with a fault is" if count == 1 else f"{count} lessons with faults are"
        return f"{lessons} passed over. {self.faults[0]}"


def where_to_resume(course: Course, place: str) -> Destination:
    """Find the step with this id or, failing that, the start of its lesson or of the nearest that opens."""
    lesson_ids = list(course.files)
    left_off = place.partition("/")[0]
    first = lesson_ids.index(left_off) if left_off in lesson_ids else 0
    faults: list[TutorError] = []
    for lesson_id in (*lesson_ids[first:], *reversed(lesson_ids[:first])):
        try:
            steps = course.lesson(lesson_id).steps
        except TutorError as fault:
            faults.append(fault)
        else:
            return Destination(next((step for step in steps if step.id == place), steps[0]), faults)
    raise faults[0]


def where_to_move(course: Course, start: Step, by: int) -> Destination:
    """Find the next step (by = 1) or the previous (by = -1). Raises TutorError if there is none."""
    faults = course.passed_over(start, by)
    if step := course.neighbour(start, by):
        return Destination(step, faults)
    if faults:
        raise faults[0]
    if by > 0:
        remedy = "{practice} brings back what you missed, and {map} lists the lessons"
        raise CommandError("this is the end of the course", remedy)
    raise CommandError("this is the first step", "{next} goes on")
