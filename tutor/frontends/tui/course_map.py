"""The course map: units, lessons and steps, with progress and search."""

from collections.abc import Iterator, Sequence

from tutor.core.text import Line, spread
from tutor.course.course import LAB
from tutor.course.lesson import Step
from tutor.render.screen.sheet import WIDEST, Item, Sheet
from tutor.render.screen.state import UiState
from tutor.study.search import matching_steps


class CourseMap:
    def __init__(self, ui: UiState) -> None:
        self.study, self.writer = ui.study, ui.writer
        self.unfolded = {self.study.step.lesson_id}
        self.lessons = self.study.course.readable_lessons()
        self.sheet = Sheet(
            self.study.course.title,
            self._items,
            self.study.open,
            chosen=self.study.step.id,
            extra_keys={"right": self._unfold, "left": self._fold},
            extra_help=(("→ ←", "show or hide steps"),),
        )

    def _unfold(self, chosen: str) -> None:
        self.unfolded.add(chosen)

    def _fold(self, chosen: str) -> None:
        self.sheet.chosen = chosen.partition("/")[0]
        self.unfolded.discard(self.sheet.chosen)

    def _items(self, search: str, width: int) -> list[Item]:
        width = min(width, WIDEST)
        return list(self._matches(search, width) if search else self._outline(width))

    def _outline(self, width: int) -> Iterator[Item]:
        units = {lesson_id: unit for unit in self.study.course.units for lesson_id in unit.lessons}
        last_unit = None
        for number, (lesson_id, lesson) in enumerate(self.lessons.items(), 1):
            if (unit := units.get(lesson_id)) and unit is not last_unit:
                members = (self.lessons.get(member) for member in unit.lessons)
                steps = [step for member in members if member for step in member.steps]
                title = (
                    self.writer.span(unit.name, "heading"),
                    self.writer.span(f" · {unit.minutes} min" * bool(unit.minutes), "muted"),
                )
                yield Item([()] * (number > 1) + [self._row(title, steps, width)])
            last_unit = unit
            if lesson is None:
                yield Item([(self.writer.span(f"{number:3}  {lesson_id}: this lesson has a fault", "bad"),)], lesson_id)
                continue
            yield Item([self._row((self.writer.span(f"{number:3}  {lesson.title}"),), lesson.steps, width)], lesson_id)
            if lesson_id in self.unfolded:
                yield from (self._step(step, step.title, width, indent=5) for step in lesson.steps)
        yield Item([()])
        yield Item([(self.writer.span("     The lab: free play with every experiment"),)], LAB)

    def _matches(self, search: str, width: int) -> Iterator[Item]:
        for lesson, step in matching_steps(self.study.course, search):
            yield self._step(step, f"{lesson.title} · {step.title}", width, indent=0)

    def _step(self, step: Step, title: str, width: int, indent: int) -> Item:
        done, total = self.study.quiz.tally([step])
        is_finished = self.study.progress.visited(step.id) and done == total
        mark = ("▸ ", "accent") if step.id == self.study.step.id else ("✓ ", "good") if is_finished else ("· ", "muted")
        left = (" " * indent, ""), self.writer.span(*mark), self.writer.span(title)
        return Item([spread(left, ((f"{done}/{total} " if total else "", "muted"),), width)], step.id)

    def _row(self, title: Line, steps: Sequence[Step], width: int) -> Line:
        """The bar counts steps visited and questions done; the figures count questions."""
        done, total = self.study.quiz.tally(steps)
        visited = sum(self.study.progress.visited(step.id) for step in steps)
        bar = self.writer.bar((done + visited) / max(1, total + len(steps)), 10, "good")
        return spread(title, (*bar, ((f"{done}/{total} " if total else "").rjust(8), "muted")), width)
