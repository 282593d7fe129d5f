"""The mouse. A span's style can name a target, such as `@track:n`, so a frame is its own hit map."""

from dataclasses import dataclass

from rich.cells import cell_len

from tutor.core.knobs import Dial
from tutor.core.text import Line
from tutor.frontends.tui import actions, points
from tutor.frontends.tui.keyboard import press, reporting
from tutor.render.charts.plot_area import Cell
from tutor.render.screen.panes.messages import messages
from tutor.render.screen.state import UiState


@dataclass(frozen=True)
class ClickTarget:
    kind: str
    name: str
    left: int
    width: int

    @property
    def key(self) -> str:
        """The key that a target of the kind "key" stands for."""
        return " " if self.name == "space" else self.name


def target_at(line: Line, x: int) -> ClickTarget | None:
    """Find what a column of a drawn line stands for."""
    cells = [_target_of(style) for text, style in line for _ in range(cell_len(text))]
    if not 0 <= x < len(cells) or not cells[x]:
        return None
    kind, _, name = cells[x].partition(":")
    return ClickTarget(kind, name, left=cells.index(cells[x]), width=cells.count(cells[x]))


def click(ui: UiState, target: ClickTarget, x: int) -> None:
    """Handle a press of the button on a target."""
    if target.kind == "key":
        press(ui, target.key)
    elif ui.input_line:
        pass  # the line that is being typed comes first
    elif target.kind == "option" and ui.attempt:
        press(ui, target.name)
        if not ui.attempt.question.several:
            press(ui, "enter")
    elif target.kind == "question":
        with reporting(ui):
            ui.study.quiz.ask(ui.study.step.questions[int(target.name)])
            ui.return_to_question()
    else:
        with reporting(ui):
            _work_knob(ui, target, x)


def drag(ui: UiState, target: ClickTarget, x: int) -> None:
    """Handle a move with the button held, which began on a target."""
    if target.kind == "track":
        click(ui, target, x)


def press_picture(ui: UiState, cell: Cell, is_right: bool = False) -> None:
    """Handle a press of a button on no target, which may be in the picture."""
    area = points.picture_area(ui)  # as it was drawn, with any notice that is about to go
    if area and not area.is_beyond(cell):
        ui.message_rows = len(messages(ui, ui.study.view, ui.size[0] - 2))
        with reporting(ui):
            points.press_button(ui, area, cell, is_right)


def drag_in_picture(ui: UiState, cell: Cell) -> None:
    """Handle a move with the button held, which began in the picture."""
    if drag := ui.drag:
        with reporting(ui):
            drag.move(cell)


def release(ui: UiState) -> None:
    """Handle the end of a drag in the picture."""
    if ui.drag:
        with reporting(ui):
            points.release_button(ui)


def wheel(ui: UiState, by: int) -> None:
    """Turn to the next page (by = 1) or the one before."""
    press(ui, "pagedown" if by > 0 else "pageup")


def _target_of(style: str) -> str:
    return next((role.removeprefix("@") for role in style.split() if role.startswith("@")), "")


def _work_knob(ui: UiState, target: ClickTarget, x: int) -> None:
    study = ui.study
    knob = study.panel.knobs.get(target.name)
    if knob is None:
        return
    study.require_free_knobs()
    ui.knob = knob.name
    if target.kind == "track" and isinstance(knob, Dial):
        study.set({knob.name: knob.at_position((x - target.left) / max(1, target.width - 1))})
    elif target.kind in ("up", "down"):
        study.turn(knob.name, 1 if target.kind == "up" else -1)
    elif not isinstance(knob, Dial):
        actions.type_value(ui)
