"""The whole screen as lines. It needs no terminal, so `show`, `check` and tests see just what a learner sees."""

from tutor.core.text import Line, padded
from tutor.core.view import View
from tutor.render.charts import Glyphs, draw
from tutor.render.screen.layout import GUTTER, SMALLEST, arrange, is_too_small
from tutor.render.screen.palette import has_tints
from tutor.render.screen.panes.bars import coach, footer, header
from tutor.render.screen.panes.controls import controls
from tutor.render.screen.panes.reading import reading
from tutor.render.screen.state import UiState
from tutor.render.screen.writer import LineWriter, last_scroll
from tutor.study import Study

_MARGIN = (" ", "")


def render(study: Study, size: tuple[int, int], glyphs: Glyphs = "braille", theme: str = "no colour") -> list[Line]:
    """The screen once any simulation has finished. Name a theme only if the lines will be painted in it."""
    study.finish()
    return compose(UiState(study, size, LineWriter(glyphs), theme=theme))


def compose(ui: UiState) -> list[Line]:
    """As many lines as the ui has rows, each of its full width."""
    ui.catch_up()
    columns, rows = ui.size
    if is_too_small(ui.size):
        words = (
            f"The terminal is too small: {columns}x{rows}. Make it at least {SMALLEST[0]}x{SMALLEST[1]}, or q to quit."
        )
        return [padded(line, columns) for line in [*ui.writer.literal(words, max(columns, 1)), *[()] * rows][:rows]]
    width, view = columns - 2, ui.study.view
    below = [*([] if ui.sheet else controls(ui, view, width)), *coach(ui, view, width), footer(ui, width)]
    spare = max(0, rows - 1 - len(below))
    body = ui.sheet.lines(ui.writer, width, spare) if ui.sheet else _body(ui, view, width, spare)
    lines = [header(ui, width), *body[:spare], *below][:rows]
    return [(_MARGIN, *padded(line, width), _MARGIN) for line in lines]


def _body(ui: UiState, view: View, width: int, rows: int) -> list[Line]:
    air = int(rows >= 28)  # a tall screen can spare a row above and below
    layout = arrange(width, rows - 2 * air, ui.zoom)
    text = _text(ui, *layout.text)
    if ui.zoom == "text":
        return [()] * air + text + [()] * air
    picture = draw(view.picture, *layout.picture, ui.writer.glyphs, has_tints(ui.theme))
    risks = draw(view.risks, *layout.risks, ui.writer.glyphs)
    if layout.is_beside:
        column = [*text, ()] if air else [(), *text]
        lines = [
            (*padded(left, layout.text[0] + GUTTER), *right)
            for left, right in zip(column, (*picture, *[()] * (len(column) % 2), *risks), strict=True)
        ]
    else:
        lines = text + [(*left, ("  ", ""), *right) for left, right in zip(picture, risks, strict=True)]
    return [()] * air + lines + [()] * air


def _text(ui: UiState, width: int, rows: int) -> list[Line]:
    if rows < 2:
        ui.scroll_limit = 0
        return [()] * rows
    lines = reading(ui, width, rows)
    ui.scroll_limit, ui.page = last_scroll(len(lines), rows), max(1, rows - 2)
    if ui.follow == "end":
        ui.scroll = ui.scroll_limit
    elif ui.follow:
        found = [index for index, line in enumerate(lines) if line and ui.follow in line[0][1].split()] or [0]
        ui.scroll = min(max(ui.scroll, found[-1] - rows + 2), found[0])
    ui.scroll, ui.follow = min(max(ui.scroll, 0), ui.scroll_limit), ""
    return [padded(line, width) for line in ui.writer.window(lines, ui.scroll, rows, width)]
