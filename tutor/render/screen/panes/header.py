"""The top row: where the learner is, and how much of the course is done."""

from tutor.core.text import Line, padded, spread, width_of
from tutor.course.course import LAB
from tutor.render.screen.state import UiState
from tutor.study.presenter.work import share_done


def header(ui: UiState, width: int) -> Line:
    """Draw the header, leaving out the progress bar and then the lesson's title where they don't fit."""
    writer = ui.writer
    step = ui.study.step
    step_title: Line = (writer.span(step.title, "strong"),)
    lesson_title = "Lab" if step.id == LAB else ui.study.course.lesson(step.lesson_id).title
    titles: Line = (writer.span(lesson_title, "heading"), writer.span(" · ", "muted"), *step_title)
    if step.id == LAB:
        return titles
    place = _place(ui)
    brief = full = place
    if not ui.study.practice and (share := share_done(ui.study)) is not None:
        percent = max(1, int(share * 100)) if share else 0  # so that 0% means nothing done, and 100% all
        percentage = (f" {percent:2}%", "muted")
        brief = (*place, (" ", ""), percentage)
        full = (*place, ("  ", ""), *writer.bar(share, 10), percentage)
    for left, right in ((titles, full), (titles, brief), (step_title, full)):
        if width_of(left) + 2 + width_of(right) <= width:
            return spread(left, right, width)
    return spread(padded(step_title, width - width_of(brief) - 1), brief, width)


def _place(ui: UiState) -> Line:
    """Give the number of the step, or of the practice's question."""
    if practice := ui.study.practice:
        return ((f"{practice.name} {practice.number}/{len(practice.items)}", "hint"),)
    steps = ui.study.course.lesson(ui.study.step.lesson_id).steps
    return ((f"step {steps.index(ui.study.step) + 1}/{len(steps)}", "muted"),)
