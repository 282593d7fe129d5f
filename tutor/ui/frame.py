"""The whole screen as lines. It needs no terminal, so `show`, `check` and tests see just what a learner sees."""

from tutor.charts import Glyphs, draw
from tutor.study import Study
from tutor.text import Line, padded
from tutor.ui.desk import Desk
from tutor.ui.layout import GUTTER, SMALLEST, arrange, is_too_small
from tutor.ui.panes.bars import coach, footer, header
from tutor.ui.panes.controls import controls
from tutor.ui.panes.reading import reading
from tutor.ui.pen import Pen, last_scroll
from tutor.view import View

_MARGIN = (" ", "")


def render(study: Study, size: tuple[int, int], glyphs: Glyphs = "braille") -> list[Line]:
    """The screen once any simulation has finished."""
    study.finish()
    return compose(Desk(study, size, Pen(glyphs)))


def compose(desk: Desk) -> list[Line]:
    """As many lines as the desk has rows, each of its full width."""
    desk.catch_up()
    columns, rows = desk.size
    if is_too_small(desk.size):
        words = (
            f"The terminal is too small: {columns}x{rows}. Make it at least {SMALLEST[0]}x{SMALLEST[1]}, or q to quit."
        )
        return [padded(line, columns) for line in [*desk.pen.literal(words, max(columns, 1)), *[()] * rows][:rows]]
    width, view = columns - 2, desk.study.view
    below = [*([] if desk.sheet else controls(desk, view, width)), *coach(desk, view, width), footer(desk, width)]
    spare = max(0, rows - 1 - len(below))
    body = desk.sheet.lines(desk.pen, width, spare) if desk.sheet else _body(desk, view, width, spare)
    lines = [header(desk, width), *body[:spare], *below][:rows]
    return [(_MARGIN, *padded(line, width), _MARGIN) for line in lines]


def _body(desk: Desk, view: View, width: int, rows: int) -> list[Line]:
    air = int(rows >= 28)  # a tall screen can spare a row above and below
    layout = arrange(width, rows - 2 * air, desk.zoom)
    text = _text(desk, *layout.text)
    if desk.zoom == "text":
        return [()] * air + text + [()] * air
    picture = draw(view.picture, *layout.picture, desk.pen.glyphs)
    risks = draw(view.risks, *layout.risks, desk.pen.glyphs)
    if layout.is_beside:
        column = [*text, ()] if air else [(), *text]
        lines = [
            (*padded(left, layout.text[0] + GUTTER), *right)
            for left, right in zip(column, (*picture, *[()] * (len(column) % 2), *risks), strict=True)
        ]
    else:
        lines = text + [(*left, ("  ", ""), *right) for left, right in zip(picture, risks, strict=True)]
    return [()] * air + lines + [()] * air


def _text(desk: Desk, width: int, rows: int) -> list[Line]:
    if rows < 2:
        desk.scroll_limit = 0
        return [()] * rows
    lines = reading(desk, width, rows)
    desk.scroll_limit, desk.page = last_scroll(len(lines), rows), max(1, rows - 2)
    if desk.follow == "end":
        desk.scroll = desk.scroll_limit
    elif desk.follow:
        found = [index for index, line in enumerate(lines) if line and desk.follow in line[0][1].split()] or [0]
        desk.scroll = min(max(desk.scroll, found[-1] - rows + 2), found[0])
    desk.scroll, desk.follow = min(max(desk.scroll, 0), desk.scroll_limit), ""
    return [padded(line, width) for line in desk.pen.window(lines, desk.scroll, rows, width)]
