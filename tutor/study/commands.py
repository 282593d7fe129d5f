"""The one table of commands. The screen's keys, the words of `--plain`, the footer and both helps are made from it.

A command with `run` is the same everywhere. Each front end has its own handler for the rest, under the command's name.
"""

from collections.abc import Callable
from dataclasses import dataclass

from tutor.core.knobs import COARSE_STEP
from tutor.study.reloading import reload
from tutor.study.study import Study

SIZE = "size"  # stands for the degree, or whichever knob sizes the present model
_KEY_LABELS = {
    " ": "space",
    "escape": "esc",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "shift+left": "shift+←",
    "shift+right": "shift+→",
    "pageup": "pgup",
    "pagedown": "pgdn",
}


@dataclass(frozen=True)
class Command:
    name: str  # a message names it as {name}, so it is also the first of `words`, if there are any
    meaning: str
    keys: tuple[str, ...] = ()  # on the screen: a character, or a key's name
    words: tuple[str, ...] = ()  # in --plain
    argument: str = ""  # what follows the word; in brackets if it may be left out
    label: str = ""  # in the footer
    run: Callable[[Study], object] | None = None
    turns: tuple[str, int] | None = None  # a main knob, and which way
    moves_panel: bool = False
    is_opposite: bool = False  # of the command before, whose row of the help it shares

    @property
    def key_label(self) -> str:
        return label_of(self.keys[0])


def label_of(key: str) -> str:
    """Give a key as it is written for the learner."""
    return _KEY_LABELS.get(key, key)


def as_key(command_name: str) -> str:
    """Spell a command as the key that is pressed for it."""
    return COMMANDS[command_name].key_label


def main_knob(study: Study, name: str) -> str:
    """Give the name of the knob that a command `turns`."""
    return study.panel.experiment.size if name == SIZE else name


def _turning(knob: str, key: str, what: str) -> tuple[Command, Command]:
    capital = key.upper()
    return (
        Command(key, f"raise {what}", (key,), (key,), argument="[VALUE]", turns=(knob, 1), moves_panel=True),
        Command(capital, f"lower {what}", (capital,), (capital,), turns=(knob, -1), moves_panel=True, is_opposite=True),
    )


# fmt: off
_TABLE = (
    *_turning("n", "n", "n"),
    *_turning("noise", "s", "the noise"),
    *_turning(SIZE, "d", "the degree or size"),
    Command("previous-knob", "choose the knob before", keys=("up",)),
    Command("next-knob", "choose the next knob", keys=("down",), is_opposite=True),
    Command("lower", "turn a knob down", ("left",), ("lower",), argument="KNOB", moves_panel=True),
    Command("raise", "turn a knob up", ("right",), ("raise",), argument="KNOB", moves_panel=True, is_opposite=True),
    Command("set", "give a knob a value", ("=",), ("set",), argument="KNOB=VALUE", moves_panel=True),
    Command("lower-more", f"turn it {COARSE_STEP} stops down", keys=("<", "shift+left")),
    Command("raise-more", "up", keys=(">", "shift+right"), is_opposite=True),
    Command("point-mode", "take a point, and move it with the arrows", keys=(".",), label="points"),
    Command("points", "list the points, or those near an x", words=("points", "list"), argument="[X]"),
    Command("take", "take a point in hand", words=("take",), argument="POINT", moves_panel=True),
    Command("move", "move a point", words=("move",), argument="POINT to X, Y", moves_panel=True),
    Command("add", "add a point; in the plane, with its class", words=("add",), argument="X, Y", moves_panel=True),
    Command("remove", "remove a point", words=("remove",), argument="POINT", moves_panel=True),
    Command("relabel", "flip a point's class", words=("relabel", "flip"), argument="POINT", moves_panel=True),
    Command("resample", "draw a new sample", ("r",), ("resample", "r"),
            label="resample", run=Study.resample, moves_panel=True),
    Command("reset", "go back to the step's settings", ("0",), ("reset", "0"),
            label="start over", run=Study.restore, moves_panel=True),
    Command("along", "draw the risks along the size, n or the noise", ("a",), ("along",), argument="[KNOB]",
            label="axis"),
    Command("play", "play a knob through its range", ("p",), ("play",), argument="[KNOB]", label="play"),
    Command("on", "go on: to the next page, open question or step", (" ",), ("on", "space", "skip"),
            label="read on"),
    Command("next-page", "the next page", keys=("j", "pagedown")),
    Command("previous-page", "the page before", keys=("k", "pageup"), label="back", is_opposite=True),
    Command("flip", "flip between the question and the text", keys=("ctrl+f",), label="text"),
    Command("next", "the next step", ("]",), ("next", "]"), run=lambda study: study.move(1)),
    Command("back", "the previous step", ("[",), ("back", "["), run=lambda study: study.move(-1), is_opposite=True),
    Command("map", "search the course map", ("m",), ("map", "m"), argument="[WORDS]", label="map"),
    Command("go", "go to a step or lesson, by its number on the map or its id", words=("go",), argument="STEP"),
    Command("answer", "give an answer", ("enter",), ("answer", "enter"), argument="[ANSWER]", label="answer"),
    Command("skip-question", "go to the next question", keys=("tab",),
            label="skip", run=lambda study: study.ask_next(open_only=False)),
    Command("question", "ask one of the step's questions", words=("question",), argument="[NUMBER]"),
    Command("text", "go back to the text", ("escape",), ("text", "esc"), label="back to text"),
    Command("hint", "a hint or, after the last, an offer of the solution", ("h", "ctrl+g"), ("hint", "h"),
            label="hint"),
    Command("again", "try a closed question again, in a new variant", ("R",), ("again", "R"),
            label="try again", run=lambda study: study.quiz.ask_again()),
    Command("practice", "practise what is due or weak", ("v",), ("practice", "review", "v"),
            argument="[LESSON or UNIT]"),
    Command("exam", "take a mixed test", ("V",), ("exam", "V"), argument="[LESSON or UNIT]"),
    Command("stop", "end the practice or the test", words=("stop",)),
    Command("notes", "your revision sheet", words=("notes",)),
    Command("glossary", "the glossary", ("g", "ctrl+k"), ("glossary", "g"), argument="[WORD]", label="glossary"),
    Command("open", "open a shared line", ("o",), ("open", "o"), argument="LINE"),
    Command("share", "a line that reopens these settings", words=("share",)),
    Command("experiments", "choose an experiment for the lab", ("x",), ("experiments", "x"),
            argument="[EXPERIMENT]", label="experiments"),
    Command("lab", "free play", words=("lab",), argument="[EXPERIMENT]"),
    Command("unseal", "unseal the test set", ("u",), ("unseal", "u"),
            label="unseal", run=Study.unseal, moves_panel=True),
    Command("numpy", "this panel in numpy", ("c",), ("numpy", "c")),
    Command("code", "write the step's code", ("e",), ("code", "e"), label="edit"),
    Command("editor", "write it in $EDITOR", keys=("E",), label="your editor"),
    Command("zoom", "zoom the panel or the text", keys=("z",), label="zoom"),
    Command("theme", "change the theme", keys=("t",)),
    Command("curves", "swap braille and block curves", keys=("b",)),
    Command("panel", "the settings and readings", words=("panel", "p")),
    Command("knobs", "what each knob and reading means", words=("knobs",)),
    Command("charts", "both charts, as small tables", words=("charts", "z")),
    Command("reload", "reload the lesson", ("L",), ("reload", "L"), run=reload),
    Command("help", "this help", ("?",), ("help", "?"), label="help"),
    Command("quit", "leave", ("q",), ("quit", "q", "exit"), label="quit"),
)
# fmt: on

COMMANDS = {command.name: command for command in _TABLE}
BY_KEY = {key: command for command in COMMANDS.values() for key in command.keys}
BY_WORD = {word: command for command in COMMANDS.values() for word in command.words}
