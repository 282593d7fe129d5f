"""The way from where a question's knobs start to the settings that it is about."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tutor.core.knobs import Dial, Knob, Settings
from tutor.course.questions import Question, Variant


@dataclass(frozen=True)
class Journey:
    knobs: Mapping[str, Knob]  # at the start
    start: Settings
    turned: Settings  # the knobs that end elsewhere, with where they end

    def share_of_way(self, name: str, settings: Settings) -> float:
        """Give how far one of the turned knobs has gone from its start, at 0, towards its end, at 1."""
        knob = self.knobs.get(name)
        value = settings.get(name)
        end = self.turned[name]
        if value == end:
            return 1.0
        if not isinstance(knob, Dial) or name == "seed" or value is None or not isinstance(end, int | float):
            return 0.0
        start = self.start[name]
        whole_way = knob.position(end) - knob.position(start)
        if math.isclose(whole_way, 0):  # both lie between the same two stops
            return float((value - start) / (end - start))
        return (knob.position(value) - knob.position(start)) / whole_way + 1e-9


def journey_of(question: Question, variant: Variant) -> Journey:
    """Give the way from a variant's `before` to the settings that it shows once it is answered."""
    return _journey(question, tuple(variant.items()))


@lru_cache(maxsize=256)  # hiding asks at every frame
def _journey(question: Question, variant: tuple[tuple[str, Any], ...]) -> Journey:
    panel = question.panel
    start = question.settings_at(question.before(dict(variant)))
    end = question.shown_settings(dict(variant))
    selected = {name: end[name] for name in panel.experiment.selectors if name in end}
    unturned = {**panel.apply(start, selected), **{name: start[name] for name in selected if name in start}}
    turned = {name: value for name, value in end.items() if value != unturned.get(name)}
    return Journey(panel.under(start).knobs, start, turned)
