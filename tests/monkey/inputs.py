"""Random input, as a terminal sends it."""

import os

import pytest

from tests.mouse import mouse_report
from tutor.study.commands import BY_KEY
from tutor.study.point_commands import POINT_KEYS


def _seeds():
    """Read TUTOR_MONKEY_SEEDS, which is one seed or a range such as 1-20."""
    first, _, last = os.environ.get("TUTOR_MONKEY_SEEDS", "0").partition("-")
    return range(int(first), int(last or first) + 1)


every_seed = pytest.mark.parametrize("seed", _seeds(), ids="seed{}".format)


def scaled(count, seed):
    """Give how much to do. Seed 0 is for every run of the tests, and the others go further."""
    return count if seed == 0 else 6 * count


_SEQUENCES = {
    "enter": "\r",
    "escape": "\x1b\x1b[0n",  # a report ends it, or the next key of a burst would be one with Alt
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "backspace": "\x7f",
    "delete": "\x1b[3~",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "f5": "\x1b[15~",
    "alt+d": "\x1bd",
    "bare escape": "\x1b",
    **{name: f"\x1b[{end}" for name, end in zip(("up", "down", "right", "left"), "ABCD", strict=True)},
    **{f"shift+{name}": f"\x1b[1;2{end}" for name, end in zip(("up", "down", "right", "left"), "ABCD", strict=True)},
    **{f"ctrl+{letter}": chr(ord(letter) - ord("a") + 1) for letter in "acefgklopqruvwxyz"},
}
KEYS = [
    *(key for key in BY_KEY if key != "q"),
    *POINT_KEYS,
    *(key for key in _SEQUENCES if key != "ctrl+c"),
    *"nsdabcy12(*/ ",
    *["enter"] * 12,
    *["escape", "down", "right", "ctrl+g"] * 3,
]
FOREIGN_KEYS = ["é", "漢", "σ"]
PASTES = ["", "1e999", "0.25", "a**2", "\x1b[2J\r\n", "lab n=3", "[b]x[/", "x" * 5000, "\tif a:\n\t\tb\n" * 30]
FOREIGN_PASTES = ["é" * 200, "e\u0302漢\u2028"]  # no zero-width space, at which pyte stops drawing
SIZES = [(80, 24)] * 5 + [(1, 1), (59, 30), (60, 18), (60, 18), (99, 24), (100, 18), (120, 40)]


def typed(*keys):
    """Spell keys, each of which is a name or else text."""
    return "".join(_SEQUENCES.get(key, key) for key in keys)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def random_input(luck, size, likely=()):
    """Give one key, paste, click, drag or turn of the wheel. Half of them are among `likely`, if it has any."""
    if likely and luck.random() < 0.5:
        return typed(luck.choice(likely))
    roll = luck.random()
    if roll < 0.25:
        return _random_mouse(luck, size)
    if roll < 0.31:
        return pasted(luck.choice(PASTES + FOREIGN_PASTES))
    return typed(luck.choice(KEYS + FOREIGN_KEYS))


def _random_mouse(luck, size):
    gestures = [
        ["press", "release"],
        ["press", "drag", "drag", "release"],
        ["press", "drag"],
        ["drag"],
        ["release"],
        ["right"],
        ["wheel up"],
        ["wheel down"],
    ]
    return "".join(mouse_report(action, *_random_cell(luck, size)) for action in luck.choice(gestures))


def _random_cell(luck, size):
    """Favour the knobs and the footer, and the edges. A report may be of a cell just off the screen."""
    columns, rows = size
    column = luck.choice([luck.randrange(columns)] * 6 + [-1, columns - 1, columns])
    row = luck.choice([luck.randrange(rows)] * 4 + [max(0, rows - luck.randint(1, 5))] * 2 + [-1, rows])
    return column, row
