"""The mouse. A span's style can name a target, such as `@track:n`, so a frame is its own hit map."""

from dataclasses import dataclass

from rich.cells import cell_len

from tutor.core.knobs import Dial
from tutor.core.text import Line
from tutor.course.questions import Choice
from tutor.frontends.tui import actions
from tutor.frontends.tui.keyboard import press, reporting
from tutor.render.screen.state import UiState


@dataclass(frozen=True)
class Target:
    kind: str
    name: str
    left: int
    width: int


def target_at(line: Line, x: int) -> Target | None:
    cells = [
        next((role[1:] for role in style.split() if role[0] == "@"), "")
        for text, style in line
        for _ in range(cell_len(text))
    ]
    if not 0 <= x < len(cells) or not cells[x]:
        return None
    kind, _, name = cells[x].partition(":")
    return Target(kind, name, cells.index(cells[x]), cells.count(cells[x]))


def click(ui: UiState, target: Target, x: int) -> None:
    question = ui.attempt and ui.attempt.question
    if target.kind == "key":
        press(ui, " " if target.name == "space" else target.name)
    elif target.kind == "option" and isinstance(question, Choice) and not ui.prompt:
        press(ui, target.name)
        if not question.several:
            press(ui, "enter")
    elif target.kind == "pick" and ui.sheet:
        ui.sheet.chosen = bytes.fromhex(target.name).decode()
        press(ui, " " if " " in ui.sheet.extra_keys else "enter")
    elif not ui.study.quiz.is_answering and not ui.prompt:
        with reporting(ui):
            _work_panel(ui, target, x)


def drag(ui: UiState, target: Target, x: int) -> None:
    if target.kind == "track":
        click(ui, target, x)


def wheel(ui: UiState, by: int) -> None:
    if ui.sheet:
        press(ui, "down" if by > 0 else "up")
    else:
        actions.scroll(by, 0, ui)


def _work_panel(ui: UiState, target: Target, x: int) -> None:
    study = ui.study
    if target.kind == "question":
        study.quiz.ask(study.step.questions[int(target.name)])
    elif knob := study.panel.knobs.get(target.name):
        ui.knob = knob.name
        if target.kind == "track" and isinstance(knob, Dial):
            study.set({knob.name: knob.at_position((x - target.left) / max(1, target.width - 1))})
        elif target.kind in ("up", "down"):
            study.turn(knob.name, 1 if target.kind == "up" else -1)
        elif not isinstance(knob, Dial):
            actions.type_value(ui)
