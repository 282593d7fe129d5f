"""The knobs and the printed numbers. Each keeps its room whatever its value, so nothing shifts as a knob turns."""

from functools import lru_cache

from rich.cells import cell_len

from tutor.core.edits import edits_in
from tutor.core.experiment import MAIN_KNOBS
from tutor.core.knobs import Dial, Knob, Subset
from tutor.core.points_knob import PointsKnob
from tutor.core.text import Line, flowed, padded, spread, width_of
from tutor.core.view import View
from tutor.render.screen.state import UiState
from tutor.study.presenter.panel import RISKS, metric_title, readings

GAP = 2
RISK_ROOM = 7  # as for 1.2e-11
NUMBER_ROOM = 8  # other metrics have a digit more
SEED_ROOM = 3
EDITS_ROOM = 9
LONGEST_CHOICE = 26


def controls(ui: UiState, view: View, width: int) -> list[Line]:
    """Draw n, the noise, the size and the seed, then the step's own knobs, and the numbers at the right."""
    knobs = ui.drag.knobs if ui.drag else ui.study.knobs
    main = [*knobs[:MAIN_KNOBS], knobs[-1]]
    spare = width - sum(width_of(_control(ui, knob, track=0)) for knob in main) - 3 * GAP
    main_track = min(max(spare // 3, 3), 40)
    own_track = 7 if width < 110 else 14
    main_rows = flowed([_control(ui, knob, main_track) for knob in main], width, GAP)
    own_rows = flowed([_control(ui, knob, own_track) for knob in knobs[MAIN_KNOBS:-1]], width, GAP)
    numbers = _numbers(ui, view, width)
    if own_rows and width_of(own_rows[-1]) + GAP + width_of(numbers[0]) <= width:
        own_rows[-1] = spread(own_rows[-1], numbers.pop(0), width)
    number_rows = [((" " * (width - width_of(row)), ""), *row) for row in numbers]
    return [*main_rows, *own_rows, *number_rows]


def _numbers(ui: UiState, view: View, width: int) -> list[Line]:
    """Draw the printed numbers, filling the last row first, so that what is left over may fit beside the knobs."""
    *metrics, train, test = [_reading(ui, name, value) for name, value in readings(ui.study, view)]
    note = (ui.writer.span(f"({view.test_note})", "muted"),) if view.test_note else ()
    rows = [(*train, (" ", ""), *test, *note)]
    for metric in reversed(metrics):
        if width_of(metric) + 1 + width_of(rows[0]) <= width:
            rows[0] = (*metric, (" ", ""), *rows[0])
        else:
            rows.insert(0, metric)
    return rows


def _reading(ui: UiState, name: str, value: str) -> Line:
    style = name if name in RISKS else "muted"
    room = RISK_ROOM if name in RISKS else NUMBER_ROOM
    return ui.writer.span(f"{metric_title(ui.study, name)} ", style), (value.ljust(room), "strong")


def _control(ui: UiState, knob: Knob, track: int) -> Line:
    """Draw a knob's name and value, with a slider of `track` cells if it is a dial."""
    target = f"@knob:{knob.name}"
    name = ui.writer.span(knob.title, f"selected {target}" if knob.name == ui.knob else target)
    value = _dial(ui, knob, track) if isinstance(knob, Dial) else _choice(ui, knob)
    return (name, (" ", ""), *value)


def _dial(ui: UiState, knob: Dial, track: int) -> Line:
    value = ui.study.live.settings[knob.name]
    style = f"strong @knob:{knob.name}"
    if knob.name == "seed":
        return ((knob.spell(value).ljust(SEED_ROOM), style),)
    left = round(knob.position(value) * max(0, track - 1))
    handle = "●" if track else ""
    return (
        ui.writer.span("━" * left + handle, f"accent @track:{knob.name}"),
        ui.writer.span("─" * (track - left - 1), f"muted @track:{knob.name}"),
        (" ", ""),
        (knob.spell(value).ljust(_room(knob)), style),
    )


def _choice(ui: UiState, knob: Knob) -> Line:
    value = ui.study.live.settings[knob.name]
    if isinstance(knob, PointsKnob):
        return ((f"{len(edits_in(value))} edited".ljust(EDITS_ROOM), f"strong @knob:{knob.name}"),)
    spelling, _ = ui.writer.span(knob.spell(value))
    if isinstance(knob, Subset) and len(value) > 1 and cell_len(spelling) > _room(knob):
        spelling = f"{len(value)} chosen"
    choice = padded(((spelling, f"strong @knob:{knob.name}"),), min(cell_len(spelling), LONGEST_CHOICE))
    return (
        ui.writer.span("‹", f"accent @down:{knob.name}"),
        *choice,
        ui.writer.span("›", f"accent @up:{knob.name}"),
        (" " * (_room(knob) - width_of(choice)), ""),
    )


@lru_cache(maxsize=64)
def _room(knob: Knob) -> int:
    """Give the width of a knob's widest value."""
    return min(LONGEST_CHOICE, max(cell_len(knob.spell(stop)) for stop in knob.stops))
