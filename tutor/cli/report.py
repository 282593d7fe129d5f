"""The report command: a class's gradebook as CSV."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from tutor.cli.context import open_course, say_notice
from tutor.core.errors import TutorError
from tutor.core.folders import state_folder
from tutor.core.text import counted
from tutor.course.course import Course
from tutor.course.lesson import Lesson
from tutor.course.questions import Question
from tutor.progress.attempts import ATTEMPT_COLUMNS, attempt_rows
from tutor.progress.cutoff import describe_cutoff, read_cutoff, work_until
from tutor.progress.events import QUESTION_KINDS
from tutor.progress.gradebook import Gradebook, questions_of
from tutor.progress.handins import HandIn, HandInReader, describe_shared_work, no_progress, other_courses
from tutor.progress.marking import describe_changes
from tutor.progress.spreadsheet import CsvRow, as_csv

if TYPE_CHECKING:
    from tutor.frontends.classroom.roster_marks import Enrolment


def report(arguments: Namespace) -> int:
    """Print the gradebook. Exits 1 if some of the hand-ins could not be used, and 2 if none could."""
    if arguments.attempts and arguments.by_question:
        raise TutorError("--attempts and --by-question can't both be printed", "choose one")
    cutoff = None if arguments.until is None else read_cutoff(arguments.until)
    course = open_course(arguments)
    lesson_ids = list(course.files) if arguments.unit is None else course.lessons_in(arguments.unit)
    reader = HandInReader(course.id)
    hand_ins = reader.read(arguments.files)
    enrolment = _enrol(arguments, hand_ins) if arguments.roster else None
    _say_notices([*reader.faults, *reader.doubts])
    if not hand_ins and not reader.faults:
        say_notice(str(no_progress(course.id, state_folder())))
    if not hand_ins and (reader.faults or not enrolment or other_courses(course.id, state_folder())):
        return 2
    if enrolment:
        _say_notices(enrolment.notices)
        hand_ins = enrolment.hand_ins
    _say_notices(describe_shared_work(hand_ins))
    if cutoff:
        hand_ins = _cut_off(hand_ins, cutoff)
    lessons = _sound_lessons(course, lesson_ids)
    gradebook = Gradebook(hand_ins, lessons)
    say_notice(describe_changes(gradebook.changed, gradebook.set_aside))
    if not arguments.unit:
        say_notice(_describe_strays(course, hand_ins))
    if arguments.attempts:
        rows = _attempts(hand_ins, _questions_tried(hand_ins, lessons, lesson_ids if arguments.unit else ()), enrolment)
    elif arguments.by_question:
        rows = gradebook.by_question()
    elif enrolment:
        from tutor.frontends.classroom.roster_marks import marked_roster

        rows = marked_roster(enrolment, gradebook)
    else:
        rows = gradebook.by_student()
    sys.stdout.buffer.write(as_csv(rows))
    return 1 if reader.faults else 0


def _say_notices(notices: Iterable[object]) -> None:
    for notice in notices:
        say_notice(str(notice))


def _enrol(arguments: Namespace, hand_ins: Sequence[HandIn]) -> "Enrolment":
    """Match the work to --roster, with the users of the state folder that it is in, or else of this account's."""
    from tutor.frontends.classroom.roster import read_roster
    from tutor.frontends.classroom.roster.users import read_register
    from tutor.frontends.classroom.roster_marks import enrol
    from tutor.frontends.classroom.state_folders import served_folders

    state = next(iter(served_folders(arguments.files)), None)
    return enrol(read_roster(arguments.roster, state=state), hand_ins, served=read_register(state))


def _cut_off(hand_ins: Sequence[HandIn], cutoff: datetime) -> list[HandIn]:
    on_time = [work_until(hand_in, cutoff) for hand_in in hand_ins]
    late = _count_answers(hand_ins) - _count_answers(on_time)
    say_notice(f"Work counts up to {describe_cutoff(cutoff)}, which leaves out {counted(late, 'answer')}.")
    return on_time


def _count_answers(hand_ins: Sequence[HandIn]) -> int:
    return sum(event.kind == "answer" for hand_in in hand_ins for event in hand_in.events)


def _sound_lessons(course: Course, lesson_ids: Sequence[str]) -> list[Lesson]:
    """Give those of the lessons that have no fault, with a notice if any has."""
    broken = course.faults()
    if broken.keys() & set(lesson_ids):
        say_notice(course.fault_notice())
    return [course.lesson(lesson_id) for lesson_id in lesson_ids if lesson_id not in broken]


def _questions_tried(
    hand_ins: Sequence[HandIn], lessons: Sequence[Lesson], unit: Sequence[str]
) -> dict[str, Question | None]:
    """Give the lessons' questions by id, and then None for each other that has work: in the units, if any."""
    questions: dict[str, Question | None] = {question.id: question for question in questions_of(lessons)}
    work = (event for hand_in in hand_ins for event in hand_in.events if event.kind in QUESTION_KINDS)
    for question_id in sorted({event.subject for event in work if not unit or event.lesson_id in unit}):
        questions.setdefault(question_id, None)
    return questions


def _attempts(
    hand_ins: Sequence[HandIn], questions: dict[str, Question | None], enrolment: "Enrolment | None"
) -> Iterator[CsvRow]:
    names = {student.user: student.name for student in enrolment.roster.students} if enrolment else {}
    yield ["student", "name", *ATTEMPT_COLUMNS] if names else ["student", *ATTEMPT_COLUMNS]
    for hand_in in hand_ins:
        user = hand_in.owner.learner
        who = [user, names[user]] if names else [user]
        for row in attempt_rows(hand_in, questions):
            yield [*who, *row]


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
