"""The course map, drawn from the presenter's outline."""

from collections.abc import Iterator

from tutor.core.text import Line, counted, padded, width_of
from tutor.course.course import LAB
from tutor.frontends.tui.overlays.picker import Picker
from tutor.frontends.tui.overlays.reading_ahead import in_spare_time, is_all_read, sound_lessons
from tutor.frontends.tui.overlays.row_list import ListRow
from tutor.frontends.tui.overlays.scrolling import distance_of
from tutor.progress.mastery import MasterySummary
from tutor.render.screen.panes.footer import FooterItem
from tutor.render.screen.state import UiState
from tutor.study.practice.plan import PracticeRequest
from tutor.study.presenter.outline import OutlineLesson, OutlineStep, OutlineUnit, WorkDone, outline, search_outline

FOLD_COLUMNS = 3  # a click this near the left of a lesson shows or hides its steps
BAR_WIDTH = 10
COUNT_WIDTH = 8
STEP_INDENT = 6
# The rows that lead elsewhere than to a step, by the word that a search finds each by. No lesson's id has a colon.
PRACTICE = ":practice"
EXAM = ":exam"
NOTES = ":notes"


class CourseMap(Picker):
    """Units, lessons and the steps of those that are unfolded; or, while something is typed, the steps that match."""

    def __init__(self, ui: UiState) -> None:
        study = ui.study
        study.require_no_exam()
        super().__init__(ui, study.course.title, present=study.step.id, placeholder="words, or a lesson's number")
        self._unfolded = {study.step.lesson_id}
        self._awaits_lessons = False  # a search is typed, and has no matches until every lesson is read

    def footer_items(self) -> list[FooterItem]:
        if self.search.text:
            return super().footer_items()
        return [*super().footer_items(), FooterItem("→ ←", "show or hide steps")]

    def begin(self) -> None:
        super().begin()
        if not is_all_read(self.ui.study.course):
            in_spare_time(self, self._fill_in())

    def press(self, key: str) -> None:
        if self._awaits_lessons and (key == "enter" or distance_of(key, self.row_list.size.height)):
            self.ui.study.course.lessons()  # choosing needs the matches, so the rest is read now
            self.show_matches()
        if key == "right" and not self.search.text:
            self._unfold()
        elif key == "left" and not self.search.text:
            self._fold()
        else:
            super().press(key)

    def click_highlighted(self, column: int) -> None:
        value = self.row_list.value
        if column >= FOLD_COLUMNS or value not in self.ui.study.course.files:
            self.pick_highlighted()
        elif value in self._unfolded:
            self._fold()
        else:
            self._unfold()

    def pick(self, value: str) -> None:
        study = self.ui.study
        if value == NOTES:
            self.ui.request = "notes"
        elif value in (PRACTICE, EXAM):
            study.start_practice(PracticeRequest(is_exam=value == EXAM))
        else:
            study.open(value)

    def rows(self) -> list[ListRow]:
        self._awaits_lessons = bool(self.search.text) and not is_all_read(self.ui.study.course)
        if self._awaits_lessons:
            return [_row((self.ui.writer.span("Searching the lessons…", "muted"),))]
        if self.search.text:
            word = self.search.text.strip().casefold()
            places = [row for row in self._other_places(due=0) if row.value in (word, f":{word}")]
            return [*places, *map(self._match, search_outline(self.ui.study, self.search.text))]
        units = outline(self.ui.study, as_far_as_read=True)
        due = sum(lesson.mastery.due for unit in units for lesson in unit.lessons)
        return [*(row for unit in units for row in self._unit(unit)), *self._other_places(due)]

    def _fill_in(self) -> Iterator[object]:
        """Read the other lessons, and then show their titles and progress."""
        study = self.ui.study
        for lesson in sound_lessons(study.course):
            yield study.mastery.summary(lesson.questions)
        if self._awaits_lessons:
            self.show_matches()
        else:
            self.update_rows(self.row_list.value)

    def _other_places(self, due: int) -> Iterator[ListRow]:
        span = self.ui.writer.span
        for value, title, meaning in (
            (PRACTICE, "Practice", f"{counted(due, 'question')} due" if due else "revise, in fresh variants"),
            (EXAM, "A test", "mixed questions, with the solutions at the end"),
            (NOTES, "Your notes", "points, formulas, terms and your answers"),
            (LAB, "The lab", "free play with every experiment"),
        ):
            mark = span("● " if self.ui.study.step.id == value else "  ", "accent")
            yield _row((mark, span(title, "heading"), span(f": {meaning}")), value=value)

    def _unfold(self) -> None:
        """Show the highlighted lesson's steps, and scroll to as many of them as there is room for."""
        course = self.ui.study.course
        lesson_id = self.row_list.value
        if lesson_id is None or lesson_id not in course.files:
            return
        steps = course.lesson(lesson_id).steps
        self._unfolded.add(lesson_id)
        self.update_rows(lesson_id)
        self.row_list.scroll_to_row((self.row_list.highlighted or 0) + len(steps))
        self.row_list.scroll_to_highlight()

    def _fold(self) -> None:
        lesson_id = (self.row_list.value or "").partition("/")[0]
        self._unfolded.discard(lesson_id)
        self.update_rows(lesson_id)

    def _unit(self, unit: OutlineUnit) -> Iterator[ListRow]:
        span = self.ui.writer.span
        if unit.title:
            length = f" · {unit.minutes} min" if unit.minutes else ""
            is_counted = all(lesson.is_read for lesson in unit.lessons)
            progress = self._progress(unit.work) if is_counted else ()
            yield _row((span(unit.title, "heading"), span(length, "muted")), progress)
        for lesson in unit.lessons:
            yield from self._lesson(lesson)
        yield _row(())

    def _lesson(self, lesson: OutlineLesson) -> Iterator[ListRow]:
        span = self.ui.writer.span
        is_unfolded = lesson.id in self._unfolded
        lead = span(f"{'▾' if is_unfolded else '▸'}{lesson.number:3}  ", "muted")
        if not lesson.steps:
            yield _row((lead, span(lesson.title, "bad" if lesson.is_read else "muted")), value=lesson.id)
            return
        title = span(lesson.title, "strong" if lesson.is_here else "")
        yield _row((lead, title), (*_mastery(lesson.mastery), *self._progress(lesson.work)), lesson.id)
        if is_unfolded:
            for step in lesson.steps:
                yield _row((span(" " * STEP_INDENT), *self._step_title(step)), _count(step.work), step.id)

    def _match(self, step: OutlineStep) -> ListRow:
        span = self.ui.writer.span
        title = (span(f"{step.number:>5} ", "muted"), *self._step_title(step), span(f" · {step.lesson_title}", "muted"))
        return _row(title, _count(step.work), step.id)

    def _step_title(self, step: OutlineStep) -> Line:
        span = self.ui.writer.span
        if step.is_here:
            return span("● ", "accent"), span(step.title, "strong")
        if step.work.share == 1:
            return span("✓ ", "good"), span(step.title)
        return span("· ", "muted"), span(step.title)

    def _progress(self, work: WorkDone) -> Line:
        return (*self.ui.writer.bar(work.share, BAR_WIDTH, "good"), *_count(work))


def _mastery(mastery: MasterySummary) -> Line:
    due = f"{mastery.due} due  " if mastery.due else ""
    score = f"mastery {mastery.percentage:>4}  " if mastery.percentage else ""
    return (due, "hint"), (score, "muted")


def _count(work: WorkDone) -> Line:
    count = f"{work.answered}/{work.questions}" if work.questions else ""
    return ((count.rjust(COUNT_WIDTH), "muted"),)


def _row(left: Line, right: Line = (), value: str | None = None) -> ListRow:
    """Make a row of one line, whose left part is cut if both don't fit."""
    return ListRow(lambda width: [(*padded(left, width - width_of(right) - 1), (" ", ""), *right)], value)
