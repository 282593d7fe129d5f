"""A short run of keys that takes the knobs from where a question leaves them to its solution."""

from collections import deque
from typing import Any

from tutor.authoring.point_presses import keys_to_edits
from tutor.core.experiment import TEST_SET
from tutor.core.knobs import Knob
from tutor.core.points_knob import POINTS, PointsKnob, edits_of, points_knob_in
from tutor.study import Attempt, Study
from tutor.study.commands import COMMANDS, main_knob
from tutor.study.presenter.knobs import knob_of
from tutor.study.presenter.points import has_something_to_take

FARTHEST = 60  # presses of one knob; a value that takes more is counted as that many


def keys_to_solution(study: Study, attempt: Attempt) -> list[str]:
    """List the keys, for the question that has just been put up. What no stepping key reaches is left out."""
    question = attempt.question
    start = study.live.settings
    end = question.shown_settings(attempt.variant)
    selected = knob_of(study, attempt) or "n"
    names = [knob.name for knob in study.knobs]
    keys: list[str] = []
    stepped = [knob for knob in study.knobs if not isinstance(knob, PointsKnob)]
    for knob in sorted(stepped, key=lambda knob: knob.name != selected):
        if knob.name not in end or end[knob.name] == start[knob.name] or end[knob.name] not in knob.stops:
            continue
        turns = _turns(knob, start[knob.name], end[knob.name])
        if knob.name != selected:
            turns = _with_selection(study, names, selected, knob.name, turns)
        keys += turns
        selected = knob.name
    if end.get(TEST_SET.name) != start.get(TEST_SET.name) and TEST_SET.name not in names:
        keys.append(_key("unseal"))
    if points_knob_in(study.panel.knobs) and end[POINTS] != start[POINTS] and has_something_to_take(study):
        keys += keys_to_edits(study, edits_of(end))
    return keys


def _turns(knob: Knob, start: Any, end: Any) -> list[str]:
    """Find the fewest presses that turn a selected knob from one value to another."""
    moves = (
        (_key("raise"), knob.turned, 1),
        (_key("lower"), knob.turned, -1),
        (_key("raise-more"), knob.leapt, 1),
        (_key("lower-more"), knob.leapt, -1),
    )
    ways: dict[Any, list[str]] = {start: []}
    waiting = deque([start])
    while True:
        value = waiting.popleft()
        if value == end or len(ways[value]) == FARTHEST:
            return ways[value]
        for key, move, by in moves:
            if (reached := move(value, by)) not in ways:
                ways[reached] = [*ways[value], key]
                waiting.append(reached)


def _with_selection(study: Study, names: list[str], selected: str, wanted: str, turns: list[str]) -> list[str]:
    """Put the keys that select a knob before its turns. A main knob's letter selects it and turns it at once."""
    for command in COMMANDS.values():
        if command.turns and main_knob(study, command.turns[0]) == wanted:
            arrow = _key("raise" if command.turns[1] > 0 else "lower")
            if turns[0] == arrow:
                return [command.keys[0], *turns[1:]]
    down = (names.index(wanted) - names.index(selected)) % len(names)
    up = len(names) - down
    selecting = [_key("next-knob")] * down if down <= up else [_key("previous-knob")] * up
    return [*selecting, *turns]


def _key(command_name: str) -> str:
    return COMMANDS[command_name].keys[0]
