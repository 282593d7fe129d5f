"""The lessons that a learner has worked on, with their answers and the explanations, as markdown."""

import re
import textwrap
from collections.abc import Iterator

from tutor.course.course import Course
from tutor.course.lesson import Step
from tutor.course.questions import Choice, Question
from tutor.progress.events import in_force
from tutor.progress.learner import Progress

_MARKUP = re.compile(r"[\\`*_\[\]<>#$&|~]")


def notes_of(course: Course, progress: Progress) -> str:
    begun = {event.lesson_id for event in in_force(progress.events())}
    parts: list[str] = []
    for lesson in (course.lesson(lesson_id) for lesson_id in course.files if lesson_id in begun):
        parts.append(f"## {lesson.title}")
        for step in lesson.steps:
            parts += _step(step, progress)
    return "\n\n".join([f"# Notes on {course.title}", *(parts or ["No lesson has been started yet."])])


def _step(step: Step, progress: Progress) -> list[str]:
    parts = [part.strip("\n") for question in step.questions for part in _question(question, progress) if part]
    return [f"### {step.title}", *parts] if parts or progress.visited(step.id) else []


def _question(question: Question, progress: Progress) -> Iterator[str]:
    standing, learner = progress.standing(question.id), progress.owner.learner
    if not standing.status:
        return
    yield f"**{question.label}.** {question.fill(question.ask, learner)}"
    if standing.attempts:
        yield {True: "Your answer (right):", False: "Your answer (not right):", None: "Your answer:"}[standing.right]
        yield _quoted(question, standing.given, learner)
    if standing.status == "missed":
        yield "Still to solve."  # and so not given away
        return
    if not standing.right and (solution := question.worded_solution(learner)):
        yield "Solution:"
        yield _as_quotation(question.fill(solution, learner))
    yield question.fill(question.explain, learner, is_closed=True)


def _quoted(question: Question, given: str, learner: str) -> str:
    if question.runs_code:
        return textwrap.indent(given, "    ")
    if isinstance(question, Choice):  # the words are the author's, and markdown already
        return _as_quotation(question.fill(given, learner))
    return _as_quotation(_MARKUP.sub(r"\\\g<0>", given))


def _as_quotation(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.strip().split("\n"))
