"""Moving points and handles by keys. One of them is always in hand."""

import math
from dataclasses import replace

import numpy as np

from tutor.core.edits import Edit, point_name
from tutor.core.errors import TutorError
from tutor.core.points_knob import edits_of
from tutor.core.view import Axis, Chart, Series, View
from tutor.study.handles import PlacedHandle, handles_in
from tutor.study.points import (
    allowed_place,
    editable_knob,
    held_row,
    let_go,
    make_edits,
    new_point,
    number_at,
    require_points,
)
from tutor.study.study import Study

STEPS_ACROSS = 40  # about how many presses cross the picture
STEPS_UP = 14
FINER = 5
MOST_STEPS = 50  # that a handle is tried at, to find its knobs' next stops


class PointMode:
    """The hand holds a handle if `handle` names one, and otherwise the point that the knob `points` names."""

    def __init__(self, study: Study) -> None:
        study.require_free_knobs()
        self.study = study
        self.live = study.live
        self.handle = ""
        view = study.view
        if not handles_in(view):
            require_points(study, view)
        self._take_something(view, near=None)

    def carry_on(self) -> bool:
        """Keep something in hand after any change to the study. Gives False once the mode must end."""
        if self.study.live is not self.live or self.study.quiz.is_answering:
            return False
        view = self.study.view
        if not self._offers_something(view):
            return False
        if not self._held_handle(view):
            self._take_something(view, near=None)
        return True

    def leave(self) -> None:
        """End the mode. If nothing was edited, that leaves no trace."""
        if not self.handle and not edits_of(self.live.settings):
            let_go(self.study)

    def choose(self, by: int) -> None:
        """Take the thing so many places on. First come the handles, and then the points from left to right."""
        view = self.study.view
        things = self._from_the_hand(view)
        wanted = things[by % len(things)]
        if isinstance(wanted, str):
            self._take_handle(wanted)
        else:
            self._take_point(view, wanted)

    def places_on(self, row: int) -> int:
        """Say how many places on from the hand one of the sample's points is."""
        return self._from_the_hand(self.study.view).index(row)

    def move(self, right: int, up: int, is_fine: bool = False) -> None:
        """Move what is in hand by one step, to a round number."""
        view = self.study.view
        chart = view.picture
        assert isinstance(chart, Chart)
        finer = FINER if is_fine else 1
        x_step = right * _round_step(chart.x, STEPS_ACROSS) / finer
        y_step = up * _round_step(chart.y, STEPS_UP) / finer
        if handle := self._held_handle(view):
            self._move_handle(handle, x_step / FINER, y_step / FINER)
            return
        knob = require_points(self.study, view)
        row = self._row(view)
        x, y = view.places[row].tolist()
        if knob.kind == "stripes" and up:
            y_step = up
        place = allowed_place(knob, _stepped(x, x_step), _stepped(y, y_step))
        if place != allowed_place(knob, x, y):
            make_edits(self.study, [Edit("move", number_at(view, row), place)])

    def add(self) -> None:
        """Add a point beside what is in hand, and take it."""
        view = self.study.view
        knob = require_points(self.study, view)
        x, y = self.place(view)
        step = 2 * (knob.across[1] - knob.across[0]) / STEPS_ACROSS
        beside = _stepped(x, step if x + step <= knob.across[1] else -step)
        make_edits(self.study, [new_point(self.study, view, *allowed_place(knob, beside, y))])
        self.handle = ""

    def remove(self) -> None:
        """Remove the point in hand, and take its neighbour."""
        view = self.study.view
        row = self._row(view)
        make_edits(self.study, [Edit("remove", number_at(view, row))])
        without_it = self.study.view
        if self._offers_something(without_it):  # the model may refuse the points that are left
            self._take_something(without_it, near=float(view.places[row, 0]))

    def flip(self) -> None:
        """Give the point in hand the other class."""
        view = self.study.view
        make_edits(self.study, [Edit("flip", number_at(view, self._row(view)))])

    def name(self, view: View) -> str:
        """Name what is in hand."""
        return self.handle or f"point {point_name(number_at(view, self._row(view)))}"

    def place(self, view: View) -> tuple[float, float]:
        """Say where in the picture the hand is."""
        if handle := self._held_handle(view):
            return handle.x, handle.y
        x, y = view.places[self._row(view)].tolist()
        return x, y

    def marked(self, view: View) -> View:
        """Mark the handle in hand. A point in hand is marked already."""
        handle = self._held_handle(view)
        if handle is None or not isinstance(view.picture, Chart):
            return view
        hand = Series("hand", "", np.array([handle.x]), np.array([handle.y]))
        return replace(view, picture=replace(view.picture, series=(*view.picture.series, hand)))

    def _from_the_hand(self, view: View) -> list[str | int]:
        """List the handles' names and the points' rows in turn, beginning with what is in hand."""
        things: list[str | int] = [one.name for one in handles_in(view)]
        if editable_knob(self.study, view):
            things += np.argsort(view.places[:, 0], stable=True).tolist()
        here = things.index(self.handle or self._row(view))
        return things[here:] + things[:here]

    def _offers_something(self, view: View) -> bool:
        return bool(handles_in(view) or editable_knob(self.study, view))

    def _held_handle(self, view: View) -> PlacedHandle | None:
        return next((one for one in handles_in(view) if one.name == self.handle), None)

    def _row(self, view: View) -> int:
        row = None if self.handle else held_row(self.study, view)
        if row is None:
            raise TutorError("no point is in hand", "choose one first")
        return row

    def _take_something(self, view: View, near: float | None) -> None:
        """Keep the point in hand, or else take a handle, or else the point nearest to an x or to the middle."""
        handles = handles_in(view)
        knob = editable_knob(self.study, view)
        if knob and held_row(self.study, view) is not None:
            self.handle = ""
        elif knob is None or (handles and near is None):
            self._take_handle(handles[0].name)
        else:
            wanted = sum(knob.across) / 2 if near is None else near
            self._take_point(view, int(np.argmin(np.abs(view.places[:, 0] - wanted))))

    def _take_handle(self, name: str) -> None:
        let_go(self.study)
        self.handle = name

    def _take_point(self, view: View, row: int) -> None:
        make_edits(self.study, [Edit("take", number_at(view, row))])
        self.handle = ""

    def _move_handle(self, handle: PlacedHandle, x_step: float, y_step: float) -> None:
        """Go on in one direction until the handle's knobs turn."""
        here = handle.knobs_at(self.study, handle.x, handle.y)
        for steps in range(1, MOST_STEPS):
            there = handle.knobs_at(self.study, handle.x + steps * x_step, handle.y + steps * y_step)
            if there != here:
                self.study.set(there)
                return


def _round_step(axis: Axis, steps: int) -> float:
    """Give the round length, 1, 2 or 5 times a power of ten, that crosses an axis in about so many steps."""
    wanted = (axis.high - axis.low) / steps
    unit = 10.0 ** math.floor(math.log10(wanted))
    return min((unit * lead for lead in (1, 2, 5, 10)), key=lambda step: abs(math.log(step / wanted)))


def _stepped(value: float, step: float) -> float:
    """Go about one step on from a value, to a multiple of the step."""
    return (round(value / step) + 1) * step if step else value
