"""Formulas that are sound but hard to read, since a script of theirs shows in brackets."""

from collections.abc import Iterator

from tutor.core.errors import TutorError
from tutor.course.lesson import Lesson
from tutor.render.typeset import bracketed_scripts

# The text's pane beside the charts, with a few columns to spare. What is drawn tall there is so in any wider one.
PANE_WIDTH = 44
_INDENTED_WIDTH = PANE_WIDTH - 5  # of an option, which is indented the most


def hard_formulas(lesson: Lesson) -> Iterator[TutorError]:
    """Yield a fault for each formula of a lesson that shows _(...) or ^(...), wherever it stands."""
    for step in lesson.steps:
        for line, fault in bracketed_scripts(step.prose, PANE_WIDTH):
            yield fault.at(f"{step.file}:{step.file_line(line)}")
    for place, markdown in _short_texts(lesson):
        for _, fault in bracketed_scripts(markdown, _INDENTED_WIDTH):
            yield fault.at(place)


def _short_texts(lesson: Lesson) -> Iterator[tuple[str, str]]:
    for step in lesson.steps:
        for heading in step.headings:
            yield f"{step.file}:{heading.line + 1}", f"### {heading.markdown}"
        for question in step.questions:
            yield from question.prose()
    for term in lesson.terms:
        yield term.place, f"{term.name}: {term.meaning}"
