"""The course map, drawn from the presenter's outline."""

from collections.abc import Iterator

from tutor.core.text import Line, spread
from tutor.course.course import LAB
from tutor.render.screen.sheet import WIDEST, Sheet, SheetItem
from tutor.render.screen.state import UiState
from tutor.study.presenter.outline import OutlineLesson, OutlineStep, WorkDone, outline, search_outline


class CourseMap:
    def __init__(self, ui: UiState) -> None:
        self.study = ui.study
        self.writer = ui.writer
        self.units = outline(ui.study)
        self.unfolded = {self.study.step.lesson_id}
        self.sheet = Sheet(
            self.study.course.title,
            self._items,
            self.study.open,
            chosen=self.study.step.id,
            extra_keys={"right": self.unfolded.add, "left": self._fold},
            extra_help=(("→ ←", "show or hide steps"),),
        )

    def _fold(self, chosen: str) -> None:
        self.sheet.chosen = chosen.partition("/")[0]
        self.unfolded.discard(self.sheet.chosen)

    def _items(self, search: str, width: int) -> list[SheetItem]:
        width = min(width, WIDEST)
        if not search:
            return list(self._outline(width))
        matches = search_outline(self.study, search)
        return [self._step(step, f"{step.lesson_title} · {step.title}", width, indent=0) for step in matches]

    def _outline(self, width: int) -> Iterator[SheetItem]:
        for unit in self.units:
            if unit.title:
                length = f" · {unit.minutes} min" if unit.minutes else ""
                title = (self.writer.span(unit.title, "heading"), self.writer.span(length, "muted"))
                yield SheetItem([self._row(title, unit.work, width)])
            for lesson in unit.lessons:
                yield from self._lesson(lesson, width)
            yield SheetItem([()])
        yield SheetItem([(self.writer.span("     The lab: free play with every experiment"),)], LAB)

    def _lesson(self, lesson: OutlineLesson, width: int) -> Iterator[SheetItem]:
        title = f"{lesson.number:3}  {lesson.title}"
        if not lesson.steps:
            yield SheetItem([(self.writer.span(title, "bad"),)], lesson.id)
            return
        yield SheetItem([self._row((self.writer.span(title),), lesson.work, width)], lesson.id)
        if lesson.id in self.unfolded:
            yield from (self._step(step, step.title, width, indent=5) for step in lesson.steps)

    def _step(self, step: OutlineStep, title: str, width: int, indent: int) -> SheetItem:
        if step.is_here:
            mark = self.writer.span("▸ ", "accent")
        elif step.work.share == 1:
            mark = self.writer.span("✓ ", "good")
        else:
            mark = self.writer.span("· ", "muted")
        left = ((" " * indent, ""), mark, self.writer.span(title))
        return SheetItem([spread(left, ((_count(step.work), "muted"),), width)], step.id)

    def _row(self, title: Line, work: WorkDone, width: int) -> Line:
        return spread(title, (*self.writer.bar(work.share, 10, "good"), (_count(work).rjust(8), "muted")), width)


def _count(work: WorkDone) -> str:
    return f"{work.answered}/{work.questions} " if work.questions else ""
