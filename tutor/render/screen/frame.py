"""The whole screen as lines. It needs no terminal, so `show`, `check` and tests see just what a learner sees."""

from dataclasses import replace

from tutor.core.text import Line, padded
from tutor.core.view import Chart, Grid, View
from tutor.render.charts import Glyphs, draw
from tutor.render.screen.layout import (
    GUTTER,
    RULE_ROWS,
    SMALLEST,
    ScreenLayout,
    TextRoom,
    arrange,
    is_too_small,
    text_room,
)
from tutor.render.screen.palette import has_colour, has_tints
from tutor.render.screen.panes.controls import controls
from tutor.render.screen.panes.footer import footer
from tutor.render.screen.panes.header import header
from tutor.render.screen.panes.messages import messages, status_rows
from tutor.render.screen.panes.page_rule import page_rule
from tutor.render.screen.panes.reading import TextPane, text_pane
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter, blank_lines
from tutor.study import Study

_MARGIN = (" ", "")
_FIXED_ROWS = 3  # the header, the coach and the footer


def render(study: Study, size: tuple[int, int], glyphs: Glyphs = "braille", theme: str = "no colour") -> list[Line]:
    """Draw the screen once any simulation has finished. Name a theme only if the lines will be painted in it."""
    study.finish()
    return compose(UiState(study, size, LineWriter(glyphs), theme=theme))


def compose(ui: UiState) -> list[Line]:
    """Draw as many lines as the ui has rows, each of its full width."""
    if is_too_small(ui.size):
        return _too_small(ui)
    width = ui.size[0] - 2
    view = ui.point_mode.marked(ui.study.view) if ui.point_mode else ui.study.view
    pane, below, layout = _arranged(ui, view)
    body = _body(ui, view, pane, layout, width)[: _rows_above(ui, below)]
    lines = [padded(header(ui, width), width), *body, *(padded(line, width) for line in below)]
    return [(_MARGIN, *line, _MARGIN) for line in lines[: ui.size[1]]]


def picture_box(ui: UiState) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """Give the top left cell of the picture and its size, as `compose` draws it, if it does."""
    if is_too_small(ui.size) or ui.zoom == "text":
        return None
    _, _, layout = _arranged(ui, ui.study.view)
    left, top = (layout.text[0] + GUTTER, 0) if layout.is_beside else (0, layout.text[1])
    return (1 + left, 1 + layout.margin + top), layout.picture


def _arranged(ui: UiState, view: View) -> tuple[TextPane, list[Line], ScreenLayout]:
    """Give the text, the lines below the charts, and how the rows above those are shared out."""
    width = ui.size[0] - 2
    knobs = controls(ui, view, width)
    pane = text_pane(ui, _room(ui, knobs))
    below = [*knobs, *messages(ui, view, width), footer(ui, pane, width)]
    return pane, below, arrange(width, _rows_above(ui, below), ui.zoom, pane.rows + RULE_ROWS)


def _rows_above(ui: UiState, below: list[Line]) -> int:
    return max(0, ui.size[1] - 1 - len(below))


def present_room(ui: UiState) -> TextRoom:
    """Give the room that `compose` gives the text."""
    return _room(ui, controls(ui, ui.study.view, ui.size[0] - 2))


def _too_small(ui: UiState) -> list[Line]:
    columns, rows = ui.size
    words = f"The terminal is too small: {columns}x{rows}. Make it at least {SMALLEST[0]}x{SMALLEST[1]}, or q to quit."
    lines = [*ui.writer.literal(words, max(columns, 1)), *blank_lines(rows)]
    return [padded(line, columns) for line in lines[:rows]]


def _room(ui: UiState, knobs: list[Line]) -> TextRoom:
    """Give the text its room as if the coach took one row, so that a long notice cuts no page anew."""
    width = ui.size[0] - 2
    rows = ui.size[1] - _FIXED_ROWS - len(knobs) - len(status_rows(ui, width))
    return text_room(width, rows, ui.zoom)


def _body(ui: UiState, view: View, pane: TextPane, layout: ScreenLayout, width: int) -> list[Line]:
    """Draw the text and the charts, in lines of the full width."""
    text = _text(ui, pane, layout)
    margin = [padded((), width)] * layout.margin
    if ui.zoom == "text":
        return [*margin, *(padded(line, width) for line in text), *margin]
    picture = draw(
        _titled(ui, view.picture), *layout.picture, ui.writer.glyphs, has_tints(ui.theme), has_colour(ui.theme)
    )
    risks = draw(_titled(ui, view.risks), *layout.risks, ui.writer.glyphs, has_colour=has_colour(ui.theme))
    if layout.is_beside:
        column = [*text, ()] if margin else [(), *text]
        charts = [*picture, *[padded((), layout.picture[0])] * (len(column) % 2), *risks]
        lines = [(*padded(left, layout.text[0] + GUTTER), *right) for left, right in zip(column, charts, strict=True)]
    else:
        lines = text + [(*left, ("  ", ""), *right) for left, right in zip(picture, risks, strict=True)]
    return [*margin, *lines, *margin]


def _titled(ui: UiState, chart: Chart | Grid) -> Chart | Grid:
    """Name an axis that runs along a knob by the knob's symbol, where the screen shows only that."""
    knob = ui.study.panel.knobs.get(chart.x.label) if isinstance(chart, Chart) else None
    if isinstance(chart, Chart) and knob and knob.name not in knob.title:
        return replace(chart, x=replace(chart.x, label=knob.title))
    return chart


def _text(ui: UiState, pane: TextPane, layout: ScreenLayout) -> list[Line]:
    """Draw the text pane and its rule, in exactly the layout's rows."""
    width, rows = layout.text
    if rows <= RULE_ROWS:
        return [padded((), width)] * rows
    lines = [*pane.lines, *blank_lines(rows)][: rows - RULE_ROWS]
    return [padded(line, width) for line in (*lines, page_rule(ui, pane, width))]
