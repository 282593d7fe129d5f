"""The whole screen as lines. It needs no terminal, so `show`, `check` and tests see just what a learner sees."""

from dataclasses import dataclass

from tutor.core.text import Line, padded
from tutor.core.view import View
from tutor.render.charts import Glyphs, draw
from tutor.render.screen.layout import GUTTER, SMALLEST, ScreenLayout, arrange, is_too_small
from tutor.render.screen.palette import has_colour, has_tints
from tutor.render.screen.panes.controls import controls
from tutor.render.screen.panes.footer import footer
from tutor.render.screen.panes.header import header
from tutor.render.screen.panes.messages import messages
from tutor.render.screen.panes.reading import reading
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter, blank_lines, last_scroll
from tutor.study import Study

_MARGIN = (" ", "")


@dataclass(frozen=True)
class TextScroll:
    """How the text pane is scrolled, in lines."""

    top: int = 0
    limit: int = 0  # the furthest that `top` can be
    page: int = 1


def render(study: Study, size: tuple[int, int], glyphs: Glyphs = "braille", theme: str = "no colour") -> list[Line]:
    """Draw the screen once any simulation has finished. Name a theme only if the lines will be painted in it."""
    study.finish()
    return compose(UiState(study, size, LineWriter(glyphs), theme=theme))


def compose(ui: UiState) -> list[Line]:
    """Draw as many lines as the ui has rows, each of its full width."""
    if is_too_small(ui.size):
        return _too_small(ui)
    width = ui.size[0] - 2
    view = ui.study.view
    below = _below(ui, view, width)
    rows = _rows_above(ui, below)
    body = _body(ui, view, arrange(width, rows, ui.zoom))
    lines = [header(ui, width), *body[:rows], *below][: ui.size[1]]
    return [(_MARGIN, *padded(line, width), _MARGIN) for line in lines]


def text_scroll(ui: UiState) -> TextScroll:
    """Measure the text pane as `compose` would draw it."""
    if is_too_small(ui.size):
        return TextScroll()
    width = ui.size[0] - 2
    rows = _rows_above(ui, _below(ui, ui.study.view, width))
    return _text(ui, arrange(width, rows, ui.zoom))[1]


def _too_small(ui: UiState) -> list[Line]:
    columns, rows = ui.size
    words = f"The terminal is too small: {columns}x{rows}. Make it at least {SMALLEST[0]}x{SMALLEST[1]}, or q to quit."
    lines = [*ui.writer.literal(words, max(columns, 1)), *blank_lines(rows)]
    return [padded(line, columns) for line in lines[:rows]]


def _below(ui: UiState, view: View, width: int) -> list[Line]:
    return [*controls(ui, view, width), *messages(ui, view, width), footer(ui, width)]


def _rows_above(ui: UiState, below: list[Line]) -> int:
    """Count the rows that are left between the header and these lines."""
    return max(0, ui.size[1] - 1 - len(below))


def _body(ui: UiState, view: View, layout: ScreenLayout) -> list[Line]:
    text, _ = _text(ui, layout)
    margin = blank_lines(layout.margin)
    if ui.zoom == "text":
        return [*margin, *text, *margin]
    picture = draw(view.picture, *layout.picture, ui.writer.glyphs, has_tints(ui.theme), has_colour(ui.theme))
    risks = draw(view.risks, *layout.risks, ui.writer.glyphs, has_colour=has_colour(ui.theme))
    if layout.is_beside:
        column = [*text, ()] if margin else [(), *text]
        charts = [*picture, *blank_lines(len(column) % 2), *risks]
        lines = [(*padded(left, layout.text[0] + GUTTER), *right) for left, right in zip(column, charts, strict=True)]
    else:
        lines = text + [(*left, ("  ", ""), *right) for left, right in zip(picture, risks, strict=True)]
    return [*margin, *lines, *margin]


def _text(ui: UiState, layout: ScreenLayout) -> tuple[list[Line], TextScroll]:
    width, rows = layout.text
    if rows < 2:
        return blank_lines(rows), TextScroll()
    lines = reading(ui, width, rows)
    limit = last_scroll(len(lines), rows)
    top = min(max(_wanted_top(ui, lines, rows), 0), limit)
    shown = [padded(line, width) for line in ui.writer.window(lines, top, rows, width)]
    return shown, TextScroll(top=top, limit=limit, page=max(1, rows - 2))


def _wanted_top(ui: UiState, lines: list[Line], rows: int) -> int:
    """Give the scroll nearest to the learner's own that has `ui.follow` in view."""
    if not ui.follow:
        return ui.scroll
    if ui.follow == "end":
        return len(lines)
    found = [index for index, line in enumerate(lines) if line and ui.follow in line[0][1].split()] or [0]
    return min(max(ui.scroll, found[-1] - rows + 2), found[0])
