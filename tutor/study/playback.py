"""Playing a knob through its range. It is only watched: it meets no goal, and spends no look at a sealed test risk."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from tutor.core.errors import unknown
from tutor.core.experiment import TEST_SET
from tutor.core.knobs import Knob, Settings
from tutor.study.errors import CommandError
from tutor.study.study import Study

Item = TypeVar("Item")

SECONDS = 4.0  # for a whole range
MOST_FRAMES = 100
LONGEST_FRAME_SECONDS = 0.6  # where a knob has few stops
SAMPLES = 12  # the seed has no end, so it plays this many new samples


class Playback:
    """One run of one knob. The caller keeps the time, and says which of `values` to show."""

    def __init__(self, study: Study, name: str, earlier: "Playback | None" = None) -> None:
        """Begin at the knob's first stop, or where an earlier playback was stopped. Raises TutorError."""
        study.require_free_knobs()
        self.name = name
        self._study = study
        self._origin = study.live.settings
        self._live = study.live
        self.values = _values(study, _playable(study, name))
        self.frame_seconds = min(SECONDS / len(self.values), LONGEST_FRAME_SECONDS)
        if earlier and earlier._is_paused_at(study, name):
            self.values = self.values[self.values.index(self._origin[name]) :]
        self.index = 0
        self.is_running = True
        self.goes_back = bool(study.quiz.open_goals())  # wherever it ended might be a goal's answer
        self.show(0)
        study.is_playing = True

    @property
    def is_at_end(self) -> bool:
        return self.index == len(self.values) - 1

    def show(self, index: int) -> None:
        """Put the knob at one of the values."""
        self._live.set(self._settings_at(self.values[index]))
        self.index = index

    def stop(self, go_back: bool = False) -> None:
        """End the playback. The knob stays where it is, unless it is to go back or a goal is open."""
        self.is_running = False
        self._study.is_playing = False
        if go_back or self.goes_back:
            self._live.set(self._origin)

    def _settings_at(self, value: Any) -> Settings:
        study = self._study
        settings = study.settings_after(self._origin, {self.name: value})
        if study.seal.is_first_look(settings):
            return {**settings, TEST_SET.name: "sealed"}
        return settings

    def _is_paused_at(self, study: Study, name: str) -> bool:
        is_same_knob = self._live is study.live and self.name == name and name != "seed"
        is_as_left = is_same_knob and study.live.settings[name] == self.values[self.index]
        return is_as_left and not self.is_at_end


def _playable(study: Study, name: str) -> Knob:
    knobs = study.panel.knobs
    if name not in knobs:
        raise unknown("knob", name, knobs)
    if name == TEST_SET.name:
        raise CommandError("the seal can't be played", "choose another knob, or {unseal} opens it")
    if len(knobs[name].stops) < 2:
        raise CommandError(f"{name} has no range to play through", "choose another knob")
    return knobs[name]


def _values(study: Study, knob: Knob) -> list[Any]:
    if knob.name == "seed":
        return study.panel.seeds_from(study.live.settings["seed"] + 1, SAMPLES)
    return evenly_picked(knob.stops, MOST_FRAMES)


def evenly_picked(items: Sequence[Item], most: int) -> list[Item]:
    """Pick at most so many items of a sequence, evenly spaced, with the first and the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[round(place)] for place in places.tolist()]
