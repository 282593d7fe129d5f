"""A revision sheet in markdown: each lesson's points, formulas and terms, and then the learner's own answers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tutor.core.errors import TutorError
from tutor.core.literal import escaped
from tutor.course.course import Course
from tutor.course.lesson import Lesson, Step
from tutor.course.questions import Question
from tutor.progress.learner import Progress
from tutor.progress.noted_answers import closing_variant, noted_answers
from tutor.render.typeset.excerpts import Excerpt, excerpts, portable

RECAP = "recap"  # the id or the title of the step that holds a lesson's points

_ABOUT_THE_SCREEN = re.compile(r"\b(panel|picture)\b|(?<!\$)`\w`", re.IGNORECASE)  # the last is a key


@dataclass
class Notes:
    paragraphs: list[str]  # markdown
    faults: dict[str, TutorError] = field(default_factory=dict)  # of each lesson that is left out, by its id

    def fault_notice(self) -> str:
        """Say in one line which lessons are left out, and why the first is. Empty if none is."""
        if not self.faults:
            return ""
        return f"Left out of the notes: {', '.join(self.faults)}. {next(iter(self.faults.values()))}"


def notes_of(course: Course, progress: Progress | None) -> Notes:
    """Make a learner's notes on the lessons that they have begun. With no progress, make a hand-out of them all."""
    *_, notes = growing_notes(course, progress)
    return notes


def growing_notes(course: Course, progress: Progress | None) -> Iterator[Notes]:
    """Make the notes a little at a time, since a solution may run its panel. They grow by whole lessons."""
    begun = progress.lessons_begun() if progress else course.files.keys()
    lesson_ids = [lesson_id for lesson_id in course.files if lesson_id in begun]
    notes = Notes([f"# Notes on {escaped(course.title)}"])
    for lesson_id in lesson_ids:
        paragraphs = []
        try:
            for paragraph in _lesson(course.lesson(lesson_id), progress):
                paragraphs.append(paragraph)
                yield notes
            notes.paragraphs += paragraphs
        except TutorError as fault:  # in reading the lesson, or in working out a solution
            notes.faults[lesson_id] = fault
    if not lesson_ids:
        notes.paragraphs.append("No lesson has been started yet.")
    yield notes


def _lesson(lesson: Lesson, progress: Progress | None) -> Iterator[str]:
    yield f"## {escaped(lesson.title)}"
    recaps = [step for step in lesson.steps if _is_recap(step)]
    others = [step for step in lesson.steps if step not in recaps]
    yield from _section("### Points", [point for step in recaps for point in _points(step, progress)])
    yield from _section("### Formulas", [text for step in others for text in _formulas(step, progress)])
    yield from _section("### Terms", _terms(lesson))
    if progress:
        answers = (text for step in lesson.steps for text in _step_section(step, noted_answers(step, progress)))
        yield from _section("### Your answers", answers)


def _section(heading: str, paragraphs: Iterable[str]) -> Iterator[str]:
    """Put a heading over some paragraphs, if there are any."""
    for index, paragraph in enumerate(paragraphs):
        if index == 0:
            yield heading
        yield paragraph


def _step_section(step: Step, paragraphs: list[str]) -> Iterator[str]:
    return _section(f"#### {escaped(step.title)}", paragraphs)


def _is_recap(step: Step) -> bool:
    return RECAP in (step.id.partition("/")[2], step.title.casefold())


def _points(step: Step, progress: Progress | None) -> list[str]:
    """Give a recap's text, less the paragraphs that only make sense beside its panel."""
    blocks = excerpts(_text_so_far(step, progress))
    return [portable(block.markdown) for block in blocks if not _is_about_the_screen(block)]


def _is_about_the_screen(block: Excerpt) -> bool:
    return block.is_paragraph and not block.has_display and bool(_ABOUT_THE_SCREEN.search(block.markdown))


def _formulas(step: Step, progress: Progress | None) -> Iterator[str]:
    """Give a step's displayed formulas in their sentences, and the lines of its derivation that have been found."""
    blocks = excerpts(_text_so_far(step, progress))
    texts = [block.markdown for index, block in enumerate(blocks) if _belongs_to_a_formula(blocks, index)]
    if progress:
        variants = {question: closing_variant(question, progress) for question in step.questions}
        texts += [question.derivation_line(variant) for question, variant in variants.items() if variant is not None]
    return _step_section(step, [portable(text) for text in texts if text])


def _belongs_to_a_formula(blocks: list[Excerpt], index: int) -> bool:
    """Say whether a block has a display, leads up to one, or finishes the sentence of one, as "where n is" does."""
    block = blocks[index]
    if block.has_display or not block.is_paragraph:
        return block.has_display
    leads_up = index + 1 < len(blocks) and blocks[index + 1].has_display
    finishes = index > 0 and blocks[index - 1].has_display and block.markdown[:1].islower()
    return leads_up or finishes


def _text_so_far(step: Step, progress: Progress | None) -> str:
    """Give a step's text as far as the first question that is still to be solved, which what follows may answer."""
    texts = []
    for part in step.parts:
        texts.append(part.prose)
        if progress and any(_is_waiting(question, progress) for question in part.questions):
            break
    return "\n\n".join(texts)


def _is_waiting(question: Question, progress: Progress) -> bool:
    return progress.owner.is_asked(question) and progress.standing(question.id).is_open


def _terms(lesson: Lesson) -> list[str]:
    entries = [portable(f"**{term.name}**: {term.meaning}") for term in lesson.terms]
    items = ["- " + entry.replace("\n", "\n  ") for entry in entries]
    return ["\n".join(items)] if items else []
