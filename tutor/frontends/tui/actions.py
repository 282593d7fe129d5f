"""What the keys do while reading. Help is made from the same table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.core.errors import TutorError
from tutor.core.knobs import Dial
from tutor.frontends.tui import menus
from tutor.frontends.tui.course_map import CourseMap
from tutor.render.screen.frame import compose
from tutor.render.screen.palette import THEMES
from tutor.render.screen.sheet import Sheet
from tutor.render.screen.state import Prompt, Request, UiState
from tutor.render.screen.writer import LineWriter
from tutor.study.review import END_OF_REVIEW
from tutor.study.sharing import open_shared

Action = Callable[[UiState], object]


@dataclass(frozen=True)
class Keys:
    label: str
    meaning: str
    actions: dict[str, Action]


def turn(name: str | None, by: int, ui: UiState) -> None:
    ui.knob = ui.study.panel.experiment.size if name == "degree" else name or ui.knob
    ui.study.turn(ui.knob, by)


def choose_knob(by: int, ui: UiState) -> None:
    names = [knob.name for knob in ui.study.knobs]
    ui.knob = names[(names.index(ui.knob) + by) % len(names)]


def type_value(ui: UiState) -> None:
    knob = ui.study.panel.knobs[ui.knob]
    if isinstance(knob, Dial):
        label = f"{knob.name} ({knob.span})"
        ui.prompt = Prompt(label, lambda typed: ui.study.set({knob.name: typed}))
    else:
        ui.sheet = menus.knob_menu(ui, knob)


def scroll(lines: int, pages: int, ui: UiState) -> None:
    ui.scroll = max(0, ui.scroll + lines + pages * ui.page)


def read_on(ui: UiState) -> None:
    compose(ui)  # keys can outrun frames, and only a frame knows where the text ends
    if ui.scroll < ui.scroll_limit:
        scroll(0, 1, ui)
    elif ui.study.review:
        next_question(True, ui)
    elif not (ui.attempt and ui.study.quiz.ask_next(open_only=True)):
        move(1, ui)


def move(by: int, ui: UiState) -> None:
    ui.study.move(by)


def next_question(open_only: bool, ui: UiState) -> None:
    was_reviewing = ui.study.review is not None
    if not ui.study.ask_next(open_only) and was_reviewing:
        ui.notice = END_OF_REVIEW


def enter(ui: UiState) -> None:
    if ui.attempt is None:
        ui.study.quiz.ask()
    elif ui.attempt.is_open and ui.attempt.question.runs_code:
        ui.request = "run code"
    else:
        next_question(True, ui)


def leave(ui: UiState) -> None:
    ui.study.back_to_text()


def hint(ui: UiState) -> None:
    ui.study.quiz.hint()
    ui.follow = "end" if ui.attempt and ui.attempt.is_open else ""


def edit(request: Request, ui: UiState) -> None:
    ui.study.quiz.ask_for_code()
    ui.request = request


def reload(ui: UiState) -> None:
    ui.notice = str(ui.study.reload() or "Reloaded.")


def zoom(ui: UiState) -> None:
    ui.zoom = "panel" if not ui.zoom else "text" if ui.zoom == "panel" else ""


def next_theme(ui: UiState) -> None:
    names = list(THEMES)
    ui.theme = names[(names.index(ui.theme) + 1) % len(names)]
    ui.study.progress.prefer("theme", ui.theme)
    ui.notice = f"Theme: {ui.theme}."


def swap_markers(ui: UiState) -> None:
    if ui.writer.glyphs == "ascii":
        raise TutorError("the charts are in ASCII", "start the tutor in a UTF-8 locale, without --ascii")
    ui.writer = LineWriter("blocks" if ui.writer.glyphs == "braille" else "braille")
    ui.study.progress.prefer("glyphs", ui.writer.glyphs)


def lay(sheet: Callable[[UiState], Sheet], ui: UiState) -> None:
    ui.sheet = sheet(ui)


def ask_for_line(ui: UiState) -> None:
    ui.prompt = Prompt("open", partial(open_shared, ui.study))


def quit_tutor(ui: UiState) -> None:
    ui.request = "quit"


def _help(ui: UiState) -> Sheet:
    return menus.help_sheet(ui, [(keys.label, keys.meaning) for keys in KEYS])


def _pair(name: str, key: str) -> dict[str, Action]:
    return {key: partial(turn, name, 1), key.upper(): partial(turn, name, -1)}


# fmt: off
KEYS = (
    Keys("n N  s S  d D", "raise and lower n, the noise and the degree",
         _pair("n", "n") | _pair("noise", "s") | _pair("degree", "d")),
    Keys("↑ ↓  ← →  =", "choose any knob; turn it; type or pick its value",
         {"up": partial(choose_knob, -1), "down": partial(choose_knob, 1),
          "left": partial(turn, None, -1), "right": partial(turn, None, 1), "=": type_value}),
    Keys("r  0", "draw a new sample; go back to the step's settings",
         {"r": lambda ui: ui.study.resample(), "0": lambda ui: ui.study.restore()}),
    Keys("space  j k", "read on, then go to the next step; scroll",
         {" ": read_on, "j": partial(scroll, 1, 0), "k": partial(scroll, -1, 0),
          "pagedown": partial(scroll, 0, 1), "pageup": partial(scroll, 0, -1)}),
    Keys("] [  m", "next and previous step; the course map",
         {"]": partial(move, 1), "[": partial(move, -1), "m": partial(lay, lambda ui: CourseMap(ui).sheet)}),
    Keys("enter  tab  esc", "answer; go to the next question; go back to the text",
         {"enter": enter, "tab": partial(next_question, False), "escape": leave}),
    Keys("h", "a hint and, after the last one, the solution", {"h": hint}),
    Keys("g  v  o", "the glossary; review what you missed; open a shared line",
         {"g": partial(lay, menus.glossary_sheet), "v": lambda ui: ui.study.start_review(), "o": ask_for_line}),
    Keys("x  u", "choose an experiment for the lab; unseal the test set",
         {"x": partial(lay, menus.experiment_menu), "u": lambda ui: ui.study.unseal()}),
    Keys("c  e  E", "this panel in numpy; edit your code here; edit it in $EDITOR",
         {"c": partial(lay, menus.recipe_sheet), "e": partial(edit, "edit"), "E": partial(edit, "edit outside")}),
    Keys("z  t  b", "zoom the panel or the text; theme; braille or block curves",
         {"z": zoom, "t": next_theme, "b": swap_markers}),
    Keys("L  ?  q", "reload the lesson; help; quit", {"L": reload, "?": partial(lay, _help), "q": quit_tutor}),
)
# fmt: on
ACTIONS = {key: action for keys in KEYS for key, action in keys.actions.items()}
