"""The knobs and the printed numbers. Each keeps its room whatever its value, so nothing shifts as a knob turns."""

from functools import lru_cache

from rich.cells import cell_len

from tutor.core.knobs import Dial, Knob, Subset
from tutor.core.text import Line, flowed, padded, spread, width_of
from tutor.core.view import View
from tutor.render.screen.state import UiState
from tutor.study.readings import readings

GAP = 2
NUMBER_ROOM = 7
LONGEST_CHOICE = 26


def controls(ui: UiState, view: View, width: int) -> list[Line]:
    knobs = ui.study.knobs
    common, own = [*knobs[:3], knobs[-1]], knobs[3:-1]  # n, noise, degree and the seed make the first row
    spare = width - sum(width_of(_control(ui, knob, 0)) for knob in common) - 3 * GAP
    main = [_control(ui, knob, min(max(spare // 3, 3), 40)) for knob in common]
    rows = flowed([_control(ui, knob, 7 if width < 110 else 14) for knob in own], width, GAP)
    *metrics, train, test = [_reading(ui, name, value) for name, value in readings(ui.study, view)]
    note = (ui.writer.span(f"({view.test_note})", "muted"),) if view.test_note else ()
    numbers = flowed([*metrics, (*train, (" ", ""), *test, *note)], width, 1)
    if rows and width_of(rows[-1]) + GAP + width_of(numbers[0]) <= width:
        rows[-1] = spread(rows[-1], numbers.pop(0), width)
    return [*flowed(main, width, GAP), *rows, *(((" " * (width - width_of(row)), ""), *row) for row in numbers)]


def _reading(ui: UiState, name: str, value: str) -> Line:
    style = name if name in ("train", "test") else "muted"
    return ui.writer.span(f"{name} ", style), (value.ljust(NUMBER_ROOM), "strong")


def _control(ui: UiState, knob: Knob, track: int) -> Line:
    writer, value, target = ui.writer, ui.study.live.settings[knob.name], f"@knob:{knob.name}"
    name = writer.span(knob.name, f"{'selected' if knob.name == ui.knob else ''} {target}"), (" ", "")
    if isinstance(knob, Dial):
        label = (knob.spell(value).ljust(3 if knob.name == "seed" else _room(knob)), f"strong {target}")
        if knob.name == "seed":
            return (*name, label)
        left, on_track = round(knob.position(value) * max(0, track - 1)), f"@track:{knob.name}"
        slider = (
            writer.span("━" * left + "●" * bool(track), f"accent {on_track}"),
            writer.span("─" * (track - left - 1), f"muted {on_track}"),
        )
        return (*name, *slider, (" ", ""), label)
    spelling = writer.span(knob.spell(value))[0]
    if isinstance(knob, Subset) and len(value) > 1 and cell_len(spelling) > _room(knob):
        spelling = f"{len(value)} of {len(knob.names)}"
    choice = padded(((spelling, f"strong {target}"),), min(cell_len(spelling), LONGEST_CHOICE))
    line = (*name, writer.span("‹", f"accent @down:{knob.name}"), *choice, writer.span("›", f"accent @up:{knob.name}"))
    return (*line, (" " * (_room(knob) - width_of(choice)), ""))


@lru_cache(maxsize=64)
def _room(knob: Knob) -> int:
    return min(LONGEST_CHOICE, max(cell_len(knob.spell(stop)) for stop in knob.stops))
