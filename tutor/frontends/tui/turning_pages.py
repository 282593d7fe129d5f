"""Moving through a step's pages, and between them and the question that is up."""

from tutor.render.screen.frame import present_room
from tutor.render.screen.panes.reading import text_pane
from tutor.render.screen.state import UiState
from tutor.render.screen.step_pages import StepPage, present_page, step_pages
from tutor.study.onward import go_on


def read_on(ui: UiState) -> None:
    """Go to the next page, or else to the next open question, part or step."""
    if _turn_forward(ui):
        return
    attempt = ui.attempt
    if attempt and attempt.is_unasked and not _present_text(ui).ends_part:
        ui.study.back_to_text()  # a goal that was met in passing broke into the reading
    else:
        go_on(ui.study)


def next_page(ui: UiState) -> None:
    """Go to the next page. That never leaves the step, or passes a question that the page after it would spoil."""
    if _turn_forward(ui) or ui.attempt:
        return
    if ui.study.part + 1 < len(ui.study.step.parts):
        go_on(ui.study)


def previous_page(ui: UiState) -> None:
    """Go to the page before. Before a question's first comes the text."""
    room = present_room(ui)
    pane = text_pane(ui, room)
    if pane.shows_question and pane.page:
        _turn_question(ui, pane.page - 1)
    elif pane.shows_question:
        ui.is_rereading = pane.hides_text
    elif pane.page:
        _turn_text(ui, step_pages(ui, room)[pane.page - 1])


def turn_page(ui: UiState, by: int) -> None:
    """Go to the next page (by = 1) or the one before."""
    if by > 0:
        next_page(ui)
    else:
        previous_page(ui)


def flip(ui: UiState) -> None:
    """Swap the question that is up for the text, or back. With none up, there is nothing to swap."""
    if ui.is_rereading:
        ui.return_to_question()
    else:
        ui.is_rereading = ui.attempt is not None


def _turn_forward(ui: UiState) -> bool:
    """Turn to the next page that comes before any stop, and say whether there was one."""
    room = present_room(ui)
    pane = text_pane(ui, room)
    attempt = ui.attempt
    if pane.shows_question:
        if not pane.ends_part:
            _turn_question(ui, pane.page + 1)
        return not pane.ends_part
    is_before_question = attempt is not None and ui.study.part < ui.question_part
    if pane.page + 1 < pane.pages and (is_before_question or not pane.ends_part):
        _turn_text(ui, step_pages(ui, room)[pane.page + 1])
    elif attempt:
        ui.return_to_question()
    else:
        return False
    return True


def _present_text(ui: UiState) -> StepPage:
    pages = step_pages(ui, present_room(ui))
    return pages[present_page(ui, pages)]


def _turn_text(ui: UiState, page: StepPage) -> None:
    ui.turn_to(page.part, page.page.start)
    ui.show_text()


def _turn_question(ui: UiState, page: int) -> None:
    ui.question_page = page
    ui.follow = ""
    ui.show_text()
