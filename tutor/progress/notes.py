"""The lessons that a learner has worked on, with their answers and the explanations, as markdown."""

import re
import textwrap
from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.course.course import Course
from tutor.course.lesson import Lesson, Step
from tutor.course.questions import Question, Variant
from tutor.progress.events import in_force
from tutor.progress.learner import Progress

_MARKUP = re.compile(r"[\\`*_\[\]<>#$&|~]")
_LABELS = {True: "Your answer (right):", False: "Your answer (not right):", None: "Your answer:"}


def notes_of(course: Course, progress: Progress) -> tuple[str, dict[str, TutorError]]:
    """Give the notes, and the fault of each lesson that is left out of them, by its id."""
    begun = {event.lesson_id for event in in_force(progress.events()) if event.kind != "look"}
    lesson_ids = [lesson_id for lesson_id in course.files if lesson_id in begun]
    paragraphs = [f"# Notes on {course.title}"]
    faults = {}
    for lesson_id in lesson_ids:
        try:
            paragraphs += _lesson(course.lesson(lesson_id), progress)
        except TutorError as fault:  # in reading the lesson, or in working out a solution
            faults[lesson_id] = fault
    if not lesson_ids:
        paragraphs.append("No lesson has been started yet.")
    return "\n\n".join(paragraphs), faults


def _lesson(lesson: Lesson, progress: Progress) -> list[str]:
    return [f"## {lesson.title}", *(paragraph for step in lesson.steps for paragraph in _step(step, progress))]


def _step(step: Step, progress: Progress) -> list[str]:
    paragraphs = [text.strip("\n") for question in step.questions for text in _question(question, progress) if text]
    if not paragraphs and not progress.visited(step.id):
        return []
    return [f"### {step.title}", *paragraphs]


def _question(question: Question, progress: Progress) -> Iterator[str]:
    answers = [event for event in progress.marked(question.id).events if event.kind == "answer"]
    variant = question.variant_for(progress.owner.learner, answers[-1].round if answers else 0)
    standing = progress.standing(question.id)
    set_aside = progress.marked(question.id).set_aside
    if not standing.status and not set_aside:
        return
    yield f"**{question.label}.** {question.fill(question.ask, variant)}"
    if set_aside:
        yield "Your answer before the question was changed:"
        yield _as_quotation(_escaped(set_aside[-1].text))
    if standing.attempts:
        yield _LABELS[standing.right]
        yield _quoted(question, standing.given, variant)
    if standing.status in (None, "missed"):
        yield "Still to solve."  # and so not given away
        return
    if not standing.right and (solution := question.worded_solution(variant)):
        yield "Solution:"
        yield _as_quotation(question.fill(solution, variant))
    yield question.fill(question.explain, variant, is_closed=True)


def _quoted(question: Question, given: str, variant: Variant) -> str:
    if question.runs_code:
        return textwrap.indent(given, "    ")
    if question.options:  # the words are the author's, and markdown already
        return _as_quotation(question.fill(given, variant))
    return _as_quotation(_escaped(given))


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _as_quotation(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.strip().split("\n"))
