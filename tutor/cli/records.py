"""The commands on a learner's own progress: progress, export, import, reset and notes."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tutor.cli.context import open_course, open_progress, say_json
from tutor.core.errors import unknown
from tutor.core.output import say
from tutor.core.text import printable
from tutor.course.course import Course
from tutor.course.lesson import Lesson
from tutor.progress import Progress
from tutor.progress.events import Event, in_force
from tutor.progress.exports import read_export, write_export
from tutor.progress.logfile import encode
from tutor.progress.notes import notes_of

_STATUSES = ("solved", "answered", "missed", "revealed")
_ROW = "{:>7}{:>8}{:>10}{:>8}{:>10}{:>7}  {}"


def show_progress(arguments: Namespace) -> int:
    course, progress = _open(arguments)
    if arguments.json:
        standings = sorted(progress.standings().items())
        questions = {name: {"status": its.status, "attempts": its.attempts} for name, its in standings if its.status}
        say_json({"questions": questions})
    else:
        say("\n".join(_table(course, progress)))
    return 0


def export(arguments: Namespace) -> int:
    _, progress = _open(arguments)
    if str(arguments.file) == "-":
        sys.stdout.buffer.write(encode(progress.owner, progress.events()))
        return 0
    write_export(progress, Path(arguments.file))
    say(f"Exported {_answers(progress.events())} by {progress.owner.learner} to {arguments.file}.")
    return 0


def import_(arguments: Namespace) -> int:
    course, progress = _open(arguments)
    owner, events = read_export(Path(arguments.file), course.id)
    news = progress.merge(events)
    if not progress.retry_save():
        return 2  # main says why
    say(f"Imported {_answers(news)} by {owner.learner}." if news else "There is nothing new to import.")
    counting = {event.id for event in in_force(progress.events())}
    if cleared := [event for event in in_force(events) if event.kind == "answer" and event.id not in counting]:
        print(f"A reset here cleared {_answers(cleared)} in that file; importing does not undo it.")
    return 0


def reset(arguments: Namespace) -> int:
    course, progress = _open(arguments)
    lesson_id = arguments.lesson
    if lesson_id is not None and lesson_id not in course.files:
        raise unknown("lesson", lesson_id, course.files)
    what = f"the whole of '{course.title}'" if lesson_id is None else f"the lesson '{lesson_id}'"
    if not arguments.yes and not _agrees(f"Start {what} again? This can't be undone."):
        print("Nothing was reset.")
        return 0
    was_there = (progress.place or "").partition("/")[0] == lesson_id
    restart = course.step(lesson_id).id if was_there else None
    progress.reset(lesson_id)
    if restart:
        progress.visit(restart)
    if not progress.retry_save():
        return 2  # main says why
    say(f"Reset {what}. An export still shows the earlier attempts.")
    return 0


def notes(arguments: Namespace) -> int:
    markdown = printable(notes_of(*_open(arguments)))
    sys.stdout.buffer.write(f"{markdown}\n".encode())  # a document, so UTF-8 whatever the locale
    return 0


def _open(arguments: Namespace) -> tuple[Course, Progress]:
    course = open_course(arguments)
    return course, open_progress(arguments, course)


def _table(course: Course, progress: Progress) -> Iterator[str]:
    lessons = {lesson.id: lesson for lesson in course.lessons()}
    yield _ROW.format("steps", *_STATUSES, "to do", "lesson")
    for lesson in lessons.values():
        yield _row(lesson.id, [lesson], progress)
    yield ""
    for unit in course.units:
        yield _row(f"unit: {unit.name}", [lessons[name] for name in unit.lessons if name in lessons], progress)
    yield _row("the whole course", list(lessons.values()), progress)
    if any(step.id == progress.place for step in course.steps()):
        yield f"\nYou left off at {progress.place}."


def _row(name: str, lessons: Sequence[Lesson], progress: Progress) -> str:
    steps = [step for lesson in lessons for step in lesson.steps]
    # What a --student learner is never asked is not theirs to do.
    asked = [each for step in steps for each in step.questions if not (each.runs_code and progress.owner.student)]
    counts = Counter[str | None](progress.standing(question.id).status for question in asked)
    seen = sum(progress.visited(step.id) for step in steps)
    return _ROW.format(f"{seen}/{len(steps)}", *(counts[status] for status in (*_STATUSES, None)), name)


def _answers(events: Sequence[Event]) -> str:
    count = sum(event.kind == "answer" for event in events)
    return f"{count} answer" + "s" * (count != 1)


def _agrees(question: str) -> bool:
    print(f"{printable(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        return input().strip().lower() in ("y", "yes")
    except (EOFError, OSError, RuntimeError, UnicodeDecodeError):  # no answer, no stdin, or not text
        print(file=sys.stderr)
        return False
