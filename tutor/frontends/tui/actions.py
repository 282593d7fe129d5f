"""What each command of the table does on the screen."""

from collections.abc import Callable
from functools import partial

from tutor.core.errors import TutorError
from tutor.core.knobs import Dial
from tutor.core.points_knob import PointsKnob
from tutor.course.course import LAB
from tutor.frontends.tui import points
from tutor.frontends.tui.player import start_playing
from tutor.frontends.tui.turning_pages import flip, next_page, previous_page, read_on
from tutor.render.screen.palette import THEMES
from tutor.render.screen.state import CodeRequest, InputLine, OverlayName, UiState
from tutor.render.screen.writer import LineWriter
from tutor.study.commands import Command, main_knob
from tutor.study.committing import commit_if_meant
from tutor.study.onward import question_in_reach
from tutor.study.practice.plan import PracticeRequest
from tutor.study.sharing import open_shared


def perform(ui: UiState, command: Command) -> None:
    """Carry out a command that has a key."""
    if command.turns:
        knob, by = command.turns
        ui.knob = main_knob(ui.study, knob)
        turn(ui, by)
    elif command.run:
        command.run(ui.study)
    else:
        HANDLERS[command.name](ui)


def turn(ui: UiState, by: int, is_coarse: bool = False) -> None:
    """Turn the chosen knob. The edits are turned by moving a point."""
    if isinstance(ui.study.panel.knobs[ui.knob], PointsKnob):
        points.take_point(ui)
    else:
        ui.study.turn(ui.knob, by, is_coarse)


def choose_knob(ui: UiState, by: int) -> None:
    """Choose the next knob (by = 1) or the one before."""
    names = [knob.name for knob in ui.study.knobs]
    ui.knob = names[(names.index(ui.knob) + by) % len(names)]


def type_value(ui: UiState) -> None:
    """Ask for the chosen knob's value: on a line for a dial, and otherwise in a menu."""
    knob = ui.study.panel.knobs[ui.knob]
    if isinstance(knob, Dial):
        ui.input_line = InputLine(f"{knob.title} ({knob.span})", lambda typed: ui.study.set({knob.name: typed}))
    elif isinstance(knob, PointsKnob):
        points.type_edits(ui)
    else:
        open_overlay(ui, "choices")


def answer(ui: UiState) -> None:
    """Put up a question, or commit to or run the answer to the one that is up. Otherwise, go on."""
    attempt = ui.attempt
    if ui.is_rereading:
        ui.return_to_question()
    elif attempt is None and (question := question_in_reach(ui.study)):
        ui.study.quiz.ask(question)
    elif attempt and attempt.awaits_commit:
        commit_if_meant(ui.study.quiz, attempt)
        ui.follow = "end"
    elif attempt and attempt.is_open and attempt.question.runs_code:
        ui.request = "run code"
    elif ui.study.step.id == LAB:
        ui.study.quiz.ask()  # which says that there is none: a stray enter must not lose the lab's settings
    else:
        read_on(ui)


def hint(ui: UiState) -> None:
    """Show the next hint, or offer the solution."""
    ui.study.quiz.hint()
    ui.catch_up()
    ui.return_to_question()
    if ui.attempt and ui.attempt.is_open:
        ui.follow = "end"


def edit(ui: UiState, request: CodeRequest) -> None:
    """Ask the app to open the step's code in an editor."""
    ui.study.quiz.ask_for_code()
    ui.request = request


def zoom(ui: UiState) -> None:
    """Zoom the panel, then the text, then neither."""
    match ui.zoom:
        case "":
            ui.zoom = "panel"
        case "panel":
            ui.zoom = "text"
        case "text":
            ui.zoom = ""


def next_theme(ui: UiState) -> None:
    """Change to the next theme, and remember it."""
    names = list(THEMES)
    ui.theme = names[(names.index(ui.theme) + 1) % len(names)]
    ui.study.progress.prefer("theme", ui.theme)
    ui.notice = f"Theme: {ui.theme}."


def swap_curves(ui: UiState) -> None:
    """Swap braille and block curves, and remember which."""
    if ui.writer.is_ascii:
        raise TutorError("the charts are in ASCII", "start the tutor in a UTF-8 locale, without --ascii")
    ui.writer = LineWriter("blocks" if ui.writer.glyphs == "braille" else "braille")
    ui.study.progress.prefer("glyphs", ui.writer.glyphs)


def open_overlay(ui: UiState, name: OverlayName) -> None:
    """Ask the app to lay a page or a menu over the lesson."""
    ui.request = name


def ask_for_shared_line(ui: UiState) -> None:
    """Ask for a line that reopens someone's screen."""
    ui.input_line = InputLine("open", partial(open_shared, ui.study))


def quit_tutor(ui: UiState) -> None:
    """Ask the app to end."""
    ui.keep_draft()
    ui.request = "quit"


HANDLERS: dict[str, Callable[[UiState], None]] = {
    "previous-knob": partial(choose_knob, by=-1),
    "next-knob": partial(choose_knob, by=1),
    "lower": partial(turn, by=-1),
    "raise": partial(turn, by=1),
    "lower-more": partial(turn, by=-1, is_coarse=True),
    "raise-more": partial(turn, by=1, is_coarse=True),
    "set": type_value,
    "along": lambda ui: ui.study.live.draw_along(),
    "play": start_playing,
    "point-mode": points.take_point,
    "on": read_on,
    "next-page": next_page,
    "previous-page": previous_page,
    "flip": flip,
    "map": partial(open_overlay, name="map"),
    "answer": answer,
    "text": lambda ui: ui.study.back_to_text(),
    "hint": hint,
    "glossary": partial(open_overlay, name="glossary"),
    "practice": lambda ui: ui.study.start_practice(),
    "exam": lambda ui: ui.study.start_practice(PracticeRequest(is_exam=True)),
    "open": ask_for_shared_line,
    "experiments": partial(open_overlay, name="experiments"),
    "numpy": partial(open_overlay, name="numpy"),
    "code": partial(edit, request="edit"),
    "editor": partial(edit, request="edit outside"),
    "zoom": zoom,
    "theme": next_theme,
    "curves": swap_curves,
    "help": partial(open_overlay, name="help"),
    "quit": quit_tutor,
}
