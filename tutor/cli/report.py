"""The report command: a class's gradebook as CSV."""

import sys
from argparse import Namespace
from pathlib import Path

from tutor.cli.context import open_course
from tutor.core.errors import unknown
from tutor.core.output import say
from tutor.course.course import Course
from tutor.course.lesson import Lesson
from tutor.progress.gradebook import by_question, by_student, stray_answers
from tutor.progress.handins import gather
from tutor.progress.spreadsheet import as_csv


def report(arguments: Namespace) -> int:
    """Exits 1 if some of the input could not be used, and 2 if none could."""
    course = open_course(arguments)
    lessons = _lessons(course, arguments.unit)
    gathered = gather(map(Path, arguments.files), course.id)
    for error in (*gathered.faults, *gathered.doubts):
        say(str(error), sys.stderr)
    if not gathered.students:
        return 2
    students = sorted(gathered.students.values(), key=lambda student: (student.name.casefold(), student.name))
    if not arguments.unit and (lost := stray_answers(students, lessons)):
        cause = f"{len(lost)} answered question(s) are not in this course, such as '{lost[0]}', and are not counted"
        say(f"{cause}; if a heading was renamed, give its panel the old id", sys.stderr)
    sys.stdout.buffer.write(as_csv((by_question if arguments.by_question else by_student)(students, lessons)))
    return 1 if gathered.faults else 0


def _lessons(course: Course, unit_name: str | None) -> list[Lesson]:
    if unit_name is None:
        return course.lessons()
    for unit in course.units:
        if unit.name.casefold() == unit_name.casefold():
            return [course.lesson(lesson_id) for lesson_id in unit.lessons]
    raise unknown("unit", unit_name, (unit.name for unit in course.units))
