"""Searching a course, for the map and the glossary of every front end."""

from tutor.core.errors import TutorError
from tutor.core.transliterate import to_ascii
from tutor.course.course import Course
from tutor.course.lesson import Lesson, Step, Term
from tutor.render.typeset import as_text


def matching_steps(course: Course, search: str) -> list[tuple[Lesson, Step]]:
    """A lesson's by its number; or those with all the words in their title, with their lesson's, or in their text."""
    words, found = _folded(search).split(), []
    lessons = dict(enumerate(course.readable_lessons().values(), 1))
    if numbered := next((lesson for number, lesson in lessons.items() if words == [str(number)]), None):
        return [(numbered, step) for step in numbered.steps]
    for lesson in filter(None, lessons.values()):
        for step in lesson.steps:
            text = ""
            for rank, more in enumerate((step.title, f"{lesson.title} {step.id}", step.prose)):
                text += " " + _folded(more)
                if all(word in text for word in words):
                    found.append((rank, lesson, step))
                    break
    return [(lesson, step) for _, lesson, step in sorted(found, key=lambda match: match[0])]


def _folded(text: str) -> str:
    """So that "regularization" finds "Regularisation"."""
    return text.casefold().replace("iz", "is")


class Glossary:
    def __init__(self, course: Course) -> None:
        terms = [term for lesson in filter(None, course.readable_lessons().values()) for term in lesson.terms]
        if not terms:
            raise TutorError("this course has no glossary", "its author can add glossary blocks to the lessons")
        named = [(_folded(as_text(term.name, ascii_only=True)), term) for term in terms]
        self._terms = sorted(named, key=lambda entry: (entry[1].name.startswith("$"), entry[0]))  # symbols go last

    def matching(self, search: str) -> list[Term]:
        """By name, and then by meaning. A symbol is found by itself or spelt out."""
        wanted = _folded(to_ascii(search.strip()))
        named = [term for name, term in self._terms if wanted in name]
        return named + [term for name, term in self._terms if wanted not in name and wanted in _folded(term.meaning)]
