"""The report command: a class's gradebook as CSV."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from tutor.cli.context import open_course, say_notice
from tutor.core.text import counted
from tutor.course.course import Course
from tutor.progress.gradebook import Gradebook, questions_of
from tutor.progress.handins import HandIn, HandInReader
from tutor.progress.marking import describe_changes
from tutor.progress.spreadsheet import as_csv


def report(arguments: Namespace) -> int:
    """Print the gradebook. Exits 1 if some of the hand-ins could not be used, and 2 if none could."""
    course = open_course(arguments)
    lesson_ids = list(course.files) if arguments.unit is None else course.unit(arguments.unit).lessons
    reader = HandInReader(course.id)
    reader.read(map(Path, arguments.files))
    for error in (*reader.faults, *reader.doubts):
        say_notice(str(error))
    hand_ins = reader.hand_ins()
    if not hand_ins:
        return 2
    broken = course.faults()
    if broken.keys() & set(lesson_ids):
        say_notice(course.fault_notice())
    gradebook = Gradebook(hand_ins, [course.lesson(lesson_id) for lesson_id in lesson_ids if lesson_id not in broken])
    say_notice(describe_changes(gradebook.changed, gradebook.set_aside))
    if not arguments.unit:
        say_notice(_describe_strays(course, hand_ins))
    rows = gradebook.by_question() if arguments.by_question else gradebook.by_student()
    sys.stdout.buffer.write(as_csv(rows))
    return 1 if reader.faults else 0


def _describe_strays(course: Course, hand_ins: Sequence[HandIn]) -> str:
    """Say which answered questions the course doesn't have, or nothing if it has them all."""
    broken = course.faults()
    answers = (event for hand_in in hand_ins for event in hand_in.events if event.kind == "answer")
    answered = {answer.subject for answer in answers if answer.lesson_id not in broken}
    strays = sorted(answered - {question.id for question in questions_of(course.lessons())})
    if not strays:
        return ""
    return (
        f"Answers to {counted(len(strays), 'question')} are not in this course, such as '{strays[0]}', "
        "and are not counted; if a heading was renamed, give its panel the old id"
    )
