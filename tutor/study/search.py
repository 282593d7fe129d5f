"""Searching a course, for the map and the glossary of every front end."""

from tutor.core.errors import TutorError
from tutor.core.transliterate import to_ascii
from tutor.course.course import Course
from tutor.course.lesson import Lesson, Step, Term
from tutor.render.typeset import as_text


def matching_steps(course: Course, search: str) -> list[tuple[Lesson, Step]]:
    """Find the steps of a lesson by its number, or else the steps that have all the words, best match first."""
    words = _folded(search).split()
    for number, lesson in enumerate(course.readable_lessons().values(), 1):
        if lesson and words == [str(number)]:
            return [(lesson, step) for step in lesson.steps]
    ranked = [
        (rank, lesson, step)
        for lesson in course.lessons()
        for step in lesson.steps
        if (rank := _rank(lesson, step, words)) is not None
    ]
    return [(lesson, step) for _, lesson, step in sorted(ranked, key=lambda match: match[0])]


def _rank(lesson: Lesson, step: Step, words: list[str]) -> int | None:
    """Give 0 if the step's title has all the words, 1 if it takes its lesson's title too, and 2 if its text."""
    text = ""
    for rank, more in enumerate((step.title, f"{lesson.title} {step.id}", step.prose)):
        text += " " + _folded(more)
        if all(word in text for word in words):
            return rank
    return None


def _folded(text: str) -> str:
    """Fold case and spelling, so that "regularization" finds "Regularisation"."""
    return text.casefold().replace("iz", "is")


class Glossary:
    """The terms of all lessons, in alphabetical order, with symbols last."""

    def __init__(self, course: Course) -> None:
        terms = [term for lesson in course.lessons() for term in lesson.terms]
        if not terms:
            raise TutorError("this course has no glossary", "its author can add glossary blocks to the lessons")
        named = [(_folded(as_text(term.name, ascii_only=True)), term) for term in terms]
        self._terms = sorted(named, key=lambda entry: (entry[1].name.startswith("$"), entry[0]))

    def matching(self, search: str) -> list[Term]:
        """Find terms by name, and then by meaning. A symbol is found by itself or spelt out."""
        wanted = _folded(to_ascii(search.strip()))
        by_name = [term for name, term in self._terms if wanted in name]
        by_meaning = [term for name, term in self._terms if wanted not in name and wanted in _folded(term.meaning)]
        return by_name + by_meaning
