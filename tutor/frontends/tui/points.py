"""The keys and the mouse, as they work on the picture's points and handles."""

from tutor.core.edits import UNEDITED
from tutor.core.points_knob import POINTS
from tutor.core.view import Chart
from tutor.render.charts.chart import axes_of
from tutor.render.charts.plot_area import Cell, PlotArea
from tutor.render.screen.frame import picture_box
from tutor.render.screen.palette import has_colour
from tutor.render.screen.state import InputLine, UiState
from tutor.study.commands import BY_KEY
from tutor.study.dragging import press_at, remove_at
from tutor.study.point_commands import POINT_KEYS
from tutor.study.point_mode import PointMode

_LEAVING = ("on", "answer", "previous-knob", "next-knob")  # commands that end the mode, and then act as usual


def take_point(ui: UiState) -> None:
    """Enter the point mode."""
    ui.point_mode = PointMode(ui.study)
    if ui.zoom == "text":
        ui.zoom = ""


def press_in_point_mode(ui: UiState, mode: PointMode, key: str) -> bool:
    """Handle a key, and say whether that used it up."""
    if key in POINT_KEYS:
        POINT_KEYS[key].run(mode)
        return True
    name = BY_KEY[key].name if key in BY_KEY else ""
    if name == "text" or name in _LEAVING:
        ui.point_mode = None
        mode.leave()
        return name == "text"
    if name == "set" and not mode.handle:
        type_edits(ui)
        return True
    return False


def type_edits(ui: UiState) -> None:
    """Put the words for the edits on a line, to be changed."""
    ui.input_line = InputLine(POINTS, lambda typed: ui.study.set({POINTS: typed}))
    if (words := ui.study.live.settings[POINTS]) != UNEDITED:
        ui.input_line.entry.insert(words)


def press_button(ui: UiState, area: PlotArea, cell: Cell, is_right: bool) -> None:
    """Begin a drag or, with the right button, remove a point."""
    if ui.input_line or ui.study.quiz.is_offering_solution:
        return
    if is_right:
        remove_at(ui.study, area, cell)
    else:
        ui.drag = press_at(ui.study, area, cell)
        if ui.point_mode:
            ui.point_mode.handle = ui.drag.handle_name


def release_button(ui: UiState) -> None:
    """End the drag, if there is one."""
    if drag := ui.drag:
        ui.drag = None
        drag.release()
        ui.catch_up()


def picture_area(ui: UiState) -> PlotArea | None:
    """Find the cells inside the picture's axes, if it is a chart and is on screen."""
    picture = ui.study.view.picture
    box = picture_box(ui)
    if box is None or not isinstance(picture, Chart):
        return None
    (left, top), (width, height) = box
    axes = axes_of(picture, width, height, ui.writer.glyphs, has_colour(ui.theme))
    legend_rows = height - axes.up.cells - len(axes.bottom)
    return PlotArea(left + width - axes.across.cells, top + legend_rows, axes.across, axes.up)
