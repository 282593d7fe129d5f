"""A whole course as text, as a newcomer would page through it. Nothing in it depends on who asks, or when."""

from collections.abc import Iterator
from dataclasses import dataclass

from tutor.core.text import text_of
from tutor.course.course import Course
from tutor.course.lesson import Step
from tutor.course.questions import Question
from tutor.progress import Progress
from tutor.progress.owner import Owner
from tutor.render.charts import Glyphs, lettered
from tutor.render.screen.frame import compose, present_room
from tutor.render.screen.panes.reading import text_pane
from tutor.render.screen.state import UiState
from tutor.render.screen.step_pages import step_pages
from tutor.render.screen.writer import LineWriter
from tutor.render.typeset import as_text
from tutor.study import Attempt, Study

_LEARNER = "learner"  # who draws the variants


@dataclass(frozen=True, kw_only=True)
class SnapshotOptions:
    size: tuple[int, int] = (80, 24)
    glyphs: Glyphs = "braille"
    is_plain: bool = False  # the words alone, with no screens
    has_solutions: bool = True


def course_snapshot(course: Course, options: SnapshotOptions) -> Iterator[str]:
    """Yield the text of each step of each lesson that has no fault."""
    for step in course.steps():
        yield "".join(_StepSnapshot(course, step, options).sections())


class _StepSnapshot:
    """Each step starts with no progress, so that a change to one shows in no other."""

    def __init__(self, course: Course, step: Step, options: SnapshotOptions) -> None:
        self._step = step
        self._options = options
        self._study = Study(course, Progress(Owner(course.id, _LEARNER), None))
        self._study.enter(step, remember=False)
        self._ui = UiState(self._study, options.size, LineWriter(options.glyphs), theme="no colour")

    def sections(self) -> Iterator[str]:
        """Yield each part's pages, and then each of its questions, open and closed."""
        for index, part in enumerate(self._step.parts):
            yield from self._text(index)
            for question in part.questions:
                yield from self._question(question)
            self._study.back_to_text()

    def _text(self, part: int) -> Iterator[str]:
        step = self._step
        if self._options.is_plain:
            yield self._section(step.id, [self._as_text(f"## {step.title}"), self._as_text(step.parts[part].prose)])
            return
        self._settle()
        for number, page in enumerate(step_pages(self._ui, present_room(self._ui)), 1):
            if page.part == part:
                self._ui.turn_to(part, page.page.start)
                yield self._section(f"{step.id}, page {number}", self._screen())

    def _question(self, question: Question) -> Iterator[str]:
        quiz = self._study.quiz
        attempt = quiz.ask(question)
        yield from self._attempt(attempt, question.id)
        if not self._options.has_solutions:
            return
        if key := self._key(attempt):
            yield self._section(f"{question.id}, hints, replies and variants", key)
        attempt.is_offering_solution = True
        quiz.reveal()
        yield from self._attempt(attempt, f"{question.id}, solution")

    def _attempt(self, attempt: Attempt, title: str) -> Iterator[str]:
        ui = self._ui
        if self._options.is_plain:
            options = [f"{letter}) {self._as_text(text)}" for letter, text in attempt.options().items()]
            remarks = [self._as_text(remark.markdown) for remark in attempt.remarks()]
            yield self._section(title, [self._as_text(attempt.prompt()), *options] if attempt.is_open else remarks)
            return
        self._settle()
        for page in range(text_pane(ui, present_room(ui)).pages):
            ui.question_page = page
            yield self._section(f"{title}, page {page + 1}" if page else title, self._screen())

    def _key(self, attempt: Attempt) -> list[str]:
        """List the texts that only a hint or some answer brings up, and the settings of every variant."""
        question = attempt.question
        on_screen = {question.ask, question.explain, *(option.text for option in question.options)}
        texts = dict.fromkeys(text for _, text in question.prose() if text and text not in on_screen)
        lines = [f"- {self._as_text(self._study.quiz.fill(question, text))}" for text in texts]
        if len(question.variants) > 1:
            lines += [f"- variant: {question.spell_variant(variant)}" for variant in question.variants]
        return lines

    def _settle(self) -> None:
        self._study.finish()
        self._ui.catch_up()

    def _screen(self) -> list[str]:
        return [text_of(line) for line in compose(self._ui)]

    def _as_text(self, markdown: str) -> str:
        return as_text(markdown, self._ui.writer.is_ascii)

    def _section(self, title: str, lines: list[str]) -> str:
        heading = lettered(f"=== {title}", self._options.glyphs)
        return "".join(f"{line.rstrip()}\n" for line in (heading, *lines, ""))
