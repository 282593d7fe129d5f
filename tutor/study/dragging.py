"""One press, drag and release in the picture.

Everything that a move needs is noted at the press. So a burst of moves only changes settings, and costs one refit.
"""

import numpy as np

from tutor.core.edits import Edit, Edits
from tutor.core.points_knob import POINTS, PointsKnob, edits_of
from tutor.core.view import Array, View
from tutor.render.charts.plot_area import Cell, PlotArea
from tutor.study.handles import PlacedHandle, handles_in
from tutor.study.points import (
    allowed_place,
    editable_knob,
    held_row,
    make_edits,
    new_point,
    number_at,
    require_a_point_left,
    require_points,
)
from tutor.study.study import Study

REACH = (1, 1)  # how many columns and rows from a point a press still takes it
HANDLE_REACH = (3, 1)
OUTSIDE = (3, 2)  # how far from the frame a point is dragged to remove it
TALLNESS = 2  # of a cell, in widths


class Drag:
    """What is being dragged. Until it is released, the axes hold still and no goal is judged."""

    handle_name = ""  # unless it is a point

    def __init__(self, study: Study, area: PlotArea, start: Cell) -> None:
        self.study = study
        self.knobs = study.knobs  # those on screen, which stay as they are so that the picture keeps its size
        self.area = area
        self._live = study.live
        self._start = start
        self._pointer = start
        self._has_moved = False

    @property
    def label(self) -> str:
        """What is being dragged, or what a release would do."""
        return self.handle_name

    def begin(self) -> "Drag":
        """Have the panel hold still."""
        self._live.is_dragged = True
        return self

    def move(self, cell: Cell) -> None:
        """Follow the pointer."""
        if cell != self._pointer:
            self._pointer = cell
            self._has_moved = True
            self._follow(cell)

    def release(self) -> None:
        """Let go, and judge any goal."""
        self._live.is_dragged = False
        self.study.quiz.notice_goals()

    def _follow(self, cell: Cell) -> None:
        raise NotImplementedError

    def _place(self, cell: Cell, was: tuple[float, float]) -> tuple[float, float]:
        """Give the place under the pointer. A drag straight up keeps the x that it had, and one across its y."""
        x, y = self.area.place_of(cell)
        return was[0] if cell[0] == self._start[0] else x, was[1] if cell[1] == self._start[1] else y


class HandleDrag(Drag):
    def __init__(self, study: Study, area: PlotArea, start: Cell, handle: PlacedHandle) -> None:
        super().__init__(study, area, start)
        self._handle = handle
        self.handle_name = handle.name

    def _follow(self, cell: Cell) -> None:
        place = self._place(cell, (self._handle.x, self._handle.y))
        self.study.set(self._handle.knobs_at(self.study, *place), notice_goals=False)


class PointDrag(Drag):
    def __init__(
        self, study: Study, area: PlotArea, start: Cell, *, knob: PointsKnob, edit: Edit, place: tuple[float, float]
    ) -> None:
        """Take a point, or add one, which is then at `place`."""
        super().__init__(study, area, start)
        before = edits_of(study.live.settings)
        self._knob = knob
        self._was = place
        self._edits = knob.after(before, edit)
        self._flips = knob.has_classes and edit.verb == "take" and edit.number == before.held
        self._adopt(self._edits)

    @property
    def label(self) -> str:
        if self.area.is_beyond(self._pointer, *OUTSIDE):
            return "release to remove the point"
        return "drag out of the frame to remove the point"

    def release(self) -> None:
        """Let go. A click on the point that was already in hand flips its class."""
        try:
            if self._flips and not self._has_moved:
                self._adopt(self._knob.after(self._edits, Edit("flip", self._edits.held)))
        finally:  # the flip may be one edit too many
            super().release()

    def _follow(self, cell: Cell) -> None:
        edits = self._edits
        number = edits.held
        place = allowed_place(self._knob, *self._place(cell, self._was))
        if self.area.is_beyond(cell, *OUTSIDE):
            edits = self._knob.after(edits, Edit("remove", number))
            require_a_point_left(edits, self.study.live.settings["n"])
        elif place != allowed_place(self._knob, *self._was):
            edits = self._knob.after(edits, Edit("move", number, place))
        self._adopt(edits)

    def _adopt(self, edits: Edits) -> None:
        self.study.set({POINTS: str(edits)}, notice_goals=False)


def press_at(study: Study, area: PlotArea, cell: Cell) -> Drag:
    """Take the handle or the point at a cell of the picture, or else add a point there."""
    study.require_free_knobs()
    view = study.view
    handles = handles_in(view)
    near = _nearest(area, np.reshape([(one.x, one.y) for one in handles], (-1, 2)), cell, HANDLE_REACH)
    if near is not None:
        return HandleDrag(study, area, cell, handles[near]).begin()
    if len(handles) == 1 and not editable_knob(study, view):  # it is all that there is to move, so it comes
        brought = PlacedHandle(handles[0].handle, *area.place_of(cell))
        drag = HandleDrag(study, area, cell, brought).begin()
        study.set(brought.knobs_at(study, brought.x, brought.y), notice_goals=False)
        return drag

    knob = require_points(study, view)
    if (row := _point_at(study, view, area, cell)) is None:
        x, y = allowed_place(knob, *area.place_of(cell))
        edit = new_point(study, view, x, y)
    else:
        x, y = view.places[row].tolist()
        edit = Edit("take", number_at(view, row))
    return PointDrag(study, area, cell, knob=knob, edit=edit, place=(x, y)).begin()


def remove_at(study: Study, area: PlotArea, cell: Cell) -> None:
    """Remove the point at a cell of the picture, if there is one."""
    view = study.view
    require_points(study, view)
    if (row := _point_at(study, view, area, cell)) is not None:
        make_edits(study, [Edit("remove", number_at(view, row))])


def _point_at(study: Study, view: View, area: PlotArea, cell: Cell) -> int | None:
    """Find the point that a press means. Of several in one cell, the one in hand is on top."""
    held = held_row(study, view)
    if held is not None and _nearest(area, view.places[[held]], cell, reach=(0, 0)) is not None:
        return held
    return _nearest(area, view.places, cell, REACH)


def _nearest(area: PlotArea, places: Array, cell: Cell, reach: tuple[int, int]) -> int | None:
    """Find the nearest of some places (count, 2) to a cell, if any is within so many columns and rows."""
    apart = np.abs(area.cells_of(places) - cell)
    is_near = (apart <= reach).all(axis=1)
    if not is_near.any():
        return None
    distances = np.hypot(apart[:, 0], TALLNESS * apart[:, 1])
    return int(np.argmin(np.where(is_near, distances, np.inf)))
