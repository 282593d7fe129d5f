"""The top row: where the learner is, and how far through the course."""

from tutor.core.text import Line, padded, spread, width_of
from tutor.course.course import LAB
from tutor.render.screen.state import UiState


def header(ui: UiState, width: int) -> Line:
    """Draw the header, leaving out the progress bar or the lesson's title where both don't fit."""
    writer = ui.writer
    step = ui.study.step
    step_title: Line = (writer.span(step.title, "strong"),)
    lesson_title = "Lab" if step.id == LAB else ui.study.course.lesson(step.lesson_id).title
    titles: Line = (writer.span(lesson_title, "heading"), writer.span(" · ", "muted"), *step_title)
    if step.id == LAB:
        return titles
    place, share = _place(ui)
    progress = (*place, ("  ", ""), *writer.bar(share, 10), (f" {int(share * 100):2}%", "muted"))
    for left, right in ((titles, progress), (titles, place), (step_title, progress)):
        if width_of(left) + 2 + width_of(right) <= width:
            return spread(left, right, width)
    return spread(padded(step_title, width - width_of(place) - 1), place, width)


def _place(ui: UiState) -> tuple[Line, float]:
    """Give the number of the step or of the review's question, and how much of the whole that is."""
    if review := ui.study.review:
        count = len(review.questions)
        return ((f"review {review.number}/{count}", "hint"),), review.number / count
    course = ui.study.course
    lesson = course.lesson(ui.study.step.lesson_id)
    number = lesson.steps.index(ui.study.step) + 1
    share = (list(course.files).index(lesson.id) + number / len(lesson.steps)) / len(course.files)
    return ((f"step {number}/{len(lesson.steps)}", "muted"),), share
