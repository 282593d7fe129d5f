"""What each command of the table does on the screen."""

from collections.abc import Callable
from functools import partial

from tutor.core.errors import TutorError
from tutor.core.knobs import Dial
from tutor.render.screen.frame import text_scroll
from tutor.render.screen.palette import THEMES
from tutor.render.screen.state import CodeRequest, InputLine, OverlayName, UiState
from tutor.render.screen.writer import LineWriter
from tutor.study.commands import Command, main_knob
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


def turn(ui: UiState, by: int) -> None:
    """Turn the chosen knob."""
    ui.study.turn(ui.knob, by)


def choose_knob(ui: UiState, by: int) -> None:
    """Choose the next knob (by = 1) or the one before."""
    names = [knob.name for knob in ui.study.knobs]
    ui.knob = names[(names.index(ui.knob) + by) % len(names)]


def type_value(ui: UiState) -> None:
    """Ask for the chosen knob's value: on a line for a dial, and otherwise in a menu."""
    knob = ui.study.panel.knobs[ui.knob]
    if isinstance(knob, Dial):
        ui.input_line = InputLine(f"{knob.name} ({knob.span})", lambda typed: ui.study.set({knob.name: typed}))
    else:
        open_overlay(ui, "choices")


def scroll(ui: UiState, lines: int = 0, pages: int = 0) -> None:
    """Scroll the text from where it is now drawn."""
    now = text_scroll(ui)
    ui.scroll = min(max(now.top + lines + pages * now.page, 0), now.limit)
    ui.follow = ""


def read_on(ui: UiState) -> None:
    """Go to the next page of the text, or else the next open question, or else the next step."""
    now = text_scroll(ui)
    if now.top < now.limit:
        scroll(ui, pages=1)
    elif ui.study.review:
        ui.study.ask_next(open_only=True)
    elif not (ui.attempt and ui.study.ask_next(open_only=True)):
        ui.study.move(1)


def answer(ui: UiState) -> None:
    """Put up a question, run the code of the one that is up, or go on from it."""
    if ui.attempt is None:
        ui.study.quiz.ask()
    elif ui.attempt.is_open and ui.attempt.question.runs_code:
        ui.request = "run code"
    else:
        ui.study.ask_next(open_only=True)


def hint(ui: UiState) -> None:
    """Show the next hint, or offer the solution."""
    ui.study.quiz.hint()
    ui.catch_up()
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
    if ui.writer.glyphs == "ascii":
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
    "set": type_value,
    "on": read_on,
    "scroll-down": partial(scroll, lines=1),
    "scroll-up": partial(scroll, lines=-1),
    "page-down": partial(scroll, pages=1),
    "page-up": partial(scroll, pages=-1),
    "map": partial(open_overlay, name="map"),
    "answer": answer,
    "text": lambda ui: ui.study.back_to_text(),
    "hint": hint,
    "glossary": partial(open_overlay, name="glossary"),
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
