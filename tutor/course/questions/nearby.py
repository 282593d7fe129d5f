"""Settings in order of how many key presses they are from others."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping

from tutor.core.knobs import Dial, Knob, Settings


def settings_near(centre: Settings, knobs: Mapping[str, Knob]) -> Iterator[Settings]:
    """Yield `centre`, and then every combination of its knobs' stops, the nearest first. The seed is left alone."""
    yield centre
    turned = [knobs[name] for name in centre if name != "seed"]
    start = tuple(_stop_number(knob, centre[knob.name]) for knob in turned)
    seen = {start}
    waiting = deque([start])
    while waiting:
        point = waiting.popleft()
        yield {**centre, **{knob.name: knob.stops[number] for knob, number in zip(turned, point, strict=True)}}
        for axis, knob in enumerate(turned):
            for number in (point[axis] - 1, point[axis] + 1):
                neighbour = (*point[:axis], number, *point[axis + 1 :])
                if 0 <= number < len(knob.stops) and neighbour not in seen:
                    seen.add(neighbour)
                    waiting.append(neighbour)


def one_stop_further(centre: Settings, reached: Settings, knobs: Mapping[str, Knob]) -> Settings:
    """Carry each dial on by a stop, in the direction that it has gone from `centre`."""
    further = dict(reached)
    for name, value in reached.items():
        if isinstance(knobs[name], Dial) and value != centre[name]:
            further[name] = knobs[name].turned(value, 1 if value > centre[name] else -1)
    return further


def _stop_number(knob: Knob, value: float) -> int:
    if isinstance(knob, Dial):
        return bisect_left(knob.stops, value)
    return knob.stops.index(value) if value in knob.stops else 0
