"""The rule under the text: the step's questions, each a click away, and which page of how many this is."""

from tutor.core.text import Line, restyled, width_of
from tutor.course.questions import Question
from tutor.render.screen.panes.question import click_target, status_mark
from tutor.render.screen.panes.reading import TextPane
from tutor.render.screen.state import UiState

_END = "──"


def page_rule(ui: UiState, pane: TextPane, width: int) -> Line:
    """Draw the rule, leaving out the questions' labels, and then their marks, where they don't fit."""
    end = ui.writer.span(_END, "muted")
    number = _page_number(ui, pane)
    room = width - 2 * len(_END) - width_of(number)
    for is_labelled in (True, False):
        marks = tuple(span for question in ui.study.step.questions for span in _mark(ui, question, is_labelled))
        if width_of(marks) < room:
            break
    else:
        marks = ()
    return (end, *marks, ui.writer.span("─" * (room - width_of(marks)), "muted"), *number, end)


def _page_number(ui: UiState, pane: TextPane) -> Line:
    if pane.pages == 1:
        return ()
    writer = ui.writer
    back = writer.span(" ▴", "accent @key:pageup") if pane.page else (" ", "")
    onward = writer.span("▾ ", "accent @key:pagedown") if pane.page + 1 < pane.pages else (" ", "")
    return back, (f" page {pane.page + 1}/{pane.pages} ", "muted"), onward


def _mark(ui: UiState, question: Question, is_labelled: bool) -> Line:
    mark, style = status_mark(ui, question)
    is_up = ui.attempt is not None and ui.attempt.question is question
    label = (f" {question.label} " if is_labelled else " ", "strong" if is_up else "muted")
    return restyled((ui.writer.span(f" {mark}", style), label), click_target(ui, question))
