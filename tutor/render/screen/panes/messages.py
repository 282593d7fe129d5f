"""The rows above the footer: the coach, or a notice or a typed line in its place, and then any lasting status."""

from tutor.core.text import Line
from tutor.core.view import View
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import blank_lines
from tutor.study.presenter.panel import coach_line, status_lines
from tutor.study.presenter.questions import SOLUTION_OFFER

MOST_NOTICE_ROWS = 4
MOST_COACH_ROWS = 3


def messages(ui: UiState, view: View, width: int) -> list[Line]:
    """Draw the coach's row, and a row for each status line."""
    rows = [*_coach(ui, view, width), *status_rows(ui, width)]
    return [*rows, *blank_lines(ui.message_rows)][: ui.message_rows] if ui.drag else rows


def notice_rows(ui: UiState, width: int) -> list[Line]:
    """Draw the notice, if there is one."""
    return ui.writer.literal(ui.notice, width, "warn")[:MOST_NOTICE_ROWS] if ui.notice else []


def status_rows(ui: UiState, width: int) -> list[Line]:
    """Draw a row for each status line."""
    return [ui.writer.literal(text, width, tone)[0] for tone, text in status_lines(ui.study)]


def _coach(ui: UiState, view: View, width: int) -> list[Line]:
    writer = ui.writer
    notice = notice_rows(ui, width)
    if ui.input_line:
        return [*notice, writer.typing(ui.input_line.label, ui.input_line.entry, width)]
    if ui.study.quiz.is_offering_solution:
        return [*notice, writer.typing(f"{SOLUTION_OFFER} y/n", ui.offer_reply, width)]
    if notice:
        return notice
    if view.done < 1:
        return [(("Working ", "muted"), *writer.bar(view.done, 20), (f" {int(view.done * 100)}%", "muted"))]
    style = "hint" if view.hidden and not view.refusal else "emph"
    return writer.literal(coach_line(ui.study, view), width, style)[:MOST_COACH_ROWS] or [()]
