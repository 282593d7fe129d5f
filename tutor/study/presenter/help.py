"""Help: the commands, and what this step's knobs and numbers mean."""

from typing import NamedTuple

from tutor.core.knobs import Dial, Knob, Subset
from tutor.core.points_knob import PointsKnob
from tutor.study.commands import COMMANDS, Command, as_key, label_of
from tutor.study.point_commands import POINT_COMMANDS
from tutor.study.presenter.panel import metric_title, printed_metrics
from tutor.study.presenter.points import has_something_to_take
from tutor.study.sharing import share_line
from tutor.study.study import Study


class HelpRow(NamedTuple):
    name: str
    meaning: str


class HelpSection(NamedTuple):
    title: str
    rows: list[HelpRow]  # a row with no name is a line to copy


def screen_help(study: Study, ascii_only: bool) -> list[HelpSection]:
    """Give the whole of the screen's help."""
    return [
        HelpSection(f"To share this screen ({as_key('open')} opens such a line)", [HelpRow("", share_line(study))]),
        HelpSection("Keys", key_rows()),
        *_point_keys(study),
        HelpSection("On this step", knob_rows(study) + reading_rows(study)),
        HelpSection("In the charts", _sign_rows(ascii_only)),
    ]


def key_rows() -> list[HelpRow]:
    """List the keys, with a row for each command or pair of opposites."""
    rows: list[list[Command]] = []
    for command in COMMANDS.values():
        if command.is_opposite:
            rows[-1].append(command)
        elif command.keys:
            rows.append([command])
    return [_key_row(commands) for commands in rows]


def _key_row(commands: list[Command]) -> HelpRow:
    """Name the commands by their first keys, and mention any others after what they do."""
    meaning = "; ".join(command.meaning for command in commands)
    if others := [label_of(key) for command in commands for key in command.keys[1:]]:
        meaning += f" (also {' '.join(others)})"
    return HelpRow(" ".join(command.key_label for command in commands), meaning)


def word_rows() -> list[HelpRow]:
    """List the typed commands, each with its other spellings and what may follow it."""
    return [
        HelpRow(f"{' or '.join(command.words)} {command.argument}".rstrip(), command.meaning)
        for command in COMMANDS.values()
        if command.words
    ]


def knob_rows(study: Study) -> list[HelpRow]:
    """List the knobs on screen, each with its meaning and its values."""
    return [_named_row(knob.name, knob.title, f"{knob.meaning}; {_values(knob)}") for knob in study.knobs]


def reading_rows(study: Study) -> list[HelpRow]:
    """List the printed numbers, each with its meaning."""
    metrics = study.panel.experiment.metrics
    names = [name for name in printed_metrics(study) if name in metrics]
    return [_named_row(name, metric_title(study, name), metrics[name].meaning) for name in names]


def _named_row(name: str, title: str, meaning: str) -> HelpRow:
    """Make a row under the name on screen, with the name to type where that is another."""
    return HelpRow(title, meaning if title == name else f"{meaning}; typed as {name}")


def _point_keys(study: Study) -> list[HelpSection]:
    if not has_something_to_take(study):
        return []
    rows = [HelpRow(" ".join(command.keys), command.meaning) for command in POINT_COMMANDS]
    moving = HelpRow("← ↑ ↓ →", "move it; with shift, by less")
    mouse = HelpRow("mouse", "drag a point; click to add one; right-click to remove one")
    return [HelpSection(f"With a point in hand, after {as_key('point-mode')}", [moving, *rows, mouse])]


def _values(knob: Knob) -> str:
    if isinstance(knob, Dial):
        return knob.span
    if isinstance(knob, PointsKnob):
        return knob.example
    choices = ", ".join(map(str, knob.limits()["choices"]))
    return f"any of these, joined by +: {choices}" if isinstance(knob, Subset) else choices


def _sign_rows(ascii_only: bool) -> list[HelpRow]:
    return [
        HelpRow("@" if ascii_only else "◉", "train and test share a cell"),
        HelpRow("^ v" if ascii_only else "▲ ▼", "beyond the frame"),
        HelpRow("~0" if ascii_only else "≈0", "the row for 0, and for tiny values below the frame"),
    ]
