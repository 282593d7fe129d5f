"""The commands on a learner's own progress: progress, export, import, reset and notes."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from tutor.cli.context import open_course, open_progress, say_document, say_json, say_notice
from tutor.core.errors import TutorError, unknown
from tutor.core.output import say
from tutor.core.text import counted, printable
from tutor.course.course import Course
from tutor.course.lesson import Lesson
from tutor.progress import Progress
from tutor.progress.activity import present_moment
from tutor.progress.events import Event, in_force
from tutor.progress.exports import encode_export, read_export, write_export
from tutor.progress.gradebook import questions_of
from tutor.progress.marking import describe_changes
from tutor.progress.mastery import Mastery
from tutor.progress.notes import notes_of

_STATUSES = ("solved", "answered", "missed", "revealed")
_ROW = "{:>7}{:>7}{:>9}{:>7}{:>9}{:>6}{:>8}{:>4}  {}"


def show_progress(arguments: Namespace) -> int:
    """Print counts, mastery and what is due by lesson and unit, or as JSON."""
    course = open_course(arguments)
    progress = open_progress(arguments, course)
    say_notice(course.fault_notice())
    _say_changes(progress)
    if arguments.json:
        say_json(_as_json(course, progress))
    else:
        say("\n".join(_table(course, progress)))
    return 0


def export(arguments: Namespace) -> int:
    """Write the whole history to a file, or print it."""
    progress = open_progress(arguments, open_course(arguments))
    if str(arguments.file) == "-":
        sys.stdout.buffer.write(encode_export(progress.owner, progress.events()))
        return 0
    kept = write_export(progress, Path(arguments.file))
    say(f"Exported {_count_answers(progress.events())} by {progress.owner.learner} to {arguments.file}.")
    if kept:
        say(f"The file keeps {counted(len(kept), 'draft')} that it had and you don't; `import` it to get all here.")
    return 0


def import_(arguments: Namespace) -> int:
    """Merge an export into the learner's progress."""
    course = open_course(arguments)
    progress = open_progress(arguments, course)
    owner, events = read_export(Path(arguments.file), course.id)
    added = progress.merge(events)
    if not progress.retry_save():
        return 2  # main says why
    say(f"Imported {_count_answers(added)} by {owner.learner}." if added else "There is nothing new to import.")
    drafted = {event.subject for event in added if event.kind == "draft"}
    if rivalled := [question_id for question_id in drafted if len(progress.drafts(question_id)) > 1]:
        say(f"Drafts differ for {counted(len(rivalled), 'question')}. All are kept, and `drafts` lists them.")
    counting = {event.id for event in in_force(progress.events())}
    if cleared := [event for event in in_force(events) if event.kind == "answer" and event.id not in counting]:
        say(f"A reset here cleared {_count_answers(cleared)} in that file; importing does not undo it.")
    return 0


def reset(arguments: Namespace) -> int:
    """Start a lesson or the course again, after asking."""
    course = open_course(arguments)
    progress = open_progress(arguments, course)
    lesson_id = arguments.lesson
    if lesson_id is not None and lesson_id not in course.files:
        raise unknown("lesson", lesson_id, course.files)
    what = f"the whole of '{course.title}'" if lesson_id is None else f"the lesson '{lesson_id}'"
    if not arguments.yes and not _agrees(f"Start {what} again? This can't be undone."):
        say("Nothing was reset.")
        return 0
    was_there = (progress.place or "").partition("/")[0] == lesson_id
    progress.reset(lesson_id)
    if was_there:
        progress.visit(_start_of(course, lesson_id))
    if not progress.retry_save():
        return 2  # main says why
    say(f"Reset {what}. An export still shows the earlier attempts.")
    return 0


def notes(arguments: Namespace) -> int:
    """Print the learner's revision sheet, or with --all the whole course's hand-out, as markdown."""
    course = open_course(arguments)
    progress = None if arguments.all else open_progress(arguments, course)
    sheet = notes_of(course, progress)
    say_notice(sheet.fault_notice())
    if progress:
        _say_changes(progress)
    say_document("\n\n".join(sheet.paragraphs) + "\n")
    return 0


def _say_changes(progress: Progress) -> None:
    changed: list[Event] = []
    set_aside: list[Event] = []
    for question_id in progress.standings():
        marked = progress.marked(question_id)
        changed += marked.changed
        set_aside += marked.set_aside
    say_notice(describe_changes(changed, set_aside))


def _start_of(course: Course, lesson_id: str) -> str:
    """Give the place at which a lesson starts. For one with a fault that is its id, which resumes at its first step."""
    try:
        return course.step(lesson_id).id
    except TutorError:
        say_notice(course.fault_notice())
        return lesson_id


def _as_json(course: Course, progress: Progress) -> dict[str, Any]:
    mastery = Mastery(progress)
    now = present_moment()
    questions = questions_of(course.lessons())
    asked = [question for question in questions if progress.owner.is_asked(question)]
    recalls = {question: mastery.recall(question) for question in asked}
    summaries = {lesson.id: mastery.summary(lesson.questions) for lesson in course.lessons()}
    return {
        "questions": {
            question_id: {"status": standing.status, "attempts": standing.attempts}
            for question_id, standing in sorted(progress.standings().items())
            if standing.status
        },
        "score": mastery.summary(questions).score,
        "marks": {question.id: one.mark for question, one in recalls.items() if question.graded and one.is_tried},
        "lessons": {lesson_id: {"mastery": one.score, "due": one.due} for lesson_id, one in summaries.items()},
        "due": [question.id for question, one in recalls.items() if one.is_due(now)],
    }


def _table(course: Course, progress: Progress) -> Iterator[str]:
    mastery = Mastery(progress)
    lessons = {lesson.id: lesson for lesson in course.lessons()}
    yield _ROW.format("steps", *_STATUSES, "to do", "mastery", "due", "lesson")
    for lesson in lessons.values():
        yield _row(lesson.id, [lesson], progress, mastery)
    yield ""
    for unit in course.units:
        members = [lessons[name] for name in unit.lessons if name in lessons]
        yield _row(f"unit: {unit.name}", members, progress, mastery)
    yield _row("the whole course", list(lessons.values()), progress, mastery)
    if any(step.id == progress.place for step in course.steps()):
        yield f"\nYou left off at {progress.place}."


def _row(name: str, lessons: Sequence[Lesson], progress: Progress, mastery: Mastery) -> str:
    steps = [step for lesson in lessons for step in lesson.steps]
    asked = [question for question in questions_of(lessons) if progress.owner.is_asked(question)]
    statuses = Counter[str | None](progress.standing(question.id).status for question in asked)
    counts = [statuses[status] for status in (*_STATUSES, None)]
    seen = sum(progress.visited(step.id) for step in steps)
    summary = mastery.summary(asked)
    return _ROW.format(f"{seen}/{len(steps)}", *counts, summary.percentage or "-", summary.due, name)


def _count_answers(events: Sequence[Event]) -> str:
    return counted(sum(event.kind == "answer" for event in events), "answer")


def _agrees(question: str) -> bool:
    print(f"{printable(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    try:
        return input().strip().lower() in ("y", "yes")
    except (EOFError, OSError, RuntimeError, UnicodeDecodeError):  # no answer, no stdin, or not text
        print(file=sys.stderr)
        return False
