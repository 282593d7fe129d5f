"""What the keys do while reading. Help is made from the same table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tutor.errors import TutorError
from tutor.knobs import Dial
from tutor.study.review import END_OF_REVIEW
from tutor.study.sharing import open_shared
from tutor.ui import sheets
from tutor.ui.course_map import CourseMap
from tutor.ui.desk import Desk, Prompt, Request
from tutor.ui.frame import compose
from tutor.ui.palette import THEMES
from tutor.ui.pen import Pen
from tutor.ui.sheet import Sheet

Action = Callable[[Desk], object]


@dataclass(frozen=True)
class Keys:
    label: str
    meaning: str
    actions: dict[str, Action]


def turn(name: str | None, by: int, desk: Desk) -> None:
    desk.knob = name or desk.knob
    desk.study.turn(desk.knob, by)


def choose_knob(by: int, desk: Desk) -> None:
    names = [knob.name for knob in desk.study.knobs]
    desk.knob = names[(names.index(desk.knob) + by) % len(names)]


def type_value(desk: Desk) -> None:
    knob = desk.study.step.panel.knobs[desk.knob]
    if isinstance(knob, Dial):
        label = f"{knob.name} ({knob.span})"
        desk.prompt = Prompt(label, lambda typed: desk.study.set({knob.name: typed}))
    else:
        desk.sheet = sheets.knob_menu(desk, knob)


def scroll(lines: int, pages: int, desk: Desk) -> None:
    desk.scroll = max(0, desk.scroll + lines + pages * desk.page)


def read_on(desk: Desk) -> None:
    compose(desk)  # keys can outrun frames, and only a frame knows where the text ends
    if desk.scroll < desk.scroll_limit:
        scroll(0, 1, desk)
    elif desk.study.review:
        next_question(True, desk)
    elif not (desk.card and desk.study.quiz.ask_next(open_only=True)):
        move(1, desk)


def move(by: int, desk: Desk) -> None:
    desk.study.move(by)


def next_question(open_only: bool, desk: Desk) -> None:
    was_reviewing = desk.study.review is not None
    if not desk.study.ask_next(open_only) and was_reviewing:
        desk.notice = END_OF_REVIEW


def enter(desk: Desk) -> None:
    if desk.card is None:
        desk.study.quiz.ask()
    elif desk.card.is_open and desk.card.question.runs_code:
        desk.request = "run code"
    else:
        next_question(True, desk)


def leave(desk: Desk) -> None:
    desk.study.back_to_text()


def hint(desk: Desk) -> None:
    desk.study.quiz.hint()
    desk.follow = "end" if desk.card and desk.card.is_open else ""


def edit(request: Request, desk: Desk) -> None:
    desk.study.quiz.ask_for_code()
    desk.request = request


def reload(desk: Desk) -> None:
    desk.notice = str(desk.study.reload() or "Reloaded.")


def zoom(desk: Desk) -> None:
    desk.zoom = "panel" if not desk.zoom else "text" if desk.zoom == "panel" else ""


def next_theme(desk: Desk) -> None:
    names = list(THEMES)
    desk.theme = names[(names.index(desk.theme) + 1) % len(names)]
    desk.study.progress.prefer("theme", desk.theme)
    desk.notice = f"Theme: {desk.theme}."


def swap_markers(desk: Desk) -> None:
    if desk.pen.glyphs == "ascii":
        raise TutorError("the charts are in ASCII", "start the tutor in a UTF-8 locale, without --ascii")
    desk.pen = Pen("blocks" if desk.pen.glyphs == "braille" else "braille")
    desk.study.progress.prefer("glyphs", desk.pen.glyphs)


def lay(sheet: Callable[[Desk], Sheet], desk: Desk) -> None:
    desk.sheet = sheet(desk)


def ask_for_line(desk: Desk) -> None:
    desk.prompt = Prompt("open", partial(open_shared, desk.study))


def quit_tutor(desk: Desk) -> None:
    desk.request = "quit"


def _help(desk: Desk) -> Sheet:
    return sheets.help_sheet(desk, [(keys.label, keys.meaning) for keys in KEYS])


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
         {"r": lambda desk: desk.study.resample(), "0": lambda desk: desk.study.restore()}),
    Keys("space  j k", "read on, then go to the next step; scroll",
         {" ": read_on, "j": partial(scroll, 1, 0), "k": partial(scroll, -1, 0),
          "pagedown": partial(scroll, 0, 1), "pageup": partial(scroll, 0, -1)}),
    Keys("] [  m", "next and previous step; the course map",
         {"]": partial(move, 1), "[": partial(move, -1), "m": partial(lay, lambda desk: CourseMap(desk).sheet)}),
    Keys("enter  tab  esc", "answer; go to the next question; go back to the text",
         {"enter": enter, "tab": partial(next_question, False), "escape": leave}),
    Keys("h", "a hint and, after the last one, the solution", {"h": hint}),
    Keys("g  v  o", "the glossary; review what you missed; open a shared line",
         {"g": partial(lay, sheets.glossary_sheet), "v": lambda desk: desk.study.start_review(), "o": ask_for_line}),
    Keys("x  u", "choose an experiment for the lab; unseal the test set",
         {"x": partial(lay, sheets.experiment_menu), "u": lambda desk: desk.study.unseal()}),
    Keys("c  e  E", "this panel in numpy; edit your code here; edit it in $EDITOR",
         {"c": partial(lay, sheets.recipe_sheet), "e": partial(edit, "edit"), "E": partial(edit, "edit outside")}),
    Keys("z  t  b", "zoom the panel or the text; theme; braille or block curves",
         {"z": zoom, "t": next_theme, "b": swap_markers}),
    Keys("L  ?  q", "reload the lesson; help; quit", {"L": reload, "?": partial(lay, _help), "q": quit_tutor}),
)
# fmt: on
ACTIONS = {key: action for keys in KEYS for key, action in keys.actions.items()}
