"""A run of keys that makes a solution's edits, found by trying them on a study of its own."""

from tutor.core.edits import Edits, Place
from tutor.core.errors import TutorError
from tutor.core.knobs import COARSE_STEP
from tutor.core.points_knob import edits_of
from tutor.progress import Progress
from tutor.study import Study
from tutor.study.commands import COMMANDS
from tutor.study.point_commands import ADD, FLIP, LATER, NEXT, POINT_KEYS, REMOVE
from tutor.study.point_mode import PointMode

MOST_MOVES = 60  # along one axis; a place that takes more is counted as that many


def keys_to_edits(study: Study, wanted: Edits) -> list[str]:
    """List keys that go from the study's present edits to about the wanted ones."""
    trial = Study(study.course, Progress.in_memory())
    trial.enter(study.step, study.step.panel.changed(study.live.settings), remember=False)
    try:
        return _keys_in(trial, wanted.within(trial.live.settings["n"]))
    except TutorError:  # as when the points are hidden, so that only typing gets there
        return []


def _keys_in(trial: Study, wanted: Edits) -> list[str]:
    hand = _Hand(trial)
    start = edits_of(trial.live.settings)
    for index, place in enumerate(wanted.added):
        if index >= len(start.added):
            hand.press(ADD.keys[0])
        hand.bring(-index - 1, place)
        if place[2:] != edits_of(trial.live.settings).added[index][2:]:
            hand.press(FLIP.keys[0])
    for number, place in sorted(set(wanted.moved) - set(start.moved)):
        hand.bring(number, place)
    for command, numbers in ((FLIP, {*wanted.flipped} ^ {*start.flipped}), (REMOVE, {*wanted.removed})):
        for number in sorted(numbers - {*start.removed}):
            hand.take(number)
            hand.press(command.keys[0])
    return hand.keys


class _Hand:
    """Presses keys in the point mode, and notes them."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._mode = PointMode(study)
        self.keys = [COMMANDS["point-mode"].keys[0]]

    def press(self, key: str) -> None:
        POINT_KEYS[key].run(self._mode)
        self.keys.append(key)

    def take(self, number: int) -> None:
        if (row := self._study.view.row_of(number)) is None:
            return
        count = self._mode.places_on(row)
        self._mode.choose(count)
        leaps, steps = divmod(count, COARSE_STEP)
        self.keys += [LATER.keys[0]] * leaps + [NEXT.keys[0]] * steps

    def bring(self, number: int, place: Place) -> None:
        """Take a point, and move it along each axis until it reaches or passes a place."""
        self.take(number)
        for axis, (down, up) in enumerate((("left", "right"), ("down", "up"))):
            gap = first_gap = self._gap(place, axis)
            for _ in range(MOST_MOVES):
                if gap * first_gap <= 0:
                    break
                self.press(up if gap > 0 else down)
                gap = self._gap(place, axis)

    def _gap(self, place: Place, axis: int) -> float:
        return round(place[axis] - self._mode.place(self._study.view)[axis], 2)
