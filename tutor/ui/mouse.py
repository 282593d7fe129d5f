"""The mouse. A span's style can name a target, such as `@track:n`, so a frame is its own hit map."""

from dataclasses import dataclass

from rich.cells import cell_len

from tutor.course.questions import Choice
from tutor.knobs import Dial
from tutor.text import Line
from tutor.ui import actions
from tutor.ui.desk import Desk
from tutor.ui.keyboard import press, reporting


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


def click(desk: Desk, target: Target, x: int) -> None:
    question = desk.card and desk.card.question
    if target.kind == "key":
        press(desk, " " if target.name == "space" else target.name)
    elif target.kind == "option" and isinstance(question, Choice) and not desk.prompt:
        press(desk, target.name)
        if not question.several:
            press(desk, "enter")
    elif target.kind == "pick" and desk.sheet:
        desk.sheet.chosen = bytes.fromhex(target.name).decode()
        press(desk, " " if " " in desk.sheet.extra_keys else "enter")
    elif not desk.study.quiz.is_answering and not desk.prompt:
        with reporting(desk):
            _work_panel(desk, target, x)


def drag(desk: Desk, target: Target, x: int) -> None:
    if target.kind == "track":
        click(desk, target, x)


def wheel(desk: Desk, by: int) -> None:
    if desk.sheet:
        press(desk, "down" if by > 0 else "up")
    else:
        actions.scroll(by, 0, desk)


def _work_panel(desk: Desk, target: Target, x: int) -> None:
    study = desk.study
    if target.kind == "question":
        study.quiz.ask(study.step.questions[int(target.name)])
    elif knob := study.step.panel.knobs.get(target.name):
        desk.knob = knob.name
        if target.kind == "track" and isinstance(knob, Dial):
            study.set({knob.name: knob.at_position((x - target.left) / max(1, target.width - 1))})
        elif target.kind in ("up", "down"):
            study.turn(knob.name, 1 if target.kind == "up" else -1)
        elif not isinstance(knob, Dial):
            actions.type_value(desk)
